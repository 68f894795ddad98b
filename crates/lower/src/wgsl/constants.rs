//! Values by their ids, and the text of constants.

use triptych_ir::{Id, Instruction, Type};
use triptych_spirv::{Op, Scalar, ScalarKind};

use super::{Writer, brackets};

impl Writer<'_> {
    /// A value, or the place that a pointer points to.
    pub(super) fn value(&mut self, id: Id) -> String {
        if let Some(text) = self.texts.get(&id) {
            return text.clone();
        }
        match self.module.global(id) {
            Some(constant @ &Instruction { ty: Some(ty), .. }) if self.module.is_constant(id) => {
                let text = self.constant(id, ty, constant);
                self.texts.insert(id, text.clone());
                text
            }
            _ => self.name(id),
        }
    }

    /// The same, for where no operator stands beside it.
    pub(super) fn value_alone(&mut self, id: Id) -> String {
        brackets::alone(&self.value(id)).into()
    }

    pub(super) fn values(&mut self, ids: &[Id]) -> String {
        ids.iter().map(|id| brackets::as_argument(&self.value(*id)).into()).collect::<Vec<String>>().join(", ")
    }

    pub(super) fn construct(&mut self, ty: Id, parts: &[Id]) -> String {
        let parts = match self.row(ty) {
            Some(row) => parts.iter().map(|id| format!("{row}({})", self.value(*id))).collect::<Vec<_>>().join(", "),
            None => self.values(parts),
        };
        format!("{}({parts})", self.ty(ty))
    }

    /// Keeps WGSL from working with a value at compile time, where it treats much as an error.
    pub(super) fn hidden(&mut self, text: &str, ty: &str) -> String {
        format!("{}({text})", self.helper("hidden", ty))
    }

    fn constant(&mut self, id: Id, ty: Id, constant: &Instruction) -> String {
        if let Type::Scalar(scalar) = self.module.ty(ty) {
            return self.scalar(id, scalar, self.module.constant_bits(id).unwrap_or(0));
        }
        let parts: Vec<Id> = constant.operand_ids().collect();
        let whole = self.construct(ty, &parts);
        // naga cannot take apart a `vec2u()` that it knows to be constant.
        if constant.op == Op::ConstantNull || parts.iter().any(|part| self.computed_constants.contains(part)) {
            self.computed_constants.insert(id);
            let ty = self.ty(ty);
            self.declare("fn", "constant", format!("() -> {ty} {{\n  return {whole};\n}}")) + "()"
        } else if self.module.numeric(ty).is_some() {
            whole
        } else {
            self.declare("const", "constant", format!(" = {whole};"))
        }
    }

    fn scalar(&mut self, id: Id, scalar: Scalar, bits: u64) -> String {
        match scalar.kind {
            ScalarKind::Bool => (bits != 0).to_string(),
            ScalarKind::Uint => format!("{bits}u"),
            ScalarKind::Int if scalar.to_i64(bits) < 0 => format!("i32({})", scalar.to_i64(bits)),
            ScalarKind::Int => format!("{bits}i"),
            ScalarKind::Float | ScalarKind::Encoded(_) => {
                let value = scalar.to_f64(bits) as f32;
                float_literal(value).unwrap_or_else(|| {
                    self.computed_constants.insert(id);
                    format!("bitcast<f32>({})", self.hidden(&format!("{:#x}u", value.to_bits()), "u32"))
                })
            }
        }
    }
}

/// WGSL has no literal for an infinity or a NaN, and may drop the sign of a zero.
fn float_literal(value: f32) -> Option<String> {
    if !value.is_finite() || value.to_bits() == (-0f32).to_bits() {
        return None;
    }
    Some(match value {
        // Its shortest decimal lies above it, and so out of range.
        _ if value.abs() == f32::MAX => format!("({:e}f)", f64::from(value)),
        _ if value.is_sign_negative() => format!("({value:?}f)"),
        _ => format!("{value:?}f"),
    })
}
