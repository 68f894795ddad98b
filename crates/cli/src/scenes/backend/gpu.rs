//! Frames on the GPU, for as long as it gives the defined result.

use super::process::{GpuProcess, Order, Reply};
use super::{Runner, Stop};
use crate::scenes::choices::live_frames;
use crate::scenes::opened::{Opened, Pixel};
use std::time::Duration;
use triptych_backend::{ENDLESS_LOOP, Findings, Host, PassTime, Refusal, try_gpu};
use triptych_frame::{Fault, Layout, Pass, needs_aside};
use triptych_interp::{Spirv, is_kernel};
use triptych_lower::{Options, Program, lower_specialized};
use triptych_scene::{Buffer, Storage, View};

pub struct OnGpu<'a> {
    opened: &'a Opened,
    insists: bool,
    /// It is started when there is something to draw.
    process: Option<GpuProcess>,
    passes: Vec<Pass<Spirv>>,
    /// Whether the driver has yet to say that it has built them.
    is_building: bool,
    has_output: bool,
    /// The passes in which the CPU has found a loop endless too. It is not asked again, because that takes seconds.
    endless: Vec<String>,
    is_any_cut: bool,
    is_all_discarded: bool,
}

impl OnGpu<'_> {
    pub fn new(opened: &Opened, insists: bool) -> OnGpu<'_> {
        OnGpu {
            opened,
            insists,
            process: None,
            passes: Vec::new(),
            is_building: false,
            has_output: true,
            endless: Vec::new(),
            is_any_cut: false,
            is_all_discarded: true,
        }
    }

    fn process(&mut self) -> Result<&mut GpuProcess, Refusal> {
        let process = self.process.take().map_or_else(GpuProcess::start, Ok)?;
        Ok(self.process.insert(process))
    }

    fn ask(&mut self, order: &Order) -> Result<Reply, Refusal> {
        self.process()?.ask(order)
    }

    fn ask_for_buffers(&mut self, order: &Order) -> Result<Vec<Buffer>, Stop> {
        match self.ask(order).map_err(in_no_pass)? {
            Reply::Buffers(buffers) => Ok(buffers),
            reply => Err(Stop::Refused(reply.into_fault())),
        }
    }
}

fn in_no_pass(refusal: Refusal) -> Stop {
    Stop::in_pass("", refusal)
}

/// `view` is given for the pass that it shows.
pub(super) fn lower(pass: &Pass<Spirv>, view: Option<&View>) -> Result<Pass<Program>, Stop> {
    let lower = |show| {
        let program = match &pass.inputs.mesh {
            Some(mesh) => {
                triptych_lower::pair::lower(&mesh.vertex, &pass.program.words, &Options { show }, &pass.inputs)
            }
            None if is_kernel(&pass.program.words) => triptych_lower::kernel::lower(&pass.program.words, &pass.inputs),
            None => lower_specialized(&pass.program.words, &Options { show }, &pass.inputs),
        };
        program.map_err(|error| Stop::in_pass(&pass.name, error))
    };
    let show = view.and_then(|view| view.drawn_id);
    let (program, aside) = match view.is_some_and(|view| needs_aside(pass.kind, view)) {
        true => (lower(None)?, Some(lower(show)?)),
        false => (lower(show)?, None),
    };
    Ok(Pass { aside, ..Pass::new(&pass.name, pass.kind, program, pass.inputs.clone()) })
}

