//! What a module takes and gives: its entry point, types, global variables and specialisation constants.

mod build;
mod constants;
mod outputs;
mod types;

use std::collections::BTreeMap;

use triptych_spirv::{BuiltIn, ExecutionModel, Scalar, StorageClass};

pub use constants::{Constant, Constants};
pub use outputs::Output;
pub use types::{Member, Type};

#[cfg(feature = "serde")]
use crate::enumerant::{as_number, as_optional_number};
use crate::{Id, Module, Result};

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Reflection {
    pub entry_point: EntryPoint,
    /// The global variables, in the module's order.
    pub variables: Vec<Variable>,
    pub spec_constants: Vec<SpecConstant>,
    /// Each type with the number of scalars in it.
    types: BTreeMap<Id, (Type, u64)>,
}

/// The module's first fragment entry point, or else its first.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct EntryPoint {
    pub function: Id,
    pub name: String,
    #[cfg_attr(feature = "serde", serde(with = "as_number"))]
    pub model: ExecutionModel,
    pub origin: Origin,
    pub pixel_center_integer: bool,
}

/// Where `gl_FragCoord` is zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Origin {
    UpperLeft,
    LowerLeft,
}

/// What a global variable is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Class {
    /// A stage input, which may be a built-in.
    Input,
    Output,
    /// A loose uniform. If it is a struct, it may hold samplers too.
    Uniform,
    /// A uniform block, or an array of them.
    UniformBlock,
    PushConstant,
    /// A storage block, or an array of them, in either of SPIR-V's spellings.
    StorageBuffer,
    /// An image, a sampler, both combined, or an array of one of these.
    Texture,
    AtomicCounter,
    Private,
    Other,
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Variable {
    pub id: Id,
    /// Empty for a block without an instance name, and in a stripped module.
    pub name: String,
    pub class: Class,
    #[cfg_attr(feature = "serde", serde(with = "as_number"))]
    pub storage: StorageClass,
    /// The type of its value, not of the pointer.
    pub ty: Id,
    pub decorations: Decorations,
    /// The bits of each scalar of its initialiser, in order; matrices go by columns.
    pub initializer: Option<Vec<u64>>,
    /// Whether any function mentions it.
    pub used: bool,
}

/// The decorations of a variable or a struct member.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Decorations {
    #[cfg_attr(feature = "serde", serde(with = "as_optional_number"))]
    pub built_in: Option<BuiltIn>,
    pub location: Option<u32>,
    pub component: Option<u32>,
    /// 1 for the second source of dual-source blending.
    pub index: Option<u32>,
    pub set: Option<u32>,
    pub binding: Option<u32>,
    pub input_attachment: Option<u32>,
    /// In bytes.
    pub offset: Option<u32>,
    /// In bytes, for a member that is a matrix or an array of them.
    pub matrix_stride: Option<u32>,
    pub row_major: bool,
    pub flat: bool,
    pub no_perspective: bool,
    pub centroid: bool,
    pub sample: bool,
    pub non_writable: bool,
    pub non_readable: bool,
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct SpecConstant {
    pub id: Id,
    /// Its `constant_id`.
    pub spec_id: u32,
    pub name: String,
    pub scalar: Scalar,
    /// The bits of the value that the module gives it.
    pub default: u64,
}

impl Reflection {
    /// Fails on a module without an entry point, or with types that are cyclic or nested more than 64 deep.
    pub fn new(module: &Module) -> Result<Reflection> {
        Reflection::specialized(module, &|_| None)
    }

    /// As [`Self::new`], with array lengths and initialisers that follow the given bits of specialisation constants.
    pub fn specialized(module: &Module, value: &dyn Fn(&SpecConstant) -> Option<u64>) -> Result<Reflection> {
        Ok(Reflection::with_constants(module, value)?.0)
    }

    /// As [`Self::specialized`], for whoever has no other use for the module. It is far quicker than reading that, and
    /// does not check the functions.
    pub fn of_words(
        source: &triptych_spirv::Module<'_>,
        value: &dyn Fn(&SpecConstant) -> Option<u64>,
    ) -> Result<Reflection> {
        let mut reflection = Reflection::specialized(&Module::read_declarations(source)?, value)?;
        build::mark_used(&mut reflection.variables, source);
        Ok(reflection)
    }

    /// As [`Self::specialized`], with the value that each constant then has.
    pub fn with_constants(
        module: &Module,
        value: &dyn Fn(&SpecConstant) -> Option<u64>,
    ) -> Result<(Reflection, Constants)> {
        build::reflect(module, value)
    }

    /// [`Type::Other`] if `id` is no type.
    pub fn ty(&self, id: Id) -> &Type {
        self.types.get(&id).map_or(&Type::Other, |entry| &entry.0)
    }

    pub fn types(&self) -> impl Iterator<Item = (Id, &Type)> {
        self.types.iter().map(|(id, entry)| (*id, &entry.0))
    }

    /// How many scalars a value of the type holds, where an image, a sampler, a pointer or an empty struct counts as
    /// one, and a runtime array as one element. A small module can make it huge: check it before walking a value.
    pub fn scalar_count(&self, id: Id) -> u64 {
        self.types.get(&id).map_or(1, |entry| entry.1)
    }

    /// The type inside all levels of arrays.
    pub fn innermost(&self, mut id: Id) -> Id {
        while let Type::Array { element, .. } = self.ty(id) {
            id = *element;
        }
        id
    }

    pub fn variable(&self, id: Id) -> Option<&Variable> {
        self.variables.iter().find(|variable| variable.id == id)
    }

    pub fn variables_of(&self, class: Class) -> impl Iterator<Item = &Variable> {
        self.variables.iter().filter(move |variable| variable.class == class)
    }

    /// Whether the shader runs once for each sample: it reads a sample's index or position, or has a `sample` input.
    pub fn per_sample(&self) -> bool {
        let asks =
            |d: &Decorations| d.sample || matches!(d.built_in, Some(BuiltIn::SampleId | BuiltIn::SamplePosition));
        self.variables_of(Class::Input).any(|input| {
            asks(&input.decorations)
                || matches!(self.ty(self.innermost(input.ty)), Type::Struct { members, .. }
                    if members.iter().any(|member| asks(&member.decorations)))
        })
    }
}
