//! Types that take arguments.

use spirv::{Capability, Op};
use triptych_glsl::fold::Value;
use triptych_glsl::types::{Family, Parametric, ParametricId, Scalar, Ty, TypeArgument};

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
            Family::TensorLayout | Family::TensorView | Family::Tensor => self.tensor_type(*family, arguments),
            Family::Spirv => {
                let word = |&argument: &TypeArgument| match argument {
                    TypeArgument::Number(literal) => literal,
                    _ => self.type_argument(argument),
                };
                let words: Values = arguments.iter().map(word).collect();
                self.module.spelt_type(words[0], &words[1..])
            }
        };
        self.parametric_types.insert(id, ty);
        ty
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
        self.module.require(Capability::CooperativeMatrixKHR);
        self.module.extend("SPV_KHR_cooperative_matrix");
        let operands: Values = arguments.iter().map(|&argument| self.type_argument(argument)).collect();
        if let TypeArgument::Type(Ty::Numeric(component)) = arguments[0] {
            match component.scalar {
                Scalar::BF16 => self.module.require(Capability::BFloat16CooperativeMatrixKHR),
                Scalar::E5M2 | Scalar::E4M3 => self.module.require(Capability::Float8CooperativeMatrixEXT),
                _ => self.module.require_arithmetic(operands[0]),
            }
        }
        self.module.share(Op::TypeCooperativeMatrixKHR, 0, &operands)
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
