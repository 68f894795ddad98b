//! Turns a module into [`Code`]: its declarations, and each function that the entry point reaches.

mod algebra;
mod builder;
mod function;
mod image;
mod instruction;
mod memory;
mod order;
mod subgroup;

use std::collections::HashMap;

use triptych_inputs::{scalar_count, spec_value};
use triptych_scene::Inputs;
use triptych_spirv::reflect::{self, Class, Type};
use triptych_spirv::{Id, Instruction, Module, Op, Reflection, Scalar};

use crate::Error;
use crate::code::{Action, BUFFER, Code, Function, Operand, Span, Variable};
use builder::{ADDRESS, Builder};

/// The most scalars in the uniforms and buffers. The inputs' own limit is the same.
const MAX_BUFFER: u64 = 1 << 21;

/// Why an instruction cannot be decoded.
enum Fault {
    Unsupported,
    BufferReference,
    Malformed,
    TooLarge,
}

type Decoded<T> = Result<T, Fault>;

struct Decoder<'a> {
    module: &'a Module<'a>,
    reflection: &'a Reflection,
    out: Builder,
    names: HashMap<Id, String>,
    sizes: HashMap<Id, u64>,
    /// The pointers that always point to the same place.
    addresses: HashMap<Id, u64>,
    /// The declarations that cannot be run, which matters only if something that runs uses them.
    refused: HashMap<Id, Error>,
    /// The functions that are called, in the order of [`Code::functions`], each with the registers of its result.
    functions: Vec<(Id, Span)>,
    function_indices: HashMap<Id, usize>,
}

pub fn decode(module: &Module<'_>, reflection: &Reflection, inputs: &Inputs) -> Result<Code, Error> {
    let names = module.instructions().filter(|instruction| instruction.is(Op::Name));
    let mut decoder = Decoder {
        module,
        reflection,
        out: Builder::new(),
        names: names.map(|name| (name.argument(0), name.string(1))).collect(),
        sizes: HashMap::new(),
        addresses: HashMap::new(),
        refused: HashMap::new(),
        functions: Vec::new(),
        function_indices: HashMap::new(),
    };
    decoder.constants(inputs);
    decoder.out.code.prologue = 0..decoder.out.code.operations.len();
    for variable in &reflection.variables {
        if variable.used || variable.class == Class::Output {
            decoder.global(variable)?;
        }
    }
    decoder.out.code.reset = decoder.out.code.prologue.end..decoder.out.code.operations.len();
    decoder.callee(reflection.entry_point.function).map_err(|_| Error::of_module("the entry point is no function"))?;
    while decoder.out.code.functions.len() < decoder.functions.len() {
        decoder.next_function()?;
    }
    if is_recursive(&decoder.out.code.functions) {
        return Err(Error::of_module("a function calls itself, which SPIR-V does not allow"));
    }
    Ok(decoder.out.code)
}

/// Takes away each function that no other calls. Only a cycle leaves any.
fn is_recursive(functions: &[Function]) -> bool {
    let mut callers = vec![0; functions.len()];
    functions.iter().flat_map(|function| &function.callees).for_each(|callee| callers[*callee as usize] += 1);
    let mut uncalled: Vec<usize> = (0..functions.len()).filter(|index| callers[*index] == 0).collect();
    while let Some(index) = uncalled.pop() {
        for &callee in &functions[index].callees {
            callers[callee as usize] -= 1;
            uncalled.extend((callers[callee as usize] == 0).then_some(callee as usize));
        }
    }
    callers.iter().any(|count| *count > 0)
}

impl<'a> Decoder<'a> {
    fn error(&self, instruction: Instruction<'_>, fault: Fault) -> Error {
        let operands = self.module.operands(instruction);
        let mut ids = operands.iter().filter(|operand| operand.kind.is_id()).map(|operand| operand.words[0]);
        if let Some(cause) = ids.find_map(|id| self.refused.get(&id)) {
            return cause.clone();
        }
        let name = triptych_spirv::listing::describe(self.module, instruction).name;
        let message = match fault {
            Fault::Unsupported => format!("the interpreter cannot run this {name}"),
            Fault::BufferReference => "a buffer reference has no memory to point to here".into(),
            Fault::Malformed => format!("word {}: the operands of this {name} do not fit it", instruction.offset),
            Fault::TooLarge => "the shader's variables and values are too large for the interpreter".into(),
        };
        Error { instruction: Some(instruction.index as u32), message }
    }

    fn checked<T>(&self, instruction: Instruction<'_>, outcome: Decoded<T>) -> Result<T, Error> {
        if self.out.exhausted { Err(Fault::TooLarge) } else { outcome }.map_err(|fault| self.error(instruction, fault))
    }

    fn name(&self, id: Id) -> String {
        self.names.get(&id).cloned().unwrap_or_default()
    }

    fn size(&mut self, ty: Id) -> u64 {
        *self.sizes.entry(ty).or_insert_with(|| scalar_count(self.reflection, ty))
    }

    fn scalar(&self, ty: Id) -> Scalar {
        match self.reflection.ty(self.reflection.innermost(ty)) {
            Type::Scalar(scalar) | Type::Vector { scalar, .. } | Type::Matrix { scalar, .. } => *scalar,
            _ => ADDRESS,
        }
    }

