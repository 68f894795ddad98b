//! One pixel's run, step by step. A trace keeps no values: the state after a step is found by running again up to it,
//! which takes less time than drawing a frame.

mod culprits;
mod lookups;
mod moves;
mod printf;
mod recorder;
mod rules;
mod snapshot;
mod unset;
mod value;

use triptych_inputs::Frame;
use triptych_spirv::{ExecutionModel, Scalar};

pub use lookups::Lookup;
pub(crate) use rules::Rule;
pub use value::Value;
pub(crate) use value::rounded;
pub(crate) use value::{MAX_SHOWN, Printer, Text};

use crate::pixel::Pixel;
use crate::{Covering, Shader, TRACE_LIMIT};
pub(crate) use recorder::Recorder;

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Trace {
    /// The instruction that ran at each step. A call is two steps: into the function, and back with its result.
    pub steps: Vec<u32>,
    /// Empty if the pixel was discarded. Where there are samples, the mean of those that were kept.
    pub outputs: Vec<Output>,
    /// Each sample's own outputs, if the shader runs once for each. The steps go through them in turn.
    pub samples: Vec<Vec<Output>>,
    pub discarded: bool,
    /// Why the trace ends early.
    pub cut_short: Option<String>,
    /// In the order of their steps.
    pub findings: Vec<Finding>,
    /// Those that read a pass, in the order of their steps.
    pub lookups: Vec<Lookup>,
    /// On a mesh, what the fragment is of. It is the one that was drawn last, or else one that was discarded.
    pub covering: Option<Covering>,
    /// Whether the mesh has no fragment at the pixel, so that nothing ran. It then counts as discarded.
    pub is_uncovered: bool,
    /// The step that made the NaN or infinity in an output, or else the first NaN. It may be beyond the steps.
    pub first_nan: Option<u32>,
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Output {
    pub name: String,
    pub scalar: Scalar,
    pub numbers: Vec<f64>,
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Finding {
    pub kind: FindingKind,
    pub step: u32,
    pub instruction: u32,
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum FindingKind {
    NotFinite,
    Undefined,
    Printed,
    /// The rest are a kernel's.
    Race,
    Barrier,
    Unwritten,
    OutOfBounds,
}

impl FindingKind {
    pub fn name(self) -> &'static str {
        match self {
            FindingKind::NotFinite => "not finite",
            FindingKind::Undefined => "undefined",
            FindingKind::Printed => "printed",
            FindingKind::Race => "race",
            FindingKind::Barrier => "barrier",
            FindingKind::Unwritten => "unwritten",
            FindingKind::OutOfBounds => "out of bounds",
        }
    }
}

/// The state just after a step.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Snapshot {
    /// The instructions that have run and the global variables, in the module's order.
    pub executed: Vec<Executed>,
    /// The innermost function first, and the globals last.
    pub scopes: Vec<Scope>,
    /// That of the step.
    pub instruction: Option<u32>,
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Executed {
    pub instruction: u32,
    pub times: u32,
    /// From the latest time: its result, or what it stored, returned or branched on. A variable shows what it holds.
    pub value: Option<Value>,
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Scope {
    pub name: String,
    /// Those that have been given a value.
    pub variables: Vec<(String, Value)>,
    /// For a function, the instruction that declares each variable, and the one that the function has come to.
    pub declarations: Vec<u32>,
    pub instruction: Option<u32>,
}

impl Snapshot {
    pub fn of(&self, instruction: u32) -> Option<&Executed> {
        self.executed.binary_search_by_key(&instruction, |each| each.instruction).ok().map(|at| &self.executed[at])
    }
}

impl Shader {
    /// The run of a pixel, counted from the top left, and the state at its end. One outside the picture is moved into it.
    pub fn trace(&self, frame: &Frame, pixel: [u32; 2]) -> (Trace, Snapshot) {
        self.trace_of(&|| self.pixel(frame, pixel))
    }

    pub fn snapshot(&self, frame: &Frame, pixel: [u32; 2], step: u32) -> Snapshot {
        self.snapshot_of(self.pixel(frame, pixel), step)
    }

    pub(crate) fn trace_of<'a>(&'a self, pixel: &dyn Fn() -> Pixel<'a>) -> (Trace, Snapshot) {
        // Recording is slow, so a run is recorded beyond the steps that are kept only once it is known to end.
        let short_budget = self.step_budget.min(TRACE_LIMIT as u64);
        let mut first_try = pixel();
        let recorded = self.record(&mut first_try, short_budget, None);
        if first_try.is_starved() && pixel().finishes() {
            return self.record(&mut pixel(), self.step_budget, None);
        }
        recorded
    }

    pub(crate) fn snapshot_of(&self, mut pixel: Pixel<'_>, step: u32) -> Snapshot {
        self.record(&mut pixel, self.step_budget, Some(step)).1
    }

    fn record(&self, pixel: &mut Pixel<'_>, budget: u64, last_step: Option<u32>) -> (Trace, Snapshot) {
        if pixel.is_uncovered() {
            return (Trace { discarded: true, is_uncovered: true, ..Trace::default() }, Snapshot::default());
        }
        let mut recorder = Recorder::new(self, pixel.lane, last_step);
        // The outputs of each sample, unless it was discarded.
        let mut runs: Vec<Option<Vec<Output>>> = Vec::new();
        for sample in self.samples() {
            recorder.start();
            if pixel.run(sample, budget, &mut recorder).is_break() {
                break;
            }
            runs.push((!pixel.is_discarded()).then(|| self.outputs(pixel)));
            if pixel.is_starved() {
                break;
            }
            if !pixel.is_discarded() {
                recorder.check_outputs();
            }
        }

        let snapshot = recorder.snapshot(&pixel.machine);
        let cut_short = if pixel.is_starved() {
            let noun = if self.reflection.entry_point.model == ExecutionModel::Vertex { "vertex" } else { "pixel" };
            Some(format!("the {noun} did not end within {} steps: a loop may never end", self.step_budget))
        } else {
            recorder.overflow()
        };
        let first_nan = recorder.culprits.chief();
        let (steps, findings, lookups) = recorder.finish();
        let discarded = runs.iter().all(Option::is_none);
        let mut trace = Trace {
            steps,
            outputs: resolve(&runs),
            discarded,
            cut_short,
            findings,
            lookups,
            first_nan,
            ..Trace::default()
        };
        trace.covering = pixel.machine.coverage.as_ref().and_then(|it| it.describe(&pixel.machine.tile, pixel.lane));
        if self.samples().len() > 1 {
            trace.samples = runs.into_iter().map(Option::unwrap_or_default).collect();
        }
        (trace, snapshot)
    }

    fn outputs(&self, Pixel { machine, lane, .. }: &Pixel<'_>) -> Vec<Output> {
        let outputs = self.targets.iter().map(|target| {
            let scalar = target.output.scalar;
            let numbers = target.span.range().map(|register| scalar.to_f64(machine.registers.get(register, *lane)));
            Output { name: target.output.name.clone(), scalar, numbers: numbers.collect() }
        });
        outputs.collect()
    }
}

/// The mean of the samples that were kept, in each output's own type.
fn resolve(runs: &[Option<Vec<Output>>]) -> Vec<Output> {
    let kept: Vec<&Vec<Output>> = runs.iter().flatten().collect();
    let mut outputs = kept.first().copied().cloned().unwrap_or_default();
    for (index, Output { scalar, numbers, .. }) in outputs.iter_mut().enumerate() {
        for (at, number) in numbers.iter_mut().enumerate() {
            let sum: f64 = kept.iter().map(|run| run[index].numbers[at]).sum();
            *number = scalar.to_f64(scalar.from_f64(sum / kept.len() as f64));
        }
    }
    outputs
}
