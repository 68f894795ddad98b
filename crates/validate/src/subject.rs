//! The module under scrutiny, with the indices that all rules share.

use rustc_hash::{FxHashMap, FxHashSet};
use triptych_ir::{Annotations, Function, Id, Instruction, Module, Result};
use triptych_spirv::{Capability, MemoryModel, Op, OpClass, grammar};

use crate::ty::{Contents, Ty};
use crate::{Environment, requirements};

pub struct Subject<'a> {
    pub environment: Environment,
    pub module: &'a Module,
    /// In the order of the words, so that an instruction's origin is its index.
    pub instructions: &'a [Instruction],
    pub annotations: Annotations<'a>,
    /// Those that are declared, and those that they imply.
    pub capabilities: FxHashSet<u32>,
    extensions: FxHashSet<String>,
    definitions: Vec<Option<&'a Instruction>>,
    places: Vec<Place>,
    contents: FxHashMap<Id, Contents>,
    /// The first declaration of each type, by its opcode and operands.
    first_types: FxHashMap<(Op, &'a [triptych_ir::Operand]), Id>,
}

/// Where an instruction stands, by indices. Parameters are in a function and in no block.
#[derive(Clone, Copy, Default)]
pub struct Place {
    pub function: Option<usize>,
    pub block: Option<usize>,
}

pub fn is_type(op: Op) -> bool {
    op.class() == OpClass::TypeDeclaration || op == Op::TypeNodePayloadArrayAMDX
}

impl<'a> Subject<'a> {
    pub fn new(module: &'a Module, instructions: &'a [Instruction], environment: Environment) -> Subject<'a> {
        let mut subject = Subject {
            environment,
            module,
            instructions,
            annotations: Annotations::new(module),
            capabilities: requirements::enabled_capabilities(module),
            extensions: module.preamble.extensions.iter().filter_map(|extension| extension.text(0).ok()).collect(),
            definitions: vec![None; module.bound() as usize],
            places: Vec::with_capacity(instructions.len()),
            contents: FxHashMap::default(),
            first_types: FxHashMap::default(),
        };
        let mut place = Place::default();
        let mut functions = 0..;
        for instruction in instructions {
            match instruction.op {
                Op::Function => place.function = functions.next(),
                Op::Label => place.block = Some(place.block.map_or(0, |block| block + 1)),
                Op::FunctionEnd => place = Place::default(),
                _ => {}
            }
            subject.places.push(place);
            let Some(id) = instruction.result else { continue };
            subject.definitions[id.index()] = Some(instruction);
            if is_type(instruction.op) {
                let contents = Contents::of(instruction, &subject.contents, &subject.annotations);
                subject.contents.insert(id, contents);
                subject.first_types.entry((instruction.op, &instruction.operands)).or_insert(id);
            }
        }
        subject
    }

    /// The minor version of SPIR-V.
    pub fn version(&self) -> u8 {
        (self.module.header.version >> 8) as u8
    }

    pub fn is_vulkan(&self) -> bool {
        self.environment.vulkan().is_some()
    }

    pub fn has(&self, capability: Capability) -> bool {
        self.capabilities.contains(&(capability as u32))
    }

    pub fn has_extension(&self, name: &str) -> bool {
        self.extensions.contains(name)
    }

    pub fn has_vulkan_memory_model(&self) -> bool {
        self.module.preamble.memory_model.iter().any(|model| model.enumerant(1) == Ok(MemoryModel::Vulkan))
    }

    pub fn definition(&self, id: Id) -> Option<&'a Instruction> {
        *self.definitions.get(id.index())?
    }

    pub fn is(&self, id: Id, op: Op) -> bool {
        self.definition(id).is_some_and(|definition| definition.op == op)
    }

    pub fn place(&self, instruction: &Instruction) -> Place {
        instruction.origin.and_then(|origin| self.places.get(origin as usize)).copied().unwrap_or_default()
    }

    pub fn function_of(&self, instruction: &Instruction) -> Option<&'a Function> {
        self.module.functions.get(self.place(instruction).function?)
    }

    pub fn function(&self, id: Id) -> Option<&'a Function> {
        self.function_of(self.definition(id).filter(|definition| definition.op == Op::Function)?)
    }

    /// The instructions before this one, the nearest first, apart from those that only give a line.
    pub fn before(&self, instruction: &Instruction) -> impl Iterator<Item = &'a Instruction> + use<'a> {
        let before = self.instructions.iter().take(instruction.origin.unwrap_or(0) as usize);
        before.rev().filter(|each| !matches!(each.op, Op::Line | Op::NoLine))
    }

    pub fn contents(&self, ty: Id) -> Contents {
        self.contents.get(&ty).copied().unwrap_or_default()
    }

    pub fn deepest_type(&self) -> u32 {
        self.contents.values().map(|contents| contents.depth).max().unwrap_or(0)
    }

    /// The first type that is declared just as this one is.
    pub fn first_like(&self, declaration: &Instruction) -> Option<Id> {
        self.first_types.get(&(declaration.op, declaration.operands.as_slice())).copied()
    }
}

