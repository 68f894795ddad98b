//! A Shadertoy program, from the JSON of its API or of its export.

mod ids;
mod json;
mod uniforms;

use crate::Imported;
use json::{Info, Input, RenderPass};
use std::fmt;
use triptych_scene::{CHANNELS, Credit, Dialect, Filter, Live, PassKind, Scene, Stock, Texture, TextureSource, Wrap};

/// Displays as a clause about the file, to follow its name and a colon.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Error {
    CutShort,
    Damaged(String),
    /// The API answered with this message in place of a program.
    OfShadertoy(String),
    NoProgram,
    NoPass,
    UnknownPass(String),
    RepeatedPass(String),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Error::CutShort => write!(f, "its JSON is cut short"),
            Error::Damaged(what) => write!(f, "its JSON is damaged: {what}"),
            Error::OfShadertoy(message) => write!(f, "it holds no program, only Shadertoy's error \"{message}\""),
            Error::NoProgram => write!(f, "it is JSON, but neither a scene file nor a Shadertoy program"),
            Error::NoPass => write!(f, "its program has no pass"),
            Error::UnknownPass(kind) => write!(f, "it has a pass of the unknown type \"{kind}\""),
            Error::RepeatedPass(name) => write!(f, "it has more than one {name}"),
        }
    }
}

impl std::error::Error for Error {}

impl From<serde_json::Error> for Error {
    fn from(error: serde_json::Error) -> Error {
        if error.is_eof() { Error::CutShort } else { Error::Damaged(error.to_string()) }
    }
}

/// Of several programs, it takes the first.
pub fn import(json: &str) -> Result<Imported, Error> {
    let programs = json::programs(json)?;
    let program = programs.first().ok_or(Error::NoProgram)?;
    let mut warnings = Vec::new();
    if programs.len() > 1 {
        warnings.push(format!("The file holds {} programs, and only the first was opened", programs.len()));
    }

    let mut scene = Scene { credit: credit(&program.info), ..Scene::default() };
    let mut added = Vec::new();
    let mut passes: Vec<&RenderPass> = program.renderpass.iter().collect();
    // The editor shows the first file.
    passes.sort_by_key(|pass| (pass.kind != "image", pass.kind != "common"));
    for pass in passes {
        let (name, kind) = match pass.kind.as_str() {
            "common" if scene.common().is_some() => return Err(Error::RepeatedPass("Common".into())),
            "common" => {
                scene.set_common(pass.code.clone());
                continue;
            }
            "image" => ("Image", PassKind::Image),
            "sound" => ("Sound", PassKind::Sound),
            "cubemap" => (ids::CUBE, PassKind::Cube),
            "buffer" => (buffer_name(pass, &scene), PassKind::Buffer),
            other => return Err(Error::UnknownPass(other.into())),
        };
        scene.add_pass(name, kind, &pass.code).ok_or_else(|| Error::RepeatedPass(name.into()))?;
        added.push((name, pass));
    }
    if added.is_empty() {
        return Err(Error::NoPass);
    }

    for pass in &mut scene.passes {
        pass.options.dialect = Some(Dialect::Shadertoy);
        for channel in CHANNELS {
            pass.bind(channel, TextureSource::Nothing);
        }
        let inputs = added.iter().filter(|(name, _)| *name == pass.name).flat_map(|(_, json)| &json.inputs);
        for input in inputs {
            let channel = format!("iChannel{}", input.channel.0);
            let mut warn = |what: &str| warnings.push(format!("{channel} of {} {what}", pass.name));
            match pass.textures.get_mut(&channel) {
                Some(bound) => *bound = texture(input, source(input, &added, &mut warn)),
                None => warn("is not one of Shadertoy's four channels, and was left out"),
            }
        }
    }
    uniforms::leave_unset(&mut scene);
    Ok(Imported { scene, warnings })
}

