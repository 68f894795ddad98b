//! Functions, their blocks, and the instructions that pass control between them.

use std::collections::HashMap;

use triptych_spirv::{Id, Instruction, Op, OperandKind, Scalar};

use super::builder::NOWHERE;
use super::{Decoded, Decoder, Fault, order};
use crate::Error;
use crate::code::{Action, Block, Exit, Function, Operand, Role, Site, Span};
use crate::trace::Rule;

/// The function being decoded.
#[derive(Default)]
struct Body {
    function: Function,
    /// The index that each label's block will have.
    blocks: HashMap<Id, u32>,
    /// A phi takes its value from registers of its own, which each block before it fills as it ends. That way the
    /// phis of one block do not see each other's new values.
    inboxes: HashMap<Id, Span>,
    deliveries: HashMap<Id, Vec<(Span, Id)>>,
    /// The open block's label and first operation.
    open: Option<(Id, usize)>,
}

impl<'a> Decoder<'a> {
    /// The index of a function, which will be decoded in its turn.
    pub(super) fn callee(&mut self, id: Id) -> Decoded<usize> {
        if let Some(index) = self.function_indices.get(&id) {
            return Ok(*index);
        }
        self.module.definition(id).filter(|definition| definition.is(Op::Function)).ok_or(Fault::Malformed)?;
        let size = self.size(self.type_of(id)?);
        self.functions.push((id, self.out.allocate(size)));
        self.function_indices.insert(id, self.functions.len() - 1);
        Ok(self.functions.len() - 1)
    }

    /// The instructions between a function's first and its last.
    fn inside(&self, function: Id) -> impl Iterator<Item = Instruction<'a>> + use<'a> {
        let module = self.module;
        let first = module.definition(function).map_or(0, |definition| definition.index + 1);
        (first..).map_while(move |index| module.instruction(index).filter(|next| !next.is(Op::FunctionEnd)))
    }

    pub(super) fn next_function(&mut self) -> Result<(), Error> {
        let (id, result) = self.functions[self.out.code.functions.len()];
        let entry = self.out.code.blocks.len() as u32;
        let instructions: Vec<_> = self.inside(id).collect();
        let (parameters, rest) =
            instructions.split_at(instructions.iter().take_while(|each| !each.is(Op::Label)).count());
        let blocks = order::structured(self.module, &rest.chunk_by(|_, next| !next.is(Op::Label)).collect::<Vec<_>>());
        let labels = blocks.iter().map(|block| block[0].result().unwrap_or(0));
        let first = self.module.definition(id).map_or(0, |definition| definition.index as u32);
        let bounds = [first, first + instructions.len() as u32 + 1];
        let function = Function { name: self.name(id), entry, bounds, ..Function::default() };
        let mut body = Body { function, blocks: labels.zip(entry..).collect(), ..Body::default() };
        for phi in self.inside(id).filter(|instruction| instruction.is(Op::Phi)) {
            let size = self.size(phi.result_type().unwrap_or(0));
            let inbox = self.out.allocate(size);
            body.inboxes.insert(phi.result().unwrap_or(0), inbox);
            for [value, label] in phi.arguments().as_chunks().0 {
                body.deliveries.entry(*label).or_default().push((inbox, *value));
            }
        }
        for &instruction in parameters.iter().chain(blocks.iter().copied().flatten()) {
            self.out.start_instruction();
            let outcome = self.body_instruction(&mut body, instruction, result);
            self.checked(instruction, outcome)?;
        }
        if body.open.is_some() || body.blocks.is_empty() {
            let instruction = Some(first);
            return Err(Error {
                instruction,
                message: "this function has no body, or its last block does not end".into(),
            });
        }
        self.out.code.functions.push(body.function);
        Ok(())
    }

    fn site(&mut self, instruction: Instruction<'_>, shown: Option<Id>, operands: Vec<Operand>, role: Role) {
        let shown = shown.and_then(|id| self.out.code.values.get(&id).copied());
        let (result, function) = (instruction.result(), self.out.code.functions.len() as u32);
        self.out.complete(self.out.code.sites.len() as u32);
        self.out.code.sites.push(Site {
            instruction: instruction.index as u32,
            result,
            function,
            shown,
            operands,
            role,
        });
    }

    fn body_instruction(&mut self, body: &mut Body, instruction: Instruction<'_>, result: Span) -> Decoded<()> {
        let (op, id) = (instruction.op().ok_or(Fault::Unsupported)?, instruction.result().unwrap_or(0));
        if self.is_commentary(instruction) {
            return Ok(());
        }
        if body.open.is_some() == matches!(op, Op::Label | Op::FunctionParameter) {
            return Err(Fault::Malformed);
        }
        match op {
            Op::FunctionParameter => {
                let (Span { start, len }, ty) = (self.value(id)?.span, self.type_of(id)?);
                body.function.locals.push(self.variable(id, ty, start.into(), len));
            }
            Op::Label => {
                body.open = Some((id, self.out.code.operations.len()));
                self.site(instruction, None, Vec::new(), Role::Plain);
                if body.blocks.get(&id) == Some(&body.function.entry) {
                    self.show_parameters(&body.function);
                }
            }
            Op::Variable => {
                body.function.locals.push(self.local_storage(instruction)?);
                self.site(instruction, None, Vec::new(), Role::Plain);
            }
            Op::Phi => {
                let value = self.value(id)?;
                self.out.copy(value.span, body.inboxes[&id]);
                self.site(instruction, Some(id), Vec::new(), Role::Plain);
            }
            Op::FunctionCall => body.function.callees.push(self.call(instruction, id)?),
            Op::Branch
            | Op::BranchConditional
            | Op::Switch
            | Op::Return
            | Op::ReturnValue
            | Op::Kill
            | Op::TerminateInvocation
            | Op::Unreachable => self.end_block(body, instruction, op, result)?,
            _ => {
                let (operands, role) = self.instruction(instruction)?;
                let shown = if op == Op::Store { Some(instruction.argument(1)) } else { instruction.result() };
                self.site(instruction, shown, operands, role);
            }
        }
        Ok(())
    }

