//! Format 1, as it was released: one shader, whose roles followed from the files' places and names, and in which each
//! texture held its own decoded texels. These structs are frozen. The few that they share with the present format
//! have not changed, which `tests/frozen.rs` holds them to.

use crate::{Bytes, Filter, Lines, Moment, Number, OpenError, Role, TextureSource, Wrap};
use serde::Deserialize;
use std::collections::BTreeMap;

const COMMON: &str = "Common";
const MAX_SIDE: u32 = 2048;

#[derive(Deserialize)]
struct Stored {
    scene: Scene,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Scene {
    program: Program,
    inputs: Inputs,
    view: View,
    pinned: Option<Box<Scene>>,
    release: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Program {
    /// The first is the shader.
    files: Vec<File>,
    module: Option<Bytes>,
    options: Options,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct File {
    name: String,
    text: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Options {
    stage: Option<String>,
    dialect: Option<String>,
    target: Option<String>,
    relaxed: bool,
    entry_point: Option<String>,
    defines: Vec<String>,
}

/// It also had `parameters`, a copy of what each compile finds in the source.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Inputs {
    values: BTreeMap<String, Vec<Number>>,
    textures: BTreeMap<String, Texture>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Texture {
    source: Source,
    filter: Filter,
    wrap: Wrap,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Source {
    #[default]
    Auto,
    Pattern,
    Noise,
    Clouds,
    Checker,
    Sky,
    White,
    Black,
    Normal,
    Image(Image),
}

#[derive(Deserialize)]
struct Image {
    name: String,
    width: u32,
    height: u32,
    /// RGBA bytes, each less the same channel of the pixel before, deflated.
    data: Bytes,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct View {
    size: Option<[u32; 2]>,
    moment: Moment,
    paused: bool,
    alpha: bool,
    output: Option<String>,
    drawn_id: Option<u32>,
    range: Option<[f64; 2]>,
    pixel: Option<[u32; 2]>,
    step: Option<u32>,
    highlights: Vec<Lines>,
    file: u32,
    tab: Option<String>,
}

pub(super) fn open(json: &[u8]) -> Result<crate::Scene, OpenError> {
    let Stored { scene } = serde_json::from_slice(json)?;
    Migration::default().scene(scene)
}

#[derive(Default)]
struct Migration {
    /// Each image that has been given a PNG file, so that its copies share that.
    images: Vec<(Image, crate::Image)>,
}

impl Migration {
    fn scene(&mut self, Scene { program, inputs, view, pinned, release }: Scene) -> Result<crate::Scene, OpenError> {
        let mut scene = program.migrate();
        for (path, Texture { source, filter, wrap }) in inputs.textures {
            let unreadable = || OpenError::Damaged(format!("the image of `{path}` cannot be read"));
            let source = self.source(source).ok_or_else(unreadable)?;
            scene.passes[0].textures.insert(path, crate::Texture { source, filter, wrap, ..Default::default() });
        }
        scene.values = inputs.values;
        scene.view = view.migrate();
        scene.pinned = pinned.map(|pinned| self.scene(*pinned)).transpose()?.map(Box::new);
        scene.release = release;
        Ok(scene)
    }

    fn source(&mut self, source: Source) -> Option<TextureSource> {
        Some(match source {
            Source::Auto => TextureSource::Auto,
            Source::Pattern => TextureSource::Pattern,
            Source::Noise => TextureSource::Noise,
            Source::Clouds => TextureSource::Clouds,
            Source::Checker => TextureSource::Checker,
            Source::Sky => TextureSource::Sky,
            Source::White => TextureSource::White,
            Source::Black => TextureSource::Black,
            Source::Normal => TextureSource::Normal,
            Source::Image(image) => TextureSource::Image(self.image(image)?),
        })
    }

    fn image(&mut self, old: Image) -> Option<crate::Image> {
        if let Some((_, same)) = self.images.iter().find(|(other, _)| other.has_texels_of(&old)) {
            return Some(crate::Image { name: old.name, ..same.clone() });
        }
        let image = crate::Image::from_rgba(&old.name, old.width, &old.rgba()?)?;
        self.images.push((old, image.clone()));
        Some(image)
    }
}

impl Program {
    fn migrate(self) -> crate::Scene {
        let mut files = self.files.into_iter();
        let File { name, text } = files.next().unwrap_or_default();
        let mut scene = crate::Scene::of_shader(crate::File { name, role: Role::Shader, text, module: self.module });
        for File { name, text } in files {
            let role = if name == COMMON && scene.common().is_none() { Role::Common } else { Role::Include };
            scene.add_file(crate::File::new(role, name, text));
        }
        // A word that no release knew gave an error in place of a module. Such an option is now left to inference.
        let Options { stage, dialect, target, relaxed, entry_point, defines } = self.options;
        let dialect = dialect.and_then(|word| word.parse().ok());
        let target = target.and_then(|words| words.parse().ok());
        scene.passes[0].set_stage(stage.and_then(|word| word.parse().ok()));
        scene.passes[0].options =
            crate::Options { dialect, target, relaxed, entry_point, defines, ..Default::default() };
        scene
    }
}

impl View {
    fn migrate(self) -> crate::View {
        let View { size, moment, paused, alpha, output, drawn_id, range, pixel, step, highlights, file, tab } = self;
        let (pass, keys) = Default::default();
        crate::View {
            size,
            moment,
            keys,
            paused,
            alpha,
            pass,
            output,
            drawn_id,
            range,
            pixel,
            vertex: None,
            invocation: None,
            step,
            highlights,
            file,
            tab,
        }
    }
}

impl Image {
    fn has_texels_of(&self, other: &Image) -> bool {
        (self.width, self.height, &self.data) == (other.width, other.height, &other.data)
    }

    fn rgba(&self) -> Option<Vec<u8>> {
        if self.width.max(self.height) > MAX_SIDE {
            return None;
        }
        let count = (self.width * self.height * 4) as usize;
        let mut rgba = miniz_oxide::inflate::decompress_to_vec_with_limit(&self.data, count).ok()?;
        for at in 4..rgba.len() {
            rgba[at] = rgba[at].wrapping_add(rgba[at - 4]);
        }
        (rgba.len() == count).then_some(rgba)
    }
}
