//! Any module, traced and painted.
#![no_main]

use triptych_inputs::Plan;
use triptych_interp::{Frame, Shader};
use triptych_ir::{Module, Reflection};
use triptych_scene::{Image, Inputs, Moment, Texels, Texture, TextureSource, View};

/// Painting textures of the usual size would take nearly all the time.
fn with_small_textures(words: &[u32]) -> Option<Inputs> {
    let plan = Plan::new(&Reflection::new(&Module::read(words).ok()?).ok()?, &Inputs::default()).ok()?;
    let image = Image::new("small", Vec::new());
    let texels = vec![Texels::new(image.id.clone(), [3, 2], Vec::from_iter(0..24))];
    let texture = Texture { source: TextureSource::Image(image), ..Texture::default() };
    let textures = plan.textures().iter().map(|slot| (slot.path.clone(), texture.clone())).collect();
    Some(Inputs { textures, texels, ..Inputs::default() })
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(words) = triptych_spirv::words_from_bytes(bytes) else { return };
    let Ok(mut shader) = Shader::new(&words, &with_small_textures(&words).unwrap_or_default()) else { return };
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
