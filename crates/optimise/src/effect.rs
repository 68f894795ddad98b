//! What may be done to an instruction. Whatever is not named here is taken to do anything, and is left alone.

use rustc_hash::{FxHashMap, FxHashSet};
use triptych_ir::image::{Access, Action};
use triptych_ir::{Annotations, Function, Id, Instruction, Module, Operand, Target, Type};
use triptych_spirv::{
    BuiltIn, Decoration, GlslStd450Op as Glsl, ImageOperands, MemoryAccess, Op, OpClass, StorageClass,
};

use crate::context::Context;

/// Each allows all that those after it allow.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Freedom {
    /// It may also run where it did not before.
    Move,
    /// One that dominates it can stand for it.
    Share,
    /// One in the same block can stand for it. Derivatives depend on which invocations run them together.
    ShareInBlock,
    /// It can go if its result is not used.
    Remove,
    None,
}

pub struct Memory {
    /// The variables that hold the same throughout an invocation.
    steady: FxHashSet<Id>,
    volatile: FxHashSet<Id>,
    has_volatile: bool,
    /// The variable that each access chain leads into, and whether all its indices are constant.
    roots: FxHashMap<Id, (Id, bool)>,
}

impl Memory {
    pub fn new(module: &Module, annotations: &Annotations<'_>) -> Memory {
        let mut volatile = FxHashSet::default();
        let mut steady = FxHashSet::default();
        // A type or a variable is volatile if it says so, or if any type that it is made of is.
        for global in module.globals() {
            let Some(id) = global.result else { continue };
            let members = if global.op == Op::TypeStruct { global.operands.len() as u32 } else { 0 };
            let mut targets = (0..members).map(|member| Target::member(id, member)).chain([id.into()]);
            if targets.any(|target| annotations.has(target, Decoration::Volatile))
                || global.used_ids().any(|part| volatile.contains(&part))
            {
                volatile.insert(id);
            } else if global.op == Op::Variable && is_steady(module, annotations, id) {
                steady.insert(id);
            }
        }
        let has_volatile =
            module.preamble.decorations.iter().any(|each| each.operands.contains(&Decoration::Volatile.into()));
        Memory { steady, volatile, has_volatile, roots: FxHashMap::default() }
    }

    fn root(&self, pointer: Id) -> (Id, bool) {
        self.roots.get(&pointer).copied().unwrap_or((pointer, true))
    }
}

fn is_steady(module: &Module, annotations: &Annotations<'_>, variable: Id) -> bool {
    let Some((storage, mut ty)) = module.pointer(variable) else { return false };
    while let Type::Array { element, .. } = module.ty(ty) {
        ty = element;
    }
    let built_in = annotations.find(variable, Decoration::BuiltIn).and_then(|it| it.parameters.first()?.enumerant());
    match storage {
        // Demoting a fragment changes the one, and reporting a hit the other.
        StorageClass::Input => {
            !matches!(built_in, Some(BuiltIn::HelperInvocation | BuiltIn::RayTmaxKHR | BuiltIn::HitTNV))
        }
        StorageClass::Uniform => annotations.has(ty, Decoration::Block),
        _ => matches!(storage, StorageClass::UniformConstant | StorageClass::PushConstant),
    }
}

pub fn is_chain(op: Op) -> bool {
    matches!(op, Op::AccessChain | Op::InBoundsAccessChain)
}

impl Context {
    /// A load through a pointer that was not noted is not shared.
    pub fn note_pointers(&mut self, function: &Function) {
        self.memory.roots.clear();
        for chain in function.instructions().filter(|instruction| is_chain(instruction.op)) {
            let Some((id, base)) = chain.result.zip(chain.operand_ids().next()) else { continue };
            let (root, is_fixed) = self.memory.root(base);
            let is_fixed = is_fixed && chain.operand_ids().skip(1).all(|index| self.module.is_constant(index));
            self.memory.roots.insert(id, (root, is_fixed));
        }
    }

