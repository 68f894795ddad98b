//! Long vectors, cooperative vectors and matrices, tensors, and their layouts and views, from their arguments.

use crate::check::Checker;
use crate::extension::Extension::*;
use crate::hir::{Expr, ExprId, ExprKind, Features};
use crate::limits;
use crate::syntax::{self as ast, ArgumentValue};
use crate::tokens::Span;
use crate::types::TypeArgument::{self, Number};
use crate::types::{CooperativeMatrix, Family, Scalar, Ty};

const TENSOR_DIMENSIONS: u32 = 5;
const CLAMP_MODES: u32 = 5;

impl Checker<'_> {
    pub(super) fn parametric_type(&mut self, family: Family, list: ast::List<ast::Argument>, span: Span) -> Ty {
        if family == Family::Spirv {
            return self.spirv_type(list, span);
        }
        let mut arguments = Vec::new();
        for argument in &self.tree[list] {
            arguments.push(match (argument.name, argument.value) {
                (None, ArgumentValue::Type(ty)) => TypeArgument::Type(self.type_of(ty)),
                (None, ArgumentValue::Expr(value)) => {
                    let value = self.value(value);
                    self.type_argument(value)
                }
                _ => self.refuse_type_argument(argument.span),
            });
        }
        self.instantiate(family, arguments, span)
    }

    pub(in crate::check) fn type_argument(&mut self, value: ExprId) -> TypeArgument {
        let Expr { kind, ty, span, .. } = self.program.exprs[value];
        if ty == Ty::Error {
            return TypeArgument::Type(Ty::Error);
        }
        if !matches!(ty, Ty::INT | Ty::UINT | Ty::BOOL) || !self.program.is_constant(value) {
            return self.refuse_type_argument(span);
        }
        match (self.program.constant(value), kind) {
            (Some([number]), _) => Number(number.int() as u32),
            (_, ExprKind::Variable(variable)) => TypeArgument::Named(variable),
            _ => TypeArgument::Computed(value),
        }
    }

    fn refuse_type_argument(&mut self, span: Span) -> TypeArgument {
        self.error(span, "a type's argument must be a constant 'int', 'uint' or 'bool'");
        TypeArgument::Type(Ty::Error)
    }

    pub(in crate::check) fn instantiate(&mut self, family: Family, mut arguments: Vec<TypeArgument>, span: Span) -> Ty {
        if arguments.contains(&TypeArgument::Type(Ty::Error)) {
            return Ty::Error;
        }
        if family == Family::Tensor {
            return self.tensor_type(&arguments, span);
        }

        let (kept_as, checked) = match family {
            Family::CooperativeMatrix => (family, check_matrix(&arguments)),
            Family::LongVector | Family::CooperativeVector => (family, self.complete_vector(family, &mut arguments)),
            Family::TensorLayout | Family::TensorView => (family, complete_tensor(family, &mut arguments)),
            _ => (Family::CooperativeMatrix, complete_first_matrix(family, &mut arguments)),
        };
        if let Err(fault) = checked {
            self.error(span, format!("'{}' {fault}", family.name()));
            return Ty::Error;
        }
        self.program.types.parametric(kept_as, arguments)
    }

    /// Adds the size that holds if nothing is specialised.
    fn complete_vector(&self, family: Family, arguments: &mut Vec<TypeArgument>) -> Result<(), &'static str> {
        let [TypeArgument::Type(component), size] = arguments[..] else {
            return Err("takes a component type and a size");
        };
        if !component.is_scalar() || family == Family::CooperativeVector && component == Ty::BOOL {
            return Err("cannot have components of this type");
        }
        let default_size = match size {
            Number(size @ 1..=limits::VECTOR_COMPONENTS) => size,
            TypeArgument::Named(variable) => {
                let default = self.program.variables[variable].value;
                default.and_then(|default| self.program.constant_integer(default)).unwrap_or(1) as u32
            }
            TypeArgument::Computed(_) => 1,
            _ => return Err("must have from 1 to 4,096 components"),
        };
        arguments.push(Number(default_size));
        Ok(())
    }

    fn tensor_type(&mut self, arguments: &[TypeArgument], span: Span) -> Ty {
        let (element, rank) = match *arguments {
            [TypeArgument::Type(Ty::Numeric(element)), Number(rank)]
                if element.is_scalar() && !element.scalar.is_microscaled() && rank.cast_signed() > 0 =>
            {
                (element.scalar, rank)
            }
            _ => {
                self.error(span, "'tensorARM' takes a scalar type and a rank of at least 1");
                return Ty::Error;
            }
        };
        let extension = match element {
            Scalar::BF16 => ARM_tensors_bfloat16,
            Scalar::E5M2 => ARM_tensors_float_e5m2,
            Scalar::E4M3 => ARM_tensors_float_e4m3,
            _ => ARM_tensors,
        };
        self.require_extension(&[extension], &format!("a tensor of '{}'", element.name()), span);
        self.modes.features |= Features::STORAGE_BUFFER_CLASS;
        Ty::Tensor { element, rank }
    }
}

