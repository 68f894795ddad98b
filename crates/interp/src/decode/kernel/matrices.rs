//! Cooperative matrices. Each invocation holds an array of its share of the elements.

use rustc_hash::FxHashMap;
use triptych_ir::reflect::Constants;
use triptych_ir::{Id, Instruction, Module, Operand as Word, operands};
use triptych_spirv::{CooperativeMatrixLayout, CooperativeMatrixOperands as Flags, Op, Scalar, ScalarKind, Scope};

use crate::Error;
use crate::code::Operand;
use crate::decode::builder::NOWHERE;
use crate::decode::instruction::Outcome;
use crate::decode::{Decoded, Decoder, Fault};
use crate::kernel::code::{KernelAction, MatrixAccess, MatrixProduct, MatrixShape};

const MAX_SIDE: u64 = 256;

/// By type.
pub type MatrixShapes = FxHashMap<Id, MatrixShape>;

/// Makes an array of each type of matrix. The module's globals are then no longer in order.
pub fn flatten_matrices(module: &mut Module, constants: &Constants, subgroup_size: u32) -> Result<MatrixShapes, Error> {
    let mut shapes = MatrixShapes::default();
    let share = |shape: &MatrixShape| (shape.rows * shape.columns).div_ceil(subgroup_size);
    for mut global in Vec::from_iter(module.globals().cloned()) {
        let operation = global.unwrap_spec_operation().ok().filter(|_| global.op == Op::SpecConstantOp);
        let measured = operation.filter(|it| it.op == Op::CooperativeMatrixLengthKHR).and_then(|it| it.id(0).ok());
        if global.op == Op::TypeCooperativeMatrixKHR {
            let [component, scope, rows, columns] = global.ids()?;
            let [scope, rows, columns] = [scope, rows, columns].map(|id| constants.bits(id).map_or(0, |bits| bits[0]));
            if scope != Scope::Subgroup as u64 || [rows, columns].iter().any(|side| !(1..=MAX_SIDE).contains(side)) {
                let message = format!(
                    "the interpreter runs cooperative matrices of a subgroup, with 1 to {MAX_SIDE} rows and columns"
                );
                return Err(global.error(message).into());
            }
            let shape = MatrixShape { rows: rows as u32, columns: columns as u32 };
            shapes.insert(global.result_id()?, shape);
            global.op = Op::TypeArray;
            global.operands = operands![component, module.uint(share(&shape))];
        } else if let Some(shape) = measured.and_then(|ty| shapes.get(&ty)) {
            global.op = Op::Constant;
            global.operands = vec![Word::Literal(share(shape))];
        } else if matches!(global.op, Op::ConstantComposite | Op::SpecConstantComposite)
            && global.ty.is_some_and(|ty| shapes.contains_key(&ty))
        {
            global.op = Op::SpecConstantCompositeReplicateEXT;
        } else {
            continue;
        }
        module.set_global(global);
    }
    Ok(shapes)
}

