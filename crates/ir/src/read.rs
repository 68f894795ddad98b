//! From words to a module.

use std::mem::take;

use triptych_spirv::{self as spirv, Op, OperandKind};

use crate::function::Marker;
use crate::globals::Globals;
use crate::{Block, Error, Function, Header, Id, Instruction, Module, Operand, Preamble, Result, Text};

impl Module {
    /// Checks what [`spirv::Module::parse`] checks, and that functions consist of blocks that end. It does not check
    /// types or control flow. An instruction of the preamble goes to its section wherever it stands.
    pub fn read(words: &[u32]) -> Result<Module> {
        Module::of_checked(&spirv::Module::parse(words)?)
    }

    /// As [`Self::read`], up to the first function.
    pub(crate) fn read_declarations(source: &spirv::Module<'_>) -> Result<Module> {
        let first_function = source.instructions().find(|instruction| instruction.is(Op::Function));
        let words = &source.words()[..first_function.map_or(source.words().len(), |function| function.offset)];
        Module::of_checked(&spirv::Module::parse_with_undefined_ids(words)?)
    }

    fn of_checked(source: &spirv::Module<'_>) -> Result<Module> {
        let module = Module {
            header: Header { version: source.version(), generator: source.generator(), schema: source.schema() },
            preamble: Preamble::default(),
            functions: Vec::new(),
            globals: Globals::default(),
            value_types: vec![None; source.bound() as usize],
            shared: None,
        };
        let mut reader = Reader { module, function: None, debug: Vec::new() };
        for instruction in source.instructions() {
            reader.add(typed(source, instruction)?)?;
        }
        for last in take(&mut reader.debug) {
            reader.add_outside_functions(last);
        }
        Ok(reader.module)
    }
}

fn typed<'a>(source: &spirv::Module<'a>, raw: spirv::Instruction<'a>) -> Result<Instruction> {
    let origin = Some(raw.index as u32);
    let Some(op) = raw.op() else {
        return Err(Error { origin, message: format!("opcode {} is no instruction of a shader", raw.opcode()) });
    };
    let mut instruction = Instruction::statement(op, Vec::with_capacity(raw.arguments().len())).with_origin(origin);
    source.visit_operands(raw, |operand| {
        let (kind, operands) = (operand.kind, &mut instruction.operands);
        match (kind, operand.words) {
            (OperandKind::IdResultType, &[id]) => instruction.ty = Id::new(id),
            (OperandKind::IdResult, &[id]) => instruction.result = Id::new(id),
            (OperandKind::LiteralString, words) => operands.push(Operand::Text(Text(words.into()))),
            (_, &[id]) if kind.is_id() => operands.extend(Id::new(id).map(Operand::Id)),
            (_, &[number]) if !kind.enumerants().is_empty() => operands.push(Operand::Enumerant(kind, number)),
            (_, &[low, high]) => operands.push(Operand::WideLiteral(u64::from(high) << 32 | u64::from(low))),
            (_, words) => operands.extend(words.iter().copied().map(Operand::Literal)),
        }
    })?;
    Ok(instruction)
}

struct Reader {
    module: Module,
    /// The function that has started and not yet ended.
    function: Option<Function>,
    /// What becomes the next instruction's [`Instruction::debug`].
    debug: Vec<Instruction>,
}

impl Reader {
    fn add(&mut self, mut instruction: Instruction) -> Result<()> {
        if let (Some(id), Some(ty)) = (instruction.result, instruction.ty) {
            self.module.set_type(id, ty);
        }
        if self.is_debug(&instruction) {
            self.debug.push(instruction);
            return Ok(());
        }
        instruction.debug = take(&mut self.debug);

        if let Some(section) = self.module.preamble.section_for(instruction.op) {
            section.push(instruction);
        } else if let Some(function) = &mut self.function {
            let is_last = instruction.op == Op::FunctionEnd;
            add_to_function(function, instruction)?;
            if is_last {
                self.module.functions.extend(self.function.take());
            }
        } else if instruction.op == Op::Function {
            self.function = Some(start_function(instruction)?);
        } else {
            self.add_outside_functions(instruction);
        }
        Ok(())
    }

    fn is_debug(&mut self, instruction: &Instruction) -> bool {
        match instruction.op {
            Op::Line | Op::NoLine => true,
            Op::ExtInst => {
                let is_between_blocks = self.function.as_mut().is_some_and(|function| open_block(function).is_none());
                let set = || self.module.instruction_set(instruction.id(0).ok()?);
                is_between_blocks && set().is_some_and(|set| set.changes_no_result())
            }
            _ => false,
        }
    }

    fn add_outside_functions(&mut self, instruction: Instruction) {
        match self.module.functions.last_mut() {
            Some(function) => function.following.push(instruction),
            None => self.module.globals.set(instruction),
        }
    }
}

fn start_function(instruction: Instruction) -> Result<Function> {
    if instruction.operands.len() > 2 {
        return Err(instruction.malformed());
    }
    let mut function = Function::new(instruction.result_id()?, instruction.result_type()?, instruction.id(1)?);
    function.control = instruction.enumerant(0)?;
    function.start = Marker::of(instruction);
    Ok(function)
}

/// The last block, unless it has ended.
fn open_block(function: &mut Function) -> Option<&mut Block> {
    function.blocks.last_mut().filter(|block| block.terminator().is_none())
}

fn add_to_function(function: &mut Function, instruction: Instruction) -> Result<()> {
    let has_blocks = !function.blocks.is_empty();
    match (instruction.op, open_block(function)) {
        (Op::Label | Op::FunctionEnd, Some(block)) => {
            let label = block.label;
            return Err(instruction.error(format!("block {label} does not end with a branch or a return")));
        }
        (Op::Label | Op::FunctionEnd, None) if !instruction.operands.is_empty() => return Err(instruction.malformed()),
        (Op::Label, None) => {
            let label = instruction.result_id()?;
            function.blocks.push(Block { start: Marker::of(instruction), ..Block::new(label) });
        }
        (Op::FunctionEnd, None) => function.end = Marker::of(instruction),
        (Op::FunctionParameter, _) if has_blocks => {
            return Err(instruction.error("a parameter must come before its function's first block"));
        }
        (Op::FunctionParameter, _) => function.parameters.push(instruction),
        (_, Some(block)) => block.instructions.push(instruction),
        (op, None) => return Err(instruction.error(format!("this {} stands outside any block", op.name()))),
    }
    Ok(())
}
