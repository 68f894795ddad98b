//! Allocates registers and emits operations. An instruction is written as an expression over temporary registers.

use rustc_hash::FxHashMap;
use triptych_ir::scalar::{self, Types};
use triptych_spirv::{GlslStd450Op as Glsl, Op, Scalar, ScalarKind};

use crate::code::{Action, Axis, Code, Grain, Kernel, Operand, Operation, Span};

/// The first registers are temporaries, which each instruction uses anew. A 4×4 inverse needs the most.
const TEMPORARIES: u32 = 1024;
/// 64 MiB of registers.
const MAX_REGISTERS: u64 = 1 << 19;

/// The type under which addresses are computed.
pub const ADDRESS: Scalar = Scalar { kind: ScalarKind::Uint, width: 64 };
/// The result of an operation that has none.
pub const NOWHERE: Span = Span { start: 0, len: 1 };

pub struct Builder {
    pub code: Code,
    /// Set once registers have run out. What is emitted after that is never run.
    pub exhausted: bool,
    pub is_traced: bool,
    next_temporary: u32,
    /// Where the current instruction's operations start.
    first_operation: usize,
    constants: FxHashMap<u64, u32>,
}

impl Builder {
    pub fn traced() -> Builder {
        Builder { is_traced: true, ..Builder::untraced() }
    }

    pub fn untraced() -> Builder {
        Builder {
            code: Code { register_count: TEMPORARIES, ..Code::default() },
            exhausted: false,
            is_traced: false,
            next_temporary: 1,
            first_operation: 0,
            constants: FxHashMap::default(),
        }
    }

    pub fn start_instruction(&mut self) {
        self.next_temporary = 1;
        self.first_operation = self.code.operations.len();
    }

    /// Marks the last operation as the one that completes a site.
    pub fn complete(&mut self, site: u32) {
        if self.code.operations.len() == self.first_operation {
            self.emit(Action::Nothing, NOWHERE);
        }
        self.first_operation = self.code.operations.len();
        self.code.operations[self.first_operation - 1].completes = Some(site);
    }

    pub fn allocate(&mut self, len: u64) -> Span {
        let start = self.code.register_count;
        if len.saturating_add(start.into()) > MAX_REGISTERS {
            self.exhausted = true;
            return NOWHERE;
        }
        self.code.register_count += len.max(1) as u32;
        Span { start, len: len.max(1) as u32 }
    }

    pub fn temporary(&mut self, scalar: Scalar, len: u32) -> Operand {
        let start = self.next_temporary;
        if len > TEMPORARIES - start {
            return Operand { span: self.allocate(len.into()), scalar };
        }
        self.next_temporary += len.max(1);
        Operand { span: Span { start, len: len.max(1) }, scalar }
    }

    pub fn constant(&mut self, scalar: Scalar, bits: u64) -> Operand {
        let start = self.constants.get(&bits).copied().unwrap_or_else(|| {
            let start = self.allocate(1).start;
            self.constants.insert(bits, start);
            self.code.constants.push((start, bits));
            start
        });
        Operand { span: Span { start, len: 1 }, scalar }
    }

    pub fn number(&mut self, scalar: Scalar, value: f64) -> Operand {
        self.constant(scalar, scalar.from_f64(value))
    }

    pub fn emit(&mut self, action: Action, result: Span) {
        self.code.operations.push(Operation { action, result, completes: None });
    }

    /// Emits an action whose result is a new temporary.
    pub fn compute(&mut self, action: Action, scalar: Scalar, len: u32) -> Operand {
        let result = self.temporary(scalar, len);
        self.emit(action, result.span);
        result
    }

    pub fn copy(&mut self, to: Span, from: Span) {
        let len = to.len.min(from.len);
        self.emit(Action::Copy(Span { len, ..from }), Span { len, ..to });
    }

    /// Gives an instruction's result its last value, without a copy where the last operations can write there instead.
    pub fn deliver(&mut self, to: Span, value: Operand) {
        let from = value.span;
        let is_temporary = from.start < TEMPORARIES;
        match self.sole_writers(from).filter(|_| is_temporary && from.len == to.len) {
            Some(first) => {
                for operation in &mut self.code.operations[first..] {
                    operation.result.start = operation.result.start - from.start + to.start;
                }
            }
            None => self.copy(to, from),
        }
    }