fn credit(Info { id, name, username }: &Info) -> Credit {
    let is_published = !id.0.is_empty() && id.0.chars().all(|letter| letter.is_ascii_alphanumeric());
    let address = if is_published { format!("https://www.shadertoy.com/view/{}", id.0) } else { String::new() };
    Credit { title: name.0.clone(), author: username.0.clone(), address }
}

/// The id of its output decides, because names have varied: `Buf A`, `Buffer A` and even `none`.
fn buffer_name(pass: &RenderPass, scene: &Scene) -> &'static str {
    let names = ids::BUFFERS.map(|row| row.0);
    let letter = pass.name.0.chars().next_back();
    let by_id = pass.outputs.iter().find_map(|output| ids::buffer(&output.id.0));
    let by_letter = names.into_iter().find(|name| name.chars().next_back() == letter);
    let free = names.into_iter().find(|name| scene.pass_named(name).is_none());
    by_id.or(by_letter).or(free).unwrap_or(names[0])
}

/// `warn` takes the rest of a sentence about the channel.
fn source(input: &Input, passes: &[(&str, &RenderPass)], warn: &mut dyn FnMut(&str)) -> TextureSource {
    let (id, path) = (input.id.0.as_str(), input.path());
    let mut pass_named = |wanted: &str| {
        if passes.iter().any(|(name, _)| *name == wanted) {
            return TextureSource::Pass(wanted.into());
        }
        warn(&format!("shows {wanted}, and there is no such pass, so it is black"));
        TextureSource::Nothing
    };
    let placeholder = match input.kind() {
        "keyboard" => return TextureSource::Live(Live::Keyboard),
        "music" | "musicstream" => return TextureSource::Live(Live::Music),
        "mic" => return TextureSource::Live(Live::Microphone),
        "video" => return TextureSource::Live(Live::Video),
        "webcam" => return TextureSource::Live(Live::Camera),
        "buffer" => {
            let writes_it = |pass: &RenderPass| pass.kind == "buffer" && pass.outputs.iter().any(|out| out.id.0 == id);
            let name = passes.iter().find(|(_, pass)| writes_it(pass)).map(|(name, _)| *name).or(ids::buffer(id));
            return pass_named(name.unwrap_or(&format!("the buffer \"{id}\"")));
        }
        "cubemap" if ids::is_cube_pass(id, path) => return pass_named(ids::CUBE),
        "cubemap" => TextureSource::Stock(Stock::Gallery),
        "volume" => TextureSource::Stock(Stock::RgbaNoise3d),
        "texture" => TextureSource::Auto,
        other => {
            warn(&format!("has the unknown type \"{other}\", so a placeholder stands in"));
            return TextureSource::Auto;
        }
    };
    ids::stock(id, path).map(TextureSource::Stock).unwrap_or_else(|| {
        warn(&format!("shows \"{path}\", which is not fetched, so a placeholder stands in"));
        placeholder
    })
}

/// The oldest programs have no sampler, and get what Shadertoy gave each kind of channel then.
fn texture(input: &Input, source: TextureSource) -> Texture {
    let no_sampler = json::Sampler::default();
    let sampler = input.sampler.as_ref().unwrap_or(&no_sampler);
    let is_tile = matches!(input.kind(), "texture" | "volume");
    let filter = match sampler.filter.0.as_str() {
        "nearest" => Filter::Nearest,
        "mipmap" => Filter::Mipmap,
        "" if is_tile => Filter::Mipmap,
        _ => Filter::Linear,
    };
    let wrap = match sampler.wrap.0.as_str() {
        "clamp" => Wrap::Clamp,
        "mirror" => Wrap::Mirror,
        "" if !is_tile => Wrap::Clamp,
        _ => Wrap::Repeat,
    };
    // Shadertoy flips a picture as it uploads it, which makes it upright, but turns a cube upside down. It flips no other.
    let flipped = match input.kind() {
        "texture" => sampler.vflip.0 != "true",
        "video" | "webcam" => sampler.vflip.0 == "false",
        "cubemap" => sampler.vflip.0 == "true" && matches!(source, TextureSource::Stock(_)),
        _ => false,
    };
    Texture { source, filter, wrap, flipped }
}
