//! What a rule asks of a type, as data. One description serves both to check it and to explain a fault.

use std::fmt;

use triptych_ir::{Id, Instruction, Result};
use triptych_spirv::{Op, StorageClass};

use crate::subject::{Subject, name_operand};
use crate::ty::{Count, Ty};

#[derive(Clone, Copy)]
pub enum Want {
    Anything,
    /// A scalar or a vector, or a cooperative matrix where any size will do.
    Numbers(Class, Width, Size),
    Same(Of),
    ComponentOf(Of),
    /// With this length, if one is given.
    ArrayOf(Option<u64>, &'static Want),
    /// With this many columns, if a number is given.
    MatrixOf(Option<u64>, &'static Want),
    /// A type that one of these instructions declares.
    OneOf(&'static [Op]),
    PointerTo(&'static Want),
    PointerInto(&'static [StorageClass]),
    /// For an operand, which must also be a constant.
    Constant(&'static Want),
}

#[derive(Clone, Copy)]
pub enum Class {
    Bool,
    Integer,
    Unsigned,
    Float,
    Number,
    Any,
}

#[derive(Clone, Copy)]
pub enum Width {
    Any,
    Bits(&'static [u32]),
    As(Of),
    Unlike(Of),
}

#[derive(Clone, Copy)]
pub enum Size {
    Any,
    Vector,
    Exactly(u32),
    As(Of),
}

/// Another type of the same instruction.
#[derive(Clone, Copy)]
pub enum Of {
    Result,
    Operand(usize),
}

const BITS_32: Width = Width::Bits(&[32]);
const SCALAR: Size = Size::Exactly(1);

pub const RESULT: Want = Want::Same(Of::Result);
pub const BOOL: Want = Want::Numbers(Class::Bool, Width::Any, SCALAR);
pub const BOOLS: Want = Want::Numbers(Class::Bool, Width::Any, Size::Any);
pub const INTEGER: Want = Want::Numbers(Class::Integer, Width::Any, SCALAR);
pub const INTEGERS: Want = Want::Numbers(Class::Integer, Width::Any, Size::Any);
pub const UNSIGNED: Want = Want::Numbers(Class::Unsigned, Width::Any, SCALAR);
pub const UNSIGNEDS: Want = Want::Numbers(Class::Unsigned, Width::Any, Size::Any);
pub const FLOAT: Want = Want::Numbers(Class::Float, Width::Any, SCALAR);
pub const FLOATS: Want = Want::Numbers(Class::Float, Width::Any, Size::Any);
pub const FLOAT_VECTOR: Want = Want::Numbers(Class::Float, Width::Any, Size::Vector);
pub const FLOAT_MATRIX: Want = Want::MatrixOf(None, &FLOAT_VECTOR);
pub const NUMBER: Want = Want::Numbers(Class::Number, Width::Any, SCALAR);
pub const NUMBERS: Want = Want::Numbers(Class::Number, Width::Any, Size::Any);
pub const SCALAR_OR_VECTOR: Want = Want::Numbers(Class::Any, Width::Any, Size::Any);
pub const I32: Want = ivec(1);
pub const IVEC2: Want = ivec(2);
pub const IVEC3: Want = ivec(3);
pub const IVEC4: Want = ivec(4);
pub const U32: Want = Want::Numbers(Class::Unsigned, BITS_32, SCALAR);
pub const UVEC4: Want = Want::Numbers(Class::Unsigned, BITS_32, Size::Exactly(4));
pub const F32: Want = vec(1);
pub const VEC2: Want = vec(2);
pub const VEC3: Want = vec(3);
pub const VEC4: Want = vec(4);
pub const MAT4X3: Want = Want::MatrixOf(Some(4), &VEC3);

const fn ivec(size: u32) -> Want {
    Want::Numbers(Class::Integer, BITS_32, Size::Exactly(size))
}

const fn vec(size: u32) -> Want {
    Want::Numbers(Class::Float, BITS_32, Size::Exactly(size))
}

impl Want {
    /// `instruction` is the one whose other types [`Of`] names.
    pub fn admits(self, ty: Ty<'_>, instruction: &Instruction) -> bool {
        let subject = ty.subject;
        let other = |of: Of| match of {
            Of::Result => subject.ty(instruction.ty?),
            Of::Operand(index) => subject.type_of(instruction.operands.get(index)?.id()?),
        };
        let has_parts = |count: Option<u64>, part: &Want| {
            count.is_none_or(|count| ty.part_count().is_none_or(|actual| actual == count))
                && ty.operand(0).is_some_and(|ty| part.admits(ty, instruction))
        };
        match self {
            Want::Anything => true,
            Want::Numbers(class, width, size) => {
                let has_width = match width {
                    Width::Any => true,
                    Width::Bits(widths) => ty.width().is_some_and(|width| widths.contains(&width)),
                    Width::As(of) => other(of).is_some_and(|other| other.width() == ty.width()),
                    Width::Unlike(of) => other(of).is_some_and(|other| other.width() != ty.width()),
                };
                let has_size = match size {
                    Size::Any => true,
                    Size::Vector => ty.is_vector(),
                    Size::Exactly(1) => ty.is_scalar(),
                    Size::Exactly(size) => ty.size() == Some(size),
                    Size::As(of) => other(of).is_some_and(|other| may_be_same_size(ty, other)),
                };
                has_width && has_size && ty.component().is_some_and(|component| class.admits(component))
            }
            Want::Same(of) => other(of) == Some(ty),
            Want::ComponentOf(of) => other(of).and_then(Ty::component) == Some(ty),
            Want::ArrayOf(length, element) => ty.is(Op::TypeArray) && has_parts(length, element),
            Want::MatrixOf(columns, column) => ty.is(Op::TypeMatrix) && has_parts(columns, column),
            Want::OneOf(ops) => ops.contains(&ty.op()),
            Want::PointerTo(want) => ty.pointee().is_some_and(|pointee| want.admits(pointee, instruction)),
            Want::PointerInto(classes) => ty.storage().is_some_and(|storage| classes.contains(&storage)),
            Want::Constant(want) => want.admits(ty, instruction),
        }
    }
}

pub fn may_be_same_size(one: Ty<'_>, other: Ty<'_>) -> bool {
    match (one.count(), other.count()) {
        (Some(Count::Specialised), _) => other.is_vector(),
        (_, Some(Count::Specialised)) => one.is_vector(),
        // The scope, the rows and the columns.
        (Some(Count::Cooperative), Some(Count::Cooperative)) => {
            (1..4).all(|index| one.constant(index).zip(other.constant(index)).is_none_or(|(one, other)| one == other))
        }
        (one, other) => one.is_some() && one == other,
    }
}

impl Class {
    fn admits(self, scalar: Ty<'_>) -> bool {
        match self {
            Class::Bool => scalar.is(Op::TypeBool),
            Class::Integer => scalar.is(Op::TypeInt),
            Class::Unsigned => scalar.is(Op::TypeInt) && scalar.literal(1) == Some(0),
            Class::Float => scalar.is(Op::TypeFloat),
            Class::Number => !scalar.is(Op::TypeBool),
            Class::Any => true,
        }
    }
}

impl<'a> Subject<'a> {
    pub fn expect_result(&'a self, instruction: &Instruction, want: Want) -> Result<Ty<'a>> {
        let ty = self.result_type(instruction)?;
        let name = instruction.op.name();
        ensure!(instruction, want.admits(ty, instruction), "the result of this {name} must be {want}, but it is {ty}");
        Ok(ty)
    }

    pub fn expect_operand(&'a self, instruction: &Instruction, index: usize, want: Want) -> Result<Ty<'a>> {
        self.expect_value(instruction, instruction.id(index)?, want, &|| name_operand(instruction, index))
    }

    /// For an operand that the grammar does not name, such as "the Bias".
    pub fn expect_named(&'a self, instruction: &Instruction, name: &str, value: Id, want: Want) -> Result<Ty<'a>> {
        self.expect_value(instruction, value, want, &|| format!("the {name} of this {}", instruction.op.name()))
    }

    fn expect_value(&'a self, user: &Instruction, value: Id, want: Want, name: &dyn Fn() -> String) -> Result<Ty<'a>> {
        let ty = self.value_type(user, value)?;
        ensure!(user, want.admits(ty, user), "{} must be {want}, but id {value} is {ty}", name());
        let may_vary = !matches!(want, Want::Constant(_));
        ensure!(user, may_vary || self.is_constant(value), "{} must be a constant, and id {value} is not", name());
        Ok(ty)
    }

    /// The operand must have just this type.
    pub fn expect_type(&'a self, instruction: &Instruction, index: usize, wanted: Ty<'_>) -> Result<()> {
        let (value, ty) = (instruction.id(index)?, self.operand_type(instruction, index)?);
        ensure!(
            instruction,
            ty.id == wanted.id,
            "{} must be {wanted}, but id {value} is {ty}",
            name_operand(instruction, index)
        );
        Ok(())
    }

    /// The result must have just this type.
    pub fn expect_result_type(&'a self, instruction: &Instruction, wanted: Ty<'_>) -> Result<()> {
        let (name, ty) = (instruction.op.name(), self.result_type(instruction)?);
        ensure!(instruction, ty.id == wanted.id, "the result of this {name} must be {wanted}, but it is {ty}");
        Ok(())
    }
}

/// As in "A, B or C".
pub fn alternatives(items: impl IntoIterator<Item = impl ToString>) -> String {
    let mut items = Vec::from_iter(items.into_iter().map(|item| item.to_string()));
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} or {last}", items.join(", ")) }
}

/// The same for enumerants, by their names.
pub fn alternative_names(items: &[impl fmt::Debug]) -> String {
    alternatives(items.iter().map(|item| format!("{item:?}")))
}

impl fmt::Display for Of {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Of::Result => "the result",
            Of::Operand(_) => "the operand that it goes with",
        })
    }
}

impl fmt::Display for Want {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Want::Anything => f.write_str("a value"),
            Want::Numbers(class, width, size) => describe_numbers(f, class, width, size),
            Want::Same(of) => write!(f, "of the same type as {of}"),
            Want::ComponentOf(of) => write!(f, "of the type of a component of {of}"),
            Want::ArrayOf(Some(length), element) => write!(f, "an array of {length} elements, each {element}"),
            Want::ArrayOf(None, element) => write!(f, "an array in which each element is {element}"),
            Want::MatrixOf(Some(columns), column) => write!(f, "a matrix of {columns} columns, each {column}"),
            Want::MatrixOf(None, _) => f.write_str("a matrix"),
            Want::OneOf(ops) => write!(f, "a {}", alternative_names(ops)),
            Want::PointerTo(want) => write!(f, "a pointer to {want}"),
            Want::PointerInto(classes) => write!(f, "a pointer into {}", alternative_names(classes)),
            Want::Constant(want) => want.fmt(f),
        }
    }
}

fn describe_numbers(f: &mut fmt::Formatter<'_>, class: Class, width: Width, size: Size) -> fmt::Result {
    let (article, noun) = match class {
        Class::Bool => ("a", "bool"),
        Class::Integer => ("an", "integer"),
        Class::Unsigned => ("an", "unsigned integer"),
        Class::Float => ("a", "float"),
        Class::Number => ("a", "number"),
        Class::Any => ("a", "scalar"),
    };
    match size {
        Size::Exactly(1) => write!(f, "{article} {noun}")?,
        Size::Exactly(size) => write!(f, "a vector of {size} {noun}s")?,
        Size::Vector => write!(f, "a vector of {noun}s")?,
        Size::Any => write!(f, "{article} {noun} or a vector of {noun}s")?,
        Size::As(of) => write!(f, "as many {noun}s as {of} has components")?,
    }
    match width {
        Width::Any => Ok(()),
        Width::Bits(widths) => write!(f, " of {} bits", alternatives(widths)),
        Width::As(of) => write!(f, ", of the same width as {of}"),
        Width::Unlike(of) => write!(f, ", of another width than {of}"),
    }
}