    pub fn freedom(&self, instruction: &Instruction) -> Freedom {
        let is_divisor_safe = || {
            let divisor = instruction.operand_ids().nth(1).and_then(|id| self.module.constant_components(id));
            // The least integer cannot be divided by -1, whose low byte is full at any width.
            divisor.is_some_and(|components| components.iter().all(|bits| *bits != 0 && *bits as u8 != u8::MAX))
        };
        match instruction.op {
            Op::Load => self.freedom_of_load(instruction),
            Op::UDiv | Op::SDiv | Op::UMod | Op::SRem | Op::SMod if !is_divisor_safe() => Freedom::Share,
            Op::AccessChain | Op::InBoundsAccessChain
                if instruction.result.is_some_and(|id| self.memory.roots.get(&id).is_some_and(|root| root.1)) =>
            {
                Freedom::Move
            }
            Op::AccessChain | Op::InBoundsAccessChain | Op::VectorExtractDynamic | Op::VectorInsertDynamic => {
                Freedom::Share
            }
            Op::ArrayLength
            | Op::CooperativeMatrixLengthKHR
            | Op::CooperativeMatrixLengthNV
            | Op::Image
            | Op::ImageSparseTexelsResident => Freedom::Share,
            Op::SampledImage | Op::Phi => Freedom::ShareInBlock,
            Op::Variable | Op::Undef | Op::Nop | Op::UntypedAccessChainKHR | Op::IsHelperInvocationEXT => {
                Freedom::Remove
            }
            Op::ExtInst => match self.glsl_op(instruction) {
                None | Some(Glsl::Modf | Glsl::Frexp) => Freedom::None,
                Some(Glsl::InterpolateAtCentroid | Glsl::InterpolateAtSample | Glsl::InterpolateAtOffset) => {
                    Freedom::ShareInBlock
                }
                Some(_) => Freedom::Move,
            },
            op => match op.class() {
                OpClass::Arithmetic
                | OpClass::Bit
                | OpClass::RelationalAndLogical
                | OpClass::Conversion
                | OpClass::Composite => self.freedom_of_arithmetic(instruction),
                OpClass::Derivative => Freedom::ShareInBlock,
                OpClass::NonUniform => Freedom::Remove,
                OpClass::Image => self.freedom_of_lookup(instruction),
                _ => Freedom::None,
            },
        }
    }

    /// Invocations work on a cooperative matrix together, so that stays where it is.
    fn freedom_of_arithmetic(&self, instruction: &Instruction) -> Freedom {
        let is_usual = |ty: Id| {
            self.module.global(ty).is_some_and(|it| {
                !matches!(it.op, Op::TypeCooperativeMatrixKHR | Op::TypeCooperativeMatrixNV | Op::TypeSampledImage)
            })
        };
        let first = instruction.operand_ids().next().and_then(|id| self.module.type_of(id));
        match instruction.ty {
            None => Freedom::None,
            Some(ty) if is_usual(ty) && first.is_none_or(is_usual) => Freedom::Move,
            Some(_) => Freedom::Remove,
        }
    }

    fn freedom_of_load(&self, load: &Instruction) -> Freedom {
        let Some(pointer) = load.operand_ids().next() else { return Freedom::None };
        let (root, is_fixed) = self.memory.root(pointer);
        let is_volatile = match self.module.global(root) {
            Some(_) => self.memory.volatile.contains(&root),
            None => {
                self.memory.has_volatile
                    && (!self.is_plain(root)
                        || self.module.pointer(root).is_none_or(|it| it.0 != StorageClass::Function))
            }
        };
        if is_volatile || !is_ordinary_access(load) {
            return Freedom::None;
        }
        match self.module.pointer(root) {
            _ if !self.memory.steady.contains(&root) => Freedom::Remove,
            // A descriptor need not be bound if the code that reads it does not run.
            Some((StorageClass::Input | StorageClass::PushConstant, _)) if is_fixed => Freedom::Move,
            _ => Freedom::Share,
        }
    }

    fn freedom_of_lookup(&self, instruction: &Instruction) -> Freedom {
        let Ok(Some(access)) = Access::decode(instruction) else { return Freedom::None };
        let flags = instruction.operands.iter().find_map(Operand::enumerant).unwrap_or(ImageOperands::NONE);
        let is_storage = matches!(instruction.op, Op::ImageRead | Op::ImageSparseRead);
        match access.action {
            Action::Write { .. } => Freedom::None,
            _ if flags.intersects(ImageOperands::VOLATILE_TEXEL | ImageOperands::MAKE_TEXEL_VISIBLE) => Freedom::None,
            _ if is_storage && self.memory.has_volatile => Freedom::None,
            _ if is_storage => Freedom::Remove,
            Action::Fetch { .. } | Action::QuerySize | Action::QueryLevels | Action::QuerySamples => Freedom::Share,
            _ => Freedom::ShareInBlock,
        }
    }
}

/// Whether a load or a store does nothing but move its value.
pub fn is_ordinary_access(access: &Instruction) -> bool {
    let flags = access.operands.iter().find_map(Operand::enumerant).unwrap_or(MemoryAccess::NONE);
    (MemoryAccess::ALIGNED | MemoryAccess::NONTEMPORAL | MemoryAccess::NON_PRIVATE_POINTER).contains(flags)
}
