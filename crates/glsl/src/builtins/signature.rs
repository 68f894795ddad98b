//! Generic signatures, written as text in the tables and parsed when this crate is compiled.
//!
//! `highp b.v(T.v, out i.v)`: each type is a base, then a shape after a dot unless it is a scalar.
//!
//! | Base | Means | Shape | Means |
//! |---|---|---|---|
//! | `T` | any of the row's scalars | `n` | a scalar or a vector of any size |
//! | `S`, `U` | the signed or unsigned integer as wide as `T` | `v` | a vector of any size |
//! | `b i u f d h` | `bool int uint float double float16_t` | `2 3 4 8 16` | a vector of that size |
//! | `i8` … `u64` | that integer | `m`, `t`, `q` | any matrix, its transpose, a square one |
//! | `counter query structure hitNV hitEXT void` | those types | `c`, `r` | a column or a row of `m` |
//! | `sampler2D attachment` … | those types, of `T` | | |
//! | `footprint` | the footprint of a texture of the shape's dimensions | | |

use smallvec::SmallVec;

use super::index::same;
use crate::types::{ArraySize, Dim, Edition, Image, ImageClass, Numeric, Precision, Scalar, Ty, Types};

/// How an argument is passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    In,
    /// It must be a constant expression.
    Const,
    Out,
    InOut,
    /// The instruction takes its address, and only reads.
    Ref,
}

impl Mode {
    pub fn writes(self) -> bool {
        matches!(self, Mode::Out | Mode::InOut)
    }

