//! Turns the arithmetic of code that nothing watches into chains of steps, which run with no decision between them.
//!
//! A step writes all lanes of a spare register, and only a value that outlives its block is then blended into its own.
//! Most copies become no step at all, and what is the same at every pixel is computed once in a frame.

mod usage;

use std::array::from_fn;
use std::mem::take;

use rustc_hash::{FxHashMap, FxHashSet};
use triptych_ir::scalar::RowKernel;

use crate::code::{ACTIVE, Action, BUFFER, Block, Code, LANES, Operation, Span, Step};
use crate::registers::{copy_row, select_row};
use usage::{Life, Usage, is_short};

/// Memory is steady if no pixel reads what one has written.
pub fn link(mut code: Code, is_memory_steady: bool) -> Code {
    let addresses = code.constants.iter().filter(|(_, bits)| is_memory_steady && *bits >= BUFFER);
    let mut linker = Linker {
        steady_pointers: addresses.map(|(register, _)| *register).collect(),
        uniform: code.constants.iter().map(|(register, _)| *register).collect(),
        usages: usage::survey(&mut code),
        ..Linker::default()
    };
    // The blocks' operations follow those of the reset, in order.
    let mut rest = take(&mut code.operations).into_iter();
    linker.operations.extend(rest.by_ref().take(code.reset.len()));
    for block in &mut code.blocks {
        let operations = rest.by_ref().take(block.operations.len()).collect();
        linker.block(block, operations);
    }

    code.register_count = linker.usages.len() as u32;
    code.operations = linker.operations;
    let first = code.operations.len();
    code.operations.extend(linker.hoisted_loads.into_iter().chain([chain(linker.hoisted_steps)]));
    code.hoisted = first..code.operations.len();
    code
}

fn chain(steps: Vec<Step>) -> Operation {
    Operation { action: Action::Chain(steps.into()), result: Span { start: ACTIVE, len: 1 }, completes: None }
}

fn copy(result: u32, from: u32) -> Step {
    Step { kernel: copy_row, result, operands: [from; 3], moves: true }
}

#[derive(Default)]
struct Linker {
    /// One for each register, and for each that has been added.
    usages: Vec<Usage>,
    /// The registers of the constant pointers to what no pixel changes.
    steady_pointers: FxHashSet<u32>,
    /// The registers that hold the same in every lane, throughout a frame.
    uniform: FxHashSet<u32>,
    /// Those that every block may use for its own values.
    spares: Vec<u32>,
    operations: Vec<Operation>,
    hoisted_loads: Vec<Operation>,
    hoisted_steps: Vec<Step>,
    present: Present,
}

/// The block that is being linked.
#[derive(Default)]
struct Present {
    /// The chain so far.
    steps: Vec<Step>,
    /// Where the value of a register is now, if that is elsewhere. Those places do not change within the block.
    places: FxHashMap<u32, u32>,
    /// The registers that its operations name as their results.
    written: FxHashSet<u32>,
    writes_memory: bool,
    spares_taken: usize,
}

impl Linker {
    fn block(&mut self, block: &mut Block, operations: Vec<Operation>) {
        let first = self.operations.len();
        // A callee would use the same spare registers.
        if operations.iter().any(|operation| matches!(operation.action, Action::Call(_))) {
            self.operations.extend(operations);
        } else {
            let results = operations.iter().map(|operation| operation.result).filter(is_short);
            let writes_memory =
                |it: &Operation| matches!(it.action, Action::Store { .. } | Action::Atomic(_)) || !is_short(&it.result);
            self.present = Present {
                written: results.flat_map(Span::range).map(|register| register as u32).collect(),
                writes_memory: operations.iter().any(writes_memory),
                ..Present::default()
            };
            operations.into_iter().for_each(|operation| self.operation(operation));
            self.end_chain();
            if let Some(operand) = block.exit.operand() {
                *operand = Span { start: self.place(operand.start), len: 1 };
            }
        }
        block.operations = first..self.operations.len();
    }

