//! The generator's own view of types, which shares nothing with the compiler's.

use std::fmt;
use std::rc::Rc;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scalar {
    pub name: &'static str,
    prefix: &'static str,
    pub suffix: &'static str,
    /// `b`, `i` or `u`; `f` for `float` and `float16_t`; `d` for `double`.
    pub class: char,
    pub bits: u8,
}

const fn scalar(name: &'static str, prefix: &'static str, suffix: &'static str, class: char, bits: u8) -> Scalar {
    Scalar { name, prefix, suffix, class, bits }
}

pub const BOOL: Scalar = scalar("bool", "b", "", 'b', 32);
pub const INT: Scalar = scalar("int", "i", "", 'i', 32);
pub const UINT: Scalar = scalar("uint", "u", "u", 'u', 32);
pub const FLOAT: Scalar = scalar("float", "", "", 'f', 32);
pub const DOUBLE: Scalar = scalar("double", "d", "lf", 'd', 64);
pub const SIZED: [Scalar; 7] = [
    scalar("int8_t", "i8", "", 'i', 8),
    scalar("uint8_t", "u8", "u", 'u', 8),
    scalar("int16_t", "i16", "s", 'i', 16),
    scalar("uint16_t", "u16", "us", 'u', 16),
    scalar("int64_t", "i64", "l", 'i', 64),
    scalar("uint64_t", "u64", "ul", 'u', 64),
    scalar("float16_t", "f16", "hf", 'f', 16),
];

impl Scalar {
    pub fn is_float(self) -> bool {
        matches!(self.class, 'f' | 'd')
    }

    pub fn converts_to(self, other: Scalar) -> bool {
        match (self.class, other.class) {
            ('b', _) | (_, 'b') | ('f' | 'd', 'i' | 'u') => false,
            ('i', 'u') | ('i' | 'u', 'f' | 'd') => self.bits <= other.bits,
            _ => self.bits < other.bits,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Ty {
    /// Columns and rows.
    Numeric(Scalar, usize, usize),
    Array(Rc<Ty>, usize),
    Struct(Rc<Struct>),
}

#[derive(Debug, PartialEq)]
pub struct Struct {
    pub name: String,
    pub members: Vec<(String, Ty)>,
}

impl Ty {
    pub fn vector(scalar: Scalar, size: usize) -> Ty {
        Ty::Numeric(scalar, 1, size)
    }

    pub fn named(name: &str) -> Option<Ty> {
        let size = |digit: u8| usize::from(digit - b'0');
        [FLOAT, INT, UINT, BOOL, DOUBLE].into_iter().find_map(|scalar| {
            match name.strip_prefix(scalar.prefix).map(str::as_bytes) {
                _ if name == scalar.name => Some(Ty::vector(scalar, 1)),
                Some(&[b'v', b'e', b'c', rows]) => Some(Ty::vector(scalar, size(rows))),
                Some(&[b'm', b'a', b't', rows]) => Some(Ty::Numeric(scalar, size(rows), size(rows))),
                Some(&[b'm', b'a', b't', columns, b'x', rows]) => Some(Ty::Numeric(scalar, size(columns), size(rows))),
                _ => None,
            }
        })
    }

    /// Whether indexing, members and swizzles lead from this type to `part`.
    pub fn holds(&self, part: &Ty) -> bool {
        match (self, part) {
            _ if self == part => true,
            (Ty::Numeric(scalar, columns, rows), Ty::Numeric(wanted, 1, _)) => scalar == wanted && columns * rows > 1,
            (Ty::Numeric(..), _) => false,
            (Ty::Array(element, _), _) => element.holds(part),
            (Ty::Struct(of), _) => of.members.iter().any(|member| member.1.holds(part)),
        }
    }

    pub fn any_scalar(&self, test: &dyn Fn(Scalar) -> bool) -> bool {
        match self {
            Ty::Numeric(scalar, ..) => test(*scalar),
            Ty::Array(element, _) => element.any_scalar(test),
            Ty::Struct(of) => of.members.iter().any(|member| member.1.any_scalar(test)),
        }
    }

    /// How many locations it takes, at most.
    pub fn locations(&self) -> usize {
        match self {
            Ty::Numeric(scalar, columns, _) => columns * if scalar.bits == 64 { 2 } else { 1 },
            Ty::Array(element, length) => element.locations() * length,
            Ty::Struct(of) => of.members.iter().map(|member| member.1.locations()).sum(),
        }
    }

    /// The innermost element, and the brackets that follow it.
    pub fn split(&self) -> (&Ty, String) {
        let Ty::Array(element, length) = self else { return (self, String::new()) };
        let (base, brackets) = element.split();
        (base, format!("[{length}]{brackets}"))
    }
}

impl fmt::Display for Ty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Ty::Numeric(scalar, 1, 1) => f.write_str(scalar.name),
            Ty::Numeric(scalar, 1, rows) => write!(f, "{}vec{rows}", scalar.prefix),
            Ty::Numeric(scalar, columns, rows) if columns == rows => write!(f, "{}mat{rows}", scalar.prefix),
            Ty::Numeric(scalar, columns, rows) => write!(f, "{}mat{columns}x{rows}", scalar.prefix),
            Ty::Array(..) => write!(f, "{}{}", self.split().0, self.split().1),
            Ty::Struct(of) => f.write_str(&of.name),
        }
    }
}
