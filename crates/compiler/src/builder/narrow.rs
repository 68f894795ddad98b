//! 8- and 16-bit numbers need a capability for arithmetic, except where they are only moved to or from an interface.

use spirv::{Capability, Op, StorageClass};

use super::{Builder, Id};

#[derive(Default)]
pub(super) struct Narrow {
    /// Whether the module has any such type.
    pub is_present: bool,
    /// What conversions need, unless the module turns out to store numbers of that width.
    converted: Vec<Capability>,
}

const STORAGE_8: &[Capability] = &[
    Capability::StorageBuffer8BitAccess,
    Capability::UniformAndStorageBuffer8BitAccess,
    Capability::StoragePushConstant8,
];
const STORAGE_16: &[Capability] = &[
    Capability::StorageBuffer16BitAccess,
    Capability::UniformAndStorageBuffer16BitAccess,
    Capability::StoragePushConstant16,
    Capability::StorageInputOutput16,
];

impl Builder {
    fn arithmetic_capability(&self, scalar: Id) -> Option<Capability> {
        match (self.op_of(scalar), self.operands(scalar).first()) {
            (Op::TypeInt, Some(8)) => Some(Capability::Int8),
            (Op::TypeInt, Some(16)) => Some(Capability::Int16),
            (Op::TypeFloat, Some(16)) => Some(Capability::Float16),
            _ => None,
        }
    }

    fn arithmetic_capabilities(&self, ty: Id) -> Vec<Capability> {
        let mut needed = Vec::new();
        self.visit_leaves(ty, &mut |leaf| needed.extend(self.arithmetic_capability(leaf)));
        needed
    }

    /// Requires what computing with every number in this type needs.
    pub fn require_arithmetic(&mut self, ty: Id) {
        if self.narrow.is_present {
            self.arithmetic_capabilities(ty).into_iter().for_each(|capability| self.require(capability));
        }
    }

    #[cold]
    pub(super) fn note_narrow_use(&mut self, op: Op, result: Id, operands: &[Id]) {
        use StorageClass::*;
        for index in 0..=operands.len() {
            let ty = operands.get(index).map_or(result, |&operand| self.type_of(operand));

            let inner = self.innermost(ty);
            let moves = matches!(op, Op::Load | Op::Store);
            if moves && self.op_of(inner) == Op::TypeStruct && self.op_of(ty) != Op::TypePointer {
                self.require_arithmetic(inner);
            }
            // glslang takes an 8-bit float that is loaded or stored for an integer.
            let is_float8 = moves && self.op_of(inner) == Op::TypeFloat && self.width(inner) == 8;
            let Some(capability) = self.arithmetic_capability(inner).or(is_float8.then_some(Capability::Int8)) else {
                continue;
            };
            let is_excused = match op {
                _ if moves => match self.storage_class(operands[0]) {
                    PhysicalStorageBuffer | Uniform | StorageBuffer | PushConstant => true,
                    Input | Output => capability != Capability::Int8,
                    _ => false,
                },
                Op::FConvert | Op::SConvert | Op::UConvert if !self.specializing => {
                    self.narrow.converted.push(capability);
                    true
                }
                Op::AccessChain => self.op_of(ty) == Op::TypePointer,
                _ => op == Op::CopyObject,
            };
            if !is_excused && self.specializing {
                self.require(capability);
            } else if !is_excused {
                self.require_for_code(capability);
            }
        }
    }

    pub(super) fn settle_narrow_conversions(&mut self) {
        for capability in std::mem::take(&mut self.narrow.converted) {
            let storage = if capability == Capability::Int8 { STORAGE_8 } else { STORAGE_16 };
            if !storage.iter().any(|&stored| self.has(stored)) {
                self.require(capability);
            }
        }
    }
}
