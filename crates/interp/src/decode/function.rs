//! Functions, their blocks, and the instructions that pass control between them.

use rustc_hash::FxHashMap;
use triptych_ir::flow::Graph;
use triptych_ir::{self as ir, Id, Instruction, InstructionSet};
use triptych_spirv::{Op, Scalar};

use super::builder::NOWHERE;
use super::{Callee, Decoded, Decoder, Fault};
use crate::Error;
use crate::code::{Action, Block, Exit, Function, Operand, Operation, Role, Site, Span};
use crate::trace::Rule;

/// How many scalars an instruction may move for the price of one step.
const SCALARS_PER_STEP: u32 = 16;

/// The function being decoded.
struct Body {
    function: Function,
    result: Span,
    /// The index that each label's block will have in [`crate::code::Code::blocks`].
    blocks: FxHashMap<Id, u32>,
    /// A phi takes its value from registers of its own, which each block before it fills as it ends. That way the
    /// phis of one block do not see each other's new values.
    inboxes: FxHashMap<Id, Span>,
    /// For each block, the inboxes that it fills and the values that it fills them with.
    deliveries: FxHashMap<Id, Vec<(Span, Id)>>,
}

impl Body {
    fn target(&self, label: Id) -> Decoded<u32> {
        self.blocks.get(&label).copied().ok_or(Fault::Malformed)
    }
}

/// What an operation costs beyond the step of its instruction.
fn surcharge(operation: &Operation) -> u64 {
    let moved = match operation.action {
        Action::Store { value, .. } => value.len,
        _ => operation.result.len,
    };
    u64::from(moved / SCALARS_PER_STEP)
}

