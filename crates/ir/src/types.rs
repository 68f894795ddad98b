//! What a type's or a constant's id stands for.

use triptych_spirv::{Dim, ImageFormat, Op, OpClass, Scalar, StorageClass};

#[cfg(feature = "serde")]
use crate::enumerant::as_number;
use crate::{Id, Instruction, Module, Operand};

/// A view of a type's declaration. Its parts are ids, so a walk must expect cycles in a module that is not valid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type<'a> {
    Void,
    Scalar(Scalar),
    /// Of two to four components.
    Vector {
        scalar: Scalar,
        size: u32,
    },
    Matrix {
        scalar: Scalar,
        columns: u32,
        rows: u32,
    },
    Array {
        element: Id,
        /// A constant, or `None` for a runtime array.
        length: Option<Id>,
    },
    Struct(Members<'a>),
    Image(Image),
    Sampler,
    SampledImage(Image),
    Pointer {
        storage: StorageClass,
        pointee: Id,
    },
    /// Functions, ray queries, cooperative matrices and so on, and ids that are no type.
    Other,
}

/// The types of a struct's members.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Members<'a>(&'a [Operand]);

impl<'a> Members<'a> {
    pub fn count(self) -> u32 {
        self.0.len() as u32
    }

    pub fn get(self, index: u32) -> Option<Id> {
        self.0.get(index as usize)?.id()
    }

    pub fn iter(self) -> impl Iterator<Item = Id> + 'a {
        self.0.iter().filter_map(Operand::id)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Image {
    pub texel: Scalar,
    #[cfg_attr(feature = "serde", serde(with = "as_number"))]
    pub dim: Dim,
    pub depth: bool,
    pub arrayed: bool,
    pub multisampled: bool,
    /// Whether it is used without a sampler: a storage image or a subpass input.
    pub storage: bool,
    #[cfg_attr(feature = "serde", serde(with = "as_number"))]
    pub format: ImageFormat,
}

impl Image {
    /// How many coordinates name a place in it, apart from the layer.
    pub fn axes(&self) -> u32 {
        match self.dim {
            Dim::Dim1D | Dim::DimBuffer => 1,
            Dim::Dim3D | Dim::DimCube => 3,
            _ => 2,
        }
    }
}

/// Types.
impl Module {
    pub fn ty(&self, id: Id) -> Type<'_> {
        self.global(id).and_then(|declaration| self.declared_type(declaration)).unwrap_or(Type::Other)
    }