    /// The first of the instruction's last operations, if together they fill a span in order and none reads from it.
    fn sole_writers(&self, span: Span) -> Option<usize> {
        let operations = &self.code.operations;
        let mut first = operations.len();
        let mut filled_from = span.start + span.len;
        while filled_from > span.start {
            first = first.checked_sub(1).filter(|index| *index >= self.first_operation)?;
            let written = operations[first].result;
            if written.start < span.start || written.start + written.len != filled_from {
                return None;
            }
            filled_from = written.start;
        }
        // Of several writers, a later one could read what an earlier one wrote, unless all copy from elsewhere.
        let copies_in = |operation: &Operation| match operation.action {
            Action::Copy(source) => !span.range().contains(&(source.start as usize)),
            _ => false,
        };
        let writers = &operations[first..];
        (writers.len() == 1 || writers.iter().all(copies_in)).then_some(first)
    }

    /// The parts, one after another.
    pub fn join(&mut self, parts: &[Operand]) -> Operand {
        let len = parts.iter().map(|part| part.len()).fold(0, u32::saturating_add);
        let whole = self.temporary(parts.first().map_or(Scalar::U32, |part| part.scalar), len);
        let mut filled = 0;
        for run in parts.chunk_by(|part, next| part.span.start + part.len() == next.span.start) {
            let from = Span { start: run[0].span.start, len: run.iter().map(|part| part.len()).sum() };
            self.copy(whole.part(filled, from.len).span, from);
            filled = filled.saturating_add(from.len);
        }
        whole
    }

    /// Applies a kernel to each component. There is at least one operand.
    pub fn map(&mut self, kernel: Kernel, to: Scalar, operands: &[Operand]) -> Operand {
        let from = operands[0].scalar;
        let [a, b, c, d] = std::array::from_fn(|index| operands[index.min(operands.len() - 1)].span);
        let types = Types { from, to };
        let action = match kernel.rows_for(types) {
            Some(rows) => Action::Rows(rows, [a, b, c]),
            None => Action::Lanes(kernel.lanes, types, [a, b, c, d]),
        };
        self.compute(action, to, a.len.max(b.len).max(c.len))
    }

    pub fn convert(&mut self, op: Op, to: Scalar, operands: &[Operand]) -> Operand {
        self.map(scalar::core(op).expect("the decoder names only component-wise instructions"), to, operands)
    }

    /// A component-wise instruction whose result has the first operand's type.
    pub fn op(&mut self, op: Op, operands: &[Operand]) -> Operand {
        self.convert(op, operands[0].scalar, operands)
    }

    pub fn test(&mut self, op: Op, a: Operand, b: Operand) -> Operand {
        self.convert(op, Scalar::BOOL, &[a, b])
    }

    pub fn glsl(&mut self, op: Glsl, operands: &[Operand]) -> Operand {
        let kernel = scalar::glsl(op).expect("the decoder names only component-wise instructions");
        self.map(kernel, operands[0].scalar, operands)
    }

    pub fn select(&mut self, condition: Operand, yes: Operand, no: Operand) -> Operand {
        self.compute(Action::Select([condition.span, yes.span, no.span]), yes.scalar, yes.len().max(no.len()))
    }

    /// The same number in another width, or the same bits if it has that width already.
    pub fn resize(&mut self, value: Operand, width: u8) -> Operand {
        let op = match value.scalar.kind {
            _ if value.scalar.width == width => return value,
            ScalarKind::Float | ScalarKind::Encoded(_) => Op::FConvert,
            ScalarKind::Int => Op::SConvert,
            ScalarKind::Uint | ScalarKind::Bool => Op::UConvert,
        };
        self.convert(op, Scalar { width, ..value.scalar }, &[value])
    }

    /// Converts to a float with an encoding. What is too large for that becomes its largest number.
    pub fn convert_saturating(&mut self, value: Operand, to: Scalar) -> Operand {
        let lanes = |types: Types, [bits, ..]: [u64; 4]| {
            let ScalarKind::Encoded(encoding) = types.to.kind else { return 0 };
            types.to.from_f64(types.from.to_f64(bits).clamp(-encoding.largest(), encoding.largest()))
        };
        self.map(Kernel { lanes, rows: None }, to, &[value])
    }

    pub fn load(&mut self, pointer: Operand, scalar: Scalar, len: u32) -> Operand {
        self.compute(Action::Load { pointer: pointer.span }, scalar, len)
    }

    pub fn store(&mut self, pointer: Operand, value: Operand) {
        self.emit(Action::Store { pointer: pointer.span, value: value.span }, NOWHERE);
    }

    pub fn derivative(&mut self, value: Operand, axis: Axis, grain: Grain) -> Operand {
        self.code.needs_quads = true;
        self.compute(Action::Derivative { value, axis, grain }, value.scalar, value.len())
    }
}
