//! The shown kernel's last frame, run by the interpreter so that it is checked.

use crate::scenes::backend::{self, Backend};
use crate::scenes::choices::live_frames;
use crate::scenes::frames::{Timeline, progress_bar};
use crate::scenes::opened::Opened;
use serde_json::{Value as Json, json};
use triptych_frame::has_state;
use triptych_inputs::kernel::triple;
use triptych_interp::{Access, Error, Finding, Frame, Hazard, Kernel};
use triptych_scene::{Buffer, Storage};

/// The steps, over all invocations, of a check that nobody asked for. They take a few seconds.
const BRIEF_STEPS: u64 = 1 << 29;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Thoroughness {
    None,
    Brief,
    Whole,
}

/// What a back end gave the kernel in the last frame, and what the kernel left.
#[derive(Default)]
pub struct Ran {
    pub buffers: Vec<Buffer>,
    pub storage: Option<[Vec<Storage>; 2]>,
}

impl Ran {
    pub fn on(opened: &Opened, backend: Option<Backend>, timeline: &Timeline) -> Result<Ran, String> {
        let name = &opened.shown().pass.name;
        backend::run(opened, backend, &|runner| {
            let take = |runner: &mut dyn backend::Runner| {
                Ok(Ran { buffers: runner.buffers_read_by(name)?, storage: runner.storage(name)? })
            };
            timeline.play(runner, opened.size, timeline.last(), take).next().unwrap_or(Ok(Ran::default()))
        })
    }
}

pub struct Checked<'a> {
    opened: &'a Opened,
    pub kernel: Kernel,
}

impl<'a> Checked<'a> {
    /// A back end runs first only if the kernel starts from other passes or frames.
    pub fn alone(opened: &'a Opened, backend: Option<Backend>, timeline: &Timeline) -> Result<Checked<'a>, String> {
        let is_first = opened.passes.len() == 1 && !has_state(&opened.scene);
        let ran = if is_first { Ran::default() } else { Ran::on(opened, backend, timeline)? };
        Checked::after(opened, &ran, timeline)
    }

    pub fn after(opened: &'a Opened, ran: &Ran, timeline: &Timeline) -> Result<Checked<'a>, String> {
        let (pass, view) = (&opened.shown().pass, timeline.view(timeline.last()));
        let mut inputs = pass.inputs.clone();
        inputs.refresh(&live_frames(&opened.scene, &view));
        inputs.buffers = ran.buffers.clone();
        inputs.storage = ran.storage.as_ref().map(|[before, _]| before.clone()).unwrap_or_default();
        let kernel = Kernel::new(&pass.program.words, &inputs, &Frame { size: opened.size, moment: view.moment });
        Ok(Checked { kernel: kernel.map_err(|error| describe(opened, error))?, opened })
    }

    pub fn run(&mut self, thoroughness: Thoroughness) {
        let count = self.kernel.dispatch().group_count();
        let bar = progress_bar(count.into(), "groups");
        match thoroughness {
            Thoroughness::None => {}
            Thoroughness::Brief if !self.kernel.run(|steps| steps > BRIEF_STEPS) => {
                let run = self.kernel.groups_run();
                eprintln!("note: Only the first {run} of {count} groups were checked. With --backend cpu, all are.");
            }
            Thoroughness::Brief => {}
            Thoroughness::Whole => {
                _ = self.kernel.run(|_| {
                    bar.inc(1);
                    false
                });
            }
        }
    }

    pub fn describe(&self, error: Error) -> String {
        describe(self.opened, error)
    }

    fn locate(&self, access: &Access, message: &str) -> String {
        self.opened.locate(&self.opened.shown().pass.name, Some(access.instruction), message)
    }

    /// Whether a finding of one invocation is among the hazards.
    pub fn has_told(&self, finding: &Finding) -> bool {
        let mut alike = self.kernel.hazards().iter().filter(|hazard| hazard.kind == finding.kind);
        alike.any(|hazard| hazard.accesses.iter().any(|access| access.instruction == finding.instruction))
    }

    /// A line for each hazard, at its last access, and a note for the other access of a race.
    pub fn hazard_lines(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for Hazard { message, accesses, times, .. } in self.kernel.hazards() {
            let Some((last, others)) = accesses.split_last() else { continue };
            let repeats = if *times > 1 { format!(" (the first of {times} times)") } else { String::new() };
            lines.push(self.locate(last, &format!("warning: {message}{repeats}")));
            for other in others {
                let verb = if other.is_write { "writes" } else { "reads" };
                lines
                    .push(self.locate(other, &format!("note: invocation {} {verb} it here", triple(other.invocation))));
            }
        }
        lines
    }

    pub fn hazards_json(&self) -> impl Iterator<Item = Json> {
        let place = |access: &Access| self.opened.place(&self.opened.shown().pass.name, access.instruction);
        self.kernel.hazards().iter().map(move |Hazard { kind, message, accesses, times }| {
            let access = |access: &Access| json!({ "invocation": access.invocation, "writes": access.is_write, "place": place(access) });
            json!({
                "kind": kind.name(),
                "message": message,
                "place": accesses.last().and_then(place),
                "accesses": Json::from_iter(accesses.iter().map(access)),
                "times": times,
            })
        })
    }
}

fn describe(opened: &Opened, error: Error) -> String {
    opened.locate(&opened.shown().pass.name, error.instruction, &error.message)
}
