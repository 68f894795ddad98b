//! A dispatch under way: its memory, and which group runs next.

use triptych_inputs::Frame;
use triptych_inputs::kernel::{Dispatch, Holder, Interface, RegionKind};
use triptych_scene::{Bytes, Inputs, Storage};

use super::checker::Checker;
use super::code::address;
use super::group::{Geometry, Group};
use super::hazard::{Access, Hazard};
use super::memory::Regions;
use crate::code::LANES;
use crate::memory::Memory;
use crate::{Error, Shader};

/// The most bytes of registers for one group.
const MAX_REGISTER_BYTES: u64 = 512 << 20;

pub struct Launch {
    pub interface: Interface,
    pub dispatch: Dispatch,
    pub geometry: Geometry,
    /// The bytes of each region at the start.
    pub before: Vec<Bytes>,
    pub next_group: u32,
    pub is_cut: bool,
    /// Over all invocations.
    pub steps: u64,
    pub(super) uniforms: Memory,
    regions: Regions,
    checker: Option<Checker>,
    /// The memory as the group that was last traced began.
    pub(super) prelude: Option<(u32, Regions)>,
}

impl Launch {
    pub fn new(shader: &Shader, inputs: &Inputs, frame: &Frame) -> Result<Launch, Error> {
        let interface = shader.interface.clone().ok_or_else(|| Error::of_module("this is no compute shader"))?;
        let carried = |name: &str| inputs.storage.iter().find(|storage| storage.name == name);
        let dispatch = Dispatch::new(&interface, &shader.plan, inputs, frame.size, &|name| Some(carried(name)?.size));
        let dispatch = dispatch.map_err(Error::of_module)?;
        let subgroup_size = interface.subgroup_size(inputs).map_err(Error::of_module)?;
        let geometry = Geometry { groups: dispatch.groups, group_size: interface.usage.group_size, subgroup_size };
        let lanes = u64::from(geometry.invocations()).next_multiple_of(LANES as u64);
        if shader.code.has_barriers && lanes * u64::from(shader.code.register_count) * 8 > MAX_REGISTER_BYTES {
            return Err(Error::of_module("the variables of a whole group are too large for the interpreter"));
        }

        let mut uniforms = Memory::new(shader, &shader.code, frame);
        for link in &interface.links {
            if let Holder::Uniform(variable, index) = link.holder
                && let Some(global) = shader.code.global(variable)
            {
                _ = uniforms.store(global.address + index, address(link.target, 0));
            }
        }
        let mut before = Vec::new();
        for (index, (region, extent)) in interface.regions.iter().zip(&dispatch.extents).enumerate() {
            let left = carried(&region.name).filter(|it| it.size == extent.size && it.bytes.len() == it.size as usize);
            if let Some(left) = left.filter(|_| region.kind != RegionKind::Shared) {
                before.push(left.bytes.clone());
                continue;
            }
            let mut bytes = region.start(*extent, &shader.plan, inputs).map_err(Error::of_module)?;
            for link in &interface.links {
                if let Holder::Region(holder, offset) = link.holder
                    && let Some(cell) = bytes.get_mut(offset as usize..offset as usize + 8).filter(|_| holder == index)
                {
                    cell.copy_from_slice(&address(link.target, 0).to_le_bytes());
                }
            }
            before.push(bytes.into());
        }
        let regions = Regions::new(&before);
        Ok(Launch {
            interface,
            dispatch,
            geometry,
            before,
            next_group: 0,
            is_cut: false,
            steps: 0,
            uniforms,
            regions,
            checker: None,
            prelude: None,
        })
    }

    /// Has the groups checked as they run.
    pub fn check(&mut self) {
        self.checker = Some(Checker::new(self.before.len(), None));
    }

    pub fn run(&mut self, shader: &Shader, is_enough: &dyn Fn(u64) -> bool) -> bool {
        let count = self.dispatch.group_count();
        let (regions, checker) = (&mut self.regions, self.checker.as_mut());
        let mut group =
            Group::new(shader, &self.interface, &self.dispatch, self.geometry, &self.uniforms, regions, checker);
        while self.next_group < count && !self.is_cut {
            self.is_cut = group.run(self.next_group, shader.step_budget, None).is_break();
            self.next_group += 1;
            self.steps += group.spent * LANES as u64;
            if is_enough(self.steps) {
                break;
            }
        }
        self.next_group == count || self.is_cut
    }

    pub fn hazards(&self) -> &[Hazard] {
        self.checker.as_ref().map_or(&[], |checker| &checker.hazards.all)
    }

    pub fn bytes(&self, region: usize) -> &[u8] {
        self.regions.bytes(region)
    }

    pub fn storage(&self) -> Vec<Storage> {
        self.named(|region| self.regions.shared_bytes(region))
    }

    pub fn storage_before(&self) -> Vec<Storage> {
        self.named(|region| self.before[region].clone())
    }

    fn named(&self, bytes: impl Fn(usize) -> Bytes) -> Vec<Storage> {
        let storage = |index: usize, name: &str| Storage {
            name: name.into(),
            size: self.dispatch.extents[index].size,
            bytes: bytes(index),
        };
        self.interface.stored().map(|(index, region)| storage(index, &region.name)).collect()
    }

    pub fn last_write(&self, shader: &Shader, region: usize, offset: u64) -> Option<Access> {
        let touch =
            self.checker.as_ref()?.last_write(region, offset / u64::from(self.interface.regions.get(region)?.grain))?;
        Some(touch.access(&shader.code, self.geometry))
    }
}
