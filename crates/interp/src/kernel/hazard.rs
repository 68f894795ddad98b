//! What is wrong with a dispatch, in words.

use rustc_hash::FxHashMap;
use triptych_inputs::kernel::{RegionKind, TEXEL_BYTES, triple};
use triptych_spirv::ScalarKind;

use super::checker::{Kind, Touch};
use super::code::{is_stray, locate};
use super::group::{Arrival, Geometry, Group};
use super::wave::{WaveMask, lanes_of};
use crate::FindingKind;
use crate::code::{Code, Operand, Span};
use crate::trace::Printer;

const MAX_HAZARDS: usize = 100;

/// It is told once for each instruction, or for each pair of them that race.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Hazard {
    pub kind: FindingKind,
    /// Of the first time.
    pub message: String,
    /// One, or for a race both in the order in which they ran.
    pub accesses: Vec<Access>,
    pub times: u64,
}

/// An invocation at one of its steps.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Access {
    /// `gl_GlobalInvocationID`.
    pub invocation: [u32; 3],
    pub instruction: u32,
    pub is_write: bool,
    /// Tells the runs of that instruction apart.
    pub clock: u32,
}

impl Touch {
    pub fn access(self, code: &Code, geometry: Geometry) -> Access {
        let size = geometry.invocations();
        let site = code.operations[self.operation as usize..].iter().find_map(|operation| operation.completes);
        Access {
            invocation: geometry.global_id(self.invocation / size, self.invocation % size),
            instruction: site.map_or(0, |site| code.sites[site as usize].instruction),
            is_write: self.kind.writes(),
            clock: self.clock,
        }
    }
}

pub struct Hazards {
    pub all: Vec<Hazard>,
    /// By the kind and the operations.
    indices: FxHashMap<(FindingKind, [u32; 2]), usize>,
    focus: Option<u32>,
}

impl Hazards {
    pub fn new(focus: Option<u32>) -> Hazards {
        Hazards { all: Vec::new(), indices: FxHashMap::default(), focus }
    }
}

fn verb(kind: Kind) -> &'static str {
    match kind {
        Kind::Read => "reads it",
        Kind::Write => "writes it",
        Kind::AtomicRead => "reads it atomically",
        Kind::AtomicWrite | Kind::AtomicUpdate => "changes it atomically",
    }
}

