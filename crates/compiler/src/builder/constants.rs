//! Constants. Equal ones share an id, unless they can be specialised.

use spirv::{Capability, Op};

use super::{Builder, Id};

impl Builder {
    pub fn scalar_constant(&mut self, ty: Id, bits: u64, specializable: bool) -> Id {
        let words = [bits as u32, (bits >> 32) as u32];
        let (fixed, open, words) = match self.op_of(ty) {
            Op::TypeBool if bits == 0 => (Op::ConstantFalse, Op::SpecConstantFalse, &[][..]),
            Op::TypeBool => (Op::ConstantTrue, Op::SpecConstantTrue, &[][..]),
            _ => (Op::Constant, Op::SpecConstant, &words[..1 + usize::from(self.operands(ty).first() == Some(&64))]),
        };
        if specializable { self.declare(open, ty, words) } else { self.share(fixed, ty, words) }
    }

    pub fn int(&mut self, value: u32) -> Id {
        self.integer(value, true)
    }

    pub fn uint(&mut self, value: u32) -> Id {
        self.integer(value, false)
    }

    fn integer(&mut self, value: u32, signed: bool) -> Id {
        if let Some(&known @ 1..) = self.small_integers[usize::from(signed)].get(value as usize) {
            return known;
        }
        let ty = self.int_type(32, signed);
        let id = self.share(Op::Constant, ty, &[value]);
        if let Some(known) = self.small_integers[usize::from(signed)].get_mut(value as usize) {
            *known = id;
        }
        id
    }

    pub fn composite_constant(&mut self, ty: Id, parts: &[Id], specializable: bool) -> Id {
        match (specializable, self.replicated(ty, parts)) {
            (false, None) => self.share(Op::ConstantComposite, ty, parts),
            (true, None) => self.declare(Op::SpecConstantComposite, ty, parts),
            (false, Some(part)) => self.share(Op::ConstantCompositeReplicateEXT, ty, &[part]),
            (true, Some(part)) => self.declare(Op::SpecConstantCompositeReplicateEXT, ty, &[part]),
        }
    }

    /// The one part that stands for them all, if it may.
    pub(super) fn replicated(&mut self, ty: Id, parts: &[Id]) -> Option<Id> {
        let may_replicate = self.replicates || self.op_of(ty) == Op::TypeVectorIdEXT;
        let first = *parts.first().filter(|&first| may_replicate && parts.iter().all(|part| part == first))?;
        self.require(Capability::ReplicatedCompositesEXT);
        self.extend("SPV_EXT_replicated_composites");
        Some(first)
    }

    /// A constant of copies of a scalar, in the shape of the type `model`.
    pub fn repeated_constant(&mut self, scalar: Id, model: Id) -> Id {
        let ty = self.with_component(model, self.type_of(scalar));
        if ty == self.type_of(scalar) {
            return scalar;
        }
        self.composite_constant(ty, &vec![scalar; self.part_count(ty) as usize], false)
    }

    /// The low word of a scalar constant that cannot be specialised.
    pub fn known_value(&self, id: Id) -> Option<u32> {
        self.operands(id).first().copied().filter(|_| self.op_of(id) == Op::Constant)
    }

    pub fn is_specializable(&self, id: Id) -> bool {
        use Op::*;
        matches!(
            self.op_of(id),
            SpecConstant
                | SpecConstantTrue
                | SpecConstantFalse
                | SpecConstantComposite
                | SpecConstantCompositeReplicateEXT
                | SpecConstantOp
        )
    }

    pub fn is_constant(&self, id: Id) -> bool {
        use Op::*;
        self.is_specializable(id)
            || matches!(
                self.op_of(id),
                Constant
                    | ConstantTrue
                    | ConstantFalse
                    | ConstantComposite
                    | ConstantCompositeReplicateEXT
                    | ConstantNull
            )
    }
}
