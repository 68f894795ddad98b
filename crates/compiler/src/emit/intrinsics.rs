//! What the source spells out through `GL_EXT_spirv_intrinsics`.

use spirv::Op;
use triptych_glsl::hir::{Expr, ExprId, ExprKind, Function, OperandForm, SpirvInstruction};
use triptych_glsl::tokens::Span;
use triptych_glsl::types::{Qualifiers, Ty};

use super::Emitter;
use super::expression::Values;
use super::variable::Target;
use crate::builder::{Id, joined, string_words};

impl Emitter<'_> {
    pub(super) fn declare_intrinsics(&mut self, entry_point: Id) {
        let intrinsics = &self.program.intrinsics;
        intrinsics.extensions.iter().for_each(|extension| self.module.extend(extension.clone()));
        intrinsics.capabilities.iter().for_each(|&capability| self.module.require_number(capability));
        for (&(form, mode), operands) in &intrinsics.execution_modes {
            let op = if form == OperandForm::Id { Op::ExecutionModeId } else { Op::ExecutionMode };
            let operands = self.spelt_operands(form, operands);
            self.module.execution_modes.push(op, &[entry_point, mode], &operands, Span::default());
        }
    }

    pub(super) fn decorate_as_spelt(&mut self, target: Target, qualifiers: &Qualifiers) {
        let Some(spelt) = self.program.spirv_qualifiers(qualifiers) else { return };
        for (&decoration, operands) in &spelt.decorations {
            let operands = self.spelt_operands(decoration.0, operands);
            self.module.annotate_fully(target.id, target.member, decoration, &operands);
        }
    }

    fn spelt_operands(&mut self, form: OperandForm, operands: &[ExprId]) -> Values {
        let mut words = Values::new();
        for &operand in operands {
            match (form, self.program.exprs[operand].kind) {
                (OperandForm::Id, ExprKind::Variable(variable)) => words.push(self.variable(variable)),
                (OperandForm::Id, _) => words.push(self.size(operand)),
                _ => self.push_literal(operand, &mut words),
            }
        }
        words
    }

    fn push_literal(&self, literal: ExprId, words: &mut Values) {
        if let Some(text) = self.program.string(literal) {
            words.extend(string_words(text));
        } else if let (Some([value]), Some(scalar)) =
            (self.program.constant(literal), self.program.ty(literal).component())
        {
            let bits = value.bits(scalar);
            words.push(bits as u32);
            words.extend((scalar.bits() == 64).then_some((bits >> 32) as u32));
        }
    }

    pub(super) fn spelt_instruction(
        &mut self,
        call: &Expr,
        function: &Function,
        instruction: &SpirvInstruction,
        arguments: &[ExprId],
    ) -> Id {
        let (mut operands, mut values) = (Values::new(), Values::new());
        for (&parameter, &argument) in function.parameters.iter().zip(arguments) {
            let operand = match self.program.spirv_qualifiers(&self.program.variables[parameter].qualifiers) {
                Some(spelt) if spelt.is_literal => {
                    self.push_literal(argument, &mut operands);
                    continue;
                }
                Some(spelt) if spelt.is_by_reference => {
                    let mut place = self.place(argument);
                    self.pointer(&mut place)
                }
                _ => {
                    let value = if arguments.len() > 1 {
                        self.value_on_line(argument, call.anchor)
                    } else {
                        self.value(argument)
                    };
                    values.push(value);
                    value
                }
            };
            operands.push(operand);
        }
        if arguments.len() != 1 {
            self.mark_line_of(call);
        }
        if call.ty == Ty::Void
            && instruction.set.is_none()
            && Op::from_u32(instruction.number).is_some_and(leaves_function)
        {
            self.leave(instruction.number, &operands);
            return 0;
        }
        let ty = if call.ty == Ty::Void && instruction.set.is_none() { 0 } else { self.ty(call.ty) };
        let Some(set) = &instruction.set else {
            return self.module.spelt_op(instruction.number, ty, &operands, &values);
        };
        let operands = joined(&[self.module.instruction_set(set), instruction.number], &operands);
        self.module.spelt_op(Op::ExtInst as u32, ty, &operands, &values)
    }
}

fn leaves_function(op: Op) -> bool {
    use Op::*;
    matches!(
        op,
        Return
            | ReturnValue
            | Kill
            | Unreachable
            | TerminateInvocation
            | IgnoreIntersectionKHR
            | TerminateRayKHR
            | EmitMeshTasksEXT
    )
}
