//! Types that take arguments: long vectors, cooperative vectors and matrices, the layouts and views of their tensors, and `spirv_type`.

use la_arena::Idx;

use super::{Family, Numeric, Scalar, Ty, Types};
use crate::hir::{ExprId, VariableId};

pub type ParametricId = Idx<Parametric>;

/// It is interned with its defaults filled in, so equal types have equal ids.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Parametric {
    pub family: Family,
    pub arguments: Vec<TypeArgument>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TypeArgument {
    Number(u32),
    /// The bits of a scalar that keeps its type.
    Constant(Scalar, u64),
    /// A specialisation constant.
    Named(VariableId),
    /// An expression, which equals no other.
    Computed(ExprId),
    Type(Ty),
}

impl TypeArgument {
    /// Whether no specialisation can make the two equal.
    pub fn contradicts(self, other: TypeArgument) -> bool {
        matches!((self, other), (TypeArgument::Number(a), TypeArgument::Number(b)) if a != b)
    }
}

/// The arguments of a `coopmat`, by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CooperativeMatrix {
    pub scalar: Scalar,
    pub scope: TypeArgument,
    pub rows: TypeArgument,
    pub columns: TypeArgument,
    /// Which operand of a product it can be.
    pub role: TypeArgument,
}

impl CooperativeMatrix {
    pub const A: TypeArgument = TypeArgument::Number(0);
    pub const B: TypeArgument = TypeArgument::Number(1);
    pub const ACCUMULATOR: TypeArgument = TypeArgument::Number(2);
    /// NVIDIA's first matrices have no use of their own.
    pub const ANY_USE: TypeArgument = TypeArgument::Number(3);

    pub fn is_first_edition(self) -> bool {
        self.role == Self::ANY_USE
    }

    /// Whether the two can have the same scope and size.
    pub fn may_share_shape(self, other: CooperativeMatrix) -> bool {
        !(self.scope.contradicts(other.scope)
            || self.rows.contradicts(other.rows)
            || self.columns.contradicts(other.columns))
    }
}

/// The arguments of a `vector` or a `coopvecNV`, by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LongVector {
    pub is_cooperative: bool,
    pub scalar: Scalar,
    pub size: TypeArgument,
    /// The size if nothing is specialised, which is the room that it takes in a block.
    pub default_size: u32,
}

impl LongVector {
    pub fn fixed_size(self) -> Option<u32> {
        matches!(self.size, TypeArgument::Number(_)).then_some(self.default_size)
    }
}

impl Types {
    pub fn parametric(&mut self, family: Family, arguments: Vec<TypeArgument>) -> Ty {
        let known = self.interned_parametrics.entry(Parametric { family, arguments });
        Ty::Parametric(*known.or_insert_with_key(|parametric| self.parametrics.alloc(parametric.clone())))
    }

    /// The arguments of a type of this family.
    pub fn arguments_of(&self, ty: Ty, family: Family) -> Option<&[TypeArgument]> {
        match ty {
            Ty::Parametric(id) if self.parametrics[id].family == family => Some(&self.parametrics[id].arguments),
            _ => None,
        }
    }

    pub fn cooperative_matrix(&self, ty: Ty) -> Option<CooperativeMatrix> {
        match *self.arguments_of(ty, Family::CooperativeMatrix)? {
            [TypeArgument::Type(component), scope, rows, columns, role] => {
                Some(CooperativeMatrix { scalar: component.component()?, scope, rows, columns, role })
            }
            _ => None,
        }
    }

    pub fn long_vector(&self, ty: Ty) -> Option<LongVector> {
        let Ty::Parametric(id) = ty else { return None };
        let Parametric { family, arguments } = &self.parametrics[id];
        match (family, &arguments[..]) {
            (
                Family::LongVector | Family::CooperativeVector,
                &[TypeArgument::Type(component), size, TypeArgument::Number(default_size)],
            ) => {
                let is_cooperative = *family == Family::CooperativeVector;
                Some(LongVector { is_cooperative, scalar: component.component()?, size, default_size })
            }
            _ => None,
        }
    }

    /// A scalar, vector or matrix as it is, and a long or cooperative vector as one of [`Numeric::LONG`] rows.
    #[inline]
    pub fn shape(&self, ty: Ty) -> Option<Numeric> {
        ty.numeric().or_else(|| Some(Numeric { scalar: self.long_vector(ty)?.scalar, columns: 1, rows: Numeric::LONG }))
    }

    /// The size of a vector of any kind.
    pub fn vector_size(&self, ty: Ty) -> Option<TypeArgument> {
        match ty {
            Ty::Numeric(numeric) => numeric.is_vector().then_some(TypeArgument::Number(numeric.rows.into())),
            _ => Some(self.long_vector(ty)?.size),
        }
    }

    /// The component type of a scalar, or of a vector or matrix of any kind.
    #[inline]
    pub fn scalar_of(&self, ty: Ty) -> Option<Scalar> {
        self.shape(ty).map(|shape| shape.scalar).or_else(|| Some(self.cooperative_matrix(ty)?.scalar))
    }

    /// The same shape with another component type.
    pub fn with_scalar(&mut self, ty: Ty, scalar: Scalar) -> Ty {
        match ty {
            Ty::Numeric(numeric) => numeric.with_scalar(scalar),
            Ty::Parametric(id) => {
                let Parametric { family, mut arguments } = self.parametrics[id].clone();
                arguments[0] = TypeArgument::Type(Ty::scalar(scalar));
                self.parametric(family, arguments)
            }
            _ => ty,
        }
    }

    pub fn fixed_long_vector(&mut self, scalar: Scalar, size: u32) -> Ty {
        let size = TypeArgument::Number(size);
        self.parametric(Family::LongVector, vec![TypeArgument::Type(Ty::scalar(scalar)), size, size])
    }
}
