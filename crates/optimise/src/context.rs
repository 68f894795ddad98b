//! The module around the function that is being optimised, and what is known of its ids.

use rustc_hash::{FxHashMap, FxHashSet};
use triptych_ir::{Annotations, Function, Id, Instruction, InstructionSet, Module, Operand, Type, operands};
use triptych_spirv::{
    Capability, Decoration, ExecutionMode, GlslStd450Op as Glsl, MAX_BOUND, Op, ScalarKind, StorageClass,
};

use crate::effect::Memory;

/// The decorations of a value, each without its target.
type Decorations = Vec<(Op, Vec<Operand>)>;

pub struct Context {
    pub module: Module,
    pub memory: Memory,
    /// Whether floats round to nearest and may keep their denormals, as they do when they are folded.
    pub has_usual_floats: bool,
    /// Whether a loop stays although it has no effect.
    pub keeps_loops: bool,
    glsl_imports: FxHashSet<Id>,
    /// Only for what functions define.
    decorations: FxHashMap<Id, Decorations>,
    /// The ids from here on are new, so the module does not have their decorations yet.
    first_new: u32,
}

impl Context {
    pub fn new(module: Module) -> Context {
        let annotations = Annotations::new(&module);
        let mut decorations = FxHashMap::default();
        for id in module.code().filter_map(|instruction| instruction.result) {
            let own =
                annotations.decorations(id).map(|it| (it.instruction.op, it.instruction.operands_from(1).to_vec()));
            let own = Vec::from_iter(own);
            if !own.is_empty() {
                decorations.insert(id, own);
            }
        }
        let imports = module.preamble.imports.iter().filter_map(|import| import.result);
        let is_unusual = |mode: &Instruction| {
            matches!(mode.enumerant(1), Ok(ExecutionMode::DenormFlushToZero | ExecutionMode::RoundingModeRTZ))
        };
        Context {
            memory: Memory::new(&module, &annotations),
            has_usual_floats: !module.preamble.execution_modes.iter().any(is_unusual),
            keeps_loops: false,
            glsl_imports: imports.filter(|id| module.instruction_set(*id) == Some(InstructionSet::Glsl)).collect(),
            decorations,
            first_new: module.bound(),
            module,
        }
    }

    pub fn finish(self) -> Module {
        let Context { mut module, mut decorations, first_new, .. } = self;
        let new = Vec::from_iter(module.code().filter_map(|it| it.result).filter(|id| id.number() >= first_new));
        for id in new {
            for (op, mut operands) in decorations.remove(&id).unwrap_or_default() {
                operands.insert(0, id.into());
                module.preamble.decorations.push(Instruction::statement(op, operands));
            }
        }
        module
    }

    /// Whether passes that copy code may go on. It keeps ids, and with them time and memory, within bounds.
    pub fn has_room(&self) -> bool {
        self.module.bound() < MAX_BOUND / 8
    }

    /// A new id for a copy of what has this id, with its type and its decorations.
    pub fn copy_id(&mut self, id: Id) -> Id {
        let copy = match self.module.type_of(id) {
            Some(ty) => self.module.fresh_value(ty),
            None => self.module.fresh_id(),
        };
        self.copy_decorations(id, copy);
        copy
    }

    pub fn copy_decorations(&mut self, from: Id, to: Id) {
        if let Some(decorations) = self.decorations.get(&from) {
            self.decorations.insert(to, decorations.clone());
        }
    }

    pub fn decorations(&self, id: Id) -> &[(Op, Vec<Operand>)] {
        self.decorations.get(&id).map_or(&[], Vec::as_slice)
    }

    /// Whether it has no decoration that would be missed if its value were got in another way.
    pub fn is_plain(&self, id: Id) -> bool {
        self.decorations(id).iter().all(|(_, operands)| {
            let decoration = operands.first().and_then(Operand::enumerant);
            matches!(
                decoration,
                Some(
                    Decoration::RelaxedPrecision
                        | Decoration::NoContraction
                        | Decoration::RestrictPointer
                        | Decoration::AliasedPointer
                )
            )
        })
    }

