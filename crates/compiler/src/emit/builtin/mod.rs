//! Calls of built-in functions, by the instruction that their row names.

mod atomic;
mod cooperative;
mod cooperative_vector;
mod group;
mod image;
mod report;
mod sample;
mod stage;
mod vendor_image;

use spirv::{Capability, GlslStd450Op, Op, Scope};
use triptych_glsl::builtins::{Builtin, Form, Instruction, Mode, Special};
use triptych_glsl::hir::{Expr, ExprId, ExprKind};
use triptych_glsl::types::{Flags, Scalar, ScalarKind, Ty};

use super::Emitter;
use super::expression::{Marks, Values};
use super::place::Place;
use crate::builder::Id;

/// glslang loads the arguments of these as it does an operator's, without going back to the line of the call.
const AS_OPERATORS: [&str; 11] = [
    "expectEXT",
    "lessThan",
    "lessThanEqual",
    "greaterThan",
    "greaterThanEqual",
    "equal",
    "notEqual",
    "matrixCompMult",
    "outerProduct",
    "mod",
    "dot",
];

/// A call whose arguments have been evaluated.
struct Call<'a> {
    expr: &'a Expr,
    arguments: &'a [ExprId],
    /// A pointer for each argument that the function writes or takes the address of, and otherwise its value.
    operands: Values,
    /// The first argument's scalar type.
    scalar: Scalar,
    marks: Marks,
}

/// An `out` argument that no pointer can stand for, and the variable that is passed in its place.
struct WriteBack(Place, Id, Ty);

