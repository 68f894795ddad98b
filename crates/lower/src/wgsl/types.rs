//! Types and constants. Types of 8 and 16 bits are held in 32.

use triptych_spirv::{Id, Op, Scalar, ScalarKind, StorageClass};

use super::Writer;
use crate::ir::Type;

pub(super) fn numeric_type(kind: ScalarKind, size: u32) -> String {
    let (scalar, suffix) = match kind {
        ScalarKind::Bool => ("bool", "<bool>"),
        ScalarKind::Int => ("i32", "i"),
        ScalarKind::Uint => ("u32", "u"),
        ScalarKind::Float => ("f32", "f"),
    };
    if size == 1 { scalar.into() } else { format!("vec{size}{suffix}") }
}

impl Writer<'_> {
    pub(super) fn ty(&mut self, id: Id) -> String {
        if let Some(text) = self.texts.get(&id) {
            return text.clone();
        }
        let text = match self.module.ty(id) {
            Type::Numeric(scalar, size) => numeric_type(scalar.kind, size),
            Type::Matrix { column, columns } => format!("mat{columns}x{}f", self.module.part_count(column)),
            Type::Array { element, length: Some(length) } => {
                format!("array<{}, {length}>", self.row(id).unwrap_or_else(|| self.ty(element)))
            }
            // The only runtime array that the passes leave is the words of all storage.
            Type::Array { length: None, .. } => "array<atomic<u32>>".into(),
            // Structs with the same members are one type, which is all that `CopyLogical` needs.
            Type::Struct([]) => self.declare("struct", "Struct", " { unused: u32 }".into()),
            Type::Struct(members) => {
                let members: Vec<String> =
                    (0..).zip(members).map(|(n, ty)| format!("m{n}: {}", self.ty(*ty))).collect();
                self.declare("struct", "Struct", format!(" {{ {} }}", members.join(", ")))
            }
            Type::Pointer(StorageClass::Function, pointee) => format!("ptr<function, {}>", self.ty(pointee)),
            Type::Pointer(_, pointee) => format!("ptr<private, {}>", self.ty(pointee)),
            Type::Void | Type::Other => "u32".into(),
        };
        self.texts.insert(id, text.clone());
        text
    }

    /// WebGL 2 has no arrays of arrays, so each inner array is the one member of a struct.
    fn holds_rows(&self, ty: Id) -> bool {
        [ty, self.module.part_type(ty, 0)].iter().all(|ty| matches!(self.module.ty(*ty), Type::Array { .. }))
    }

    fn row(&mut self, ty: Id) -> Option<String> {
        let inner = self.holds_rows(ty).then(|| self.ty(self.module.part_type(ty, 0)))?;
        Some(self.declare("struct", "Struct", format!(" {{ m0: {inner} }}")))
    }

    /// What follows an index into the type.
    pub(super) fn row_member(&self, ty: Id) -> &'static str {
        if self.holds_rows(ty) { ".m0" } else { "" }
    }

    pub(super) fn construct(&mut self, ty: Id, parts: &[Id]) -> String {
        let parts = match self.row(ty) {
            Some(row) => parts.iter().map(|id| format!("{row}({})", self.value(*id))).collect::<Vec<_>>().join(", "),
            None => self.values(parts),
        };
        format!("{}({parts})", self.ty(ty))
    }

    /// A value, or the place that a pointer points to.
    pub(super) fn value(&mut self, id: Id) -> String {
        if let Some(text) = self.texts.get(&id) {
            return text.clone();
        }
        if !self.module.is_constant(id) {
            return self.name(id);
        }
        let text = self.constant(id);
        self.texts.insert(id, text.clone());
        text
    }

    pub(super) fn values(&mut self, ids: &[Id]) -> String {
        ids.iter().map(|id| self.value(*id)).collect::<Vec<String>>().join(", ")
    }

    /// An integer operand as the signedness that its instruction gives it, whatever its type says.
    pub(super) fn value_as(&mut self, id: Id, kind: ScalarKind) -> String {
        let (text, (scalar, size)) = (self.value(id), self.module.numeric_of(id));
        match (scalar.kind, kind) {
            (ScalarKind::Int, ScalarKind::Uint) | (ScalarKind::Uint, ScalarKind::Int) => {
                wrap(format!("{}({text})", numeric_type(kind, size)), Scalar { kind, ..scalar }, size)
            }
            _ => text,
        }
    }

    /// Keeps WGSL from working with a constant at compile time, where it treats much as an error.
    pub(super) fn hidden(&mut self, word: u32) -> String {
        format!("{}({word:#x}u)", self.declare("fn", "hidden", "(a: u32) -> u32 { return a; }".into()))
    }

    fn constant(&mut self, id: Id) -> String {
        let constant = self.module.global(id);
        let (ty, (scalar, _)) = (self.ty(constant.ty), self.module.numeric(constant.ty));
        let bits = scalar.from_words(&constant.args);
        match (constant.op, scalar.kind) {
            (Op::ConstantTrue, _) => "true".into(),
            (Op::ConstantFalse, _) => "false".into(),
            (Op::Constant, ScalarKind::Float) => self.float(scalar.to_f64(bits) as f32),
            (Op::Constant, ScalarKind::Int) if scalar.to_i64(bits) < 0 => format!("i32({})", scalar.to_i64(bits)),
            (Op::Constant, ScalarKind::Int) => format!("{bits}i"),
            (Op::Constant, _) => format!("{bits}u"),
            _ => {
                let whole = self.construct(constant.ty, &constant.args);
                match self.module.ty(constant.ty) {
                    Type::Numeric(..) => whole,
                    _ if whole.contains("hidden") => {
                        self.declare("fn", "hidden", format!("() -> {ty} {{ return {whole}; }}")) + "()"
                    }
                    _ => self.declare("const", "constant", format!(" = {whole};")),
                }
            }
        }
    }

    fn float(&mut self, value: f32) -> String {
        match value {
            // WGSL has no literal for these, or may drop its sign.
            _ if !value.is_finite() || value.to_bits() == (-0f32).to_bits() => {
                format!("bitcast<f32>({})", self.hidden(value.to_bits()))
            }
            // Its shortest decimal lies above it, and so out of range.
            _ if value.abs() == f32::MAX => format!("({:e}f)", f64::from(value)),
            _ if value.is_sign_negative() => format!("({value:?}f)"),
            _ => format!("{value:?}f"),
        }
    }
}

/// Brings a 32-bit integer into the range of a narrower one.
pub(super) fn wrap(text: String, scalar: Scalar, size: u32) -> String {
    if scalar.width >= 32 || scalar.kind == ScalarKind::Float {
        return text;
    }
    let (uint, spare) = (numeric_type(ScalarKind::Uint, size), 32 - scalar.width);
    format!("({}({uint}({text}) << {uint}({spare})) >> {uint}({spare}))", numeric_type(scalar.kind, size))
}
