//! Uniforms that a program declares for itself. Shadertoy never sets them, so they keep WebGL's zero.

use crate::comments::without_comments;
use triptych_scene::{CHANNELS, Role, Scene};

/// Programs that also run elsewhere declare these again, in text that Shadertoy's preprocessor leaves out.
const PROVIDED: [&str; 11] = [
    "iChannelResolution",
    "iChannelTime",
    "iDate",
    "iFrame",
    "iFrameRate",
    "iGlobalTime",
    "iMouse",
    "iResolution",
    "iSampleRate",
    "iTime",
    "iTimeDelta",
];

struct Uniform {
    name: String,
    is_sampler: bool,
}

/// A number is 0. A sampler reads unit 0, which is the first channel: that is how Common gets at a texture.
pub fn leave_unset(scene: &mut Scene) {
    let common = scene.files.iter().find(|file| file.role == Role::Common).map_or("", |file| &file.text);
    for pass in &mut scene.passes {
        let own = scene.files.get(pass.shader().file as usize).map_or("", |file| &file.text);
        let first_channel = pass.textures.get(CHANNELS[0]).cloned().unwrap_or_default();
        for Uniform { name, is_sampler } in [common, own].into_iter().flat_map(declared) {
            if is_sampler {
                pass.textures.entry(name).or_insert(first_channel.clone());
            } else if !PROVIDED.contains(&name.as_str()) {
                scene.values.insert(name, vec![0.0.into()]);
            }
        }
    }
}

/// Each name of each `uniform [PRECISION] TYPE NAME[, NAME…];`.
fn declared(text: &str) -> Vec<Uniform> {
    let is_separator = |letter: char| !letter.is_ascii_alphanumeric() && letter != '_';
    let mut uniforms = Vec::new();
    for statement in without_comments(text).split([';', '{', '}']) {
        // What stands in brackets is the length of an array.
        let words = statement.split(['[', ']']).step_by(2).flat_map(|part| part.split(is_separator));
        let after_keyword = words.skip_while(|word| *word != "uniform").skip(1);
        let mut words = after_keyword.filter(|word| !["", "lowp", "mediump", "highp"].contains(word));
        let is_sampler = words.next().is_some_and(|ty| ty.contains("sampler"));
        uniforms.extend(words.map(|name| Uniform { name: name.into(), is_sampler }));
    }
    uniforms
}