fn are_numbers(arguments: &[TypeArgument]) -> bool {
    !arguments.iter().any(|argument| matches!(argument, TypeArgument::Type(_)))
}

fn check_matrix(arguments: &[TypeArgument]) -> Result<(), &'static str> {
    const USAGE: &str = "takes a component type, a scope, rows, columns and a use";
    let [TypeArgument::Type(component), _, rows, columns, role] = *arguments else { return Err(USAGE) };
    let is_empty = |size| matches!(size, Number(size) if size as i32 <= 0);
    match role {
        _ if !are_numbers(&arguments[1..]) => Err(USAGE),
        _ if !component.is_scalar() || component.component() == Some(Scalar::Bool) => Err("holds integers or floats"),
        _ if component.component().is_some_and(Scalar::is_microscaled) => Err("cannot hold a microscaling format"),
        _ if is_empty(rows) || is_empty(columns) => Err("needs at least one row and one column"),
        Number(0..=2) => Ok(()),
        _ => Err("has the use 'gl_MatrixUseA', 'gl_MatrixUseB' or 'gl_MatrixUseAccumulator'"),
    }
}

/// Turns the arguments of `fcoopmatNV` and its kin into those of `coopmat`.
fn complete_first_matrix(family: Family, arguments: &mut Vec<TypeArgument>) -> Result<(), &'static str> {
    let ([Number(bits), _, _, _], true) = (&arguments[..], are_numbers(arguments)) else {
        return Err("takes the bits of a component, a scope, rows and columns");
    };
    let scalar = match (family, *bits) {
        (Family::FloatMatrixNv, 16) => Scalar::F16,
        (Family::FloatMatrixNv, 32) => Scalar::F32,
        (Family::FloatMatrixNv, 64) => Scalar::F64,
        (Family::FloatMatrixNv, _) => return Err("has components of 16, 32 or 64 bits"),
        (_, bits @ (8 | 16 | 32)) => Scalar::integer(bits, family == Family::SignedMatrixNv),
        _ => return Err("has components of 8, 16 or 32 bits"),
    };
    arguments[0] = TypeArgument::Type(Ty::scalar(scalar));
    arguments.push(CooperativeMatrix::ANY_USE);
    Ok(())
}

/// Adds the arguments that were left out.
fn complete_tensor(family: Family, arguments: &mut Vec<TypeArgument>) -> Result<(), &'static str> {
    let Some(&Number(dimensions @ 1..=TENSOR_DIMENSIONS)) = arguments.first() else {
        return Err("first takes its dimensions, from 1 to 5");
    };
    let permutation = (0..TENSOR_DIMENSIONS).filter(|_| family == Family::TensorView);
    let defaults: Vec<_> = [dimensions, 0].into_iter().chain(permutation).map(Number).collect();
    let Some(missing) = defaults.get(arguments.len()..).filter(|_| are_numbers(arguments)) else {
        return Err("does not take these arguments");
    };
    arguments.extend_from_slice(missing);
    if family == Family::TensorLayout {
        return if matches!(arguments[1], Number(CLAMP_MODES..)) { Err("has no such clamp mode") } else { Ok(()) };
    }
    let order = &arguments[2..][..dimensions as usize];
    let is_named = |dimension| order.iter().any(|given| !given.contradicts(Number(dimension)));
    if (0..dimensions).all(is_named) { Ok(()) } else { Err("must name each of its dimensions once") }
}
