//! `==` and `!=` on vectors, matrices, arrays and structs.

use spirv::Op;
use triptych_glsl::hir::BinaryOp;
use triptych_glsl::types::ScalarKind;

use super::operator::instruction;
use crate::builder::Id;
use crate::emit::Emitter;

impl Emitter<'_> {
    pub(super) fn compare(&mut self, op: BinaryOp, operands: [Id; 2], relaxed: bool) -> Id {
        let (boolean, ty) = (self.module.bool_type(), self.module.type_of(operands[0]));
        let (reduce, join) = if op == BinaryOp::Equal { (Op::All, Op::LogicalAnd) } else { (Op::Any, Op::LogicalOr) };
        let size = self.module.part_count(ty);
        if matches!(self.module.op_of(ty), Op::TypeMatrix | Op::TypeArray | Op::TypeStruct) {
            let mut result = 0;
            for index in 0..size {
                let parts = operands.map(|whole| self.module.extract(whole, &[index]));
                let part = self.compare(op, parts, relaxed);
                result = if index == 0 { part } else { self.module.op(join, boolean, &[result, part]) };
            }
            return result;
        }
        let operands = self.comparable(operands);
        let kind = match self.module.op_of(self.module.innermost(self.module.type_of(operands[0]))) {
            Op::TypeFloat => ScalarKind::Float,
            Op::TypeBool => ScalarKind::Bool,
            _ => ScalarKind::Signed,
        };
        let booleans = self.module.with_component(ty, boolean);
        let each = self.module.op(instruction(op).of(kind), booleans, &operands);
        let result = if booleans == boolean { each } else { self.module.op(reduce, boolean, &[each]) };
        self.module.relax(result, relaxed && kind != ScalarKind::Bool)
    }

    /// A struct from a block has a `uint` where the other has a `bool`.
    fn comparable(&mut self, operands: [Id; 2]) -> [Id; 2] {
        let types = operands.map(|operand| self.module.type_of(operand));
        let boolean = types.into_iter().find(|&ty| self.module.op_of(self.module.innermost(ty)) == Op::TypeBool);
        let Some(boolean) = boolean else { return operands };
        operands.map(|operand| self.bools_from_words(operand, boolean))
    }
}
