//! `triptych run`.

use super::check::{Checked, Ran, Thoroughness};
use super::options::{parse_named, unknown};
use crate::scenes::backend::Backend;
use crate::scenes::frames::FrameArgs;
use crate::scenes::input::{SceneArgs, Wanted};
use crate::scenes::inspect::{number, print};
use crate::scenes::opened::Opened;
use crate::scenes::output;
use serde_json::{Map, Value as Json, json};
use std::path::Path;
use triptych_backend::ENDLESS_LOOP;
use triptych_inputs::kernel::{Contents, Interface, Member, Region, RegionKind, is_text_file};
use triptych_scene::Storage;

/// How many numbers of a member the summary shows.
const LISTED_NUMBERS: u64 = 32;

/// Run a compute shader, and print its buffers and what is wrong with it
#[derive(clap::Args)]
pub struct Run {
    /// Write a block, a member or an image to a file, as --buffer reads it
    #[arg(long = "save", value_name = "NAME=FILE", value_parser = parse_named)]
    saves: Vec<(String, String)>,
    /// What runs it. Without this it is the GPU if that can, and the CPU then checks it for a few seconds
    #[arg(long)]
    backend: Option<Backend>,
    /// Print all the buffers and the findings as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    frames: FrameArgs,
    #[command(flatten)]
    scene: SceneArgs,
}

/// A buffer or an image, by its index among those that are stored, and one member of it or all.
type Saved<'a> = (usize, Option<&'a Member>);

impl Run {
    pub fn run(self) -> Result<(), String> {
        let opened = self.scene.open(Wanted::Kernel)?;
        let pass = &opened.shown().pass;
        let (_, interface) = Interface::read(&pass.program.words, &pass.inputs)?;
        let find = |(name, file): &(String, String)| find_saved(&interface, &opened, name, file);
        let saved = self.saves.iter().map(find).collect::<Result<Vec<_>, _>>()?;

        let timeline = self.frames.timeline(&opened.scene, self.scene.time);
        let (mut checked, storage) = if self.backend == Some(Backend::Cpu) {
            (Checked::alone(&opened, self.backend, &timeline)?, None)
        } else {
            let ran = Ran::on(&opened, self.backend, &timeline)?;
            (Checked::after(&opened, &ran, &timeline)?, ran.storage)
        };
        checked.run(match self.backend {
            Some(Backend::Gpu) => Thoroughness::None,
            Some(Backend::Cpu) => Thoroughness::Whole,
            None => Thoroughness::Brief,
        });
        if checked.kernel.is_cut() && storage.is_none() {
            eprintln!("warning: {ENDLESS_LOOP}");
        }
        let after = storage.map_or_else(|| checked.kernel.storage(), |[_, after]| after);

        for ((_, file), (index, member)) in self.saves.iter().zip(saved) {
            let bytes = &after[index].bytes;
            let own = member.map(|member| member.contents(bytes).to_file(file));
            output::write_file(file.as_ref(), own.as_deref().unwrap_or(bytes))?;
        }
        checked.hazard_lines().iter().for_each(|line| eprintln!("{line}"));
        print(&if self.json { format!("{}\n", to_json(&checked, &after)) } else { summary(&checked, &after) })
    }
}

/// Refuses what cannot be saved, before the time is spent on running.
fn find_saved<'a>(interface: &'a Interface, opened: &Opened, name: &str, file: &str) -> Result<Saved<'a>, String> {
    output::spare_inputs(file.as_ref(), &opened.files)?;
    if image::ImageFormat::from_path(Path::new(file)).is_ok() {
        return Err(format!("cannot write {file}: --save writes bytes or numbers, and `render` writes a picture"));
    }
    let members =
        || interface.stored().enumerate().flat_map(|(at, (_, it))| it.members.iter().map(move |member| (at, member)));
    if let Some((index, member)) = members().find(|(_, member)| member.path == name || member.name == name) {
        return Ok((index, Some(member)));
    }
    match Vec::from_iter(members().filter(|(_, member)| member.names().any(|each| each == name)))[..] {
        [] => Err(unknown(interface, name)),
        [(index, _), ..] if !is_text_file(file) => Ok((index, None)),
        [(index, only)] => Ok((index, Some(only))),
        _ => Err(format!("`{name}` has several members, so save the numbers of one of them to {file}")),
    }
}

/// Each member, with its region and the index of that.
fn members<'a>(
    checked: &'a Checked<'_>,
    after: &'a [Storage],
) -> impl Iterator<Item = (usize, &'a Region, &'a Member, Contents<'a>)> {
    let regions = checked.kernel.interface().stored().zip(after);
    regions.flat_map(|((index, region), left)| {
        region.members.iter().map(move |it| (index, region, it, it.contents(&left.bytes)))
    })
}

fn to_json(checked: &Checked<'_>, after: &[Storage]) -> Json {
    let mut buffers = Map::new();
    for (.., member, contents) in members(checked, after).filter(|(_, region, ..)| region.kind == RegionKind::Buffer) {
        let mut numbers = Vec::new();
        contents.visit(|scalar, bits| numbers.push(number(scalar, bits)));
        buffers.insert(member.path.clone(), numbers.into());
    }
    let mut all = json!({
        "groups": checked.kernel.dispatch().groups,
        "findings": Json::from_iter(checked.hazards_json()),
        "groups_checked": checked.kernel.groups_run(),
        "cut_short": checked.kernel.is_cut().then_some(ENDLESS_LOOP),
    });
    all["buffers"] = buffers.into();
    all
}

fn summary(checked: &Checked<'_>, after: &[Storage]) -> String {
    let mut text = String::new();
    for (index, _, member, contents) in members(checked, after) {
        let (count, changed) = (contents.cell_count(), contents.count_changes(checked.kernel.before(index)));
        let cells = (0..count.min(LISTED_NUMBERS)).filter_map(|at| contents.cell(at));
        let mut numbers = Vec::from_iter(cells.map(|(_, scalar, bits)| scalar.format(bits)));
        numbers.extend((count > LISTED_NUMBERS).then(|| "…".into()));
        text +=
            &format!("{} {}, {changed} of {count} changed: {}\n", member.type_name, member.path, numbers.join(", "));
    }
    text
}