    pub fn is_pointer(self) -> bool {
        self.writes() || self == Mode::Ref
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Parameter {
    pub ty: Ty,
    pub mode: Mode,
    pub precision: Precision,
}

impl Parameter {
    pub fn new(ty: Ty) -> Self {
        Parameter { ty, mode: Mode::In, precision: Precision::None }
    }
}

/// One overload.
#[derive(Debug)]
pub struct Signature {
    pub result: Parameter,
    pub parameters: SmallVec<[Parameter; 6]>,
}

impl Clone for Signature {
    /// A `SmallVec` clones item by item.
    fn clone(&self) -> Self {
        Signature { result: self.result, parameters: SmallVec::from_slice(&self.parameters) }
    }
}

#[derive(Clone, Copy, Debug)]
enum Base {
    Generic,
    Signed,
    Unsigned,
    Fixed(Scalar),
    Counter,
    Query,
    HitObject(Edition),
    Structure,
    /// An image of `T`, and whether it is an array.
    Image(ImageClass, Dim, bool),
    Footprint,
    Void,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Shape {
    Vector(u8),
    Any,
    AnyVector,
    Matrix,
    Square,
    Transposed,
    Column,
    Row,
    Affine,
    /// So many vectors of this size.
    Array {
        length: u8,
        rows: u8,
    },
}

#[derive(Clone, Copy, Debug)]
struct Pattern {
    base: Base,
    shape: Shape,
    mode: Mode,
    precision: Precision,
}

const MOST_PATTERNS: usize = 16;

#[derive(Clone, Copy, Debug)]
pub struct Generic {
    /// The result, then the parameters.
    patterns: [Pattern; MOST_PATTERNS],
    count: u8,
    scalars: &'static [Scalar],
}

const MODES: &[(&str, Mode)] =
    &[("const", Mode::Const), ("out", Mode::Out), ("inout", Mode::InOut), ("ref", Mode::Ref)];
const PRECISIONS: &[(&str, Precision)] =
    &[("lowp", Precision::Low), ("mediump", Precision::Medium), ("highp", Precision::High)];

#[rustfmt::skip]
const BASES: &[(&str, Base)] = {
    use {Base::*, Scalar::*};
    &[
        ("T", Generic), ("S", Signed), ("U", Unsigned),
        ("b", Fixed(Bool)), ("i", Fixed(I32)), ("u", Fixed(U32)), ("f", Fixed(F32)), ("d", Fixed(F64)), ("h", Fixed(F16)),
        ("i8", Fixed(I8)), ("u8", Fixed(U8)), ("i16", Fixed(I16)), ("u16", Fixed(U16)), ("i64", Fixed(I64)), ("u64", Fixed(U64)),
        ("counter", Counter), ("query", Query), ("structure", Structure), ("void", Void),
        ("hitNV", HitObject(Edition::Nv)), ("hitEXT", HitObject(Edition::Ext)),
        ("attachment", Image(ImageClass::Attachment, Dim::Subpass, false)), ("footprint", Footprint),
        ("sampler2D", Image(ImageClass::Combined, Dim::D2, false)), ("sampler3D", Image(ImageClass::Combined, Dim::D3, false)),
        ("sampler1DArray", Image(ImageClass::Combined, Dim::D1, true)), ("sampler2DArray", Image(ImageClass::Combined, Dim::D2, true)),
    ]
};

#[rustfmt::skip]
const SHAPES: &[(&str, Shape)] = {
    use Shape::*;
    &[
        ("2", Vector(2)), ("3", Vector(3)), ("4", Vector(4)), ("8", Vector(8)), ("16", Vector(16)), ("n", Any), ("v", AnyVector),
        ("m", Matrix), ("q", Square), ("t", Transposed), ("c", Column), ("r", Row), ("4x3", Affine),
        ("3[3]", Array { length: 3, rows: 3 }), ("3[2]", Array { length: 2, rows: 3 }), ("1[2]", Array { length: 2, rows: 1 }),
    ]
};

const fn look_up<T: Copy>(mut table: &[(&str, T)], word: &[u8]) -> Option<T> {
    while let [(name, value), rest @ ..] = table {
        if same(name.as_bytes(), word) {
            return Some(*value);
        }
        table = rest;
    }
    None
}

impl Generic {
    pub const fn parse(text: &str, scalars: &'static [Scalar]) -> Generic {
        let blank = Pattern { base: Base::Void, shape: Shape::Vector(1), mode: Mode::In, precision: Precision::None };
        let (mut patterns, mut count) = ([blank; MOST_PATTERNS], 0);
        let (mut rest, mut length) = (text.as_bytes(), 0);
        while length < rest.len() {
            let separator = rest[length];
            if !matches!(separator, b' ' | b'.' | b',' | b'(' | b')') {
                length += 1;
                continue;
            }
            let word = rest.split_at(length).0;
            (rest, length) = (rest.split_at(length + 1).1, 0);
            if word.is_empty() {
                continue;
            }
            let pattern = &mut patterns[count];
            match (look_up(MODES, word), look_up(PRECISIONS, word), look_up(BASES, word), look_up(SHAPES, word)) {
                (Some(mode), ..) => pattern.mode = mode,
                (_, Some(precision), ..) => pattern.precision = precision,
                (_, _, Some(base), _) => pattern.base = base,
                (.., Some(shape)) => pattern.shape = shape,
                _ => panic!("an unknown word in a signature"),
            }
            count += matches!(separator, b',' | b'(' | b')') as usize;
        }
        Generic { patterns, count: count as u8, scalars }
    }

    fn parameters(&self) -> &[Pattern] {
        &self.patterns[1..usize::from(self.count)]
    }

    pub fn arity(&self) -> usize {
        self.parameters().len()
    }

    pub fn mode(&self, parameter: usize) -> Mode {
        self.parameters().get(parameter).map_or(Mode::In, |pattern| pattern.mode)
    }

    /// Whether a scalar argument here stands for a vector of its copies.
    pub fn is_generic_scalar(&self, parameter: usize) -> bool {
        matches!(self.parameters()[parameter], Pattern { base: Base::Generic, shape: Shape::Vector(1), .. })
    }

    /// The columns and rows that the generic shape can have.
    fn shapes(&self) -> &'static [(u8, u8)] {
        const MATRICES: &[(u8, u8)] = &[(2, 2), (3, 3), (4, 4), (2, 3), (2, 4), (3, 2), (3, 4), (4, 2), (4, 3)];
        const VECTORS: &[(u8, u8)] = &[(1, 1), (1, 2), (1, 3), (1, 4)];
        let shapes = self.parameters().iter().find_map(|pattern| match pattern.shape {
            Shape::Any => Some(VECTORS),
            Shape::AnyVector => Some(&VECTORS[1..]),
            Shape::Square => Some(&MATRICES[..3]),
            Shape::Matrix | Shape::Column => Some(MATRICES),
            _ => None,
        });
        shapes.unwrap_or(&VECTORS[..1])
    }

    /// Every choice of scalar and shape.
    pub fn instances(&self) -> impl Iterator<Item = Numeric> + use<> {
        let shapes = self.shapes();
        let scalars = if self.scalars.is_empty() { &[Scalar::F32] } else { self.scalars };
        scalars
            .iter()
            .flat_map(move |&scalar| shapes.iter().map(move |&(columns, rows)| Numeric { scalar, columns, rows }))
    }

    /// The choices whose shape fits the arguments, since no conversion changes a shape.
    pub fn instances_for(&self, arguments: &[Ty]) -> impl Iterator<Item = Numeric> + use<> {
        let mut shape = (1, 1);
        for (pattern, argument) in self.parameters().iter().zip(arguments) {
            let Some(Numeric { columns, rows, .. }) = argument.numeric() else { continue };
            match pattern.shape {
                Shape::Any | Shape::AnyVector | Shape::Matrix | Shape::Square => shape = (columns, rows),
                Shape::Column => shape.1 = rows,
                Shape::Row => shape.0 = rows,
                _ => {}
            }
        }
        let scalars = if self.scalars.is_empty() { &[Scalar::F32] } else { self.scalars };
        let has_shape =
            self.shapes().contains(&(shape.0, if shape.1 == Numeric::LONG && shape.0 == 1 { 4 } else { shape.1 }));
        let scalars = if arguments.len() == self.arity() && has_shape { scalars } else { &[] };
        scalars.iter().map(move |&scalar| Numeric { scalar, columns: shape.0, rows: shape.1 })
    }

    /// Whether the instance takes exactly these types.
    pub fn takes(&self, instance: Numeric, arguments: &[Ty], types: &mut Types) -> bool {
        self.parameters()
            .iter()
            .zip(arguments)
            .all(|(pattern, &argument)| pattern.instantiate(instance, types).ty == argument)
    }

    pub fn instantiate(&self, instance: Numeric, types: &mut Types) -> Signature {
        let mut parameters = SmallVec::new();
        self.parameters().iter().for_each(|pattern| parameters.push(pattern.instantiate(instance, types)));
        Signature { result: self.patterns[0].instantiate(instance, types), parameters }
    }
}

impl Pattern {
    fn instantiate(&self, Numeric { scalar, columns, rows }: Numeric, types: &mut Types) -> Parameter {
        let mut shaped = |scalar| match self.shape {
            Shape::Vector(size @ 5..) => types.fixed_long_vector(scalar, size.into()),
            Shape::Vector(size) => Ty::vector(scalar, size),
            Shape::Any | Shape::AnyVector | Shape::Column => Ty::vector(scalar, rows),
            Shape::Row => Ty::vector(scalar, columns),
            Shape::Matrix | Shape::Square => Ty::matrix(scalar, columns, rows),
            Shape::Transposed => Ty::matrix(scalar, rows, columns),
            Shape::Affine => Ty::matrix(scalar, 4, 3),
            Shape::Array { length, rows } => types.array(Ty::vector(scalar, rows), ArraySize::Fixed(length.into())),
        };
        let ty = match self.base {
            Base::Generic => shaped(scalar),
            Base::Signed => shaped(Scalar::integer(scalar.bits(), true)),
            Base::Unsigned => shaped(Scalar::integer(scalar.bits(), false)),
            Base::Fixed(scalar) => shaped(scalar),
            Base::Counter => Ty::AtomicCounter,
            Base::Query => Ty::RayQuery,
            Base::HitObject(edition) => Ty::HitObject(edition),
            Base::Structure => Ty::AccelerationStructure,
            Base::Image(class, dim, arrayed) => {
                Ty::Image(Image { class, scalar, dim, arrayed, multisampled: false, shadow: false })
            }
            Base::Footprint => types.footprints[usize::from(self.shape == Shape::Vector(3))].unwrap_or(Ty::Void),
            Base::Void => Ty::Void,
        };
        Parameter { ty, mode: self.mode, precision: self.precision }
    }
}
