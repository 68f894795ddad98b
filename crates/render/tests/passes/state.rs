//! What builds up over frames, and what leaves it alone.

use super::*;
use triptych_frame::sound;
use triptych_scene::View;

const COUNT: &str = "c = last(0) + vec4(1, p, -2);";

fn counter(size: [u32; 2]) -> Rig {
    let mut rig = Rig::new(size, &[("A", COUNT, &["A"])]);
    rig.load().draw();
    rig
}

fn counted(frames: f32, [x, y]: [u32; 2]) -> [f32; 4] {
    [1.0, x as f32, y as f32, -2.0].map(|step| step * frames)
}

#[test]
fn a_pass_reads_this_frame_of_earlier_passes_and_the_last_of_the_rest() {
    let reader = "c = vec4(iFrame + 1, last(0).r, last(1).r, last(2).r);";
    let all: &[&str] = &["A", "B", "C"];
    let mut rig = Rig::new([3, 2], &[("A", reader, all), ("B", reader, all), ("C", reader, all)]);
    rig.load().draw().expect("B", |_| [1.0, 1.0, 0.0, 0.0]);
    rig.play(4);
    assert_eq!(
        ["A", "B", "C"].map(|pass| rig.texel(pass, [1, 1])),
        [[5., 4., 4., 4.], [5., 5., 4., 4.], [5., 5., 5., 4.]]
    );
}

#[test]
fn life_plays_on_a_torus_as_its_rules_say() {
    const SIZE: [u32; 2] = [7, 5];
    let life = "float n = 0.0;
        for (int i = 0; i < 9; i++) n += texture(iChannel0, (at + vec2(i % 3 - 1, i / 3 - 1)) / iChannelResolution[0].xy).r;
        bool alive = iFrame == 0 ? (p.x * 5 + p.y * p.y) % 7 < 3 : n == 3.0 || n == 4.0 && last(0).r == 1.0;
        c = vec4(alive);";
    let mut rig = Rig::new(SIZE, &[("A", life, &[])]);
    // The comparisons are exact, so even the usual filter must give exactly the texel at whose centre it looks.
    rig.bind("A", "iChannel0", showing("A", Filter::Linear, Wrap::Repeat));
    rig.load().draw();
    let mut cells = Vec::from_iter(places(SIZE).map(|[x, y]| (x * 5 + y * y) % 7 < 3));
    for _ in 0..4 {
        let cell = |x: u32, y: u32| cells[(y % SIZE[1] * SIZE[0] + x % SIZE[0]) as usize];
        let around = |[x, y]: [u32; 2]| places([3, 3]).filter(|[dx, dy]| cell(x + dx + 6, y + dy + 4)).count();
        cells = places(SIZE).map(|at| around(at) == 3 || around(at) == 4 && cell(at[0], at[1])).collect();
        assert!(cells.contains(&true));
        rig.play(1).expect("A", |[x, y]| [cells[(y * SIZE[0] + x) as usize].into(); 4]);
    }
}

#[test]
fn only_advancing_changes_state_and_rewinding_clears_it() {
    let mut rig = counter([5, 3]);
    rig.play(2).draw().draw().expect("A", |at| counted(3.0, at));
    rig.play(1).expect("A", |at| counted(4.0, at));
    rig.rewind().expect("A", |at| counted(1.0, at));
}

#[test]
fn an_edit_keeps_the_buffers() {
    let mut rig = counter([2, 2]);
    rig.play(2).edit("A", shadertoy("c = last(0) * 10.0;"));
    rig.load().draw().expect("A", |at| counted(20.0, at));
    rig.scene.add_pass("0", PassKind::Buffer, shadertoy("c = vec4(7);"));
    rig.load().play(1).expect("A", |at| counted(200.0, at));
}

#[test]
fn a_resize_keeps_what_fits_and_loses_nothing_until_the_next_frame() {
    let mut rig = counter([4, 4]);
    rig.play(1).size = [2, 3];
    rig.draw().expect("A", |at| counted(2.0, at));
    rig.size = [6, 5];
    rig.draw().play(1).expect("A", |at| counted(if at[0] < 4 && at[1] < 4 { 3.0 } else { 2.0 }, at));
}

