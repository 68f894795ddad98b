//! Types that take arguments.

use spirv::{Capability, Op};
use triptych_glsl::fold::Value;
use triptych_glsl::types::{CooperativeMatrix, Family, LongVector, Parametric, ParametricId, Scalar, Ty, TypeArgument};

use super::Emitter;
use super::expression::Values;
use crate::builder::Id;

impl Emitter<'_> {
    pub(super) fn parametric_type(&mut self, id: ParametricId) -> Id {
        if let Some(&known) = self.parametric_types.get(&id) {
            return known;
        }
        let Parametric { family, arguments } = &self.program.types.parametrics[id];
        let ty = match family {
            Family::CooperativeMatrix => self.matrix_type(arguments),

            Family::Spirv => {
                let word = |&argument: &TypeArgument| match argument {
                    TypeArgument::Number(literal) => literal,
                    _ => self.type_argument(argument),
                };
                let words: Values = arguments.iter().map(word).collect();
                self.module.spelt_type(words[0], &words[1..])
            }
            _ => self.tensor_type(*family, arguments),
        };
        self.parametric_types.insert(id, ty);
        ty
    }

    /// SPIR-V's plain vectors take any size that is known. Cooperative ones, and the rest, take it as an id.
    pub(super) fn long_vector_type(&mut self, vector: LongVector) -> Id {
        let (component, size) = (self.ty(Ty::scalar(vector.scalar)), vector.fixed_size());
        if vector.is_cooperative {
            self.module.require(Capability::CooperativeVectorNV);
            self.module.extend("SPV_NV_cooperative_vector");
        } else if !matches!(size, Some(2..=4)) {
            self.module.require(Capability::LongVectorEXT);
            self.module.extend("SPV_EXT_long_vector");
        }
        if !vector.scalar.is_encoded() {
            self.module.require_arithmetic(component);
        }
        if let Some(size) = size.filter(|_| !vector.is_cooperative) {
            return self.module.share(Op::TypeVector, 0, &[component, size]);
        }
        let size = self.type_argument(vector.size);
        self.module.share(Op::TypeVectorIdEXT, 0, &[component, size])
    }

    /// `.length()` of a long vector, or of one invocation's share of a cooperative matrix.
    pub(super) fn parametric_length(&mut self, ty: Ty) -> Id {
        if let Some(vector) = self.program.types.long_vector(ty) {
            return match vector.fixed_size().filter(|_| !vector.is_cooperative) {
                Some(size) => {
                    self.ty(ty);
                    self.module.int(size)
                }
                None => self.type_argument(vector.size),
            };
        }
        let (ty, uint) = (self.ty(ty), self.ty(Ty::UINT));
        let is_first = self.module.op_of(ty) == Op::TypeCooperativeMatrixNV;
        self.module.op_with(
            if is_first { Op::CooperativeMatrixLengthNV } else { Op::CooperativeMatrixLengthKHR },
            uint,
            &[ty],
            0,
        )
    }

    pub(super) fn tensor_resource_type(&mut self, element: Scalar, rank: u32) -> Id {
        self.module.require(Capability::TensorsARM);
        self.module.extend("SPV_ARM_tensors");
        let operands = [self.ty(Ty::scalar(element)), self.module.uint(rank)];
        if !element.is_encoded() {
            self.module.require_arithmetic(operands[0]);
        }
        self.module.share(Op::TypeTensorARM, 0, &operands)
    }

    fn type_argument(&mut self, argument: TypeArgument) -> Id {
        match argument {
            TypeArgument::Number(number) => self.module.uint(number),
            TypeArgument::Constant(scalar, bits) => {
                let ty = self.ty(Ty::scalar(scalar));
                self.module.scalar_constant(ty, bits, false)
            }
            TypeArgument::Named(variable) => self.variable(variable),
            TypeArgument::Computed(expr) => self.size(expr),
            TypeArgument::Type(ty) => self.ty(ty),
        }
    }

    fn matrix_type(&mut self, arguments: &[TypeArgument]) -> Id {
        let (op, capability, extension, arguments) = match arguments {
            [first @ .., CooperativeMatrix::ANY_USE] => {
                (Op::TypeCooperativeMatrixNV, Capability::CooperativeMatrixNV, "SPV_NV_cooperative_matrix", first)
            }
            _ => (
                Op::TypeCooperativeMatrixKHR,
                Capability::CooperativeMatrixKHR,
                "SPV_KHR_cooperative_matrix",
                arguments,
            ),
        };
        self.module.require(capability);
        self.module.extend(extension);
        let operands: Values = arguments.iter().map(|&argument| self.type_argument(argument)).collect();
        if let TypeArgument::Type(Ty::Numeric(component)) = arguments[0] {
            match component.scalar {
                Scalar::BF16 => self.module.require(Capability::BFloat16CooperativeMatrixKHR),
                Scalar::E5M2 | Scalar::E4M3 => self.module.require(Capability::Float8CooperativeMatrixEXT),
                _ => self.module.require_arithmetic(operands[0]),
            }
        }
        self.module.share(op, 0, &operands)
    }

    fn tensor_type(&mut self, family: Family, arguments: &[TypeArgument]) -> Id {
        self.module.require(Capability::TensorAddressingNV);
        self.module.extend("SPV_NV_tensor_addressing");
        let (op, count) = match (family, arguments[0]) {
            (Family::TensorView, TypeArgument::Number(dimensions)) => (Op::TypeTensorViewNV, 2 + dimensions as usize),
            _ => (Op::TypeTensorLayoutNV, 2),
        };
        let operand = |(index, &argument): (usize, &TypeArgument)| match (family, index, argument) {
            (Family::TensorView, 1, TypeArgument::Number(flag)) => {
                self.scalar_constant(Value::Bool(flag != 0), Scalar::Bool)
            }
            _ => self.type_argument(argument),
        };
        let operands: Values = arguments[..count].iter().enumerate().map(operand).collect();
        self.module.share(op, 0, &operands)
    }
}