    /// Line numbers and debug information, which are not steps.
    fn is_commentary(&self, instruction: Instruction<'_>) -> bool {
        match instruction.op() {
            Some(Op::ExtInst | Op::ExtInstWithForwardRefsKHR) => {
                let set = self.module.definition(instruction.argument(0)).map(|set| set.string(0)).unwrap_or_default();
                set.contains("DebugInfo") || set.starts_with("NonSemantic.") && set != "NonSemantic.DebugPrintf"
            }
            op => matches!(op, Some(Op::Line | Op::NoLine | Op::Nop)),
        }
    }

    /// Parameters get their values at the call, and show them as the function starts.
    fn show_parameters(&mut self, function: &Function) {
        for parameter in function.locals.iter().filter_map(|local| self.module.definition(local.id)) {
            self.site(parameter, parameter.result(), Vec::new(), Role::Plain);
        }
    }

    /// Gives the index of the function that is called.
    fn call(&mut self, instruction: Instruction<'_>, id: Id) -> Decoded<u32> {
        let (&function, arguments) = instruction.arguments().split_first().ok_or(Fault::Malformed)?;
        let index = self.callee(function)?;
        let parameters = self.inside(function).take_while(|next| !next.is(Op::Label));
        let parameters: Vec<Id> =
            parameters.filter(|next| next.is(Op::FunctionParameter)).filter_map(|p| p.result()).collect();
        if parameters.len() != arguments.len() {
            return Err(Fault::Malformed);
        }
        for (parameter, argument) in self.values(&parameters)?.into_iter().zip(self.values(arguments)?) {
            self.out.copy(parameter.span, argument.span);
        }
        self.site(instruction, None, Vec::new(), Role::Call);
        self.out.emit(Action::Call(index as u32), NOWHERE);
        let result = self.value(id)?;
        self.out.copy(result.span, self.functions[index].1);
        self.site(instruction, Some(id), Vec::new(), Role::Returned);
        Ok(index as u32)
    }

    fn end_block(&mut self, body: &mut Body, instruction: Instruction<'_>, op: Op, result: Span) -> Decoded<()> {
        let (label, first) = body.open.take().ok_or(Fault::Malformed)?;
        for (inbox, value) in body.deliveries.remove(&label).unwrap_or_default() {
            let value = self.value(value)?;
            self.out.copy(inbox, value.span);
        }
        let target = |label: Id| body.blocks.get(&label).copied().ok_or(Fault::Malformed);
        let argument = |index| instruction.argument(index);
        let shown = matches!(op, Op::BranchConditional | Op::Switch | Op::ReturnValue).then(|| argument(0));
        let mut operands = self.values(shown.as_slice())?;
        let exit = match (op, &operands[..]) {
            (Op::Branch, _) => Exit::Jump(target(argument(0))?),
            (Op::BranchConditional, [condition]) => {
                Exit::Branch { condition: condition.span, targets: [target(argument(1))?, target(argument(2))?] }
            }
            (Op::Switch, [selector]) => {
                let all = self.module.operands(instruction);
                let literals = all.iter().filter(|operand| operand.kind == OperandKind::LiteralContextDependentNumber);
                let cases = literals.map(|literal| {
                    let label = instruction.words.get(literal.offset + literal.words.len()).ok_or(Fault::Malformed)?;
                    Ok((selector.scalar.from_words(literal.words), target(*label)?))
                });
                let mut cases = cases.collect::<Decoded<Vec<_>>>()?;
                cases.sort_unstable();
                Exit::Switch { selector: selector.span, default: target(argument(1))?, cases }
            }
            (Op::ReturnValue, [value]) => {
                self.out.copy(result, value.span);
                operands.clear();
                Exit::Return
            }
            (Op::Kill | Op::TerminateInvocation, _) => Exit::Discard,
            _ => Exit::Return,
        };
        self.site(instruction, shown, operands, Rule::of_core(op, Scalar::BOOL).map_or(Role::Plain, Role::Partial));

        let operations = first..self.out.code.operations.len();
        let costs = self.out.code.operations[operations.clone()].iter().map(|operation| {
            let moved =
                if let Action::Store { value, .. } = operation.action { value.len } else { operation.result.len };
            u64::from(operation.completes.is_some()) + u64::from(moved / 16)
        });
        self.out.code.blocks.push(Block { cost: costs.sum(), operations, exit });
        Ok(())
    }
}
