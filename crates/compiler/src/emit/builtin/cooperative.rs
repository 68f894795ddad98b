//! The functions of cooperative matrices and of their tensors.

use smallvec::SmallVec;
use spirv::{Capability, CooperativeMatrixLayout as Layout, Decoration, MemoryAccess, Op, TensorAddressingOperands};
use triptych_glsl::builtins::Cooperative;
use triptych_glsl::hir::{Expr, ExprId, ExprKind};
use triptych_glsl::types::{Edition, Family};

use crate::emit::place::Place;

use crate::builder::Id;
use crate::emit::Emitter;
use crate::emit::expression::{Marks, Values};

// These are newer than the `spirv` crate.
const OP_GET_COORDINATE: u32 = 5363;
const TRANSPOSED: u32 = 5440;
const DECODE_VECTOR_CAPABILITY: u32 = 5447;
const DECODE_VECTOR_OPERAND: u32 = 4;

impl Emitter<'_> {
    pub(super) fn cooperative_call(&mut self, call: &Expr, rule: Cooperative, arguments: &[ExprId]) -> Id {
        let op = match rule {
            Cooperative::Load | Cooperative::Store | Cooperative::LoadTensor | Cooperative::StoreTensor => {
                return self.transfer(call, rule, arguments);
            }
            Cooperative::MultiplyAdd => return self.multiply_add(call, arguments),
            Cooperative::Reduce
            | Cooperative::PerElement
            | Cooperative::Transpose(_)
            | Cooperative::SaturatedConvert => {
                return self.compute_into(call, rule, arguments[0], &arguments[1..]);
            }
            Cooperative::Array(_) => {
                let Some((&result, sources)) = arguments.split_last() else { return 0 };
                return self.compute_into(call, rule, result, sources);
            }
            Cooperative::Vector(op, kinds) => return self.vector_call(call, op, kinds, arguments),
            Cooperative::Coordinate => {
                let (operands, ty) = (self.builtin_arguments(call, arguments), self.ty(call.ty));
                return self.module.spelt_op(OP_GET_COORDINATE, ty, &operands, &operands);
            }
            Cooperative::ReadTensor | Cooperative::WriteTensor => return self.access_tensor(call, rule, arguments),
            Cooperative::TensorSize => Op::TensorQuerySizeARM,
            Cooperative::Create(Family::TensorView) => Op::CreateTensorViewNV,
            Cooperative::Create(_) => Op::CreateTensorLayoutNV,
            Cooperative::Set(op, ..) => op,
        };
        let (operands, ty) = (self.builtin_arguments(call, arguments), self.ty(call.ty));
        self.module.op(op, ty, if matches!(rule, Cooperative::Create(_)) { &[] } else { &operands })
    }

    fn builtin_arguments(&mut self, call: &Expr, arguments: &[ExprId]) -> Values {
        let operands = arguments.iter().map(|&argument| self.builtin_argument(call, argument)).collect();
        self.mark_line_of(call);
        operands
    }

    pub(super) fn result_pointer(&mut self, result: ExprId) -> Id {
        let mut place = self.place(result);
        self.pointer(&mut place)
    }

    fn access_tensor(&mut self, call: &Expr, rule: Cooperative, arguments: &[ExprId]) -> Id {
        let is_read = rule == Cooperative::ReadTensor;
        let mut operands = self.builtin_arguments(call, &arguments[..if is_read { 2 } else { 3 }]);
        let values = operands.len();
        let target = is_read.then(|| self.place(arguments[2]));
        let mask = arguments.get(3).and_then(|&mask| self.program.constant_integer(mask)).unwrap_or(0) as u32;
        // glslang declares the mask as a constant too.
        self.module.uint(mask);
        operands.extend((mask != 0).then_some(mask));
        operands.extend(arguments.get(4).map(|&fallback| self.value(fallback)));
        let Some(mut target) = target else {
            self.module.effect(Op::TensorWriteARM, &operands, values);
            return 0;
        };
        let ty = self.program.ty(arguments[2]);
        let result_type = self.ty(ty);
        let data = self.module.op_with(Op::TensorReadARM, result_type, &operands, values);
        self.store(&mut target, data, ty);
        0
    }

    fn multiply_add(&mut self, call: &Expr, arguments: &[ExprId]) -> Id {
        let mut operands = self.builtin_arguments(call, arguments);
        if self.module.op_of(self.module.type_of(operands[2])) == Op::TypeCooperativeMatrixNV {
            return self.module.op(Op::CooperativeMatrixMulAddNV, self.module.type_of(operands[2]), &operands[..3]);
        }
        let given = arguments.get(3).and_then(|&mask| self.program.constant_integer(mask)).unwrap_or(0) as u32;
        // The mask's low bits say whether A, B, C and the result are signed.
        let is_signed = [0, 1, 2, 2].map(|index| self.scalar_of(self.program.ty(arguments[index])).is_signed());
        operands.truncate(3);
        let mask = (0..).zip(is_signed).fold(given, |mask, (bit, is_signed)| mask | u32::from(is_signed) << bit);
        operands.extend((mask != 0).then_some(mask));
        let ty = self.ty(call.ty);
        self.module.op_with(Op::CooperativeMatrixMulAddKHR, ty, &operands, 3)
    }

    /// The functions that give the instruction's result through an argument.
    fn compute_into(&mut self, call: &Expr, rule: Cooperative, result: ExprId, arguments: &[ExprId]) -> Id {
        let mut place = self.place(result);
        self.pointer(&mut place);
        let mut operands = self.builtin_arguments(call, arguments);
        let (source, target) = (self.program.ty(arguments[0]), self.program.ty(result));
        let ty = self.ty(target);
        let result = match rule {
            Cooperative::Reduce => {
                operands[1] = self.program.constant_integer(arguments[1]).unwrap_or(0) as u32;
                self.module.op_with(Op::CooperativeMatrixReduceNV, ty, &operands, 1)
            }
            Cooperative::PerElement => self.module.op(Op::CooperativeMatrixPerElementOpNV, ty, &operands),
            Cooperative::Transpose(Edition::Nv) => self.module.op(Op::CooperativeMatrixTransposeNV, ty, &operands),
            Cooperative::Transpose(Edition::Ext) => {
                let result = self.convert(operands[0], source, target, Marks::default());
                self.module.annotate(result, None, TRANSPOSED, None);
                result
            }
            Cooperative::Array(op) => self.module.op(op, ty, &operands),
            _ => {
                let result = self.convert(operands[0], source, target, Marks::default());
                self.module.decorate(result, Decoration::SaturatedToLargestFloat8NormalConversionEXT);
                result
            }
        };
        self.store(&mut place, result, target);
        0
    }

    /// Moves a matrix from or to an array, starting at one of its elements.
    fn transfer(&mut self, call: &Expr, rule: Cooperative, arguments: &[ExprId]) -> Id {
        let is_load = matches!(rule, Cooperative::Load | Cooperative::LoadTensor);
        let matrix =
            if is_load { self.result_pointer(arguments[0]) } else { self.builtin_argument(call, arguments[0]) };
        let mut place = self.place(arguments[1]);
        place.indices.push(self.builtin_argument(call, arguments[2]));
        self.qualify(&mut place, arguments[1]);
        let first = self.program.types.cooperative_matrix(self.program.ty(arguments[0]));
        let is_first = first.is_some_and(|matrix| matrix.is_first_edition());
        let early = is_first.then(|| self.transfer_operands(&place, is_load));
        let mut operands = Values::from_slice(&[self.path_pointer(&mut place)]);
        let memory = early.unwrap_or_else(|| self.transfer_operands(&place, is_load));
        // glslang walks the element again, short of a last load. That is harmless, unless it changes something.
        if !self.program.has_side_effects(arguments[2]) {
            self.place(arguments[2]);
        }
        let rest = self.builtin_arguments(call, &arguments[3..]);

        match rule {
            Cooperative::Load => {}
            Cooperative::LoadTensor => operands.push(self.module.load(matrix)),
            _ => operands.push(matrix),
        }
        let values = operands.len();

        if is_first {
            operands.extend(rest.into_iter().chain(memory));
        } else if matches!(rule, Cooperative::Load | Cooperative::Store) {
            self.require_layout(arguments[4]);
            operands.extend([rest[1], rest[0]].into_iter().chain(memory));
        } else {
            let addressing = self.tensor_addressing(&arguments[4..]);
            operands.extend([rest[0]].into_iter().chain(memory).chain([addressing]).chain(rest[1..].iter().copied()));
        }

        let op = match rule {
            Cooperative::Load if is_first => Op::CooperativeMatrixLoadNV,
            Cooperative::Store if is_first => Op::CooperativeMatrixStoreNV,
            Cooperative::Load => Op::CooperativeMatrixLoadKHR,
            Cooperative::Store => Op::CooperativeMatrixStoreKHR,
            Cooperative::LoadTensor => Op::CooperativeMatrixLoadTensorNV,
            _ => Op::CooperativeMatrixStoreTensorNV,
        };
        if is_load {
            let loaded = self.module.op_with(op, self.module.pointee(matrix), &operands, values);
            self.module.store(matrix, loaded);
        } else {
            self.module.effect(op, &operands, values);
        }
        0
    }

    /// What a load or store of a whole matrix or vector says of the memory. It always has a mask.
    pub(super) fn transfer_operands(&mut self, place: &Place, is_load: bool) -> SmallVec<[u32; 4]> {
        let (mut memory, coherence) = (
            SmallVec::new(),
            if is_load { MemoryAccess::MAKE_POINTER_VISIBLE } else { MemoryAccess::MAKE_POINTER_AVAILABLE },
        );
        self.describe_memory(place, coherence, &mut memory);
        match &mut memory[..] {
            [] => memory.push(MemoryAccess::NONE.bits()),
            // glslang states the alignment of the reference, whatever the offset of the array.
            [access, alignment, ..] if *access & MemoryAccess::ALIGNED.bits() != 0 => *alignment = place.alignment,
            _ => {}
        }
        memory
    }

    fn require_layout(&mut self, layout: ExprId) {
        let layout = self.program.constant_integer(layout).and_then(|layout| Layout::from_u32(layout as u32));
        if matches!(layout, Some(Layout::RowBlockedInterleavedARM | Layout::ColumnBlockedInterleavedARM)) {
            self.module.require(Capability::CooperativeMatrixLayoutsARM);
            self.module.extend("SPV_ARM_cooperative_matrix_layouts");
        }
    }

    /// The mask that says which of a view and two decoding functions follow.
    fn tensor_addressing(&mut self, arguments: &[ExprId]) -> u32 {
        let is_function = |&&argument: &&ExprId| matches!(self.program.exprs[argument].kind, ExprKind::Function(_));
        let functions = arguments.iter().filter(is_function).count();
        let mut mask = if functions < arguments.len() { TensorAddressingOperands::TENSOR_VIEW.bits() } else { 0 };
        if functions > 0 {
            self.module.require(Capability::CooperativeMatrixBlockLoadsNV);
            mask |= TensorAddressingOperands::DECODE_FUNC.bits();
        }
        if functions > 1 {
            self.module.require_number(DECODE_VECTOR_CAPABILITY);
            self.module.extend("SPV_NV_cooperative_matrix_decode_vector");
            mask |= DECODE_VECTOR_OPERAND;
        }
        mask
    }
}