    fn type_of(&self, id: Id) -> Decoded<Id> {
        self.module.definition(id).and_then(|definition| definition.result_type()).ok_or(Fault::Malformed)
    }

    /// The registers of a value, which are allocated when it is first mentioned.
    fn value(&mut self, id: Id) -> Decoded<Operand> {
        let ty = self.type_of(id)?;
        if self.refused.contains_key(&id) || *self.reflection.ty(self.reflection.innermost(ty)) == Type::Other {
            return Err(Fault::Unsupported);
        }
        let span = match self.out.code.values.get(&id) {
            Some(&(span, _)) => span,
            None => {
                let size = self.size(ty);
                let span = self.out.allocate(size);
                self.out.code.values.insert(id, (span, ty));
                span
            }
        };
        Ok(Operand { span, scalar: self.scalar(ty) })
    }

    fn values(&mut self, ids: &[Id]) -> Decoded<Vec<Operand>> {
        ids.iter().map(|id| self.value(*id)).collect()
    }

    /// The bits of a plain scalar constant.
    fn literal(&self, id: Id) -> Option<u64> {
        let constant = self.module.definition(id).filter(|constant| constant.is(Op::Constant))?;
        Some(self.scalar(constant.result_type()?).from_words(constant.arguments()))
    }

    fn set_constant(&mut self, id: Id, bits: u64) -> Decoded<()> {
        let register = self.value(id)?.span.start;
        self.out.code.constants.push((register, bits));
        Ok(())
    }

    fn constants(&mut self, inputs: &Inputs) {
        let chosen = self
            .reflection
            .spec_constants
            .iter()
            .filter_map(|constant| Some((constant.id, spec_value(inputs, constant)?)));
        let chosen: HashMap<Id, u64> = chosen.collect();
        for instruction in self.module.instructions().take_while(|instruction| !instruction.is(Op::Function)) {
            let Some((ty, id)) = instruction.result_type().zip(instruction.result()) else { continue };
            self.out.start_instruction();
            let outcome = match instruction.op() {
                Some(Op::Variable | Op::ExtInst | Op::ExtInstWithForwardRefsKHR) => continue,
                _ if chosen.contains_key(&id) => self.set_constant(id, chosen[&id]),
                Some(Op::ConstantTrue | Op::SpecConstantTrue) => self.set_constant(id, 1),
                Some(Op::ConstantFalse | Op::SpecConstantFalse) => self.set_constant(id, 0),
                Some(Op::Constant | Op::SpecConstant) => {
                    self.set_constant(id, self.scalar(ty).from_words(instruction.arguments()))
                }
                _ => self.instruction(instruction).map(drop),
            };
            if let Err(error) = self.checked(instruction, outcome) {
                self.refused.insert(id, error);
            }
        }
    }

    /// Gives a variable registers, and emits what sets them when it comes to life.
    fn local_storage(&mut self, declaration: Instruction<'_>) -> Decoded<Variable> {
        let id = declaration.result().ok_or(Fault::Malformed)?;
        let ty = self.pointee(id)?;
        let size = self.size(ty);
        let span = self.out.allocate(size);
        match declaration.arguments() {
            &[_, initializer] => {
                let initializer = self.value(initializer)?;
                self.out.copy(span, initializer.span);
            }
            _ => self.out.emit(Action::Forget, span),
        }
        self.place(id, ty, span.start.into(), span.len)
    }

    fn place(&mut self, id: Id, ty: Id, address: u64, len: u32) -> Decoded<Variable> {
        self.set_address(id, address)?;
        Ok(self.variable(id, ty, address, len))
    }

    fn variable(&self, id: Id, ty: Id, address: u64, len: u32) -> Variable {
        let instruction = self.module.definition(id).map_or(0, |declaration| declaration.index as u32);
        Variable { id, instruction, name: self.name(id), ty, address, len }
    }

    fn set_address(&mut self, pointer: Id, address: u64) -> Decoded<()> {
        self.addresses.insert(pointer, address);
        self.set_constant(pointer, address)
    }

    fn global(&mut self, variable: &reflect::Variable) -> Result<(), Error> {
        let Some(declaration) = self.module.definition(variable.id) else { return Ok(()) };
        let (size, used) = (self.size(variable.ty), u64::from(self.out.code.buffer_size));
        let outcome = match variable.class {
            Class::Output | Class::Private => self.local_storage(declaration),
            Class::Input => {
                let span = self.out.allocate(size);
                self.place(variable.id, variable.ty, span.start.into(), span.len)
            }
            Class::Other => {
                self.refused.insert(variable.id, self.error(declaration, Fault::Unsupported));
                return Ok(());
            }
            _ if size.saturating_add(used) > MAX_BUFFER => Err(Fault::TooLarge),
            _ => {
                self.out.code.buffer_size += size as u32;
                self.place(variable.id, variable.ty, BUFFER + used, size as u32)
            }
        };
        let global = self.checked(declaration, outcome)?;
        self.out.code.globals.push(global);
        Ok(())
    }
}