impl Group<'_> {
    fn touch_by(&self, local: u32, kind: Kind) -> Touch {
        let invocation = self.index * self.geometry.invocations() + local;
        Touch { invocation, operation: self.operation as u32, kind, clock: self.clock.max(1) }
    }

    fn touch(&self, lane: usize, kind: Kind) -> Touch {
        self.touch_by(self.first_local + lane as u32, kind)
    }

    fn name_of(&self, touch: Touch) -> String {
        format!("invocation {}", triple(touch.access(&self.shader.code, self.geometry).invocation))
    }

    fn report(&mut self, kind: FindingKind, touches: &[Touch], message: impl FnOnce(&Self) -> String) {
        let Some(hazards) = self.checker.as_mut().map(|checker| &mut checker.hazards) else { return };
        if hazards.focus.is_some_and(|focus| touches.iter().all(|touch| touch.invocation != focus)) {
            return;
        }
        let mut operations = [touches[0].operation, touches[touches.len() - 1].operation];
        operations.sort_unstable();
        if let Some(&index) = hazards.indices.get(&(kind, operations)) {
            hazards.all[index].times += 1;
        } else if hazards.all.len() < MAX_HAZARDS {
            hazards.indices.insert((kind, operations), hazards.all.len());
            let accesses = touches.iter().map(|touch| touch.access(&self.shader.code, self.geometry)).collect();
            let hazard = Hazard { kind, message: message(self), accesses, times: 1 };
            self.checker.iter_mut().for_each(|checker| checker.hazards.all.push(hazard.clone()));
        }
    }

    /// `tile[3]`, or `picture` at 3,5.
    fn describe(&self, (region, offset): (usize, usize), size: u8) -> String {
        let declared = &self.interface.regions[region];
        let RegionKind::Image(..) = declared.kind else {
            return format!("`{}`", declared.place(offset as u64, size.into()));
        };
        let [x, y, z] = super::group::unfold(offset as u32 / TEXEL_BYTES, self.dispatch.extents[region].sides);
        let slice = if self.dispatch.extents[region].sides[2] > 1 { format!(",{z}") } else { String::new() };
        format!("texel {x},{y}{slice} of `{}`", declared.name)
    }

    pub(super) fn check_access(&mut self, place: (usize, usize), size: u8, kind: Kind, lane: usize) {
        let (region, offset) = place;
        let declared = &self.interface.regions[region];
        let is_shared = declared.kind == RegionKind::Shared;
        if !declared.is_written && !is_shared {
            return;
        }
        let grain = declared.grain as usize;
        let count = (self.dispatch.extents[region].size as usize).div_ceil(grain);
        let touch = self.touch(lane, kind);
        for cell in offset / grain..(offset + usize::from(size)).div_ceil(grain) {
            let Some(checker) = &mut self.checker else { return };
            let verdict = checker.touch(region, cell, count, is_shared, touch);
            if let Some(rival) = verdict.rival {
                self.report(FindingKind::Race, &[rival, touch], |group| group.describe_race(place, size, rival, touch));
            }
            if verdict.is_unwritten && !self.starts_as_zero(region) {
                self.report(FindingKind::Unwritten, &[touch], |group| {
                    format!(
                        "shared memory is read before it is written: {} reads {}",
                        group.name_of(touch),
                        group.describe(place, size)
                    )
                });
            }
        }
    }

    fn starts_as_zero(&self, region: usize) -> bool {
        let mut variables = self.interface.starts.iter().filter(|(_, start)| **start == region);
        variables
            .any(|(id, _)| self.shader.reflection.variable(*id).is_some_and(|variable| variable.initializer.is_some()))
    }

    fn describe_race(&self, place: (usize, usize), size: u8, first: Touch, second: Touch) -> String {
        let is_same_group = first.invocation / self.geometry.invocations() == self.index;
        let cause =
            if is_same_group { "with no barrier between" } else { "in different groups, which run in any order" };
        let [first, second] = [first, second].map(|touch| format!("{} {}", self.name_of(touch), verb(touch.kind)));
        format!("data race on {}: {first} and {second}, {cause}", self.describe(place, size))
    }

    /// An access that misses all memory. One through an index that was out of bounds has been told of.
    pub(super) fn report_stray(&mut self, pointer: u64, kind: Kind, lane: usize) {
        if is_stray(pointer) {
            return;
        }
        let touch = self.touch(lane, kind);
        self.report(FindingKind::OutOfBounds, &[touch], |group| {
            let region = locate(pointer).and_then(|(region, _)| group.interface.regions.get(region));
            let place = match region {
                Some(region) => format!("beyond the ends of `{}`", region.name),
                None => "through a reference that points to no buffer".into(),
            };
            format!(
                "out of bounds: {} {} {place}",
                group.name_of(touch),
                if kind.writes() { "writes" } else { "reads" }
            )
        });
    }

    /// `first` names the array's first element.
    pub(super) fn report_index(
        &mut self,
        first: impl FnOnce() -> Option<String>,
        index: String,
        length: u64,
        lane: usize,
    ) {
        let touch = self.touch(lane, Kind::Read);
        self.report(FindingKind::OutOfBounds, &[touch], |group| {
            let first = first().unwrap_or_default();
            let array = &first[..first.rfind(['[', '.']).unwrap_or(first.len())];
            format!("out of bounds: {} uses index {index} of `{array}`, whose length is {length}", group.name_of(touch))
        });
    }

    /// An index into a uniform or into an invocation's own variable.
    pub(super) fn check_index(&mut self, base: Span, index: Operand, stride: u32, length: u32, mask: WaveMask) {
        for lane in lanes_of(mask) {
            let bits = self.lanes.get(index.span, 0, lane);
            if bits >= length.into() || index.scalar.kind == ScalarKind::Int && index.scalar.to_i64(bits) < 0 {
                let (shader, array) = (self.shader, self.lanes.get(base, 0, lane));
                let first = || Some(Printer::new(shader).place(array, stride.into()));
                self.report_index(first, index.scalar.format(bits), length.into(), lane);
            }
        }
    }

    pub(super) fn report_texel(&mut self, region: usize, at: &[u32], lane: usize) {
        let touch = self.touch(lane, Kind::Read);
        self.report(FindingKind::OutOfBounds, &[touch], |group| {
            let at = Vec::from_iter(at.iter().map(|along| along.cast_signed().to_string())).join(",");
            let (name, [width, height, _]) =
                (&group.interface.regions[region].name, group.dispatch.extents[region].sides);
            format!(
                "out of bounds: {} uses texel {at} of `{name}`, whose size is {width}x{height}",
                group.name_of(touch)
            )
        });
    }

    /// Each wave has ended, or waits at one of these.
    pub(super) fn pass_barrier(&mut self, arrivals: &[Arrival]) {
        let (Some(checker), Some(first)) = (&mut self.checker, arrivals.first()) else { return };
        checker.pass_barrier(self.clock);
        let total = self.geometry.invocations();
        let together = |arrival: &Arrival| {
            let same = arrivals.iter().filter(|other| other.operation == arrival.operation);
            Vec::from_iter(same.flat_map(|other| lanes_of(other.mask).map(|lane| other.first + lane as u32)))
        };
        let arrived: u32 = arrivals.iter().map(|arrival| arrival.mask.count_ones()).sum();
        if arrived == total && arrivals.iter().all(|arrival| arrival.operation == first.operation) {
            return;
        }
        for arrival in arrivals {
            let present = together(arrival);
            let absent =
                self.touch_by((0..total).find(|local| present.binary_search(local).is_err()).unwrap_or(0), Kind::Read);
            for local in lanes_of(arrival.mask).map(|lane| arrival.first + lane as u32) {
                let touch = Touch {
                    operation: arrival.operation as u32,
                    clock: arrival.clock,
                    ..self.touch_by(local, Kind::Read)
                };
                self.report(FindingKind::Barrier, &[touch], |group| {
                    let (does, does_not) = (group.name_of(touch), group.name_of(absent));
                    format!(
                        "only some invocations reach this barrier, {} of {total}: {does} does, and {does_not} does not",
                        present.len()
                    )
                });
            }
        }
    }

    pub(super) fn pass_subgroup_barrier(&mut self, mask: WaveMask) {
        let subgroups = self.subgroups(mask);
        let Some(checker) = &mut self.checker else { return };
        for subgroup in subgroups {
            checker.pass_subgroup_barrier((self.first_local + subgroup.first as u32) / subgroup.size, self.clock);
        }
    }
}
