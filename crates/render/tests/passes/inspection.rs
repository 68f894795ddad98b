//! Looking into passes, which must leave them as they are.

use super::*;
use triptych_frame::Spot;

#[test]
fn a_nan_is_found_in_its_first_frame_and_followed_back_through_two_passes() {
    let source = "float zero = float(iFrame - 2); c = vec4(1); if (p.x >= 17 && p.y == 2) c.g = zero / zero;";
    let blur = "c = texture(iChannel0, (at + vec2(0.75, 0)) / iResolution.xy);";
    let mut rig = Rig::new([20, 4], &[("A", source, &[]), ("B", blur, &["A"])]);
    rig.bind("Image", "iChannel0", showing("B", Filter::Mipmap, Wrap::Clamp));
    rig.edit("Image", shadertoy("c = textureLod(iChannel0, at / iResolution.xy, 9.0);"));
    rig.load().draw();
    let found = [(); 3].map(|()| {
        let found = block_on(rig.gpu.first_nan()).unwrap();
        assert_eq!(found, rig.cpu.first_nan());
        rig.play(u32::from(found.is_none()));
        found
    });
    assert_eq!(found, [None, None, Some(Spot { pass: "A".into(), pixel: [17, 1] })]);

    let from_b = rig.trace("Image", [0, 0]).lookups.remove(0);
    assert_eq!((from_b.path.as_str(), from_b.pass.as_str(), from_b.frame), ("iChannel0", "B", Some(2)));
    assert!(from_b.value[1].is_nan() && rig.buffer("B").pixel(from_b.pixel)[1].is_nan());
    let from_a = rig.trace("B", from_b.pixel).lookups.remove(0);
    assert!(from_a.pass == "A" && from_a.pixel[0] >= 17 && from_a.pixel[1] == 1, "{from_a:?}");
    let origin = rig.trace("A", from_a.pixel);
    assert_eq!((origin.findings[0].message.as_str(), origin.lookups.len()), ("NaN appears here", 0));
}

#[test]
fn a_trace_runs_on_the_last_frame_and_names_the_heaviest_texel() {
    let drift = "c = texture(iChannel0, (at + vec2(0.75, 0.25)) / iResolution.xy) + vec4(p, 1, 0);";
    let mut rig = Rig::new([4, 3], &[("A", drift, &["A"])]);
    assert_eq!(rig.load().draw().trace("A", [1, 2]).lookups[0].frame, None);
    let trace = rig.play(3).trace("A", [1, 2]);
    let lookup = &trace.lookups[0];
    assert_eq!((lookup.frame, lookup.pixel, lookup.value[2]), (Some(2), [2, 2], 3.0));
    assert_eq!(trace.steps[lookup.step as usize], lookup.instruction);
    assert_eq!(trace.outputs[0].numbers, rig.texel("A", [1, 0]).map(f64::from));
}

#[test]
fn showing_a_buffer_or_one_of_its_values_spoils_nothing() {
    let mut rig = Rig::new([4, 2], &[("A", "float part = at.x / 8.0; c = last(0) + vec4(part, 1, 0, 0.25);", &["A"])]);
    rig.scene.view.pass = Some("A".into());
    rig.scene.view.range = Some([0.0, 4.0]);
    rig.load().draw().play(1);
    assert_eq!(block_on(rig.gpu.value([3, 0])).unwrap(), Some(vec![0.875, 2.0, 0.0, 0.5]));
    assert_eq!(rig.cpu.picture().rgba[12..16], [56, 128, 0, 255]);
    assert_eq!(rig.cpu.thumbnail("A", [2, 1]), [[8, 128, 0, 255], [40, 128, 0, 255]]);
    assert_eq!(Vec::from_iter(block_on(rig.gpu.thumbnail("A", [2, 1])).unwrap().iter().map(|texel| texel[0])), [8, 40]);

    let words = rig.compiled(0).program.words;
    let module = triptych_spirv::Module::split(&words).unwrap();
    rig.scene.view.drawn_id = module.instructions().find(|it| it.is(triptych_spirv::Op::FDiv)).unwrap().result();
    rig.load().draw().play(2);
    assert_eq!(block_on(rig.gpu.value([3, 0])).unwrap(), Some(vec![0.4375]));
    assert_eq!(rig.texel("A", [3, 0]), [1.75, 4.0, 0.0, 1.0]);
}
