use triptych_frame::Pass;
use triptych_interp::{Player, Spirv};
use triptych_scene::{Inputs, PassKind, View};
use triptych_spirv::{Module, Op};

use crate::{FRAME, Fixture, PIXELS};

#[test]
fn shaders_of_known_colour_give_it_at_every_pixel() {
    let paths = std::fs::read_dir(PIXELS).unwrap().map(|entry| entry.unwrap().path());
    let paths: Vec<_> = paths.filter(|path| path.extension().is_some_and(|suffix| suffix == "frag")).collect();
    assert!(paths.len() >= 22);
    let wrong = paths.iter().filter_map(|path| {
        let source = std::fs::read_to_string(path).unwrap();
        let expected = source.lines().find_map(|line| line.strip_prefix("// expect:")).unwrap();
        let expected: Vec<u8> = expected.split_whitespace().map(|number| number.parse().unwrap()).collect();
        let picture = Fixture::whole(&source).picture([16, 16], &View::default());
        let pixel = picture.iter().find(|pixel| pixel.iter().zip(&expected).any(|(a, b)| a.abs_diff(*b) > 1))?;
        Some(format!("{:?} gives {pixel:?}", path.file_name()?))
    });
    assert_eq!(wrong.collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn every_pixel_is_painted_as_it_is_inspected() {
    let body = "uniform sampler2D map; uniform float gain; out vec4 color;
        float walk(vec2 p) { float n = 0.0; while (n < p.x) { n += 1.0; if (n == p.y) return -n; } return n; }
        void main() {
            vec2 p = floor(gl_FragCoord.xy);
            float n = walk(p);
            switch (int(p.x + p.y) % 4) { case 0: n += gain; case 1: n *= 2.0; break; case 2: if (p.x > 6.0) discard; }
            color = texture(map, vec2(n, p.y) / 40.0) * 0.5 + fwidth(n) / 50.0;
        }";
    let fixture = Fixture::whole(&format!("#version 450\n{body}"));
    // Odd sizes under a bottom-left origin leave half quads at the top and on the right.
    let size = [11, 7];
    for (at, painted) in (0..).zip(fixture.picture(size, &View { alpha: true, ..View::default() })) {
        let (trace, _) = fixture.shader.trace(&FRAME(size), [at % size[0], at / size[0]]);
        let numbers = trace.outputs.first().map_or(&[0.0; 4][..], |output| &output.numbers);
        assert_eq!(
            numbers.iter().map(|number| (number * 255.0).round() as u8).collect::<Vec<_>>(),
            painted,
            "pixel {at}"
        );
    }
}

#[test]
fn optimising_changes_no_pixel_even_where_the_result_is_left_open() {
    let declarations = "
        float tally(int at) { float cells[4]; cells[at & 3] += 0.25; return cells[0] + cells[1]; }
        struct Pair { vec2 first; float second; };";
    for body in [
        "for (int i = 0; i < int(gl_FragCoord.x); i++) color.x += tally(i);",
        "vec2 a = vec2(0.1, 0.9); for (int i = 0; i < int(gl_FragCoord.x); i++) a = a.yx; color.xy = a;",
        "float last, now = 0.0; do { last = now; now += 0.1; } while (now * 9.0 < gl_FragCoord.x); color.xy = vec2(last, now);",
        "Pair p = Pair(vec2(0.2), 0.4); if (gl_FragCoord.x > 3.0) p.first.y = 0.8; color = vec4(p.first, p.second, 1);",
        "color = fract(sin(gl_FragCoord.x * vec4(1, 12.9898, 1e7, 0)) * 43758.5453) + fract(sin(2.5) * 43758.5453) / 9.0;",
        // The same in all lanes, but computed only in some, or only in some rounds.
        "float a = 0.1; if (gl_FragCoord.x > 3.0) a = sin(f1); for (int i = 0; i < int(gl_FragCoord.x); i++) a *= cos(f1); color.x = a;",
        // Read before and after it is written through a pointer.
        "float c[3] = float[](0.1, 0.2, 0.3); float a = c[1]; c[int(gl_FragCoord.x) % 3] = 0.9; color.xy = vec2(a, c[1]);",
        "vec4 a = gl_FragCoord / 9.0, b = a; b[int(gl_FragCoord.x) & 3] = 0.7; color = vec4(a.x, b.xy, b[i1]);",
        // The high halves follow each copy and selection, and do not outlast them.
        "double a = 0.3lf, b = 0.6lf; for (int i = 0; i < int(gl_FragCoord.x); i++) { double t = a; a = b; b = t; }
            color = vec4(a, gl_FragCoord.x > 2.0 ? b : a, vec3(0.1, 0.2, 0.3)[int(a * 4.0lf)], 1);",
        "float big[20], copy[20]; for (int i = 0; i < 20; i++) big[i] = float(i) / 20.0; float a = big[3];
            if (gl_FragCoord.x > 3.0) big = copy; color.xy = vec2(a, big[3]);",
    ] {
        let fixture = Fixture::new(declarations, body);
        for (x, painted) in (0..).zip(fixture.picture([8, 1], &View { alpha: true, ..View::default() })) {
            let numbers = fixture.shader.trace(&FRAME([8, 1]), [x, 0]).0.outputs.remove(0).numbers;
            assert_eq!(Vec::from_iter(numbers.iter().map(|it| (it * 255.0).round() as u8)), painted, "{x}: {body}");
        }
    }
}

fn player_of(fixture: &Fixture, inputs: Inputs, mut player: Player) -> Player {
    let program = Spirv { words: fixture.words.clone(), zeroed_globals: false };
    player.set_passes(vec![Pass::new("Image", PassKind::Image, program, inputs)]).unwrap();
    player
}

#[test]
fn a_player_follows_a_uniform_and_a_specialisation_constant() {
    let fixture =
        Fixture::new("layout(constant_id = 0) const float level = 0.0;", "color = vec4(f1 * 2.0, level, 0, 1);");
    let mut player = Player::default();
    for (uniform, constant, expected) in [(0.1, 0.2, [51, 51]), (0.2, 0.2, [102, 51]), (0.2, 0.6, [102, 153])] {
        let values = [("f1", uniform), ("level", constant)].map(|(name, value)| (name.into(), vec![value.into()]));
        player = player_of(&fixture, Inputs { values: values.into(), ..Inputs::default() }, player);
        player.draw([1, 1], &View::default()).unwrap();
        assert_eq!(player.picture().rgba[..2], expected);
    }
}

#[test]
fn a_share_of_the_rows_is_as_the_whole_picture_has_it_even_if_it_splits_a_quad() {
    let source = "#version 450\nuniform float gain; out vec4 c;
        void main() { c = vec4(gl_FragCoord.xy / 9.0, dFdy(gl_FragCoord.y * gl_FragCoord.y) / 20.0, gain); }";
    let fixture = Fixture::whole(source);
    let whole = fixture.picture([3, 7], &View::default());
    for rows in [0..2, 2..3, 3..7] {
        let mut player = player_of(&fixture, Inputs::default(), Player::default());
        player.start([3, 7], &View::default());
        player.limit_to(rows.clone());
        while !player.step(|| true).unwrap() {}
        let (share, wanted) = (player.picture().rgba.as_chunks::<4>().0, &whole[3 * rows.start as usize..]);
        assert!((rows.len()..=rows.len() + 1).contains(&(share.len() / 3)));
        assert_eq!(share, &wanted[..share.len()]);
    }
}

#[test]
fn a_picture_takes_fewer_steps_than_its_trace_unless_an_id_is_drawn() {
    let fixture = Fixture::new("float twice(float x) { return x + x; }", "color = vec4(twice(twice(f1)));");
    let traced = fixture.run().0.steps.len() as u64;
    let painted = |view| fixture.shader.paint(&FRAME([1, 1]), &view).unwrap().steps;
    let drawn_id = Module::split(&fixture.words).unwrap().instructions().rfind(|it| it.is(Op::FAdd)).unwrap().result();
    assert_eq!(painted(View { drawn_id, ..View::default() }), traced);
    assert!(painted(View::default()) * 2 < traced);
}

#[test]
fn an_endless_loop_without_an_effect_is_not_optimised_away() {
    let mut fixture = Fixture::new("", "float x = f1; while (x > 0.0) x += 1.0; color = vec4(1);");
    fixture.shader.step_budget = 10_000;
    assert!(fixture.shader.paint(&FRAME([1, 1]), &View::default()).unwrap().budget_hit);
}

#[test]
fn the_origin_follows_the_dialect() {
    let column = |uniform| {
        let source =
            format!("#version 450\n{uniform} out vec4 c; void main() {{ c = vec4(floor(gl_FragCoord.y) / 255.0); }}");
        Fixture::whole(&source).picture([1, 3], &View::default()).iter().map(|pixel| pixel[0]).collect::<Vec<_>>()
    };
    assert_eq!([column(""), column("uniform float loose;")], [[0, 1, 2], [2, 1, 0]]);
}

#[test]
fn the_view_chooses_the_output_and_its_range() {
    let fixture = Fixture::new(
        "layout(location = 1) out ivec2 ids[2];",
        "color = vec4(0.2, 0.4, 2, 0.6); ids[1] = ivec2(51, -1);",
    );
    let pixel = |view| fixture.picture([1, 1], &view)[0];
    assert_eq!(pixel(View::default()), [51, 102, 255, 255]);
    assert_eq!(pixel(View { alpha: true, range: Some([0.2, 1.2]), ..View::default() }), [0, 51, 255, 153]);
    assert_eq!(pixel(View { output: Some("ids[1]".into()), ..View::default() }), [51, 0, 0, 255]);
}

#[test]
fn any_id_can_be_drawn_and_is_black_where_it_never_ran() {
    let declarations = "float halve(float x) { float part = x * 0.5; return part; }";
    let fixture = Fixture::new(declarations, "if (gl_FragCoord.x < 2.0) color.x = halve(0.8 * f1);");
    let module = Module::split(&fixture.words).unwrap();
    let last = |op| module.instructions().rfind(|each| each.is(op)).unwrap().result();
    for (op, level) in [(Op::FMul, 102), (Op::FunctionCall, 102), (Op::Variable, 102), (Op::FunctionParameter, 204)] {
        let row = fixture.picture([10, 1], &View { drawn_id: last(op), ..View::default() });
        assert_eq!([row[1], row[2], row[9]], [[level, level, level, 255], [0, 0, 0, 255], [0, 0, 0, 255]], "{op:?}");
    }
    let refusal = fixture.shader.paint(&FRAME([1, 1]), &View { drawn_id: last(Op::Label), ..View::default() });
    assert!(refusal.err().unwrap().message.ends_with("so it cannot be drawn"));
}

#[test]
fn an_endless_loop_costs_less_and_less_and_spares_the_other_pixels() {
    let mut fixture = Fixture::new("", "color = vec4(0); while (gl_FragCoord.x > 8.0) color.x = 1.0; color.y = 1.0;");
    fixture.shader.step_budget = 100_000;
    let band = fixture.shader.painter(&FRAME([400, 1]), &View::default()).unwrap().strip(0);
    assert_eq!((band.budget_hit, &band.rgba[28..36]), (true, &[0, 255, 0, 255, 255, 0, 0, 255][..]));
    assert!(band.steps < 400 * 100_000 / 10);
}

#[test]
fn a_sample_that_is_not_in_the_mask_is_discarded() {
    let row = |body| Fixture::new("", body).picture([3, 1], &View { alpha: true, ..View::default() });
    let (dropped, kept) = ([0; 4], [255; 4]);
    assert_eq!(row("color = vec4(1); gl_SampleMask[0] = int(gl_FragCoord.x);"), [dropped, kept, dropped]);
    assert_eq!(row("color = vec4(1); if (gl_FragCoord.x > 2.0) gl_SampleMask[0] = 0;"), [kept, kept, dropped]);
    assert_eq!(row("color = vec4(1); gl_SampleMask[0] = gl_SampleMaskIn[0];"), [kept; 3]);

    let per_sample = Fixture::new("", "color = vec4(gl_SampleID) / 4.0; gl_SampleMask[0] = 0xa;");
    assert_eq!(per_sample.picture([1, 1], &View::default()), [[64, 64, 64, 255]]);
    assert_eq!(per_sample.run().0.samples.iter().map(Vec::is_empty).collect::<Vec<_>>(), [true, false, true, false]);
}
