//! One group's run: its waves take turns, each as far as the next barrier.

use std::ops::ControlFlow;

use triptych_inputs::kernel::{Dispatch, Interface, RegionKind};

use super::built_in::BuiltIns;
use super::checker::Checker;
use super::memory::Regions;
use super::trace::Watch;
use super::wave::{Halt, Lanes, Wave, WaveMask};
use crate::Shader;
use crate::code::LANES;
use crate::machine::Machine;
use crate::memory::Memory;
use crate::registers::Registers;

#[derive(Clone, Copy)]
pub struct Geometry {
    pub groups: [u32; 3],
    pub group_size: [u32; 3],
    pub subgroup_size: u32,
}

/// The place of an index in a box, with x running fastest.
pub fn unfold(index: u32, [width, height, _]: [u32; 3]) -> [u32; 3] {
    [index % width, index / width % height, index / width / height]
}

fn fold([x, y, z]: [u32; 3], [width, height, _]: [u32; 3]) -> u32 {
    (z * height + y) * width + x
}

impl Geometry {
    /// In one group.
    pub fn invocations(self) -> u32 {
        self.group_size.into_iter().product()
    }

    /// A wave is one tile, or one subgroup if that is larger.
    pub fn wave_size(self) -> u32 {
        self.subgroup_size.max(LANES as u32)
    }

    /// `gl_GlobalInvocationID`.
    pub fn global_id(self, group: u32, local: u32) -> [u32; 3] {
        let (group, local) = (unfold(group, self.groups), unfold(local, self.group_size));
        std::array::from_fn(|axis| group[axis] * self.group_size[axis] + local[axis])
    }

    /// The opposite of [`Self::global_id`].
    pub fn locate(self, id: [u32; 3]) -> Option<(u32, u32)> {
        let group = std::array::from_fn(|axis| id[axis] / self.group_size[axis]);
        let local = std::array::from_fn(|axis| id[axis] % self.group_size[axis]);
        (0..3)
            .all(|axis| group[axis] < self.groups[axis])
            .then(|| (fold(group, self.groups), fold(local, self.group_size)))
    }
}

pub struct Group<'a> {
    pub shader: &'a Shader,
    pub interface: &'a Interface,
    pub dispatch: &'a Dispatch,
    pub geometry: Geometry,
    pub regions: &'a mut Regions,
    pub checker: Option<&'a mut Checker>,
    /// They hold the registers of the wave that is running.
    pub lanes: Lanes<'a>,
    pub built_ins: BuiltIns,
    /// The region of each of the plan's textures that has one.
    pub images: Vec<Option<usize>>,
    /// Which group this is.
    pub index: u32,
    /// The local index of the running wave's first invocation, and the operation that it runs.
    pub first_local: u32,
    pub operation: usize,
    /// Counts the group's [`super::code::KernelAction`]s, so that each access has a time.
    pub clock: u32,
    /// The steps of all its tiles.
    pub spent: u64,
    /// Registers that no wave is using.
    spare: Vec<Registers>,
}

impl<'a> Group<'a> {
    pub fn new(
        shader: &'a Shader,
        interface: &'a Interface,
        dispatch: &'a Dispatch,
        geometry: Geometry,
        uniforms: &Memory,
        regions: &'a mut Regions,
        checker: Option<&'a mut Checker>,
    ) -> Group<'a> {
        let tiles = geometry.wave_size() as usize / LANES;
        let region_of = |slot: &triptych_inputs::Slot| {
            let is_own =
                |kind| matches!(kind, RegionKind::Image(_, id, at) if (id, at) == (slot.variable, slot.offset));
            interface.regions.iter().position(|region| is_own(region.kind))
        };
        Group {
            shader,
            interface,
            dispatch,
            geometry,
            regions,
            checker,
            lanes: Lanes((0..tiles).map(|_| Machine::new(shader, &shader.code, uniforms.clone())).collect()),
            built_ins: BuiltIns::new(shader),
            images: shader.plan.textures().iter().map(region_of).collect(),
            index: 0,
            first_local: 0,
            operation: 0,
            clock: 0,
            spent: 0,
            spare: Vec::new(),
        }
    }

    /// Breaks if the budget runs out, or if the watcher has seen enough.
    pub fn run(&mut self, index: u32, budget: u64, mut watch: Option<&mut Watch<'_>>) -> ControlFlow<()> {
        self.begin(index);
        let firsts = (0..self.geometry.invocations()).step_by(self.geometry.wave_size() as usize);
        let mut waves = Vec::from_iter(firsts.map(|first| Wave::new(first, self.geometry)));
        while !waves.is_empty() {
            let mut arrivals = Vec::new();
            for wave in &mut waves {
                let mut watch = watch.as_deref_mut().filter(|watch| watch.lane_in(wave).is_some());
                let halt = self.run_wave(wave, budget, watch.as_deref_mut());
                if let Some(watch) = watch.filter(|_| !matches!(halt, Halt::Barrier(..))) {
                    watch.take_snapshot(self, wave);
                }
                match halt {
                    Halt::Stopped => return ControlFlow::Break(()),
                    Halt::Ended => {}
                    Halt::Barrier(operation, mask) => {
                        arrivals.push(Arrival { operation, first: wave.first, mask, clock: self.clock });
                        self.park(wave);
                    }
                }
            }
            waves.retain(|wave| !wave.parked.is_empty());
            self.pass_barrier(&arrivals);
        }
        ControlFlow::Continue(())
    }

    fn begin(&mut self, index: u32) {
        self.index = index;
        self.clock = 0;
        self.spent = 0;
        for (at, region) in self.interface.regions.iter().enumerate() {
            if region.kind == RegionKind::Shared {
                self.regions.bytes_mut(at).fill(0);
            }
        }
        if let Some(checker) = &mut self.checker {
            checker.begin_group(index, self.geometry);
        }
    }

    /// Takes a waiting wave's registers out of the machines, and gives those others.
    fn park(&mut self, wave: &mut Wave) {
        for machine in &mut self.lanes.0 {
            // Any will do that hold the constants.
            let others = self.spare.pop().unwrap_or_else(|| machine.registers.clone());
            wave.parked.push(std::mem::replace(&mut machine.registers, others));
        }
    }

    pub(super) fn unpark(&mut self, wave: &mut Wave) {
        for (machine, registers) in self.lanes.0.iter_mut().zip(wave.parked.drain(..)) {
            self.spare.push(std::mem::replace(&mut machine.registers, registers));
        }
    }
}

/// The lanes of a wave that wait at a barrier.
#[derive(Clone, Copy)]
pub struct Arrival {
    pub operation: usize,
    pub first: u32,
    pub mask: WaveMask,
    pub clock: u32,
}