    pub fn glsl_op(&self, instruction: &Instruction) -> Option<Glsl> {
        match (instruction.op, instruction.operands.as_slice()) {
            (Op::ExtInst, [Operand::Id(set), Operand::Literal(number), ..]) if self.glsl_imports.contains(set) => {
                Glsl::from_u32(*number)
            }
            _ => None,
        }
    }

    /// A new instruction with a result.
    pub fn value(&mut self, op: Op, ty: Id, operands: Vec<Operand>, like: &Instruction) -> (Id, Instruction) {
        let id = self.module.fresh_value(ty);
        (id, Instruction { origin: like.origin, debug: like.debug.clone(), ..Instruction::value(op, ty, id, operands) })
    }

    /// A variable that the caller must put at the start of a function.
    pub fn variable(&mut self, ty: Id, origin: Option<u32>) -> (Id, Instruction) {
        let pointer = self.module.pointer_type(StorageClass::Function, ty);
        let id = self.module.fresh_value(pointer);
        (id, Instruction::value(Op::Variable, pointer, id, operands![StorageClass::Function]).with_origin(origin))
    }

    /// What is read from a variable that nothing has written. Any value would do, and shaders for the web count on 0.
    pub fn unset(&mut self, ty: Id) -> Id {
        match self.module.numeric(ty) {
            Some((scalar, size)) => self.module.splat_constant(scalar, size, 0),
            None if self.is_data(ty, false) => self.module.zero(ty),
            None => self.module.declare_constant(Op::Undef, ty, Vec::new()),
        }
    }

    /// Whether the type is made of numbers alone, or also of addresses and cooperative types if `is_broad`.
    pub fn is_data(&self, ty: Id, is_broad: bool) -> bool {
        let mut met = FxHashSet::default();
        let mut open = vec![ty];
        while let Some(ty) = open.pop() {
            match self.module.ty(ty) {
                Type::Scalar(_) | Type::Vector { .. } | Type::Matrix { .. } => {}
                Type::Array { element, length: Some(_) } => open.push(element),
                Type::Struct(members) => open.extend(members.iter().filter(|member| met.insert(*member))),
                Type::Pointer { storage: StorageClass::PhysicalStorageBuffer, .. } if is_broad => {}
                Type::Other if is_broad && self.module.global(ty).is_some_and(|it| is_unusual_data(it.op)) => {}
                _ => return false,
            }
        }
        true
    }

    /// A module that only stores a narrow type cannot have constants of it.
    pub fn has_constants_of(&self, ty: Id) -> bool {
        let needed = match self.module.numeric(ty).map(|(scalar, _)| (scalar.kind, scalar.width)) {
            Some((ScalarKind::Encoded(_), _)) => return true,
            Some((_, 8)) => Capability::Int8,
            Some((ScalarKind::Float, 16)) => Capability::Float16,
            Some((_, 16)) => Capability::Int16,
            _ => return true,
        };
        self.module.preamble.capabilities.iter().any(|declared| declared.enumerant(0) == Ok(needed))
    }
}

fn is_unusual_data(op: Op) -> bool {
    matches!(
        op,
        Op::TypeFloat
            | Op::TypeVector
            | Op::TypeVectorIdEXT
            | Op::TypeCooperativeMatrixKHR
            | Op::TypeCooperativeMatrixNV
            | Op::TypeTensorLayoutNV
            | Op::TypeTensorViewNV
    )
}

/// Puts variables at the start of the function.
pub fn declare(function: &mut Function, variables: Vec<Instruction>) {
    if let Some(entry) = function.blocks.first_mut() {
        entry.instructions.splice(0..0, variables);
    }
}

/// A new instruction without a result, that stands for `like`.
pub fn statement(op: Op, operands: Vec<Operand>, like: &Instruction) -> Instruction {
    Instruction { origin: like.origin, debug: like.debug.clone(), ..Instruction::statement(op, operands) }
}

/// Makes an instruction give a value that is already there.
pub fn make_copy(instruction: &mut Instruction, value: Id) {
    instruction.op = Op::CopyObject;
    instruction.operands = operands![value];
}
