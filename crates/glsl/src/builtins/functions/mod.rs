//! The table of built-in functions: one row for each generic signature.

mod cooperative;
mod hit_object;
mod image;
mod math;
mod overloads;
mod packing;
mod ray;
mod stage;
mod subgroup;
mod synchronization;
mod vendor_image;

use spirv::{GlslStd450Op, Op};

use self::overloads::Overloads;
use super::image::ImageForm;
use super::index::{NameIndex, name_index};
use super::signature::Generic;
use super::{ALWAYS, Availability, ByKind, Instruction, Need};
use crate::fold::Folder;
use crate::types::Scalar::{self, *};

#[derive(Clone, Copy)]
pub struct Builtin {
    pub name: &'static str,
    pub form: Form,
    pub availability: &'static Availability,
    pub overloads: &'static Overloads,
    pub instruction: Instruction,
    pub needs: &'static [Need],
    pub folder: Option<Folder>,
    /// Whether its scalar arguments are first widened to the size of its vectors.
    pub widens: bool,
    /// How many leading arguments decide its precision.
    pub precision_arguments: u8,
}

#[derive(Clone, Copy, Debug)]
pub enum Form {
    Generic(Generic),
    /// Its overloads follow by rule from the type of its first argument.
    Image(ImageForm),
    /// A format string, then anything.
    Formatted,
    /// Its types follow by the rule of its [`Cooperative`](super::Cooperative). The text shows them to the reader.
    Ruled(&'static str),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BuiltinId(u16);

const TABLES: [&[Builtin]; 10] = [
    math::ROWS,
    packing::ROWS,
    image::ROWS,
    synchronization::ROWS,
    subgroup::ROWS,
    stage::ROWS,
    ray::ROWS,
    hit_object::ROWS,
    cooperative::ROWS,
    vendor_image::ROWS,
];

const COUNT: usize = {
    let (mut count, mut table) = (0, 0);
    while table < TABLES.len() {
        count += TABLES[table].len();
        table += 1;
    }
    count
};

static ROWS: [Builtin; COUNT] = {
    let (mut rows, mut filled, mut table) = ([TABLES[0][0]; COUNT], 0, 0);
    while table < TABLES.len() {
        rows.split_at_mut(filled).1.split_at_mut(TABLES[table].len()).0.copy_from_slice(TABLES[table]);
        filled += TABLES[table].len();
        table += 1;
    }
    rows
};

static INDEX: NameIndex<2048> = name_index!(ROWS);

impl BuiltinId {
    pub fn all() -> impl Iterator<Item = BuiltinId> {
        (0..COUNT as u16).map(BuiltinId)
    }

    pub fn named(name: &str) -> impl Iterator<Item = BuiltinId> + Clone + use<> {
        INDEX.find(name, |row| Some(ROWS.get(row)?.name)).map(|row| BuiltinId(row as u16))
    }

    pub fn row(self) -> &'static Builtin {
        &ROWS[usize::from(self.0)]
    }
}

const NONE: &[Scalar] = &[];
const NARROW_FLOATS: &[Scalar] = &[F32, F16];
const FLOATS: &[Scalar] = &[F32, F64, F16];
const SIGNED: &[Scalar] = &[I32, I64, I16, I8];
const INTEGERS: &[Scalar] = &[I32, U32, I64, U64, I16, U16, I8, U8];
const NUMBERS: &[Scalar] = &[F32, I32, U32, F64, F16, I64, U64, I16, U16, I8, U8];
const BITS: &[Scalar] = &[I32, U32, Bool, I64, U64, I16, U16, I8, U8];
const EVERY: &[Scalar] = &[F32, I32, U32, Bool, F64, F16, I64, U64, I16, U16, I8, U8];
const WORDS: &[Scalar] = &[F32, I32, U32];

const fn row(name: &'static str, signature: &str, scalars: &'static [Scalar], instruction: Instruction) -> Builtin {
    with_form(name, Form::Generic(Generic::parse(signature, scalars)), instruction)
}

const fn with_form(name: &'static str, form: Form, instruction: Instruction) -> Builtin {
    Builtin {
        name,
        form,
        availability: &ALWAYS,
        overloads: &Overloads::USUAL,
        instruction,
        needs: &[],
        folder: None,
        widens: false,
        precision_arguments: u8::MAX,
    }
}

impl Builtin {
    const fn at(self, availability: &'static Availability) -> Self {
        Builtin { availability, ..self }
    }

    const fn overloads(self, overloads: &'static Overloads) -> Self {
        Builtin { overloads, ..self }
    }

    const fn needs(self, needs: &'static [Need]) -> Self {
        Builtin { needs, ..self }
    }

    const fn fold(self, folder: Folder) -> Self {
        Builtin { folder: Some(folder), ..self }
    }

    const fn widen(self) -> Self {
        Builtin { widens: true, ..self }
    }

    const fn precision_of(self, precision_arguments: u8) -> Self {
        Builtin { precision_arguments, ..self }
    }
}

const fn op(op: Op) -> Instruction {
    Instruction::Core(ByKind([op; 4]))
}

const fn ops(float: Op, signed: Op, unsigned: Op, boolean: Op) -> Instruction {
    Instruction::Core(ByKind([float, signed, unsigned, boolean]))
}

const fn std(op: GlslStd450Op) -> Instruction {
    Instruction::Std(ByKind([op; 4]))
}

const fn stds(float: GlslStd450Op, signed: GlslStd450Op, unsigned: GlslStd450Op) -> Instruction {
    Instruction::Std(ByKind([float, signed, unsigned, unsigned]))
}

const fn vendor(set: &'static str, op: u8) -> Instruction {
    Instruction::Vendor(set, ByKind([op; 4]))
}
