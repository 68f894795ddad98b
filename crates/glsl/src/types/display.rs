//! Types as GLSL spells them.

use std::fmt::Write;

use super::{Edition, Family, Numeric, Parametric, ScalarKind, Ty, TypeArgument, Types};
use crate::name::Names;

impl Types {
    pub fn spell(&self, ty: Ty, names: &Names) -> String {
        let mut text = match self.base(ty) {
            Ty::Error | Ty::Array(_) => "?".into(),
            Ty::Void => "void".into(),
            Ty::String => "string".into(),
            Ty::Numeric(numeric) => spell_numeric(numeric),
            Ty::Image(image) => image.to_string(),
            Ty::Sampler { shadow } => if shadow { "samplerShadow" } else { "sampler" }.into(),
            Ty::AtomicCounter => "atomic_uint".into(),
            Ty::AccelerationStructure => "accelerationStructureEXT".into(),
            Ty::RayQuery => "rayQueryEXT".into(),
            Ty::Tensor { element, rank } => format!("tensorARM<{}, {rank}>", element.name()),
            Ty::HitObject(Edition::Nv) => "hitObjectNV".into(),
            Ty::HitObject(Edition::Ext) => "hitObjectEXT".into(),
            ty @ Ty::Parametric(id) => self.spell_parametric(ty, &self.parametrics[id], names),
            Ty::Struct(id) | Ty::Reference(id) => {
                self.structs[id].name.map_or("struct", |name| names.text(name)).into()
            }
        };
        for size in self.dimensions(ty) {
            let _ = match self.known_size(size) {
                Some(size) => write!(text, "[{size}]"),
                None => write!(text, "[]"),
            };
        }
        text
    }

    fn spell_parametric(&self, ty: Ty, Parametric { family, arguments }: &Parametric, names: &Names) -> String {
        let (mut family, mut arguments) = (*family, arguments.clone());
        if self.long_vector(ty).is_some() {
            arguments.pop();
        } else if let Some(matrix) = self.cooperative_matrix(ty).filter(|matrix| matrix.is_first_edition()) {
            arguments = vec![TypeArgument::Number(matrix.scalar.bits()), matrix.scope, matrix.rows, matrix.columns];
            family = match matrix.scalar.kind() {
                ScalarKind::Signed => Family::SignedMatrixNv,
                ScalarKind::Unsigned => Family::UnsignedMatrixNv,
                _ => Family::FloatMatrixNv,
            };
        }
        let spell = |argument: &TypeArgument| match *argument {
            TypeArgument::Number(number) => number.to_string(),
            TypeArgument::Type(ty) if family != Family::Spirv => self.spell(ty, names),
            _ => "…".into(),
        };
        let arguments = arguments.iter().map(spell).collect::<Vec<_>>().join(", ");
        match family {
            Family::Spirv => format!("spirv_type(id = {arguments})"),
            _ => format!("{}<{arguments}>", family.name()),
        }
    }
}

fn spell_numeric(Numeric { scalar, columns, rows }: Numeric) -> String {
    let (keyword, prefix) = (scalar.name(), scalar.prefix());
    match (columns, rows) {
        (1, 1) => keyword.into(),
        (1, _) => format!("{prefix}vec{rows}"),
        _ if columns == rows => format!("{prefix}mat{rows}"),
        _ => format!("{prefix}mat{columns}x{rows}"),
    }
}
