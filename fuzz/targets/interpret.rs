//! Any module, traced and painted.
#![no_main]

use triptych_interp::{Frame, Shader};
use triptych_scene::{Inputs, Moment, View};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(words) = triptych_spirv::words_from_bytes(bytes) else { return };
    let Ok(mut shader) = Shader::new(&words, &Inputs::default()) else { return };
    shader.step_budget = 2000;
    let frame = Frame { size: [3, 3], moment: Moment::default() };
    let (trace, _) = shader.trace(&frame, [1, 2]);
    assert!(trace.findings.iter().all(|finding| (finding.step as usize) < trace.steps.len()));
    shader.snapshot(&frame, [1, 2], trace.steps.len() as u32 / 2);
    // The generator's word means nothing to the interpreter, so it can choose the id to draw.
    let view = View { drawn_id: Some(words[2]).filter(|id| *id < words[3]), ..View::default() };
    if let Ok(mut painter) = shader.painter(&frame, &view) {
        assert_eq!(painter.strip(0).rgba.len(), painter.strip_rows(0).len() * 3 * 4);
    }
});
