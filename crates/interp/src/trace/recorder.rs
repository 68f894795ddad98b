//! Watches one lane: its steps, the latest value of each instruction, and what is worth telling.

use std::ops::ControlFlow;

use triptych_ir::reflect::Type;
use triptych_spirv::Scalar;

use super::culprits::{Culprits, Oddness};
use super::lookups::{Lookup, Lookups};
use super::unset::{Origin, Unset};
use super::value::{MAX_SHOWN, Printer};
use super::{Finding, FindingKind, printf};
use crate::code::{Action, Mask, Operand, Operation, Role, Site, Span};
use crate::machine::{Machine, Observer};
use crate::{Shader, TRACE_LIMIT};

/// The most messages that `debugPrintfEXT` gives for a pixel.
const MAX_PRINTED: usize = 1000;

/// What is known of a site.
#[derive(Clone, Default)]
pub struct Record {
    pub times: u32,
    /// How many steps had run once it last had.
    pub finished_at: u64,
    /// The first scalars of what it last showed. `None` was never set.
    pub latest: Vec<Option<u64>>,
    /// The type of those, if it is a float.
    float: Option<Scalar>,
    /// The step and the pointer of its first load of something that was never set.
    unset_read: Option<(u32, u64)>,
    /// The kinds of finding that were told of it. Each is told only once.
    told: Vec<FindingKind>,
}

pub struct Recorder<'a> {
    pub shader: &'a Shader,
    pub lane: usize,
    pub records: Vec<Record>,
    pub unset: Unset,
    pub culprits: Culprits,
    /// The sites of the calls that have yet to return.
    pub calls: Vec<usize>,
    pub step_count: u64,
    last_step: u64,
    steps: Vec<u32>,
    findings: Vec<Finding>,
    lookups: Lookups,
    printed: usize,
    oddest: Oddness,
    /// What is undefined about the instruction under way.
    fault: Option<String>,
    pub latest_site: usize,
}

