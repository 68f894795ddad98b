//! One invocation's run, step by step. The groups before its own run once, and its own runs again for each question.

use std::ops::ControlFlow;

use triptych_inputs::kernel::{Form, Layout, RegionKind, triple};

use super::checker::Checker;
use super::code::locate;
use super::group::Group;
use super::hazard::{Access, Hazard};
use super::launch::Launch;
use super::memory::Regions;
use super::wave::{Wave, WaveMask, tile_mask};
use crate::code::{Action, LANES, Operation};
use crate::machine::Observer;
use crate::trace::{MAX_SHOWN, Printer, Recorder, Text};
use crate::{Error, Finding, Scope, Shader, Snapshot, TRACE_LIMIT, Trace, Value};

/// The steps of a group whose run is recorded before it is known to end.
const FIRST_BUDGET: u64 = 4 * TRACE_LIMIT as u64;

pub struct Watch<'a> {
    recorder: Recorder<'a>,
    local: u32,
    /// The group's clock, as it was at each step that is kept.
    clocks: Vec<u32>,
    snapshot: Option<Snapshot>,
}

impl Watch<'_> {
    pub fn lane_in(&self, wave: &Wave) -> Option<usize> {
        let lane = self.local.checked_sub(wave.first)?;
        (wave.mask.checked_shr(lane)? & 1 != 0).then_some(lane as usize)
    }

    pub fn after(&mut self, group: &Group<'_>, wave: &Wave, operation: &Operation, mask: WaveMask) -> ControlFlow<()> {
        let tile = (self.local - wave.first) as usize / LANES;
        // The checker tells of an index that is out of bounds.
        let is_index = matches!(operation.action, Action::Index { .. });
        let plain = Operation { action: Action::Zero, result: operation.result, completes: operation.completes };
        let flow =
            self.recorder.after(&group.lanes.0[tile], if is_index { &plain } else { operation }, tile_mask(mask, tile));
        self.clocks.resize((self.recorder.step_count as usize).min(TRACE_LIMIT), group.clock);
        flow
    }

    pub fn take_snapshot(&mut self, group: &Group<'_>, wave: &Wave) {
        let mut snapshot = self.recorder.snapshot(&group.lanes.0[(self.local - wave.first) as usize / LANES]);
        let scopes = [("Shared", RegionKind::Shared), ("Buffers", RegionKind::Buffer)].map(|(name, kind)| {
            let regions = group.interface.regions.iter().enumerate().filter(|(_, region)| region.kind == kind);
            let members = regions.flat_map(|(index, region)| region.members.iter().map(move |member| (index, member)));
            let variables = members.map(|(region, member)| {
                let size = (group.regions.bytes(region).len() as u64).saturating_sub(member.offset);
                (member.path.clone(), value_of(group.regions, region, member.offset, &member.layout.within(size)))
            });
            Scope { name: name.into(), variables: variables.collect(), ..Scope::default() }
        });
        snapshot.scopes.extend(scopes.into_iter().filter(|scope| !scope.variables.is_empty()));
        self.snapshot = Some(snapshot);
    }
}

/// The first numbers of a member, in the form of any other value.
fn value_of(regions: &Regions, region: usize, start: u64, layout: &Layout) -> Value {
    let cells = (0..layout.cells.min(MAX_SHOWN as u64)).filter_map(|index| layout.cell(index));
    let read = |(offset, scalar): (u64, triptych_spirv::Scalar)| {
        let size = scalar.width / 8;
        regions.find(super::code::address(region, start + offset), size).map(|place| regions.get(place, size))
    };
    let scalars = Vec::from_iter(cells.map(read));
    let mut text = Text::new(&scalars);
    write_laid(layout, &mut text);
    text.value
}

fn write_laid(layout: &Layout, text: &mut Text<'_>) {
    match &layout.form {
        Form::Number(_) | Form::Reference(_) => layout.visit(0, &mut |_, scalar| text.push_number(scalar)),
        Form::Row { element, length, is_vector, .. } => {
            let parts = (0..length.unwrap_or(0)).map(|_| ("", &**element));
            text.push_parts(if *is_vector { ["(", ")"] } else { ["[", "]"] }, parts, write_laid);
        }
        Form::Struct(members) => {
            text.push_parts(["{", "}"], members.iter().map(|(name, _, member)| (name.as_str(), &**member)), write_laid);
        }
    }
}