impl Runner for OnGpu<'_> {
    fn set_passes(&mut self, passes: Vec<Pass<Spirv>>, view: &View) -> Result<(), Stop> {
        let mut lowered = Vec::new();
        for pass in &passes {
            let is_shown = pass.name == self.opened.shown().pass.name;
            let pass = lower(pass, is_shown.then_some(view))?;
            self.has_output &= !is_shown || !pass.program.outputs.is_empty() || pass.program.kernel.is_some();
            lowered.push(pass);
        }
        self.passes = passes;
        let insists = self.insists;
        self.process().map_err(in_no_pass)?.queue(Order::Build { passes: lowered, insists });
        self.is_building = true;
        Ok(())
    }

    fn draw(&mut self, size: [u32; 2], view: &View) -> Result<(), Stop> {
        let mut attempt = Attempt { runner: self, size, view, pass: String::new() };
        let findings = pollster::block_on(async {
            if !attempt.runner.insists {
                return try_gpu(&mut attempt).await;
            }
            attempt.build_on_gpu(Duration::MAX).await.transpose()?;
            attempt.draw_on_gpu().await
        });
        let findings = findings.map_err(|refusal| Stop::in_pass(attempt.pass, refusal))?;
        self.is_any_cut |= findings.cut.is_some();
        self.is_all_discarded &= findings.all_discarded;
        Ok(())
    }

    fn pixels(&mut self) -> Result<Vec<u8>, Stop> {
        match self.ask(&Order::Pixels).map_err(in_no_pass)? {
            Reply::Pixels(rgba) => Ok(rgba.to_vec()),
            reply => Err(Stop::Refused(reply.into_fault())),
        }
    }

    fn buffer(&mut self, pass: &str) -> Result<Option<Buffer>, Stop> {
        Ok(self.ask_for_buffers(&Order::Buffer(pass.into()))?.pop())
    }

    fn buffers_read_by(&mut self, pass: &str) -> Result<Vec<Buffer>, Stop> {
        self.ask_for_buffers(&Order::BuffersReadBy(pass.into()))
    }

    fn storage(&mut self, pass: &str) -> Result<Option<[Vec<Storage>; 2]>, Stop> {
        match self.ask(&Order::Storage(pass.into())).map_err(in_no_pass)? {
            Reply::Storage(storage) => Ok(storage),
            reply => Err(Stop::Refused(reply.into_fault())),
        }
    }

    fn pass_times(&mut self) -> Result<Vec<PassTime>, Stop> {
        match self.ask(&Order::Times).map_err(in_no_pass)? {
            Reply::Times(times) => Ok(times),
            reply => Err(Stop::Refused(reply.into_fault())),
        }
    }

    fn remarks(&self) -> Vec<String> {
        let mut remarks = Vec::from_iter(self.is_any_cut.then(|| format!("warning: {ENDLESS_LOOP}")));
        if !self.has_output {
            remarks.push("note: The shader has no output.".into());
        } else if self.is_all_discarded && !self.is_building {
            remarks.push(format!(
                "note: {}",
                self.opened.why_nothing_lands().as_deref().unwrap_or("Every pixel is discarded.")
            ));
        }
        remarks
    }
}

/// One frame.
struct Attempt<'a, 'b> {
    runner: &'a mut OnGpu<'b>,
    size: [u32; 2],
    view: &'a View,
    /// The pass that was refused, or in which a loop was cut.
    pass: String,
}

impl Attempt<'_, '_> {
    fn refusal(&mut self, reply: Reply) -> Refusal {
        let Fault { pass, error } = reply.into_fault();
        self.pass = pass;
        error
    }
}

impl Host for Attempt<'_, '_> {
    async fn build_on_gpu(&mut self, patience: Duration) -> Option<Result<(), Refusal>> {
        if !std::mem::take(&mut self.runner.is_building) {
            return Some(Ok(()));
        }
        let patience = patience.saturating_mul(self.runner.passes.len() as u32);
        Some(match self.runner.process().and_then(|process| process.build(patience)).transpose()? {
            Ok(Reply::Built) => Ok(()),
            Ok(reply) => Err(self.refusal(reply)),
            Err(refusal) => Err(refusal),
        })
    }

    async fn draw_on_gpu(&mut self) -> Result<Findings, Refusal> {
        let live = live_frames(&self.runner.opened.scene, self.view);
        match self.runner.ask(&Order::Draw { size: self.size, view: Box::new(self.view.clone()), live })? {
            Reply::Drawn(findings, cut) => {
                self.pass = cut.map(|spot| spot.pass).unwrap_or_default();
                Ok(findings)
            }
            reply => Err(self.refusal(reply)),
        }
    }

    async fn finishes_on_cpu(&mut self, pixel: [u32; 2]) -> bool {
        let runner = &mut *self.runner;
        let pass = runner.passes.iter().find(|pass| pass.name == self.pass && !runner.endless.contains(&pass.name));
        let Some(mut pass) = pass.cloned() else { return false };
        pass.inputs.refresh(&live_frames(&runner.opened.scene, self.view));
        // If the GPU cannot even give its buffers back, it is as well that the CPU draws.
        let Ok(buffers) = runner.buffers_read_by(&pass.name) else { return true };
        let pixel = Pixel::new(&pass, buffers, Layout::new(self.size), self.view.moment, pixel);
        let finishes = pixel.is_ok_and(|Pixel { shader, frame, at }| shader.finishes(&frame, at));
        runner.endless.extend((!finishes).then_some(pass.name));
        finishes
    }
}