impl Observer for Recorder<'_> {
    fn after(&mut self, machine: &Machine<'_>, operation: &Operation, mask: Mask) -> ControlFlow<()> {
        if mask >> self.lane & 1 == 0 {
            return ControlFlow::Continue(());
        }
        self.unset.follow(operation, |span, at| machine.registers.get(span.at(at), self.lane));
        self.culprits.follow(operation, |span, at| machine.registers.get(span.at(at), self.lane));
        self.check_operation(machine, &operation.action, mask);
        if let Action::Image(access) = &operation.action {
            self.lookups.watch(machine, access, operation.result, self.lane);
        }
        if let Some(site) = operation.completes {
            self.step(machine, site as usize);
        }
        if self.step_count > self.last_step { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

impl<'a> Recorder<'a> {
    pub fn new(shader: &'a Shader, lane: usize, last_step: Option<u32>) -> Recorder<'a> {
        let float = |site: &Site| match *shader.reflection.ty(shader.reflection.innermost(site.shown?.1)) {
            Type::Scalar(scalar) | Type::Vector { scalar, .. } | Type::Matrix { scalar, .. } => {
                Some(scalar).filter(|scalar| scalar.kind.is_any_float())
            }
            _ => None,
        };
        Recorder {
            shader,
            lane,
            records: shader.code.sites.iter().map(|site| Record { float: float(site), ..Record::default() }).collect(),
            unset: Unset::new(shader),
            culprits: Culprits::new(shader.code.register_count as usize),
            calls: Vec::new(),
            step_count: 0,
            last_step: last_step.map_or(u64::MAX, u64::from),
            steps: Vec::new(),
            findings: Vec::new(),
            lookups: Lookups::default(),
            printed: 0,
            oddest: Oddness::Finite,
            fault: None,
            latest_site: 0,
        }
    }

    /// Comes before each run of the entry point.
    pub fn start(&mut self) {
        self.calls.clear();
        self.unset.start(self.shader);
    }

    /// Says so if there were more steps than are kept.
    pub fn overflow(&self) -> Option<String> {
        let message = || format!("only the first {TRACE_LIMIT} of {} steps can be stepped through", self.step_count);
        (self.step_count > TRACE_LIMIT as u64).then(message)
    }

    pub fn finish(mut self) -> (Vec<u32>, Vec<Finding>, Vec<Lookup>) {
        self.findings.sort_by_key(|finding| finding.step);
        (self.steps, self.findings, self.lookups.all)
    }

    fn latest_step(&self) -> u32 {
        u32::try_from(self.step_count.saturating_sub(1)).unwrap_or(u32::MAX)
    }

    fn tell(&mut self, kind: FindingKind, site: usize, step: u32, message: impl FnOnce(&Self) -> String) {
        let told = &mut self.records[site].told;
        if told.contains(&kind) {
            return;
        }
        // Each call that prints has a message of its own.
        if kind != FindingKind::Printed {
            told.push(kind);
        }
        let instruction = self.shader.code.sites[site].instruction;
        self.findings.push(Finding { kind, step, instruction, message: message(self) });
    }

    fn check_operation(&mut self, machine: &Machine<'_>, action: &Action, mask: Mask) {
        match *action {
            Action::Index { index, length, .. }
                if machine.registers.get(index.span.at(0), self.lane) >= length.into() =>
            {
                let index = index.scalar.format(machine.registers.get(index.span.at(0), self.lane));
                self.fault = Some(format!("index {index} is out of range for a length of {length}"));
            }
            Action::Image(_) if machine.outside >> self.lane & 1 != 0 => {
                self.fault = Some("the texel is outside the image".into());
            }
            Action::Derivative { axis, .. } if mask >> (self.lane ^ axis as usize) & 1 == 0 => {
                self.fault = Some("a derivative needs the next pixel, which does not come here".into());
            }
            _ => {}
        }
    }

    fn step(&mut self, machine: &Machine<'_>, index: usize) {
        let site = &self.shader.code.sites[index];
        self.step_count += 1;
        self.latest_site = index;
        if self.steps.len() < TRACE_LIMIT {
            self.steps.push(site.instruction);
        }
        let step = self.latest_step();
        self.lookups.settle(step, site.instruction);
        let lane = self.lane;
        let bits = |span: Span, at| machine.registers.get(span.at(at), lane);

        match site.role {
            Role::Plain | Role::Choice => {}
            Role::Call => self.calls.push(index),
            Role::Returned => _ = self.calls.pop(),
            Role::Partial(rule) => self.fault = self.fault.take().or_else(|| rule.broken_by(&site.operands, bits)),
            Role::Load { pointer } => {
                if let Some(at) = site.shown.and_then(|(result, _)| self.unset.attribute(result, index as u32)) {
                    self.records[index].unset_read.get_or_insert((step, bits(pointer, 0).wrapping_add(at)));
                }
            }
            Role::Printf(ref format) if self.printed < MAX_PRINTED => {
                self.printed += 1;
                let argument = |each: &Operand| {
                    (each.scalar, each.span.range().map(|at| machine.registers.get(at, lane)).collect())
                };
                self.tell(FindingKind::Printed, index, step, |_| {
                    printf::format(format, site.operands.iter().map(argument))
                });
            }
            Role::Printf(_) => {}
        }
        for operand in &site.operands {
            self.check_set(operand.span, || "this computes with a value that was never set".into());
        }
        if let Some(fault) = self.fault.take() {
            self.tell(FindingKind::Undefined, index, step, |_| fault);
        }

        let record = &mut self.records[index];
        record.times = record.times.saturating_add(u32::from(!matches!(site.role, Role::Returned)));
        record.finished_at = self.step_count;
        let Some((shown, _)) = site.shown else { return };
        record.latest.clear();
        let registers = shown.range().take(MAX_SHOWN);
        record.latest.extend(registers.map(|at| self.unset.is_set(at).then_some(machine.registers.get(at, lane))));
        if let Some(scalar) = record.float {
            self.check_finite(machine, index, Operand { span: shown, scalar });
        }
    }

    /// Tells of the first NaN and the first infinity, and of each instruction that makes one out of something better.
    fn check_finite(&mut self, machine: &Machine<'_>, index: usize, result: Operand) {
        let lane = self.lane;
        let components = |value: Operand| {
            value.span.range().map(move |at| Oddness::of(value.scalar.to_f64(machine.registers.get(at, lane))))
        };
        let oddness = |value: &Operand| components(*value).max().unwrap_or(Oddness::Finite);
        let made = oddness(&result);
        if made == Oddness::Finite {
            return;
        }
        let site = &self.shader.code.sites[index];
        for (at, made) in components(result).enumerate().filter(|(_, made)| *made != Oddness::Finite) {
            self.culprits.blame(self.latest_step(), result.span, at, made, &site.operands);
        }
        let given = site.operands.iter().map(oddness).max().filter(|_| !matches!(site.role, Role::Choice));
        if made > self.oddest || given.is_some_and(|given| made > given) {
            self.oddest = self.oddest.max(made);
            let what = if made == Oddness::NotANumber { "NaN" } else { "infinity" };
            self.tell(FindingKind::NotFinite, index, self.latest_step(), |_| format!("{what} appears here"));
        }
    }

    /// Blames the load that fetched an unset value, or else the latest step.
    fn check_set(&mut self, span: Span, otherwise: impl FnOnce() -> String) {
        match self.unset.first(span) {
            None => {}
            Some(Origin::Unread) => {
                self.tell(FindingKind::Undefined, self.latest_site, self.latest_step(), |_| otherwise())
            }
            Some(Origin::Load(site)) => {
                let (step, pointer) = self.records[site as usize].unset_read.unwrap_or_default();
                self.tell(FindingKind::Undefined, site as usize, step, |recorder| {
                    format!("`{}` is read before it is set", Printer::new(recorder.shader).place(pointer, 1))
                });
            }
        }
    }

    /// An output that is wholly unset is no fault, unless it is the first.
    pub fn check_outputs(&mut self) {
        for (index, target) in self.shader.targets.iter().enumerate() {
            self.culprits.check_output(target.span);
            let is_untouched = target.span.range().all(|at| self.unset.origin(at) == Some(Origin::Unread));
            if index == 0 || !is_untouched {
                let fault = if is_untouched { "is never set" } else { "is only partly set" };
                self.check_set(target.span, || format!("the output `{}` {fault}", target.output.name));
            }
        }
    }
}