    fn operation(&mut self, operation: Operation) {
        let result = operation.result;
        match operation.action {
            _ if !is_short(&result) => self.keep(operation),
            Action::Copy(from) => self.copy(result, from),
            Action::Rows(kernel, operands) => self.compute(result, kernel, operands, false),
            Action::Select(operands) => self.compute(result, select_row, operands, true),
            Action::Load { pointer } if self.steady_pointers.contains(&pointer.start) => {
                let loaded = self.add_registers(result.len);
                self.uniform.extend(loaded.start..loaded.start + loaded.len);
                self.hoisted_loads.push(Operation { result: loaded, ..operation });
                self.copy(result, loaded);
            }
            _ => self.keep(operation),
        }
    }

    /// Ends the chain with an operation that is no step, and that finds its operands in their own registers.
    fn keep(&mut self, operation: Operation) {
        for register in operation.action.operands().into_iter().filter(is_short).flat_map(Span::range) {
            if self.usages[register].life == Life::Block {
                let place = self.present.places.get(&(register as u32));
                self.present.steps.extend(place.map(|place| copy(register as u32, *place)));
            }
        }
        self.end_chain();
        for register in [operation.result].into_iter().filter(is_short).flat_map(Span::range) {
            self.present.places.remove(&(register as u32));
        }
        self.operations.push(operation);
    }

    fn end_chain(&mut self) {
        if !self.present.steps.is_empty() {
            self.operations.push(chain(take(&mut self.present.steps)));
        }
    }

    fn copy(&mut self, result: Span, from: Span) {
        for (register, from) in result.range().zip(from.range()) {
            let mut place = self.place(from as u32);
            if self.may_change(place) && self.usages[register].life == Life::Block {
                let spare = self.take_spare();
                self.present.steps.push(copy(spare, place));
                place = spare;
            }
            self.assign(register as u32, place);
        }
    }

    fn compute(&mut self, result: Span, kernel: RowKernel<LANES>, operands: [Span; 3], moves: bool) {
        for (component, register) in result.range().enumerate() {
            let operands = from_fn(|index| self.place(operands[index].at(component) as u32));
            let place = if operands.iter().all(|operand| self.uniform.contains(operand)) {
                let result = self.add_registers(1).start;
                self.uniform.insert(result);
                self.hoisted_steps.push(Step { kernel, result, operands, moves });
                result
            } else {
                let result = self.take_spare();
                self.present.steps.push(Step { kernel, result, operands, moves });
                result
            };
            self.assign(register as u32, place);
        }
    }

    /// Gives a register the value that is at `place`.
    fn assign(&mut self, register: u32, place: u32) {
        let Usage { life, writers } = self.usages[register as usize];
        if life == Life::Longer && writers == 1 && self.uniform.contains(&place) {
            self.uniform.insert(register);
            self.hoisted_steps.push(copy(register, place));
        } else if life != Life::Block {
            let operands = [ACTIVE, place, register];
            self.present.steps.push(Step { kernel: select_row, result: register, operands, moves: true });
        }
        if life == Life::Memory || self.may_change(place) {
            self.present.places.remove(&register);
        } else {
            self.present.places.insert(register, place);
        }
    }

    fn place(&self, register: u32) -> u32 {
        self.present.places.get(&register).copied().unwrap_or(register)
    }

    fn may_change(&self, register: u32) -> bool {
        let is_memory = self.usages[register as usize].life == Life::Memory;
        self.present.written.contains(&register) || is_memory && self.present.writes_memory
    }

    fn add_registers(&mut self, len: u32) -> Span {
        let start = self.usages.len();
        self.usages.resize(start + len as usize, Usage::default());
        Span { start: start as u32, len }
    }

    fn take_spare(&mut self) -> u32 {
        if self.present.spares_taken == self.spares.len() {
            let added = self.add_registers(1);
            self.spares.push(added.start);
        }
        self.present.spares_taken += 1;
        self.spares[self.present.spares_taken - 1]
    }
}
