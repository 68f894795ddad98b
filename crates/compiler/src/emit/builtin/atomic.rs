//! Atomic operations and barriers, with their scopes and semantics.

use spirv::{Capability, MemorySemantics as Semantics, Op, Scope};
use triptych_glsl::builtins::{Atomic, Barrier, ByKind};
use triptych_glsl::config::Stage;
use triptych_glsl::hir::{ExprId, Features};
use triptych_glsl::types::{Flags, Scalar, Ty};

use crate::builder::Id;
use crate::emit::Emitter;
use crate::emit::expression::Values;

/// The semantics that only Vulkan's memory model has.
const MODELLED: Semantics =
    Semantics::MAKE_AVAILABLE.union(Semantics::MAKE_VISIBLE).union(Semantics::OUTPUT_MEMORY).union(Semantics::VOLATILE);

/// The instruction, and how many values it takes.
fn instruction(atomic: Atomic) -> (ByKind<Op>, usize) {
    use Op::*;
    let (ops, values) = match atomic {
        Atomic::Add => ([AtomicFAddEXT, AtomicIAdd, AtomicIAdd, Nop], 1),
        Atomic::Subtract => ([AtomicISub; 4], 1),
        Atomic::Min => ([AtomicFMinEXT, AtomicSMin, AtomicUMin, Nop], 1),
        Atomic::Max => ([AtomicFMaxEXT, AtomicSMax, AtomicUMax, Nop], 1),
        Atomic::And => ([AtomicAnd; 4], 1),
        Atomic::Or => ([AtomicOr; 4], 1),
        Atomic::Xor => ([AtomicXor; 4], 1),
        Atomic::Exchange => ([AtomicExchange; 4], 1),
        Atomic::CompareSwap => ([AtomicCompareExchange; 4], 2),
        Atomic::Load => ([AtomicLoad; 4], 0),
        Atomic::Store => ([AtomicStore; 4], 1),
        Atomic::Increment => ([AtomicIIncrement; 4], 0),
        Atomic::Decrement => ([AtomicIDecrement; 4], 0),
    };
    (ByKind(ops), values)
}

