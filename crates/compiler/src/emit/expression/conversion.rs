//! Conversions between scalar types, and casts to and from handles.

use spirv::Op;
use triptych_glsl::builtins::{ByKind, Need};
use triptych_glsl::extension::Extension;
use triptych_glsl::fold::Value;
use triptych_glsl::hir::{Expr, ExprId, Traits};
use triptych_glsl::types::{Edition, Scalar, ScalarKind, Ty};

use super::Marks;
use crate::builder::Id;
use crate::emit::Emitter;

impl Emitter<'_> {
    #[inline(never)]
    pub(super) fn conversion(&mut self, expr: &Expr, operand: ExprId) -> Id {
        let value = self.value(operand);
        // glslang declares the type that it would have gone through.
        if let Some(to) = expr.ty.numeric().filter(|_| expr.traits.contains(Traits::RESIZES_ONLY)) {
            self.ty(to.with_scalar(to.scalar.at_32_bits()));
        }
        let ty = self.ty(expr.ty);
        let marks = Marks { precise: false, ..Marks::of(expr) };
        let op = match (self.program.ty(operand), expr.ty) {
            (_, Ty::Numeric(to)) if expr.traits.contains(Traits::RESIZES_ONLY) => {
                ByKind([Op::FConvert, Op::SConvert, Op::UConvert, Op::Nop]).of(to.scalar.kind())
            }
            (from @ (Ty::Numeric(_) | Ty::Parametric(_)), to @ (Ty::Numeric(_) | Ty::Parametric(_))) => {
                return self.convert(value, from, to, marks);
            }
            (_, Ty::AccelerationStructure) => Op::ConvertUToAccelerationStructureKHR,
            (from, Ty::Reference(_)) if from.is_scalar() => Op::ConvertUToPtr,
            (Ty::Reference(_), to) if to.is_scalar() => Op::ConvertPtrToU,
            _ => Op::Bitcast,
        };
        self.componentwise(op, ty, value, marks)
    }

    pub(in crate::emit) fn convert(&mut self, mut value: Id, source: Ty, target: Ty, marks: Marks) -> Id {
        use ScalarKind::*;
        let (ty, from, to) = (self.ty(target), self.scalar_of(source), self.scalar_of(target));

        let role = |ty| self.program.types.cooperative_matrix(ty).map(|matrix| matrix.role);
        if role(source) != role(target) {
            let is_maintained = self.program.extensions.contains(Extension::EXT_cooperative_matrix_maintenance1);
            self.satisfy(Need::matrix_conversions(if is_maintained { Edition::Ext } else { Edition::Nv }));
        }
        if from == to && role(source).is_some() {
            let op = if role(source) == role(target) { Op::CopyObject } else { Op::CooperativeMatrixConvertNV };
            return self.module.op(op, ty, &[value]);
        }
        // It is one kind of vector as another.
        if from == to {
            return if self.module.type_of(value) == ty { value } else { self.module.op(Op::Bitcast, ty, &[value]) };
        }
        let resize = if from.is_unsigned() { Op::UConvert } else { Op::SConvert };
        let result = match (from.kind(), to.kind()) {
            (Float, Float) => return self.componentwise(Op::FConvert, ty, value, marks),
            (Bool, _) => {
                let bounds = [Value::zero(to), Value::one(to)].map(|bound| self.scalar_constant(bound, to));
                let [zero, one] = bounds.map(|bound| self.module.repeated_constant(bound, ty));
                self.module.op(Op::Select, ty, &[value, one, zero])
            }
            (kind, Bool) => {
                let zero = self.zeros(from, ty);
                self.module.op(if kind == Float { Op::FUnordNotEqual } else { Op::INotEqual }, ty, &[value, zero])
            }
            (Float, Signed) => self.module.op(Op::ConvertFToS, ty, &[value]),
            (Float, Unsigned) => self.module.op(Op::ConvertFToU, ty, &[value]),
            (Signed, Float) => self.module.op(Op::ConvertSToF, ty, &[value]),
            (Unsigned, Float) => self.module.op(Op::ConvertUToF, ty, &[value]),
            (Signed, Signed) | (Unsigned, Unsigned) => self.module.op(resize, ty, &[value]),
            (Signed, Unsigned) | (Unsigned, Signed) => {
                if from.bits() != to.bits() {
                    let component = self.ty(Ty::scalar(Scalar::integer(to.bits(), from.is_signed())));
                    let resized = self.module.with_component(ty, component);
                    value = self.module.op(resize, resized, &[value]);
                }
                // `OpBitcast` cannot be specialised, but adding zero may change the signedness too.
                if self.module.specializing {
                    let zero = self.zeros(to, ty);
                    return self.module.op(Op::IAdd, ty, &[value, zero]);
                }
                self.module.op(Op::Bitcast, ty, &[value])
            }
        };
        self.marked(result, marks)
    }

    /// An integer zero is unsigned, whatever it is used with.
    fn zeros(&mut self, scalar: Scalar, model: Id) -> Id {
        let scalar = if scalar.is_float() { scalar } else { Scalar::integer(scalar.bits(), false) };
        let zero = self.scalar_constant(Value::zero(scalar), scalar);
        self.module.repeated_constant(zero, model)
    }
}
