//! Constant folding. Every float is computed as a double, and the dialect says when it is rounded.

pub mod functions;
pub mod hyperbolic;
pub mod matrix;
mod value;

use smallvec::SmallVec;

pub use self::value::Value;
use crate::hir::{BinaryOp, UnaryOp};
use crate::types::{Numeric, Scalar};

pub type Values = SmallVec<[Value; 16]>;

/// What is kept of a folded float.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rounding {
    Single,
    Double,
}

impl Rounding {
    pub fn round(self, x: f64) -> f64 {
        match self {
            Rounding::Single => f64::from(x as f32),
            Rounding::Double => x,
        }
    }

    pub fn apply_to(self, values: &mut [Value]) {
        for value in values {
            if let Value::Float(float) = value {
                *float = self.round(*float);
            }
        }
    }
}

/// How a built-in is folded.
#[derive(Clone, Copy)]
pub enum Folder {
    /// A component at a time, from one float.
    Real(fn(f64) -> f64),
    /// A component at a time, from that component of each argument and their scalar type.
    Each(fn(&[Value], Scalar) -> Value),
    /// A component at a time, from two floats, where the rounding of a step on the way can change the whole result.
    Stepwise(fn(f64, f64, Rounding) -> f64),
    /// From a whole matrix and the result's type. glslang does not fold these.
    InBrowsers(fn(&[Value], Numeric) -> Values),
    /// From the whole of each argument.
    Whole(fn(&[&[Value]]) -> Values),
    /// Keeps the bits and changes the type.
    Bits,
}

impl Folder {
    pub fn apply(self, arguments: &[&[Value]], scalar: Scalar, result: Numeric, rounding: Rounding) -> Values {
        let components = 0..arguments.iter().map(|values| values.len()).max().unwrap_or(0);
        match self {
            Folder::Stepwise(function) => components
                .map(|index| {
                    let [x, y] = [0, 1].map(|argument| component(arguments[argument], index).float());
                    Value::Float(function(x, y, rounding))
                })
                .collect(),
            Folder::InBrowsers(function) => function(arguments[0], result),
            Folder::Real(function) => arguments[0].iter().map(|value| Value::Float(function(value.float()))).collect(),
            Folder::Whole(function) => function(arguments),
            Folder::Bits => {
                arguments[0].iter().map(|value| Value::from_bits(value.bits(scalar), result.scalar)).collect()
            }
            Folder::Each(function) => components
                .map(|index| {
                    let components: SmallVec<[Value; 3]> =
                        arguments.iter().map(|values| component(values, index)).collect();
                    function(&components, scalar).wrapped(result.scalar)
                })
                .collect(),
        }
    }
}

/// A scalar stands for each component of a vector or matrix beside it.
fn component(values: &[Value], index: usize) -> Value {
    values[index.min(values.len() - 1)]
}

pub fn unary(op: UnaryOp, operand: &[Value], scalar: Scalar) -> Values {
    let fold = |&value| match (op, value) {
        (UnaryOp::Complement, Value::Int(int)) => Value::Int(!int).wrapped(scalar),
        (_, Value::Int(int)) => Value::Int(int.wrapping_neg()).wrapped(scalar),
        (_, Value::Float(float)) => Value::Float(-float),
        (_, Value::Bool(boolean)) => Value::Bool(!boolean),
    };
    operand.iter().map(fold).collect()
}

/// Any operator but `==` and `!=`, which take whole values.
pub fn binary(op: BinaryOp, (left, left_ty): (&[Value], Numeric), (right, right_ty): (&[Value], Numeric)) -> Values {
    let is_product = op == BinaryOp::Multiply && !left_ty.is_scalar() && !right_ty.is_scalar();
    if is_product && (left_ty.is_matrix() || right_ty.is_matrix()) {
        // A vector on the left is one row.
        let rows = if left_ty.is_matrix() { usize::from(left_ty.rows) } else { 1 };
        let dot = |column: &[Value], row: usize| {
            column
                .iter()
                .enumerate()
                .fold(0.0, |sum, (index, value)| sum + left[index * rows + row].float() * value.float())
        };
        let columns = right.chunks(right_ty.rows.into());
        return columns.flat_map(|column| (0..rows).map(move |row| Value::Float(dot(column, row)))).collect();
    }
    let count = left.len().max(right.len());
    (0..count).map(|index| scalar_binary(op, component(left, index), component(right, index), left_ty.scalar)).collect()
}

pub fn scalar_binary(op: BinaryOp, left: Value, right: Value, scalar: Scalar) -> Value {
    use BinaryOp::*;
    let less = |a: Value, b: Value| a.is_less(b, scalar);
    match (op, left, right) {
        (Equal, ..) => Value::Bool(left == right),
        (NotEqual | Xor, ..) => Value::Bool(left != right),
        (Less, ..) => Value::Bool(less(left, right)),
        (Greater, ..) => Value::Bool(less(right, left)),
        (LessEqual, ..) => Value::Bool(less(left, right) || left == right),
        (GreaterEqual, ..) => Value::Bool(less(right, left) || left == right),
        (And, ..) => Value::Bool(left.is_true() && right.is_true()),
        (Or, ..) => Value::Bool(left.is_true() || right.is_true()),
        (_, Value::Int(a), Value::Int(b)) => Value::Int(integer(op, a, b, scalar)).wrapped(scalar),
        _ => Value::Float(real(op, left.float(), right.float())),
    }
}

fn real(op: BinaryOp, a: f64, b: f64) -> f64 {
    match op {
        BinaryOp::Add => a + b,
        BinaryOp::Subtract => a - b,
        BinaryOp::Multiply => a * b,
        // The sign of a NaN is open, and this one is glslang's.
        _ if b == 0.0 && (a == 0.0 || a.is_nan()) => f64::NAN,
        _ => a / b,
    }
}

fn integer(op: BinaryOp, a: i64, b: i64, scalar: Scalar) -> i64 {
    use BinaryOp::*;
    let unsigned = scalar.is_unsigned();
    let shift = b as u32 % scalar.bits().max(32);
    match op {
        Add => a.wrapping_add(b),
        Subtract => a.wrapping_sub(b),
        Multiply => a.wrapping_mul(b),
        Divide if b == 0 => (u64::MAX >> (64 - scalar.bits() + u32::from(!unsigned))) as i64,
        Divide if unsigned => (a as u64 / b as u64) as i64,
        Divide => a.wrapping_div(b),
        Remainder if b == 0 => a,
        Remainder if unsigned => (a as u64 % b as u64) as i64,
        Remainder => a.wrapping_rem(b),
        ShiftLeft => a << shift,
        ShiftRight if unsigned => (a as u64 >> shift) as i64,
        ShiftRight => a >> shift,
        BitAnd => a & b,
        BitOr => a | b,
        _ => a ^ b,
    }
}

/// A scalar, vector or matrix from the scalars of its constructor's arguments.
pub fn construct(target: Numeric, scalars: &[Value], source_matrix: Option<Numeric>) -> Values {
    let rows = usize::from(target.rows);
    let zero = Value::zero(target.scalar);
    let pick = |index: usize| {
        let (column, row) = (index / rows, index % rows);
        match source_matrix.map(|source| (usize::from(source.columns), usize::from(source.rows))) {
            Some((columns, rows)) if column < columns && row < rows => scalars[column * rows + row],
            Some(_) if column == row => Value::Float(1.0),
            Some(_) => zero,
            None if scalars.len() == 1 && target.is_matrix() && column != row => zero,
            None => component(scalars, index),
        }
    };
    (0..target.components() as usize).map(pick).collect()
}
