//! The `#iChannel` lines of the Shader Toy extension of VS Code, as a scene's passes and textures. The text stays as it
//! is: the compiler passes over these lines, and reads `#iUniform` itself.

use crate::Imported;
use crate::comments::without_comments;
use triptych_scene::{
    Dialect, File, Filter, Image, Live, MAX_PASSES, Pass, PassKind, Role, Scene, Stock, Texture, TextureSource, Wrap,
};

/// The files around a shader, by their paths from its folder. `None` is a file that is not there.
pub trait Folder {
    fn text(&mut self, path: &str) -> Option<String>;
    fn bytes(&mut self, path: &str) -> Option<Vec<u8>>;
}

const IMAGES: [&str; 8] = ["png", "jpg", "jpeg", "gif", "webp", "bmp", "ico", "hdr"];
const SOUNDS: [&str; 6] = ["mp3", "wav", "ogg", "oga", "flac", "m4a"];
const VIDEOS: [&str; 4] = ["mp4", "webm", "ogv", "mov"];

/// `#iChannel0 "VALUE"` or `#iChannel0::SETTING "VALUE"`.
struct Line {
    channel: String,
    /// Empty for the line that names what the channel shows.
    setting: String,
    value: String,
}

/// Binds the channels of a scene of one shader. Each shader that they name becomes a buffer, which runs before its
/// reader.
pub fn import(scene: Scene, folder: &mut dyn Folder) -> Imported {
    let mut importer = Importer { scene, folder, waiting: Vec::new(), warnings: Vec::new() };
    if let Some(main) = importer.scene.passes.pop() {
        importer.finish(main);
    }
    let Importer { mut scene, warnings, .. } = importer;
    // Only a buffer can be read. Without an image pass, the picture shows the last pass.
    let read: Vec<String> = scene.passes.iter().flat_map(Pass::reads).map(|(_, name)| name.into()).collect();
    for pass in scene.passes.iter_mut().filter(|pass| read.contains(&pass.name)) {
        pass.kind = PassKind::Buffer;
    }
    Imported { scene, warnings }
}

struct Importer<'a> {
    scene: Scene,
    folder: &'a mut dyn Folder,
    /// The passes whose channels are being bound, each waiting for the next.
    waiting: Vec<Pass>,
    warnings: Vec<String>,
}

impl Importer<'_> {
    /// Binds a pass's channels, and adds it to the scene after those that it reads.
    fn finish(&mut self, mut pass: Pass) {
        let file = self.scene.files.get(pass.shader().file as usize).cloned().unwrap_or_default();
        self.waiting.push(pass.clone());
        let lines = lines(&file.text);
        for Line { channel, value, .. } in lines.iter().filter(|line| line.setting.is_empty()) {
            let setting = |name: &str| {
                let line = lines.iter().rfind(|line| line.channel == *channel && line.setting == name);
                line.map(|line| line.value.to_lowercase()).unwrap_or_default()
            };
            let source = if setting("Type") == "cubemap" {
                Err((TextureSource::Stock(Stock::Gallery), "is a cube of six files, which cannot be read"))
            } else {
                self.source(value, &file.name)
            };
            let source = source.unwrap_or_else(|(stand_in, why)| {
                self.warnings.push(format!("{channel} of {} has a stand-in, because \"{value}\" {why}", file.name));
                stand_in
            });
            let filter = filter(&setting("MinFilter"), &setting("MagFilter"));
            let wrap = wrap(&setting("WrapMode"));
            pass.textures.insert(channel.clone(), Texture { source, filter, wrap, flipped: false });
        }
        self.waiting.pop();
        self.scene.passes.push(pass);
    }

    /// Fails with a stand-in, and the rest of a sentence about the address.
    fn source(&mut self, address: &str, from: &str) -> Result<TextureSource, (TextureSource, &'static str)> {
        const MISSING: &str = "was not found";
        let path = address.strip_prefix("file://").unwrap_or(address);
        let suffix = path.rsplit('.').next().unwrap_or_default().to_lowercase();
        if SOUNDS.contains(&suffix.as_str()) {
            return Err((
                TextureSource::Live(Live::Music),
                "is sound, which plays only when you choose it in the page",
            ));
        }
        if VIDEOS.contains(&suffix.as_str()) {
            return Err((
                TextureSource::Live(Live::Video),
                "is video, which plays only when you choose it in the page",
            ));
        }
        if path.contains("://") {
            return Err((TextureSource::Auto, "is not fetched"));
        }
        let path = if path == "self" { from.into() } else { File::path_beside(from, &path.replace('\\', "/")) };
        if IMAGES.contains(&suffix.as_str()) {
            let bytes = self.folder.bytes(&path).ok_or((TextureSource::Auto, MISSING))?;
            return Ok(TextureSource::Image(Image::new(base_name(&path), bytes)));
        }

        let mut passes = self.scene.passes.iter().chain(&self.waiting);
        let file = self.scene.file_named(&path);
        if let Some(pass) = passes.find(|pass| Some(pass.shader().file) == file) {
            return Ok(TextureSource::Pass(pass.name.clone()));
        }
        if self.scene.passes.len() + self.waiting.len() >= MAX_PASSES {
            return Err((TextureSource::Nothing, "would be one pass too many"));
        }
        let text = self.folder.text(&path).ok_or((TextureSource::Nothing, MISSING))?;
        let name = self.pass_name(&path);
        let file = self.scene.add_file(File::new(Role::Shader, path, text));
        let mut buffer = Pass::new(&name, PassKind::Buffer, file);
        buffer.options.dialect = Some(Dialect::Shadertoy);
        self.finish(buffer);
        Ok(TextureSource::Pass(name))
    }

    /// The file's name without its suffix, or else with a number.
    fn pass_name(&self, path: &str) -> String {
        let stem = base_name(path).split('.').find(|part| !part.is_empty()).unwrap_or("Buffer");
        let is_free = |name: &String| self.scene.passes.iter().chain(&self.waiting).all(|pass| pass.name != *name);
        let mut names = [stem.into()].into_iter().chain((2..).map(|number| format!("{stem} {number}")));
        names.find(is_free).unwrap_or_default()
    }
}

fn base_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or_default()
}

fn filter(minifying: &str, magnifying: &str) -> Filter {
    if magnifying == "nearest" || minifying == "nearest" && magnifying.is_empty() {
        Filter::Nearest
    } else if minifying.contains("mipmap") {
        Filter::Mipmap
    } else {
        Filter::Linear
    }
}

fn wrap(mode: &str) -> Wrap {
    match mode {
        "clamp" => Wrap::Clamp,
        "mirror" => Wrap::Mirror,
        _ => Wrap::Repeat,
    }
}

fn lines(text: &str) -> Vec<Line> {
    let line = |text: &str| {
        let (head, rest) = text.trim_start().strip_prefix('#')?.split_once(['"', '\''])?;
        let (channel, setting) = head.split_once("::").unwrap_or((head, ""));
        channel.trim().strip_prefix("iChannel")?.parse::<u8>().ok()?;
        let (value, _) = rest.split_once(['"', '\''])?;
        Some(Line { channel: channel.trim().into(), setting: setting.trim().into(), value: value.into() })
    };
    without_comments(text).lines().filter_map(line).collect()
}
