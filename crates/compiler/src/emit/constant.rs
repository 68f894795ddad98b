//! Folded values and specialisation constants.

use spirv::BuiltIn;
use triptych_glsl::fold::Value;
use triptych_glsl::hir::Variable;
use triptych_glsl::types::{Contents, Flags, Scalar, Slot, Ty};

use super::Emitter;
use super::expression::Values;
use crate::builder::Id;

impl Emitter<'_> {
    pub(super) fn scalar_constant(&mut self, value: Value, scalar: Scalar) -> Id {
        let ty = self.ty(Ty::scalar(scalar));
        self.module.scalar_constant(ty, value.bits(scalar), false)
    }

    /// Takes as many values as the type holds from the front.
    pub(super) fn constant(&mut self, values: &mut &[Value], ty: Ty) -> Id {
        let (id, types) = (self.ty(ty), &self.program.types);
        if let Some(scalar) = ty.component().filter(|_| ty.is_scalar()) {
            if scalar.bits() < 32 && !scalar.is_encoded() {
                self.module.require_arithmetic(id);
            }
            let value = values.split_off_first().copied().unwrap_or(Value::zero(scalar));
            return self.module.scalar_constant(id, value.bits(scalar), false);
        }
        if ty.is_reference() {
            let address = self.constant(values, Ty::scalar(Scalar::U64));
            return self.module.op(spirv::Op::Bitcast, id, &[address]);
        }
        let mut parts = Values::new();
        match types.element(ty) {
            Some(element) => {
                // A cooperative matrix or a vector of unknown size has no count, and one part for all its components.
                (0..types.element_count(ty).unwrap_or(matches!(ty, Ty::Parametric(_)).into()))
                    .for_each(|_| parts.push(self.constant(values, element)))
            }
            None => types.members(ty).iter().for_each(|member| parts.push(self.constant(values, member.ty))),
        }
        self.module.composite_constant(id, &parts, false)
    }

    pub(super) fn whole_constant(&mut self, mut values: &[Value], ty: Ty) -> Id {
        // A reference is made by an instruction, in the function that needs it.
        if ty.numeric().is_some() || self.program.types.contains(ty, Contents::REFERENCE) {
            return self.constant(&mut values, ty);
        }
        let key = (values.as_ptr(), ty);
        let id = self.aggregates.get(&key).copied().unwrap_or_else(|| self.constant(&mut values, ty));
        self.aggregates.insert(key, id);
        id
    }

    pub(super) fn named_constant(&mut self, variable: &Variable) -> Id {
        let qualifiers = &variable.qualifiers;
        let Some(value) = variable.value else { return self.module.int(0) };
        if !qualifiers.has(Flags::SPECIALIZED) {
            return self.value(value);
        }
        let id = match (self.program.constant(value), variable.ty.component()) {
            _ if qualifiers.built_in.is_some_and(|id| id.row().decoration == Some(BuiltIn::WorkgroupSize)) => {
                let (sizes, ty) = (self.local_size_constants(), self.ty(variable.ty));
                return self.module.composite_constant(ty, &sizes, true);
            }
            (Some(&[value]), Some(scalar)) if qualifiers.layout.has(Slot::ConstantId) => {
                let ty = self.ty(variable.ty);
                if !scalar.is_encoded() {
                    self.module.require_arithmetic(ty);
                }
                self.module.scalar_constant(ty, value.bits(scalar), true)
            }
            _ => self.specializing(true, |this| this.value(value)),
        };
        self.module.name(id, variable.name.map_or("", |name| self.input.names.text(name)));
        id
    }
}
