//! Operations across a subgroup.

use spirv::{GroupOperation, Op, Scope};
use triptych_glsl::types::{Scalar, Ty};

use crate::builder::Id;
use crate::emit::Emitter;
use crate::emit::expression::Values;

impl Emitter<'_> {
    pub(super) fn group(&mut self, op: Op, operation: Option<GroupOperation>, ty: Id, arguments: &[Id]) -> Id {
        let mut operands = Values::from_slice(&[self.module.uint(Scope::Subgroup as u32)]);
        operands.extend(operation.map(|operation| operation as u32));
        operands.extend_from_slice(arguments);
        if let Some(&first) = arguments.first() {
            self.module.require_arithmetic(self.module.type_of(first));
        }
        self.module.op_with(op, ty, &operands, 0)
    }

    /// Those without an operation take no scope either.
    pub(super) fn group_by_component(
        &mut self,
        op: Op,
        operation: Option<GroupOperation>,
        ty: Id,
        arguments: &[Id],
    ) -> Id {
        if operation.is_some() {
            self.module.uint(Scope::Subgroup as u32);
        }
        let (size, mut results) = (self.module.part_count(ty), Values::new());
        for index in 0..size {
            let mut arguments = Values::from_slice(arguments);
            if size > 1 {
                arguments[0] = self.module.extract(arguments[0], &[index]);
            }
            let scalar = self.module.type_of(arguments[0]);
            results.push(match operation {
                Some(_) => self.group(op, operation, scalar, &arguments),
                None => self.module.op(op, scalar, &arguments),
            });
        }
        if size == 1 { results[0] } else { self.module.construct(ty, &results) }
    }

    pub(super) fn ballot(&mut self, vote: Id) -> Id {
        let ty = self.ty(Ty::vector(Scalar::U32, 4));
        let mask = self.module.op(Op::SubgroupBallotKHR, ty, &[vote]);
        self.low_bits(mask)
    }
}
