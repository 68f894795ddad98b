//! The functions of cooperative vectors.

use spirv::{CooperativeMatrixOperands as Operands, Op};
use triptych_glsl::builtins::VectorArgument;
use triptych_glsl::hir::{Expr, ExprId};

use crate::builder::Id;
use crate::emit::Emitter;
use crate::emit::expression::Values;
use crate::emit::place::Place;

impl Emitter<'_> {
    pub(super) fn vector_call(&mut self, call: &Expr, op: Op, kinds: &[VectorArgument], arguments: &[ExprId]) -> Id {
        let (mut ids, mut array) = (Values::new(), Place::default());
        for (&kind, &argument) in kinds.iter().zip(arguments) {
            ids.push(match kind {
                VectorArgument::Result => self.result_pointer(argument),
                VectorArgument::Scalars | VectorArgument::Numbers => {
                    array = self.place(argument);
                    self.qualify(&mut array, argument);
                    self.path_pointer(&mut array)
                }
                _ => self.builtin_argument(call, argument),
            });
        }
        self.mark_line_of(call);
        // An instruction that writes to memory takes the array and the offset first.
        let mut operands = match (op, &ids[..]) {
            (Op::CooperativeVectorOuterProductAccumulateNV, &[a, b, array, offset, stride, layout, ty]) => {
                Values::from_slice(&[array, offset, a, b, layout, ty, stride])
            }
            (_, &[vector, array, offset]) if kinds[0] == VectorArgument::Vector => {
                Values::from_slice(&[array, offset, vector])
            }
            _ => Values::from_slice(&ids[1..]),
        };
        match op {
            Op::CooperativeVectorLoadNV | Op::CooperativeVectorStoreNV => {
                operands.extend(self.transfer_operands(&array, op == Op::CooperativeVectorLoadNV));
            }
            Op::CooperativeVectorMatrixMulNV | Op::CooperativeVectorMatrixMulAddNV => {
                let is_signed = |index: usize| self.scalar_of(self.program.ty(arguments[index])).is_signed();
                let mut signs = Operands::empty();
                signs.set(Operands::MATRIX_RESULT_SIGNED_COMPONENTS_KHR, is_signed(0));
                signs.set(Operands::MATRIX_B_SIGNED_COMPONENTS_KHR, is_signed(1));
                operands.extend((!signs.is_empty()).then_some(signs.bits()));
            }
            _ => {}
        }
        if kinds[0] == VectorArgument::Result {
            let result = self.module.op_with(op, self.module.pointee(ids[0]), &operands, 0);
            self.module.store(ids[0], result);
        } else {
            self.module.effect(op, &operands, 0);
        }
        0
    }
}