impl Decoder<'_> {
    fn matrix_shape(&self, ty: Id) -> Option<MatrixShape> {
        self.kernel.as_ref()?.matrices.get(&ty).copied()
    }

    pub(in crate::decode) fn is_cooperative_matrix(&self, value: Id) -> bool {
        self.module.type_of(value).is_some_and(|ty| self.matrix_shape(ty).is_some())
    }

    fn matrix(&mut self, value: Id) -> Decoded<(Operand, MatrixShape)> {
        Ok((self.value(value)?, self.matrix_shape(self.type_of(value)?).ok_or(Fault::Malformed)?))
    }

    pub(super) fn matrix_instruction(&mut self, instruction: &Instruction) -> Decoded<Option<Outcome>> {
        let gives_matrix = instruction.result.is_some_and(|result| self.is_cooperative_matrix(result));
        let outcome = match instruction.op {
            Op::CooperativeMatrixLengthKHR => {
                let length = self.size(instruction.id(0)?);
                Outcome::moved(self.out.constant(Scalar::U32, length))
            }
            Op::CooperativeMatrixLoadKHR => {
                let access = self.matrix_access(instruction.result_id()?, instruction.ids()?)?;
                self.define_for_kernel(KernelAction::MatrixLoad(access), instruction)?;
                Outcome::NONE
            }
            Op::CooperativeMatrixStoreKHR => {
                let [pointer, matrix, layout, stride] = instruction.ids()?;
                let access = self.matrix_access(matrix, [pointer, layout, stride])?;
                let value = self.value(matrix)?;
                self.emit_for_kernel(KernelAction::MatrixStore(access, value.span), NOWHERE);
                Outcome { operands: vec![value], ..Outcome::NONE }
            }
            Op::CooperativeMatrixMulAddKHR => self.matrix_product(instruction)?,
            Op::CompositeConstruct if gives_matrix => {
                let element = self.number(instruction.id(0)?)?;
                let length = self.value(instruction.result_id()?)?.len();
                Outcome::moved(self.out.join(&vec![element; length as usize]))
            }
            Op::MatrixTimesScalar if gives_matrix => {
                let factors = self.numbers(&instruction.ids::<2>()?)?;
                let is_integer = matches!(factors[0].scalar.kind, ScalarKind::Int | ScalarKind::Uint);
                Outcome::computed(self.out.op(if is_integer { Op::IMul } else { Op::FMul }, &factors), factors)
            }
            _ => return Ok(None),
        };
        Ok(Some(outcome))
    }

    fn matrix_access(&mut self, matrix: Id, [pointer, layout, stride]: [Id; 3]) -> Decoded<MatrixAccess> {
        let (value, shape) = self.matrix(matrix)?;
        let is_column_major = match self.literal(layout).and_then(|it| CooperativeMatrixLayout::from_u32(it as u32)) {
            Some(CooperativeMatrixLayout::RowMajorKHR) => false,
            Some(CooperativeMatrixLayout::ColumnMajorKHR) => true,
            _ => return Err(Fault::Unsupported),
        };
        Ok(MatrixAccess {
            shape,
            scalar: value.scalar,
            pointer: self.value(pointer)?.span,
            stride: self.number(stride)?.span,
            stride_unit: self.in_region(pointer).ok_or(Fault::Malformed)?.size,
            is_column_major,
        })
    }

    fn matrix_product(&mut self, instruction: &Instruction) -> Decoded<Outcome> {
        let flags = instruction.enumerant(3).unwrap_or(Flags::empty());
        let signed = |scalar: Scalar, flag| match scalar.kind {
            ScalarKind::Int | ScalarKind::Uint if flags.contains(flag) => Scalar { kind: ScalarKind::Int, ..scalar },
            ScalarKind::Int => Scalar { kind: ScalarKind::Uint, ..scalar },
            _ => scalar,
        };
        let [a, b, c] = instruction.ids()?;
        let mut operands = [self.matrix(a)?, self.matrix(b)?, self.matrix(c)?];
        let signs = [
            Flags::MATRIX_A_SIGNED_COMPONENTS_KHR,
            Flags::MATRIX_B_SIGNED_COMPONENTS_KHR,
            Flags::MATRIX_C_SIGNED_COMPONENTS_KHR,
        ];
        for ((operand, _), flag) in operands.iter_mut().zip(signs) {
            operand.scalar = signed(operand.scalar, flag);
        }
        let (result, shape) = self.matrix(instruction.result_id()?)?;
        let [a, b, c] = operands.map(|(_, shape)| shape);
        if c != shape || [a.rows, a.columns, b.columns] != [c.rows, b.rows, c.columns] {
            return Err(Fault::Malformed);
        }
        let product = MatrixProduct {
            operands,
            result: signed(result.scalar, Flags::MATRIX_RESULT_SIGNED_COMPONENTS_KHR),
            saturates: flags.contains(Flags::SATURATING_ACCUMULATION_KHR),
        };
        self.emit_for_kernel(KernelAction::MatrixProduct(product), result.span);
        Ok(Outcome { operands: operands.map(|(operand, _)| operand).into(), ..Outcome::NONE })
    }
}
