//! OpenGL's numbers for types, such as `GL_FLOAT_VEC4`. A type that has none is zero.

use triptych_glsl::types::{Dim, Image, ImageClass, Numeric, Scalar, Ty};

const ATOMIC_COUNTER: u32 = 0x92db;
const SAMPLER_EXTERNAL: u32 = 0x8d66;

/// The scalar, and the vector of two, which the longer vectors follow.
const NUMBERS: [(Scalar, u32, u32); 8] = [
    (Scalar::F32, 0x1406, 0x8b50),
    (Scalar::F64, 0x140a, 0x8ffc),
    (Scalar::F16, 0x8ff8, 0x8ff9),
    (Scalar::I32, 0x1404, 0x8b53),
    (Scalar::U32, 0x1405, 0x8dc6),
    (Scalar::I64, 0x140e, 0x8fe9),
    (Scalar::U64, 0x140f, 0x8ff5),
    (Scalar::Bool, 0x8b56, 0x8b57),
];

/// `mat2` and `mat2x3`. The other square matrices follow the first, and the other oblong ones the second.
const MATRICES: [(Scalar, u32, u32); 3] =
    [(Scalar::F32, 0x8b5a, 0x8b65), (Scalar::F64, 0x8f46, 0x8f49), (Scalar::F16, 0x91c5, 0x91c8)];

/// 1D, 2D, 3D, rectangle, cube, buffer, 1D array, 2D array, cube array, multisampled, and multisampled array.
#[rustfmt::skip]
const SAMPLERS: [(Scalar, bool, [u32; 11]); 6] = [
    (Scalar::F32, false, [0x8b5d, 0x8b5e, 0x8b5f, 0x8b63, 0x8b60, 0x8dc2, 0x8dc0, 0x8dc1, 0x900c, 0x9108, 0x910b]),
    (Scalar::I32, false, [0x8dc9, 0x8dca, 0x8dcb, 0x8dcd, 0x8dcc, 0x8dd0, 0x8dce, 0x8dcf, 0x900e, 0x9109, 0x910c]),
    (Scalar::U32, false, [0x8dd1, 0x8dd2, 0x8dd3, 0x8dd5, 0x8dd4, 0x8dd8, 0x8dd6, 0x8dd7, 0x900f, 0x910a, 0x910d]),
    (Scalar::F16, false, [0x91ce, 0x91cf, 0x91d0, 0x91d2, 0x91d1, 0x91d6, 0x91d3, 0x91d4, 0x91d5, 0x91d7, 0x91d8]),
    (Scalar::F32, true, [0x8b61, 0x8b62, 0, 0x8b64, 0x8dc5, 0, 0x8dc3, 0x8dc4, 0x900d, 0, 0]),
    (Scalar::F16, true, [0x91d9, 0x91da, 0, 0x91db, 0x91de, 0, 0x91dc, 0x91dd, 0x91df, 0, 0]),
];

/// The 1D image. The others follow it in the order of the samplers.
const IMAGES: [(Scalar, u32); 3] = [(Scalar::F32, 0x904c), (Scalar::I32, 0x9057), (Scalar::U32, 0x9062)];
const HALF_IMAGES: [u32; 11] = [0x91e0, 0x91e1, 0x91e2, 0x91e3, 0x91e4, 0x91e8, 0x91e5, 0x91e6, 0x91e7, 0x91e9, 0x91ea];

pub(super) fn gl_type(ty: Ty) -> u32 {
    match ty {
        Ty::Numeric(numeric) => number(numeric),
        Ty::Image(image) => texture(image),
        Ty::AtomicCounter => Some(ATOMIC_COUNTER),
        _ => None,
    }
    .unwrap_or(0)
}

fn number(numeric: Numeric) -> Option<u32> {
    let (columns, rows) = (u32::from(numeric.columns), u32::from(numeric.rows));
    if columns == 1 {
        let &(_, scalar, vector) = NUMBERS.iter().find(|row| row.0 == numeric.scalar)?;
        return Some(if rows == 1 { scalar } else { vector + rows - 2 });
    }
    let &(_, square, oblong) = MATRICES.iter().find(|row| row.0 == numeric.scalar)?;
    Some(if columns == rows {
        square + rows - 2
    } else {
        oblong + 2 * (columns - 2) + rows - 2 - u32::from(rows > columns)
    })
}

fn texture(image: Image) -> Option<u32> {
    let shape = match (image.dim, image.arrayed) {
        (Dim::External, _) => return Some(SAMPLER_EXTERNAL),
        (Dim::D2, arrayed) if image.multisampled => 9 + usize::from(arrayed),
        (Dim::D1, false) => 0,
        (Dim::D2, false) => 1,
        (Dim::D3, _) => 2,
        (Dim::Rect, _) => 3,
        (Dim::Cube, false) => 4,
        (Dim::Buffer, _) => 5,
        (Dim::D1, true) => 6,
        (Dim::D2, true) => 7,
        (Dim::Cube, true) => 8,
        _ => return None,
    };
    match image.class {
        ImageClass::Image if image.scalar == Scalar::F16 => Some(HALF_IMAGES[shape]),
        ImageClass::Image => IMAGES.iter().find(|row| row.0 == image.scalar).map(|row| row.1 + shape as u32),
        _ => SAMPLERS.iter().find(|row| (row.0, row.1) == (image.scalar, image.shadow)).map(|row| row.2[shape]),
    }
}