#[test]
fn a_discarded_pixel_holds_the_frame_before_the_last() {
    let mut rig = Rig::new([2, 1], &[("A", "if (p.x == 1 && iFrame > 1) discard; c = vec4(iFrame + 1);", &[])]);
    rig.load().draw();
    let seen = [(); 5].map(|()| rig.play(1).texel("A", [1, 0])[0]);
    assert_eq!(seen, [2.0, 1.0, 2.0, 1.0, 2.0]);
    assert_eq!(rig.texel("A", [0, 0]), [6.0; 4]);

    // What a frame drew before an edit does not show through when it is drawn again.
    rig.edit("A", shadertoy("if (iFrame > 0) discard;"));
    assert_eq!(rig.load().draw().texel("A", [0, 0]), [4.0; 4]);
}

#[test]
fn every_bit_of_a_float_is_kept() {
    let pack = "c = uintBitsToFloat(uvec4(0x7fa00001u, 1u, 0x80000000u, 0x12345678u) + uint(p.x));";
    let mut rig = Rig::new([1, 1], &[("A", pack, &[]), ("B", "c = texture(iChannel0, vec2(0.5));", &["A"])]);
    rig.load().draw();
    for buffer in [rig.buffer("B"), rig.cpu.buffer("B").unwrap()] {
        assert_eq!(buffer.texel([0, 0]).map(f32::to_bits), [0x7fa0_0001, 1, 0x8000_0000, 0x1234_5678]);
    }
}

#[test]
fn a_loop_that_outgrows_its_budget_is_run_again_before_later_passes_read_it() {
    let long =
        "int n = iFrame == 2 && p == ivec2(9, 9) ? 20000 : 1; c = last(0); for (int i = 0; i < n; i++) c.r += 1.0;";
    let mut rig = Rig::new([16, 16], &[("A", long, &["A"]), ("B", "c = last(0) + last(1);", &["A", "B"])]);
    rig.load().draw().play(3);
    assert_eq!([rig.texel("A", [9, 9])[0], rig.texel("B", [9, 9])[0]], [20_003.0, 1.0 + 2.0 + 20_002.0 + 20_003.0]);
    assert!(!rig.gpu.is_state_spoilt());

    // A page does not wait for each frame, and so hears of the cut afterwards.
    let mut hasty = Rig::new([16, 16], &[("A", long, &["A"])]);
    hasty.load();
    let mut play = || {
        hasty.gpu.clear();
        for frame in 0..20 {
            hasty.gpu.advance();
            let view = View { moment: Moment { frame, ..Moment::default() }, ..View::default() };
            block_on(hasty.gpu.start([16, 16], &view)).unwrap();
        }
        (hasty.gpu.is_state_spoilt(), hasty.texel("A", [9, 9])[0] == 20_019.0)
    };
    assert_eq!([play(), play()], [(true, false), (false, true)]);
}

#[test]
fn the_cpu_draws_the_same_frames_a_strip_at_a_time() {
    let mut rig = counter([9, 7]);
    rig.play(1);
    let whole = (rig.cpu.buffer("A"), rig.cpu.picture().rgba.clone());
    rig.cpu.start(rig.size, &rig.scene.view);
    let steps = std::iter::repeat_with(|| rig.cpu.step(|| true).unwrap()).position(|is_done| is_done);
    assert_eq!(steps, Some(7));
    assert_eq!((rig.cpu.buffer("A"), rig.cpu.picture().rgba.clone()), whole);
}

#[test]
fn a_sound_pass_gives_each_sample_its_number_and_its_time() {
    let mut rig = Rig::new([1, 1], &[]);
    let tune = "vec2 mainSound(int samp, float time) { return vec2(samp, time); }";
    let index = rig.scene.add_pass("Sound", PassKind::Sound, tune).unwrap();
    let block = sound::blocks(0, 263_000).last().unwrap();
    let pass = block.pass(&rig.compiled(index));
    let lowered = lower_specialized(&pass.program.words, &Options::default(), &pass.inputs).unwrap();
    block_on(rig.gpu.set_passes(vec![Pass::new("Sound", pass.kind, lowered, pass.inputs.clone())])).unwrap();
    rig.cpu.set_passes(vec![pass]).unwrap();
    rig.size = block.size();
    let samples = block.samples(&rig.draw().buffer("Sound"));
    assert_eq!(samples.len(), 856);
    for (number, [left, right]) in (262_144..).zip(samples) {
        assert_eq!(left, number as f32);
        assert!((right - number as f32 / 44_100.0).abs() < 1e-5);
    }
}
