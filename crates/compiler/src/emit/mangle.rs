//! The names that functions have in a module: `blend(vf4;f1;`.

use std::fmt::Write;

use triptych_glsl::hir::{ExprKind, Function};
use triptych_glsl::types::{
    ArraySize, CooperativeMatrix, Dim, Family, Image, ImageClass, Parametric, Scalar, Ty, TypeArgument,
};

use super::Emitter;

/// In the order of [`Scalar`].
const SCALARS: [&str; Scalar::ALL.len()] = [
    "b", "i8", "u8", "i16", "u16", "i", "u", "i64", "u64", "f16", "f", "d", "bf16", "fe5m2", "fe4m3", "fe2m1", "fe2m3",
    "fe3m2", "fue8m0", "fmxint8",
];

/// glslang prints the first digits of an internal number here, which are the same for every global.
const SPECIALIZED_SIZE: &str = "s216172782";

impl Emitter<'_> {
    pub(super) fn mangled_name(&self, function: &Function) -> String {
        let mut name = String::with_capacity(48);
        name.extend([self.input.names.text(function.name), "("]);
        for &parameter in &function.parameters {
            self.mangle(self.program.variables[parameter].ty, &mut name);
            name.push(';');
        }
        name
    }

    fn mangle(&self, ty: Ty, out: &mut String) {
        let types = &self.program.types;
        let (mut rows, mut number, mut arguments) = (1, None, &[][..]);
        match types.base(ty) {
            Ty::Numeric(numeric) => {
                out.extend([(numeric.is_matrix(), 'm'), (numeric.is_vector(), 'v')].into_iter().filter_map(marked));
                out.push_str(SCALARS[numeric.scalar as usize]);
                out.extend(numeric.is_matrix().then_some(char::from(b'0' + numeric.columns)));
                rows = numeric.rows;
            }
            Ty::Image(image) => mangle_image(image, out),
            Ty::Sampler { shadow } => out.push_str(if shadow { "pS" } else { "p" }),
            Ty::AtomicCounter => out.push_str("au"),
            Ty::AccelerationStructure => out.push_str("as"),
            Ty::RayQuery => out.push_str("rq"),
            Ty::Tensor { element, rank } => {
                out.extend(["T", SCALARS[element as usize]]);
                number = Some(rank);
            }
            Ty::HitObject(_) => out.push_str("ho"),
            ty @ Ty::Parametric(id) => {
                let Parametric { family, arguments: all } = &types.parametrics[id];
                let (name, shown) = match (family, types.scalar_of(ty)) {
                    (Family::CooperativeMatrix, Some(scalar)) if all[4] == CooperativeMatrix::ANY_USE => {
                        number = Some(scalar.bits());
                        (SCALARS[scalar as usize], &all[1..4])
                    }
                    (Family::CooperativeMatrix, Some(scalar)) => (SCALARS[scalar as usize], &all[1..]),
                    (_, Some(scalar)) => {
                        out.push_str(if *family == Family::CooperativeVector { "coopvec" } else { "" });
                        (SCALARS[scalar as usize], &all[1..2])
                    }
                    (Family::TensorLayout, _) => ("tl", &all[..]),
                    (Family::TensorView, _) => ("tv", &all[..]),
                    _ => ("spv-t", &[][..]),
                };
                out.push_str(name);
                arguments = shown;
            }
            Ty::Struct(id) => {
                let id = types.structs[id].stands_for.unwrap_or(id);
                out.push_str("struct-");
                out.extend(types.structs[id].name.map(|name| self.input.names.text(name)));
                // Nested structs can make this exponential, and a name that long cannot be written anyway.
                for member in &types.structs[id].members {
                    if out.len() < 4 << 16 {
                        out.push('-');
                        self.mangle(member.ty, out);
                    }
                }
            }
            _ => {}
        }
        out.push(char::from(b'0' + rows));
        for argument in number.map(TypeArgument::Number).iter().chain(arguments) {
            match argument {
                TypeArgument::Number(number) => _ = write!(out, "<{number}>"),
                TypeArgument::Named(_) => out.extend(["<", SPECIALIZED_SIZE, ">"]),
                _ => out.push_str("<1>"),
            }
        }
        for size in types.dimensions(ty) {
            match size {
                ArraySize::Specialized(size, _) if matches!(self.program.exprs[size].kind, ExprKind::Variable(_)) => {
                    out.extend(["[", SPECIALIZED_SIZE, "]"]);
                }
                _ => _ = write!(out, "[{}]", types.known_size(size).unwrap_or(0)),
            }
        }
    }
}

fn marked((is_marked, mark): (bool, char)) -> Option<char> {
    is_marked.then_some(mark)
}

fn mangle_image(image: Image, out: &mut String) {
    if image.scalar != Scalar::F32 {
        out.push_str(SCALARS[image.scalar as usize]);
    }
    out.push(match image.class {
        ImageClass::Combined => 's',
        ImageClass::Texture => 't',
        ImageClass::Image | ImageClass::SubpassInput | ImageClass::Attachment => 'I',
    });
    out.extend([(image.arrayed, 'A'), (image.shadow, 'S')].into_iter().filter_map(marked));
    out.push_str(match image.dim {
        Dim::D1 => "1",
        Dim::D2 => "2",
        Dim::D3 => "3",
        Dim::Cube => "C",
        Dim::Rect => "R2",
        Dim::Buffer => "B",
        Dim::Subpass if image.class == ImageClass::Attachment => "",
        Dim::Subpass => "P",
        Dim::External => "E2",
    });
    out.extend(marked((image.multisampled, 'M')));
}
