//! Constants as GLSL spells them.

use triptych_glsl::name::Names;
use triptych_glsl::syntax::Scalar;
use triptych_glsl::types::{Numeric, Ty, Types};
use triptych_spirv::ScalarKind;

pub fn type_name(ty: Numeric) -> String {
    Types::default().spell(Ty::Numeric(ty), &Names::default())
}

/// Zero or one in every component, or along the diagonal of a matrix.
pub fn simple(ty: Numeric, digit: u8) -> String {
    match ty.scalar {
        Scalar::Bool if ty.is_scalar() => (digit != 0).to_string(),
        Scalar::I32 if ty.is_scalar() => digit.to_string(),
        Scalar::U32 if ty.is_scalar() => format!("{digit}u"),
        Scalar::F32 if ty.is_scalar() => format!("{digit}.0"),
        _ => format!("{}({digit})", type_name(ty)),
    }
}

/// `None` if the value is not of the type.
pub fn exact(ty: Numeric, scalar: triptych_spirv::Scalar, bits: &[u64]) -> Option<String> {
    if scalar.names().0 != ty.scalar.name() || bits.len() != ty.components() as usize {
        return None;
    }
    let suffix = if scalar.kind == ScalarKind::Uint { "u" } else { "" };
    let is_splat = !ty.is_matrix() && bits.iter().all(|each| *each == bits[0]);
    let spelt = if is_splat { &bits[..1] } else { bits };
    let numbers = Vec::from_iter(spelt.iter().map(|bits| scalar.format(*bits) + suffix)).join(", ");
    Some(if ty.is_scalar() && scalar.width == 32 { numbers } else { format!("{}({numbers})", type_name(ty)) })
}
