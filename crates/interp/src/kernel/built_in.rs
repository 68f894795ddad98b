//! What tells one invocation from another.

use triptych_ir::reflect::Class;
use triptych_spirv::BuiltIn;

use super::group::{Geometry, unfold};
use super::wave::{Lanes, Wave, WaveMask, first_lanes, lanes_of};
use crate::Shader;
use crate::code::Span;

/// Each with its registers, and the bits in one of its components.
pub struct BuiltIns(Vec<(BuiltIn, Span, u8)>);

impl BuiltIns {
    pub fn new(shader: &Shader) -> BuiltIns {
        let inputs = shader.reflection.variables_of(Class::Input).filter_map(|variable| {
            let global = shader.code.global(variable.id)?;
            let width = crate::shape::scalars(&shader.reflection, variable.ty).next()??.width;
            Some((variable.decorations.built_in?, Span { start: global.address as u32, len: global.len }, width))
        });
        BuiltIns(inputs.collect())
    }

    pub fn fill(&self, lanes: &mut Lanes<'_>, geometry: Geometry, group: u32, wave: &Wave) {
        for &(built_in, span, width) in &self.0 {
            for lane in lanes_of(wave.mask) {
                let whole = value(built_in, geometry, group, wave.first + lane as u32);
                for component in 0..span.len as usize {
                    let bits = whole.checked_shr(component as u32 * u32::from(width)).unwrap_or(0);
                    lanes.set(span, component, lane, bits as u64 & u64::MAX >> (64 - width));
                }
            }
        }
    }
}

/// Its components from the lowest bits up, 32 bits to each.
fn value(built_in: BuiltIn, geometry: Geometry, group: u32, local: u32) -> u128 {
    let Geometry { groups, group_size, subgroup_size } = geometry;
    let vector =
        |components: [u32; 3]| components.into_iter().rev().fold(0, |bits, each| bits << 32 | u128::from(each));
    let lane = local % subgroup_size;
    let others = |mask: WaveMask| first_lanes(subgroup_size) & !mask;
    match built_in {
        BuiltIn::NumWorkgroups => vector(groups),
        BuiltIn::WorkgroupSize => vector(group_size),
        BuiltIn::WorkgroupId => vector(unfold(group, groups)),
        BuiltIn::LocalInvocationId => vector(unfold(local, group_size)),
        BuiltIn::GlobalInvocationId => vector(geometry.global_id(group, local)),
        BuiltIn::LocalInvocationIndex => local.into(),
        BuiltIn::SubgroupSize => subgroup_size.into(),
        BuiltIn::NumSubgroups => geometry.invocations().div_ceil(subgroup_size).into(),
        BuiltIn::SubgroupId => (local / subgroup_size).into(),
        BuiltIn::SubgroupLocalInvocationId => lane.into(),
        BuiltIn::SubgroupEqMask => 1 << lane,
        BuiltIn::SubgroupLtMask => first_lanes(lane),
        BuiltIn::SubgroupLeMask => first_lanes(lane + 1),
        BuiltIn::SubgroupGeMask => others(first_lanes(lane)),
        BuiltIn::SubgroupGtMask => others(first_lanes(lane + 1)),
        _ => 0,
    }
}
