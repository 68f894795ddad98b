//! From a parsed module to the editable one. Debug information goes, and instructions with two spellings get one.

use triptych_spirv::{self as spirv, Id, Op};

use super::{Block, Function, Instruction, Module, key};
use crate::error::{Error, Result};

impl Module {
    pub fn read(source: &spirv::Module<'_>, entry: Id) -> Result<Module> {
        let mut module = Module { entry, value_types: vec![0; source.bound().max(1) as usize], ..Module::default() };
        for original in source.instructions() {
            let origin = Some(original.index);
            let Some(op) = original.op().filter(|_| original.grammar.is_some()) else {
                let error = Error::lacks(format_args!("the instruction with opcode {}", original.opcode()));
                return Err(Error { instruction: origin, ..error });
            };
            let (ty, id) = (original.result_type().unwrap_or(0), original.result().unwrap_or(0));
            module.set_type(id, ty);
            match op {
                Op::Name => drop(module.names.insert(original.argument(0), original.string(1))),
                Op::ExtInstImport if original.string(0) == "GLSL.std.450" && module.glsl == 0 => module.glsl = id,
                Op::ExtInstImport => drop(module.imports.insert(id, original.string(0))),
                _ => module.add(Instruction { op, ty, id, args: original.arguments().to_vec(), origin })?,
            }
        }
        if module.glsl == 0 {
            module.glsl = module.fresh(0);
        }
        Ok(module)
    }

    fn add(&mut self, mut instruction: Instruction) -> Result<()> {
        if self.has_no_effect(&instruction) {
            return Ok(());
        }
        self.respell(&mut instruction);
        let Instruction { op, ty, id, .. } = instruction;
        if op == Op::Function {
            let (parameters, variables, blocks) = Default::default();
            self.functions.push(Function { id, result: ty, parameters, variables, blocks });
            return Ok(());
        }
        let Some(function) = self.functions.last_mut().filter(|_| op != Op::ConstantNull) else {
            if id != 0 {
                if !matches!(op, Op::TypeStruct | Op::Variable) {
                    self.interned.entry(key(op, ty, &instruction.args)).or_insert(id);
                }
                self.globals.insert(id, instruction);
            }
            return Ok(());
        };
        match (op, function.blocks.last_mut()) {
            (Op::FunctionParameter, _) => function.parameters.push(instruction),
            (Op::Variable, _) => function.variables.push(instruction),
            (Op::Label, _) => function.blocks.push(Block { label: id, instructions: Vec::new() }),
            (_, Some(block)) => block.instructions.push(instruction),
            (_, None) => return Err(Error::invalid("an instruction stands outside any block").at(&instruction)),
        }
        Ok(())
    }

    /// Barriers are among these, because no order between pixels can be had anyway.
    fn has_no_effect(&self, instruction: &Instruction) -> bool {
        match instruction.op {
            Op::Nop | Op::Line | Op::NoLine | Op::FunctionEnd | Op::MemoryBarrier | Op::AssumeTrueKHR => true,
            Op::ExtInst | Op::ExtInstWithForwardRefsKHR => {
                let set = self.imports.get(&instruction.arg(0));
                set.is_some_and(|name| name.starts_with("NonSemantic.") || name.contains("DebugInfo"))
            }
            _ => false,
        }
    }

    fn respell(&self, instruction: &mut Instruction) {
        let (op, kept) = match instruction.op {
            Op::Undef => (Op::ConstantNull, 0),
            Op::TerminateInvocation => (Op::Kill, 0),
            Op::InBoundsAccessChain => (Op::AccessChain, usize::MAX),
            Op::ExpectKHR => (Op::CopyObject, 1),
            Op::Load => (Op::Load, 1),
            Op::Store | Op::CopyMemory => (instruction.op, 2),
            _ => return,
        };
        instruction.op = op;
        instruction.args.truncate(kept);
    }
}