impl Decoder<'_> {
    /// The index of a function, which will be decoded in its turn.
    pub(super) fn callee(&mut self, id: Id) -> Decoded<usize> {
        if let Some(index) = self.callee_indices.get(&id) {
            return Ok(*index);
        }
        let function = *self.definitions.get(&id).ok_or(Fault::Malformed)?;
        let size = self.size(function.result_type);
        let index = self.callees.len();
        self.callees.push(Callee { function, result: self.out.allocate(size) });
        self.callee_indices.insert(id, index);
        Ok(index)
    }

    pub(super) fn function(&mut self, Callee { function, result }: Callee<'_>) -> Result<(), Error> {
        if function.blocks.is_empty() {
            return Err(function.start().error("this function has no body").into());
        }
        let graph = Graph::structured(function)?;
        let blocks: Vec<&ir::Block> = graph.order().iter().map(|index| &function.blocks[*index]).collect();
        let entry = self.out.code.blocks.len() as u32;
        let bounds = [function.start(), function.end()].map(|bound| bound.origin.unwrap_or_default());
        let mut body = Body {
            function: Function { name: self.annotations.name(function.id), entry, bounds, ..Function::default() },
            result,
            blocks: blocks.iter().map(|block| block.label).zip(entry..).collect(),
            inboxes: FxHashMap::default(),
            deliveries: FxHashMap::default(),
        };
        for instruction in function.instructions() {
            let outcome = self.declare(&mut body, instruction);
            self.checked(instruction, outcome)?;
        }
        for (index, block) in blocks.into_iter().enumerate() {
            let parameters = if index == 0 { &function.parameters[..] } else { &[] };
            self.block(&mut body, block, parameters)?;
        }
        self.out.code.functions.push(body.function);
        Ok(())
    }

    /// Gives registers to a parameter or to a phi's inbox, which are written before their own instruction runs.
    fn declare(&mut self, body: &mut Body, instruction: &Instruction) -> Decoded<()> {
        match instruction.op {
            Op::FunctionParameter => {
                let Span { start, len } = self.value(instruction.result_id()?)?.span;
                let parameter = self.variable(instruction, instruction.result_type()?, start.into(), len)?;
                body.function.locals.push(parameter);
            }
            Op::Phi => {
                let size = self.size(instruction.result_type()?);
                let inbox = self.out.allocate(size);
                body.inboxes.insert(instruction.result_id()?, inbox);
                for (value, label) in instruction.incoming() {
                    body.deliveries.entry(label).or_default().push((inbox, value));
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// `parameters` got their values at the call, and show them as the function's first block starts.
    fn block(&mut self, body: &mut Body, block: &ir::Block, parameters: &[Instruction]) -> Result<(), Error> {
        let first = self.out.code.operations.len();
        let steps_before = self.steps;
        self.out.start_instruction();
        self.site(&block.start(), None, Vec::new(), Role::Plain);
        for parameter in parameters {
            self.site(parameter, parameter.result, Vec::new(), Role::Plain);
        }
        let Some((terminator, others)) = block.instructions.split_last() else {
            return Err(block.start().error("this block does not end").into());
        };
        for instruction in others {
            self.out.start_instruction();
            let outcome = self.step(body, block, instruction);
            self.checked(instruction, outcome)?;
        }
        self.out.start_instruction();
        let exit = self.exit(body, block.label, terminator);
        let exit = self.checked(terminator, exit)?;

        let operations = first..self.out.code.operations.len();
        let surcharges: u64 = self.out.code.operations[operations.clone()].iter().map(surcharge).sum();
        let cost = self.steps - steps_before + surcharges;
        self.out.code.blocks.push(Block { operations, cost, exit });
        Ok(())
    }

    /// Ends an instruction. `shown` is the value that stands beside it.
    fn site(&mut self, instruction: &Instruction, shown: Option<Id>, operands: Vec<Operand>, role: Role) {
        self.steps += 1;
        if !self.out.is_traced {
            return;
        }
        self.out.complete(self.out.code.sites.len() as u32);
        let code = &mut self.out.code;
        code.sites.push(Site {
            instruction: instruction.origin.unwrap_or_default(),
            result: instruction.result,
            function: code.functions.len() as u32,
            shown: shown.and_then(|id| code.values.get(&id).copied()),
            operands,
            role,
        });
    }

    fn step(&mut self, body: &mut Body, block: &ir::Block, instruction: &Instruction) -> Decoded<()> {
        match instruction.op {
            _ if self.is_commentary(instruction) => {}
            Op::Variable => {
                body.function.locals.push(self.own_variable(instruction)?);
                self.site(instruction, None, Vec::new(), Role::Plain);
            }
            Op::Phi => {
                let id = instruction.result_id()?;
                // A loop fills its header's inboxes while their last values are still in use.
                if block.continue_target().is_some() || !self.share_registers(id, body.inboxes[&id])? {
                    let value = self.value(id)?;
                    self.out.copy(value.span, body.inboxes[&id]);
                }
                self.site(instruction, Some(id), Vec::new(), Role::Plain);
            }
            Op::FunctionCall => body.function.callees.push(self.call(instruction)?),
            op => {
                let outcome = self.instruction(instruction)?;
                let shown = if op == Op::Store { Some(instruction.id(1)?) } else { instruction.result };
                self.site(instruction, shown, outcome.operands, outcome.role);
            }
        }
        Ok(())
    }

    /// Debug information, which is no step.
    fn is_commentary(&self, instruction: &Instruction) -> bool {
        match instruction.op {
            Op::ExtInst | Op::ExtInstWithForwardRefsKHR => {
                instruction.id(0).is_ok_and(|set| self.sets.get(&set) == Some(&InstructionSet::NonSemantic))
            }
            op => op == Op::Nop,
        }
    }

    /// Gives the index of the function that is called.
    fn call(&mut self, instruction: &Instruction) -> Decoded<u32> {
        let index = self.callee(instruction.id(0)?)?;
        let Callee { function, result } = self.callees[index];
        let arguments = instruction.ids_from(1)?;
        if function.parameters.len() != arguments.len() {
            return Err(Fault::Malformed);
        }
        for (parameter, argument) in function.parameters.iter().zip(arguments) {
            let parameter = self.value(parameter.result_id()?)?;
            let argument = self.value(argument)?;
            self.out.copy(parameter.span, argument.span);
        }
        self.site(instruction, None, Vec::new(), Role::Call);
        self.out.emit(Action::Call(index as u32), NOWHERE);
        let value = self.value(instruction.result_id()?)?;
        self.out.copy(value.span, result);
        self.site(instruction, instruction.result, Vec::new(), Role::Returned);
        Ok(index as u32)
    }

    fn exit(&mut self, body: &mut Body, label: Id, terminator: &Instruction) -> Decoded<Exit> {
        for (inbox, value) in body.deliveries.remove(&label).unwrap_or_default() {
            let value = self.value(value)?;
            self.out.copy(inbox, value.span);
        }
        let mut shown = None;
        let mut operands = Vec::new();
        let exit = match terminator.op {
            Op::Branch => Exit::Jump(body.target(terminator.id(0)?)?),
            Op::BranchConditional => {
                let [id, yes, no] = terminator.ids()?;
                let condition = self.value(id)?;
                shown = Some(id);
                operands.push(condition);
                Exit::Branch { condition: condition.span, targets: [body.target(yes)?, body.target(no)?] }
            }
            Op::Switch => {
                let [id, default] = terminator.ids()?;
                let selector = self.value(id)?;
                shown = Some(id);
                operands.push(selector);
                let mut cases = Vec::new();
                for (bits, label) in terminator.cases() {
                    cases.push((bits & selector.scalar.mask(), body.target(label)?));
                }
                cases.sort_unstable();
                Exit::Switch { selector: selector.span, default: body.target(default)?, cases }
            }
            Op::ReturnValue => {
                let id = terminator.id(0)?;
                let value = self.value(id)?;
                shown = Some(id);
                self.out.copy(body.result, value.span);
                Exit::Return
            }
            Op::Return | Op::Unreachable => Exit::Return,
            Op::Kill | Op::TerminateInvocation => Exit::Discard,
            _ => return Err(Fault::Unsupported),
        };
        let role = Rule::of_core(terminator.op, Scalar::BOOL).map_or(Role::Plain, Role::Partial);
        self.site(terminator, shown, operands, role);
        Ok(exit)
    }
}
