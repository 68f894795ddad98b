//! Types that take arguments: cooperative matrices, the layouts and views of their tensors, and `spirv_type`.

use la_arena::Idx;

use super::{Family, Scalar, Ty, Types};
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

    /// Whether the two can have the same scope and size.
    pub fn may_share_shape(self, other: CooperativeMatrix) -> bool {
        !(self.scope.contradicts(other.scope)
            || self.rows.contradicts(other.rows)
            || self.columns.contradicts(other.columns))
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

    /// The component type of a scalar, a vector, or a matrix of either kind.
    pub fn scalar_of(&self, ty: Ty) -> Option<Scalar> {
        ty.component().or_else(|| Some(self.cooperative_matrix(ty)?.scalar))
    }
}
