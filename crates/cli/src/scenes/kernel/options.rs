//! The scene options that are for a kernel.

use crate::scenes::opened::Opened;
use crate::text::decode;
use std::io::Read;
use std::path::{Path, PathBuf};
use triptych_inputs::kernel::{Interface, MAX_BYTES, is_text_file};
use triptych_scene::{Data, Fill, Image, Scene, parse_triple};

#[derive(clap::Args)]
#[command(next_help_heading = "Kernel options")]
pub struct KernelArgs {
    /// The number of groups. Without this, `run` has one, and otherwise they cover the image that the kernel writes
    #[arg(long, value_name = "X,Y,Z", value_parser = parse_groups)]
    groups: Option<[u32; 3]>,
    /// Start a block, a member or an image from a file, or from zeros, ramp, noise or noise:SEED. A .txt, .csv, .tsv or
    /// .json file holds numbers, and any other holds bytes
    #[arg(long = "buffer", value_name = "NAME=FILE", value_parser = parse_named)]
    buffers: Vec<(String, String)>,
    /// The length of a runtime array that no file or --set gives one
    #[arg(long = "length", value_name = "NAME=N", value_parser = parse_length)]
    lengths: Vec<(String, u32)>,
    /// The invocations in a subgroup [default: 32]
    #[arg(long, value_name = "N")]
    subgroup_size: Option<u32>,
    /// Start each frame from the buffers and images that the last one left
    #[arg(long)]
    keep_state: bool,
}

fn parse_groups(text: &str) -> Result<[u32; 3], &'static str> {
    parse_triple(text, 1)
        .filter(|groups| !groups.contains(&0))
        .ok_or("expected one to three numbers from 1, such as 8,8,1")
}

pub(super) fn parse_named(text: &str) -> Result<(String, String), &'static str> {
    text.split_once('=').map(|(name, file)| (name.trim().into(), file.into())).ok_or("expected NAME=FILE")
}

fn parse_length(text: &str) -> Result<(String, u32), &'static str> {
    let parse = |(name, length): (&str, &str)| Some((name.trim().into(), length.trim().parse().ok()?));
    text.split_once('=').and_then(parse).ok_or("expected NAME=N")
}

fn fill_named(word: &str) -> Option<Data> {
    let (fill, seed) = word.split_once(':').unwrap_or((word, "0"));
    Some(Data { fill: fill.parse::<Fill>().ok()?, seed: seed.parse().ok()?, ..Data::default() })
}

fn read_data(path: &Path) -> Result<Data, String> {
    let mut bytes = Vec::new();
    let read = std::fs::File::open(path).and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes));
    if read.map_err(|error| format!("cannot read {}: {error}", path.display()))? as u64 > MAX_BYTES {
        return Err(format!("{} is too large for a buffer: the most is {} MiB", path.display(), MAX_BYTES >> 20));
    }
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let bytes = if is_text_file(&name) { decode(&bytes).into_bytes() } else { bytes };
    Ok(Data { file: Some(Image::new(name, bytes)), ..Data::default() })
}

impl KernelArgs {
    pub fn files(&self) -> impl Iterator<Item = PathBuf> {
        self.buffers.iter().filter(|(_, source)| fill_named(source).is_none()).map(|(_, source)| source.into())
    }

    /// They go to the pass that is shown. For `run`, a shader that is in no stored scene has one group.
    pub fn apply(&self, scene: &mut Scene, is_run: bool) -> Result<(), String> {
        // Typed numbers would come before the file.
        scene.values.retain(|path, _| self.buffers.iter().all(|(name, _)| name != path));
        let usual = (is_run && scene.release.is_empty()).then_some([1; 3]);
        let shown = scene.shown_pass();
        let kernel = &mut scene.passes[shown].kernel;
        kernel.groups = self.groups.or(kernel.groups).or(usual);
        kernel.subgroup_size = self.subgroup_size.or(kernel.subgroup_size);
        kernel.keeps_state |= self.keep_state;
        for (name, source) in &self.buffers {
            kernel.data.insert(name.clone(), fill_named(source).map_or_else(|| read_data(source.as_ref()), Ok)?);
        }
        for (name, length) in &self.lengths {
            kernel.data.entry(name.clone()).or_default().length = Some(*length);
        }
        Ok(())
    }

    /// Refuses an option that nothing in the shown pass takes.
    pub fn check(&self, opened: &Opened) -> Result<(), String> {
        let pass = &opened.shown().pass;
        let mut names =
            self.buffers.iter().map(|(name, _)| name).chain(self.lengths.iter().map(|(name, _)| name)).peekable();
        if names.peek().is_none() && self.groups.is_none() && self.subgroup_size.is_none() && !self.keep_state {
            return Ok(());
        }
        let (_, interface) = Interface::read(&pass.program.words, &pass.inputs)?;
        match names.find(|name| !interface.takes(name, false)) {
            Some(name) => Err(unknown(&interface, name)),
            None => Ok(()),
        }
    }
}

pub(super) fn unknown(interface: &Interface, name: &str) -> String {
    let members = interface.stored().flat_map(|(_, region)| &region.members);
    let known = Vec::from_iter(members.map(|member| format!("`{}`", member.path))).join(", ");
    format!("the kernel has no buffer named `{name}`; it has {}", if known.is_empty() { "none" } else { &known })
}