impl Emitter<'_> {
    #[inline(never)]
    pub(super) fn builtin(&mut self, expr: &Expr, row: &Builtin, arguments: &[ExprId]) -> Id {
        self.satisfy(row.needs);
        let generic = match (&row.form, row.instruction) {
            (Form::Image(form), _) => return self.image_call(expr, form, arguments),
            (Form::Generic(generic), _) => generic,
            (_, Instruction::Cooperative(rule)) => return self.cooperative_call(expr, rule, arguments),
            (Form::Formatted, Instruction::Special(Special::Abort)) => return self.abort(arguments),
            (Form::Formatted | Form::Ruled(_), _) => return self.debug_printf(expr, arguments),
        };
        let first = arguments.first().map(|&first| self.program.ty(first));
        if generic.mode(0) == Mode::Ref && matches!(row.instruction, Instruction::Std(_) | Instruction::Vendor(..)) {
            return self.interpolate(expr, row, arguments);
        }
        let scalar = first.and_then(|first| self.program.types.scalar_of(first)).unwrap_or(Scalar::U32);
        let mut call = Call { expr, arguments, operands: Values::new(), scalar, marks: Marks::of(expr) };
        let mut write_backs = Vec::new();
        for (index, &argument) in arguments.iter().enumerate() {
            let operand = match (generic.mode(index), row.instruction) {
                (mode, _) if mode.is_pointer() => Some(self.out_argument(argument, &mut write_backs)),
                (Mode::Const, Instruction::Special(special)) => {
                    // The constant is declared even where something else takes its place.
                    self.value(argument);
                    self.program.constant(argument).and_then(|values| self.special_argument(special, values))
                }
                _ => None,
            };
            call.operands.push(operand.unwrap_or_else(|| self.builtin_argument(expr, argument)));
        }
        // An operation on one operand keeps that operand's line.
        if arguments.len() != 1 {
            self.mark_line_of(expr);
        }
        let result = self.apply(row, &mut call);
        // An atomic operation on such a variable is invalid, and glslang does not copy its result back.
        write_backs.retain(|_| !matches!(row.instruction, Instruction::Atomic(_)));
        for WriteBack(mut place, variable, ty) in write_backs {
            let value = self.module.load(variable);
            self.store(&mut place, value, ty);
        }
        result
    }

    /// Whether it is a call whose line is marked only before each argument is loaded.
    pub(super) fn marks_line_late(&self, expr: &Expr) -> bool {
        let ExprKind::Builtin(id, arguments) = expr.kind else { return false };
        match id.row().form {
            Form::Generic(_) | Form::Ruled(_) => arguments.len() > 1,
            Form::Image(_) => false,
            Form::Formatted => true,
        }
    }

    fn builtin_argument(&mut self, call: &Expr, argument: ExprId) -> Id {
        let is_operator = || matches!(call.kind, ExprKind::Builtin(id, _) if AS_OPERATORS.contains(&id.row().name));
        if self.lines.is_none() || !self.marks_line_late(call) || is_operator() {
            return self.value(argument);
        }
        self.value_on_line(argument, call.anchor)
    }

    fn out_argument(&mut self, argument: ExprId, write_backs: &mut Vec<WriteBack>) -> Id {
        let (mut place, ty) = (self.place(argument), self.program.ty(argument));
        if place.swizzle.components().len() < 2 {
            // glslang does not mark such a pointer as non-uniform.
            place.flags -= Flags::NON_UNIFORM;
            return self.pointer(&mut place);
        }
        let stored = self.place_type(&place);
        let variable = self.temporary(stored, false, Some("swizzleTemp"));
        // As at an increment, glslang forgets the alignment of a reference.
        write_backs.push(WriteBack(Place { alignment: 0, ..place }, variable, ty));
        variable
    }

    fn apply(&mut self, row: &Builtin, call: &mut Call<'_>) -> Id {
        let kind = call.scalar.kind();
        match row.instruction {
            Instruction::Core(ops) if call.expr.ty == Ty::Void => {
                self.module.effect(ops.of(kind), &call.operands, call.operands.len());
                return 0;
            }
            Instruction::Barrier(barrier) => return self.barrier(barrier, &call.operands),
            Instruction::Special(Special::Barrier) => return self.stage_barrier(),
            _ => {}
        }
        let ty = self.ty(call.expr.ty);
        if row.widens {
            self.widen_operands(call);
        }
        let result = match row.instruction {
            Instruction::Core(ops) => self.core(ops.of(kind), ty, call),
            Instruction::Newer(opcode) => self.module.spelt_op(opcode.into(), ty, &call.operands, &call.operands),
            Instruction::Std(ops) => self.std(ops.of(kind), ty, &call.operands),
            Instruction::Vendor(set, numbers) => self.vendor(set, numbers.of(kind), ty, &call.operands),
            Instruction::Group(ops, operation) => return self.group(ops.of(kind), operation, ty, &call.operands),
            Instruction::GroupByComponent(ops, operation) => {
                return self.group_by_component(ops.of(kind), operation, ty, &call.operands);
            }
            Instruction::Pair(op) => self.pair(op, call),
            Instruction::Clock(scope) => {
                let scope = self.module.uint(scope as u32);
                self.module.op(Op::ReadClockKHR, ty, &[scope])
            }
            Instruction::Atomic(atomic) => return self.atomic(atomic, call.arguments[0], ty, &call.operands),
            Instruction::Special(special) => return self.special(special, ty, call),
            Instruction::Barrier(_) | Instruction::Image | Instruction::Cooperative(_) => 0,
        };
        if result == 0 { 0 } else { self.marked(result, call.marks) }
    }

    fn widen_operands(&mut self, call: &mut Call<'_>) {
        let Some(&model) = call.operands.iter().find(|&&operand| !self.module.is_scalar(operand)) else { return };
        for operand in &mut call.operands {
            *operand = self.widened(*operand, model, call.marks.relaxed);
        }
    }

    fn core(&mut self, op: Op, ty: Id, call: &Call<'_>) -> Id {
        let is_derivative = (Op::DPdx as u32..=Op::FwidthCoarse as u32).contains(&(op as u32));
        if is_derivative && call.scalar == Scalar::F16 {
            self.module.extend("SPV_AMD_gpu_shader_half_float");
        }
        // These take no scope, but glslang declares one.
        if matches!(op, Op::GroupNonUniformQuadAllKHR | Op::GroupNonUniformQuadAnyKHR) {
            self.module.uint(spirv::Scope::Subgroup as u32);
        }
        self.module.op(op, ty, &call.operands)
    }

    fn std(&mut self, op: GlslStd450Op, ty: Id, operands: &[Id]) -> Id {
        let op = match op {
            _ if !self.is_on(crate::Switches::NAN_CLAMP) => op,
            GlslStd450Op::FMin => GlslStd450Op::NMin,
            GlslStd450Op::FMax => GlslStd450Op::NMax,
            GlslStd450Op::FClamp => GlslStd450Op::NClamp,
            _ => op,
        };
        self.module.extended(self.glsl_set, op as u32, ty, operands)
    }

    fn vendor(&mut self, name: &'static str, number: u8, ty: Id, operands: &[Id]) -> Id {
        let set = self.module.instruction_set(name);
        self.module.extended(set, number.into(), ty, operands)
    }

    fn special(&mut self, special: Special, ty: Id, call: &mut Call<'_>) -> Id {
        let operands = &call.operands[..];
        let result = match special {
            Special::ComponentProduct => return self.columnwise(Op::FMul, ty, [operands[0], operands[1]], call.marks),
            Special::Dot if self.module.is_scalar(operands[0]) => self.module.op(Op::FMul, ty, operands),
            Special::Dot => self.module.op(Op::Dot, ty, operands),
            Special::Select => self.module.op(Op::Select, ty, &[operands[2], operands[1], operands[0]]),
            Special::Modf => self.split(GlslStd450Op::ModfStruct, ty, operands),
            Special::Frexp => self.split(GlslStd450Op::FrexpStruct, ty, operands),
            Special::IntegerDot { packed } => return self.integer_dot(packed, ty, call),
            Special::Footprint(given) => return self.footprint(given, ty, operands),
            Special::Filter(op) => self.filter(op, ty, call),
            Special::Ballot64 => return self.ballot(operands[0]),
            Special::QuadSwap(direction) => {
                let [_, direction] = [Scope::Subgroup as u32, direction].map(|value| self.module.uint(value));
                return self.group(Op::GroupNonUniformQuadSwap, None, ty, &[operands[0], direction]);
            }
            _ => return self.stage_function(special, ty, call),
        };
        self.marked(result, call.marks)
    }

    /// `modf` and `frexp`: the second part goes to the `out` argument.
    fn split(&mut self, op: GlslStd450Op, ty: Id, operands: &[Id]) -> Id {
        let second = self.module.pointee(operands[1]);
        if op == GlslStd450Op::FrexpStruct && self.module.width(second) == 16 {
            self.module.extend("SPV_AMD_gpu_shader_int16");
        }
        let pair = self.module.pair_type(ty, second);
        let both = self.std(op, pair, &operands[..1]);
        let part = self.module.extract(both, &[1]);
        self.module.store(operands[1], part);
        self.module.extract(both, &[0])
    }

    /// Gives zero if both results go to arguments.
    fn pair(&mut self, op: Op, call: &Call<'_>) -> Id {
        let (inputs, outputs) = call.operands.split_at(2);
        let ty = self.module.type_of(inputs[0]);
        let pair = self.module.pair_type(ty, ty);
        let both = self.module.op(op, pair, inputs);
        // The arguments take the high part first, but glslang stores the low part first.
        for (&output, part) in outputs.iter().rev().zip(2 - outputs.len() as u32..) {
            let part = self.module.extract(both, &[part]);
            self.module.store(output, part);
        }
        if outputs.len() == 1 { self.module.extract(both, &[0]) } else { 0 }
    }

    fn integer_dot(&mut self, packed: bool, ty: Id, call: &Call<'_>) -> Id {
        let mut operands = call.operands.clone();
        let second = self.program.ty(call.arguments[1]).component().unwrap_or(call.scalar);
        let [plain, saturating] = match (call.scalar.kind(), second.kind()) {
            (ScalarKind::Signed, ScalarKind::Signed) => [Op::SDot, Op::SDotAccSat],
            (ScalarKind::Unsigned, ScalarKind::Unsigned) => [Op::UDot, Op::UDotAccSat],
            (first, _) => {
                // The signed operand comes first.
                operands.swap(0, usize::from(first == ScalarKind::Unsigned));
                [Op::SUDot, Op::SUDotAccSat]
            }
        };
        self.module.require(match (packed, call.scalar.bits(), self.module.size_of(operands[0])) {
            (true, ..) => Capability::DotProductInput4x8BitPacked,
            (_, 8, 4) => Capability::DotProductInput4x8Bit,
            _ => Capability::DotProductInputAll,
        });
        let ids = operands.len();
        operands.extend(packed.then_some(spirv::PackedVectorFormat::PackedVectorFormat4x8Bit as u32));
        self.module.op_with(if ids == 2 { plain } else { saturating }, ty, &operands, ids)
    }

    /// The instruction takes a pointer to an input, so a swizzle of that is applied to the result.
    fn interpolate(&mut self, expr: &Expr, row: &Builtin, arguments: &[ExprId]) -> Id {
        let (input, swizzle) = match self.program.exprs[arguments[0]].kind {
            ExprKind::Swizzle(whole, swizzle) => (whole, swizzle),
            _ => (arguments[0], Default::default()),
        };
        if !swizzle.components().is_empty() {
            self.ty(self.program.ty(input));
        }
        let mut place = self.place(input);
        let mut operands = Values::from_slice(&[self.pointer(&mut place)]);
        operands.extend(arguments[1..].iter().map(|&argument| self.builtin_argument(expr, argument)));
        let (ty, marks) = (self.ty(self.program.ty(input)), Marks::of(expr));
        if expr.ty.component() == Some(Scalar::F16) {
            self.module.extend("SPV_AMD_gpu_shader_half_float");
        }
        let result = match row.instruction {
            Instruction::Vendor(set, numbers) => self.vendor(set, numbers.of(ScalarKind::Float), ty, &operands),
            Instruction::Std(ops) => self.std(ops.of(ScalarKind::Float), ty, &operands),
            _ => return 0,
        };
        self.marked(result, marks);
        self.swizzle(result, swizzle.components(), marks.relaxed)
    }
}
