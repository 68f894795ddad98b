//! Types. Those of 8 and 16 bits are held in 32.

use triptych_ir::{Id, Type};
use triptych_spirv::{ScalarKind, StorageClass};

use super::Writer;

pub(super) fn numeric_type(kind: ScalarKind, size: u32) -> String {
    let (scalar, suffix) = match kind {
        ScalarKind::Bool => ("bool", "<bool>"),
        ScalarKind::Int => ("i32", "i"),
        ScalarKind::Uint => ("u32", "u"),
        ScalarKind::Float | ScalarKind::Encoded(_) => ("f32", "f"),
    };
    if size == 1 { scalar.into() } else { format!("vec{size}{suffix}") }
}

impl Writer<'_> {
    pub(super) fn ty(&mut self, id: Id) -> String {
        if let Some(text) = self.texts.get(&id) {
            return text.clone();
        }
        let text = match self.module.ty(id) {
            Type::Scalar(scalar) => numeric_type(scalar.kind, 1),
            Type::Vector { scalar, size } => numeric_type(scalar.kind, size),
            Type::Matrix { columns, rows, .. } => format!("mat{columns}x{rows}f"),
            Type::Array { element, .. } => match self.module.part_count(id) {
                Some(length) => format!("array<{}, {length}>", self.row(id).unwrap_or_else(|| self.ty(element))),
                // The only runtime array that the passes leave is the words of all storage.
                None => "array<atomic<u32>>".into(),
            },
            Type::Struct(members) => {
                let members: Vec<String> = members.iter().map(|member| self.ty(member)).collect();
                self.structure(&members)
            }
            Type::Pointer { storage: StorageClass::Function, pointee } => {
                format!("ptr<function, {}>", self.ty(pointee))
            }
            Type::Pointer { pointee, .. } => format!("ptr<private, {}>", self.ty(pointee)),
            // No value of a valid module has these by now.
            Type::Void | Type::Image(_) | Type::Sampler | Type::SampledImage(_) | Type::Other => "u32".into(),
        };
        self.texts.insert(id, text.clone());
        text
    }

    /// Structs with the same members are one type, which is all that `CopyLogical` needs.
    fn structure(&mut self, members: &[String]) -> String {
        let mut body: String = members.iter().enumerate().map(|(index, ty)| format!("  m{index}: {ty},\n")).collect();
        if members.is_empty() {
            body += "  unused: u32,\n";
        }
        self.declare("struct", "Struct", format!(" {{\n{body}}}"))
    }

    /// The element's type, for an array of arrays. WebGL 2 has none, so each inner one is the only member of a struct.
    fn inner_array(&self, ty: Id) -> Option<Id> {
        let Type::Array { element, .. } = self.module.ty(ty) else { return None };
        matches!(self.module.ty(element), Type::Array { .. }).then_some(element)
    }

    /// That struct.
    pub(super) fn row(&mut self, ty: Id) -> Option<String> {
        let inner = self.ty(self.inner_array(ty)?);
        Some(self.structure(&[inner]))
    }

    /// What follows an index into the type.
    pub(super) fn row_member(&self, ty: Id) -> &'static str {
        if self.inner_array(ty).is_some() { ".m0" } else { "" }
    }
}