impl Printer<'_> {
    /// The name of a place in a kernel's regions, where `size` bytes lie.
    pub fn place_in_region(&self, pointer: u64, pointee: triptych_ir::Id) -> Option<String> {
        let (region, offset) = locate(pointer)?;
        let size = triptych_inputs::kernel::Layouts::new(&self.shader.reflection).of(pointee).size;
        Some(self.shader.interface.as_ref()?.regions.get(region)?.place(offset, size))
    }
}

pub struct Record {
    pub trace: Trace,
    pub snapshot: Snapshot,
    clocks: Vec<u32>,
}

impl Record {
    pub fn step_of(&self, access: &Access) -> Option<u32> {
        let first = self.clocks.partition_point(|clock| *clock < access.clock);
        let mut steps = (first..).zip(self.trace.steps.get(first..)?);
        let own = steps.find(|(_, instruction)| **instruction == access.instruction).map(|(step, _)| step);
        // An access before the group's first has the clock of that.
        own.or_else(|| self.trace.steps.iter().position(|each| *each == access.instruction)).map(|step| step as u32)
    }
}

impl Launch {
    /// Stops after `last_step`, if there is one.
    pub(super) fn record(&mut self, shader: &Shader, id: [u32; 3], last_step: Option<u32>) -> Result<Record, Error> {
        let Some((index, local)) = self.geometry.locate(id) else {
            let (groups, size) = (triple(self.geometry.groups), triple(self.geometry.group_size));
            return Err(Error::of_module(format!(
                "invocation {} is outside the dispatch, which has {groups} groups of {size}",
                triple(id)
            )));
        };
        let start = self.memory_before(shader, index)?;
        let short = shader.step_budget.min(FIRST_BUDGET);
        let (record, is_cut) = self.record_group(shader, start.clone(), (index, local), short, last_step);
        // Recording is slow, so a long run is recorded only once it is known to end.
        if is_cut && self.group(shader, &mut start.clone(), None).run(index, shader.step_budget, None).is_continue() {
            return Ok(self.record_group(shader, start, (index, local), shader.step_budget, last_step).0);
        }
        Ok(record)
    }

    fn group<'a>(
        &'a self,
        shader: &'a Shader,
        regions: &'a mut Regions,
        checker: Option<&'a mut Checker>,
    ) -> Group<'a> {
        Group::new(shader, &self.interface, &self.dispatch, self.geometry, &self.uniforms, regions, checker)
    }

    fn memory_before(&mut self, shader: &Shader, index: u32) -> Result<Regions, Error> {
        let known = self.prelude.take().filter(|(next, _)| *next <= index);
        let (next, mut regions) = known.unwrap_or_else(|| (0, Regions::new(&self.before)));
        let mut group = self.group(shader, &mut regions, None);
        if (next..index).any(|earlier| group.run(earlier, shader.step_budget, None).is_break()) {
            return Err(Error::of_module("an earlier group did not end, so this invocation never ran"));
        }
        self.prelude = Some((index, regions.clone()));
        Ok(regions)
    }

    /// Also gives whether the budget ran out.
    fn record_group(
        &self,
        shader: &Shader,
        mut regions: Regions,
        (index, local): (u32, u32),
        budget: u64,
        last_step: Option<u32>,
    ) -> (Record, bool) {
        let mut checker = Checker::new(self.before.len(), Some(index * self.geometry.invocations() + local));
        let mut recorder = Recorder::new(shader, local as usize % LANES, last_step);
        recorder.start();
        let mut watch = Watch { recorder, local, clocks: Vec::new(), snapshot: None };
        let mut group = self.group(shader, &mut regions, last_step.is_none().then_some(&mut checker));
        _ = group.run(index, budget, Some(&mut watch));
        let is_cut = group.spent > budget;

        let Watch { recorder, clocks, snapshot, .. } = watch;
        let endless = format!("the group did not end within {} steps: a loop may never end", shader.step_budget);
        let cut_short = is_cut.then_some(endless).or_else(|| recorder.overflow());
        let first_nan = recorder.culprits.chief();
        let (steps, findings, lookups) = recorder.finish();
        let trace = Trace { steps, findings, lookups, cut_short, first_nan, ..Trace::default() };
        let mut record = Record { trace, snapshot: snapshot.unwrap_or_default(), clocks };
        let id = self.geometry.global_id(index, local);
        for Hazard { kind, message, accesses, .. } in checker.hazards.all {
            if let Some(own) = accesses.iter().find(|access| access.invocation == id) {
                let step = record.step_of(own).unwrap_or(0);
                record.trace.findings.push(Finding { kind, step, instruction: own.instruction, message });
            }
        }
        record.trace.findings.sort_by_key(|finding| finding.step);
        (record, is_cut)
    }
}