impl Emitter<'_> {
    /// The operands are the pointer, the values, and perhaps a scope with pairs of storage and order.
    pub(super) fn atomic(&mut self, atomic: Atomic, target: ExprId, ty: Id, operands: &[Id]) -> Id {
        let scalar = match self.program.ty(target) {
            Ty::Image(image) => image.scalar,
            ty => ty.component().unwrap_or(Scalar::U32),
        };
        let (ops, count) = instruction(atomic);
        let (op, (values, given)) = (ops.of(scalar.kind()), operands[1..].split_at(count));
        if self.module.op_of(ty) == Op::TypeVector {
            self.module.require(Capability::AtomicFloat16VectorNV);
            self.module.extend("SPV_NV_shader_atomic_fp16_vector");
        } else {
            self.require_atomic(op, scalar);
        }

        // The defaults are declared even if the call gives its own.
        let has_model = self.has(Features::VULKAN_MEMORY_MODEL);
        let is_volatile = has_model && self.memory_flags(target).contains(Flags::VOLATILE);
        let mut scope = self.module.uint(if has_model { Scope::QueueFamily } else { Scope::Device } as u32);
        let mut semantics = [self.module.uint(if is_volatile { Semantics::VOLATILE.bits() } else { 0 }); 2];
        if let [given_scope, pairs @ ..] = given {
            scope = *given_scope;
            semantics.iter_mut().zip(pairs.chunks(2)).for_each(|(semantics, pair)| *semantics = self.semantics(pair));
        }
        self.require_scope(scope);

        let mut all = Values::from_slice(&[operands[0], scope]);
        all.extend_from_slice(&semantics[..count.max(1)]);
        all.extend(values.iter().rev().copied());
        if op == Op::AtomicStore {
            self.module.effect(op, &all, all.len());
            return 0;
        }
        let old = self.module.op(op, ty, &all);
        if atomic != Atomic::Decrement {
            return old;
        }
        // GLSL gives the counter's new value.
        let one = self.module.int(1);
        self.module.op(Op::ISub, ty, &[old, one])
    }

    fn require_atomic(&mut self, op: Op, scalar: Scalar) {
        use Capability::*;
        const ADD: &str = "SPV_EXT_shader_atomic_float_add";
        const BOUNDS: &str = "SPV_EXT_shader_atomic_float_min_max";
        let (capability, extension) = match (op, scalar) {
            (Op::AtomicFAddEXT, Scalar::F16) => {
                self.module.extend("SPV_EXT_shader_atomic_float16_add");
                (AtomicFloat16AddEXT, ADD)
            }
            (Op::AtomicFAddEXT, Scalar::F32) => (AtomicFloat32AddEXT, ADD),
            (Op::AtomicFAddEXT, _) => (AtomicFloat64AddEXT, ADD),
            (Op::AtomicFMinEXT | Op::AtomicFMaxEXT, Scalar::F16) => (AtomicFloat16MinMaxEXT, BOUNDS),
            (Op::AtomicFMinEXT | Op::AtomicFMaxEXT, Scalar::F32) => (AtomicFloat32MinMaxEXT, BOUNDS),
            (Op::AtomicFMinEXT | Op::AtomicFMaxEXT, _) => (AtomicFloat64MinMaxEXT, BOUNDS),
            (_, Scalar::I64 | Scalar::U64) => return self.module.require(Int64Atomics),
            _ => return,
        };
        self.module.require(capability);
        self.module.extend(extension);
    }

    /// GLSL gives the storage classes and the order apart.
    fn semantics(&mut self, parts: &[Id]) -> Id {
        let bits = parts.iter().filter_map(|&part| self.module.known_value(part)).fold(0, |all, bits| all | bits);
        if bits & MODELLED.bits() != 0 {
            self.module.require(Capability::VulkanMemoryModel);
        }
        self.module.uint(bits)
    }

    fn require_scope(&mut self, scope: Id) {
        match self.module.known_value(scope).and_then(Scope::from_u32) {
            Some(Scope::QueueFamily) => self.module.require(Capability::VulkanMemoryModel),
            Some(Scope::Device) if self.has(Features::VULKAN_MEMORY_MODEL) => {
                self.module.require(Capability::VulkanMemoryModelDeviceScope);
            }
            _ => {}
        }
    }

    pub(super) fn barrier(&mut self, barrier: Barrier, given: &[Id]) -> Id {
        let memory = match barrier.memory {
            Scope::Device if self.has(Features::VULKAN_MEMORY_MODEL) => Scope::QueueFamily,
            scope => scope,
        };
        let scopes = barrier.execution.into_iter().chain([memory]).map(|scope| scope as u32);
        let mut operands = Values::new();
        if given.is_empty() {
            operands.extend(scopes.chain([barrier.semantics.bits()]).map(|number| self.module.uint(number)));
        } else {
            let (scopes, parts) = given.split_at(given.len() - 2);
            for &scope in scopes {
                let scope = self.module.known_value(scope).map_or(scope, |known| self.module.uint(known));
                if self.has(Features::VULKAN_MEMORY_MODEL) {
                    self.require_scope(scope);
                }
                operands.push(scope);
            }
            operands.push(self.semantics(parts));
        }
        self.module.effect(barrier.op, &operands, 0);
        0
    }

    /// `barrier()` orders shared memory, or in tessellation the outputs.
    pub(super) fn stage_barrier(&mut self) -> Id {
        let (memory, semantics) = match self.input.config.stage {
            Stage::TessControl if !self.has(Features::VULKAN_MEMORY_MODEL) => (Scope::Invocation, Semantics::RELAXED),
            Stage::TessControl => (Scope::Workgroup, Semantics::OUTPUT_MEMORY | Semantics::ACQUIRE_RELEASE),
            _ => (Scope::Workgroup, Semantics::WORKGROUP_MEMORY | Semantics::ACQUIRE_RELEASE),
        };
        self.barrier(Barrier { op: Op::ControlBarrier, execution: Some(Scope::Workgroup), memory, semantics }, &[])
    }
}