    fn declared_type<'a>(&self, declaration: &'a Instruction) -> Option<Type<'a>> {
        Some(match (declaration.op, declaration.operands.as_slice()) {
            (Op::TypeVoid, _) => Type::Void,
            (Op::TypeSampler, _) => Type::Sampler,
            (Op::TypeVector, _) => {
                let (scalar, size) = self.declared_vector(declaration)?;
                Type::Vector { scalar, size }
            }
            (Op::TypeMatrix, &[Operand::Id(column), Operand::Literal(columns @ 2..=4)]) => {
                let (scalar, rows) = self.declared_vector(self.global(column)?)?;
                Type::Matrix { scalar, columns, rows }
            }
            (Op::TypeArray, &[Operand::Id(element), Operand::Id(length)]) => {
                Type::Array { element, length: Some(length) }
            }
            (Op::TypeRuntimeArray, &[Operand::Id(element)]) => Type::Array { element, length: None },
            (Op::TypeStruct, members) => Type::Struct(Members(members)),
            (Op::TypeImage, _) => Type::Image(self.declared_image(declaration)?),
            (Op::TypeSampledImage, &[Operand::Id(image)]) => {
                Type::SampledImage(self.declared_image(self.global(image)?)?)
            }
            (Op::TypePointer, [storage, pointee]) => {
                Type::Pointer { storage: storage.enumerant()?, pointee: pointee.id()? }
            }
            _ => Type::Scalar(declared_scalar(declaration)?),
        })
    }

    fn declared_vector(&self, declaration: &Instruction) -> Option<(Scalar, u32)> {
        match (declaration.op, declaration.operands.as_slice()) {
            (Op::TypeVector, &[Operand::Id(component), Operand::Literal(size @ 2..=4)]) => {
                Some((declared_scalar(self.global(component)?)?, size))
            }
            _ => None,
        }
    }

    fn declared_image(&self, declaration: &Instruction) -> Option<Image> {
        let (Op::TypeImage, [texel, dim, depth, arrayed, multisampled, sampled, format, ..]) =
            (declaration.op, declaration.operands.as_slice())
        else {
            return None;
        };
        Some(Image {
            texel: declared_scalar(self.global(texel.id()?)?)?,
            dim: dim.enumerant()?,
            depth: depth.literal()? == 1,
            arrayed: arrayed.literal()? != 0,
            multisampled: multisampled.literal()? != 0,
            storage: sampled.literal()? == 2,
            format: format.enumerant()?,
        })
    }

    /// [`Type::Other`] if the id is no value.
    pub fn value_type(&self, value: Id) -> Type<'_> {
        self.type_of(value).map_or(Type::Other, |ty| self.ty(ty))
    }

    /// The scalar and the size of a vector type. A scalar type has a size of 1.
    pub fn numeric(&self, ty: Id) -> Option<(Scalar, u32)> {
        match self.ty(ty) {
            Type::Scalar(scalar) => Some((scalar, 1)),
            Type::Vector { scalar, size } => Some((scalar, size)),
            _ => None,
        }
    }

    /// The storage class and the pointee's type, if the value is a pointer.
    pub fn pointer(&self, value: Id) -> Option<(StorageClass, Id)> {
        match self.value_type(value) {
            Type::Pointer { storage, pointee } => Some((storage, pointee)),
            _ => None,
        }
    }

    /// The type of one part of a composite type. Only a struct checks the index.
    pub fn part_type(&self, ty: Id, index: u32) -> Option<Id> {
        let declaration = self.global(ty)?;
        match declaration.op {
            Op::TypeStruct => Members(&declaration.operands).get(index),
            Op::TypeVector | Op::TypeMatrix | Op::TypeArray | Op::TypeRuntimeArray => {
                declaration.operands.first()?.id()
            }
            _ => None,
        }
    }

    /// How many parts a composite type has. `None` for any other type, and for an array whose length is not fixed.
    pub fn part_count(&self, ty: Id) -> Option<u32> {
        match self.ty(ty) {
            Type::Vector { size: count, .. } | Type::Matrix { columns: count, .. } => Some(count),
            Type::Array { length, .. } => self.constant_bits(length?)?.try_into().ok(),
            Type::Struct(members) => Some(members.count()),
            _ => None,
        }
    }
}

fn declared_scalar(declaration: &Instruction) -> Option<Scalar> {
    match *declaration.operands.as_slice() {
        [] => Scalar::declared_as(declaration.op, &[]),
        [Operand::Literal(width)] => Scalar::declared_as(declaration.op, &[width]),
        [Operand::Literal(width), Operand::Literal(variant) | Operand::Enumerant(_, variant)] => {
            Scalar::declared_as(declaration.op, &[width, variant])
        }
        _ => None,
    }
}

/// Constants.
impl Module {
    /// Whether the id is a constant that specialisation cannot change.
    pub fn is_constant(&self, id: Id) -> bool {
        self.global(id)
            .is_some_and(|global| global.op.class() == OpClass::ConstantCreation && !global.op.is_spec_constant())
    }

    /// The bits of a scalar constant that specialisation cannot change.
    pub fn constant_bits(&self, id: Id) -> Option<u64> {
        self.scalar_bits(self.global(id).filter(|constant| !constant.op.is_spec_constant())?)
    }

    /// The bits that the declaration of a scalar constant gives it, which for a specialisation constant is its default.
    pub fn scalar_bits(&self, constant: &Instruction) -> Option<u64> {
        let Type::Scalar(scalar) = self.ty(constant.ty?) else { return None };
        match constant.op {
            Op::ConstantTrue | Op::SpecConstantTrue => Some(1),
            Op::ConstantFalse | Op::SpecConstantFalse | Op::ConstantNull => Some(0),
            Op::Constant | Op::SpecConstant => Some(constant.operands.first()?.bits()? & scalar.mask()),
            _ => None,
        }
    }
}