/// Types and values.
impl<'a> Subject<'a> {
    pub fn ty(&'a self, id: Id) -> Option<Ty<'a>> {
        let declaration = self.definition(id).filter(|declaration| is_type(declaration.op))?;
        Some(Ty { subject: self, id, declaration })
    }

    /// `None` if the id is no value.
    pub fn type_of(&'a self, value: Id) -> Option<Ty<'a>> {
        self.ty(self.definition(value).filter(|definition| definition.op != Op::Function)?.ty?)
    }

    pub fn result_type(&'a self, instruction: &Instruction) -> Result<Ty<'a>> {
        self.ty(instruction.result_type()?).ok_or_else(|| instruction.malformed())
    }

    /// The type of an operand that must be a value.
    pub fn operand_type(&'a self, instruction: &Instruction, index: usize) -> Result<Ty<'a>> {
        self.value_type(instruction, instruction.id(index)?)
    }

    pub fn value_type(&'a self, user: &Instruction, value: Id) -> Result<Ty<'a>> {
        self.type_of(value)
            .ok_or_else(|| user.error(format!("this {} needs a value, and id {value} is none", user.op.name())))
    }

    /// An operand that must be a type.
    pub fn type_operand(&'a self, instruction: &Instruction, index: usize) -> Result<Ty<'a>> {
        let id = instruction.id(index)?;
        self.ty(id).ok_or_else(|| {
            instruction.error(format!("this {} needs a type, and id {id} is none", instruction.op.name()))
        })
    }

    /// Specialisation constants count too.
    pub fn is_constant(&self, id: Id) -> bool {
        self.definition(id).is_some_and(|definition| definition.op.class() == OpClass::ConstantCreation)
    }

    /// The value of an integer constant that specialisation cannot change.
    pub fn integer(&self, id: Id) -> Option<u64> {
        let constant = self.definition(id)?;
        self.module.constant_bits(id).filter(|_| constant.ty.is_some_and(|ty| self.is(ty, Op::TypeInt)))
    }

    /// The variable or parameter that a pointer was derived from.
    pub fn root(&self, pointer: Id) -> Option<&'a Instruction> {
        let mut definition = self.definition(pointer)?;
        while matches!(definition.op, Op::AccessChain | Op::InBoundsAccessChain | Op::PtrAccessChain | Op::CopyObject) {
            definition = self.definition(definition.id(0).ok()?)?;
        }
        Some(definition)
    }
}

/// Words such as "the Coordinate of this ImageFetch", with the specification's name for the operand.
pub fn name_operand(instruction: &Instruction, index: usize) -> String {
    let op = instruction.op;
    match grammar::operand_names(op as u32).nth(index).filter(|name| !name.is_empty() && op != Op::ExtInst) {
        Some(name) if name.starts_with("Operand") => format!("{} of this {}", name.to_lowercase(), op.name()),
        Some(name) => format!("the {name} of this {}", op.name()),
        None if op == Op::ExtInst => format!("operand {} of this {}", index.saturating_sub(1), op.name()),
        None => format!("operand {} of this {}", index + 1, op.name()),
    }
}
