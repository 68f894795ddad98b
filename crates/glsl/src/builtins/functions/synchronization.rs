//! Atomic functions, barriers and clocks.

use spirv::{Capability, MemorySemantics as Semantics, Op, Scope};

use super::*;
use crate::builtins::{
    Api,
    Atomic::{self, *},
    Barrier, NEVER, Special, Stages, extension, since,
};
use crate::config::Stage;
use crate::extension::Extension::*;

const BUFFERS: &Availability = &since(310, 430).or(310, 400, &[ARB_shader_storage_buffer_object]);
const SCOPED: &Availability = &extension(310, 430, &[KHR_memory_scope_semantics]);
const COUNTERS: &Availability = &since(310, 420).or(310, 140, &[ARB_shader_atomic_counters]).api(Api::OpenGl);
const COUNTER_OPS: &Availability = &since(NEVER, 460).api(Api::OpenGl);
const COUNTER_OPS_ARB: &Availability =
    &extension(NEVER, 450, &[ARB_shader_atomic_counter_ops]).until(NEVER, 460).api(Api::OpenGl);
const IMAGES: &Availability = &since(310, 420).or(310, 130, &[ARB_shader_image_load_store]);
const COMPUTE: Availability = since(310, 430).or(310, 420, &[ARB_compute_shader]);
const WORK_GROUP: &Availability = &COMPUTE.only(Stages::WORK_GROUP);
const BARRIER: &Availability = &since(310, 150).only(Stages::WORK_GROUP.and(&[Stage::TessControl]));
const SUBGROUP: Availability =
    extension(310, 140, &[KHR_shader_subgroup_basic]).overlooked(Stages::BUT_FRAGMENT, Stages::NONE);
const SPLIT: &Availability = &extension(310, 430, &[EXT_split_barrier]).only(Stages::WORK_GROUP);
const CLOCK: &Availability = &extension(NEVER, 450, &[ARB_shader_clock]);
const REALTIME: &Availability = &extension(NEVER, 450, &[EXT_shader_realtime_clock]);
const INTERLOCK: &Availability = &since(310, 140).only(Stages::FRAGMENT);

const COUNTER_NEEDS: &[Need] =
    &[Need::Capability(Capability::AtomicStorageOps), Need::Extension("SPV_KHR_shader_atomic_counter_ops")];
const SPLIT_NEEDS: &[Need] =
    &[Need::Capability(Capability::SplitBarrierINTEL), Need::Extension("SPV_EXT_split_barrier")];
const CLOCK_NEEDS: &[Need] = &[Need::Capability(Capability::ShaderClockKHR), Need::Extension("SPV_KHR_shader_clock")];

pub const HALVES: &Availability = &extension(NEVER, 430, &[NV_shader_atomic_fp16_vector]);

const WHOLE: &[Scalar] = &[U32, I32, U64, I64];
const ATOMIC: &[Scalar] = &[U32, I32, U64, I64, F32, F64, F16];

const ALL_MEMORY: Semantics = (Semantics::UNIFORM_MEMORY.union(Semantics::WORKGROUP_MEMORY))
    .union(Semantics::ATOMIC_COUNTER_MEMORY.union(Semantics::IMAGE_MEMORY));

const fn on_memory(name: &'static str, signature: &str, scalars: &'static [Scalar], atomic: Atomic) -> Builtin {
    row(name, signature, scalars, Instruction::Atomic(atomic)).overloads(&Overloads::ATOMIC)
}

const fn atomic(name: &'static str, scalars: &'static [Scalar], atomic: Atomic) -> Builtin {
    on_memory(name, "T(inout T, T)", scalars, atomic).at(BUFFERS)
}

const fn scoped(name: &'static str, scalars: &'static [Scalar], atomic: Atomic) -> Builtin {
    on_memory(name, "T(inout T, T, i, i, i)", scalars, atomic).at(SCOPED)
}

const fn counter(name: &'static str, atomic: Atomic, availability: &'static Availability) -> Builtin {
    let signature = if matches!(atomic, CompareSwap) { "u(ref counter, u, u)" } else { "u(ref counter, u)" };
    row(name, signature, NONE, Instruction::Atomic(atomic)).at(availability).needs(COUNTER_NEEDS)
}

const fn memory(name: &'static str, memory: Scope, storage: Semantics) -> Builtin {
    let semantics = storage.union(Semantics::ACQUIRE_RELEASE);
    row(
        name,
        "void()",
        NONE,
        Instruction::Barrier(Barrier { op: Op::MemoryBarrier, execution: None, memory, semantics }),
    )
}

const fn control(name: &'static str, signature: &str, op: Op, scope: Scope, semantics: Semantics) -> Builtin {
    row(name, signature, NONE, Instruction::Barrier(Barrier { op, execution: Some(scope), memory: scope, semantics }))
}

const fn split(name: &'static str, signature: &str, op: Op, order: Semantics) -> Builtin {
    control(name, signature, op, Scope::Workgroup, order.union(Semantics::WORKGROUP_MEMORY))
        .at(SPLIT)
        .needs(SPLIT_NEEDS)
}

#[rustfmt::skip]
pub const ROWS: &[Builtin] = &[
    atomic("atomicAdd", ATOMIC, Add),
    scoped("atomicAdd", ATOMIC, Add),
    on_memory("atomicAdd", "h.2(inout h.2, h.2)", NONE, Add).at(HALVES).overloads(&Overloads::ALL),
    on_memory("atomicAdd", "h.4(inout h.4, h.4)", NONE, Add).at(HALVES).overloads(&Overloads::ALL),
    atomic("atomicMin", ATOMIC, Min),
    scoped("atomicMin", ATOMIC, Min),
    on_memory("atomicMin", "h.2(inout h.2, h.2)", NONE, Min).at(HALVES).overloads(&Overloads::ALL),
    on_memory("atomicMin", "h.4(inout h.4, h.4)", NONE, Min).at(HALVES).overloads(&Overloads::ALL),
    atomic("atomicMax", ATOMIC, Max),
    scoped("atomicMax", ATOMIC, Max),
    on_memory("atomicMax", "h.2(inout h.2, h.2)", NONE, Max).at(HALVES).overloads(&Overloads::ALL),
    on_memory("atomicMax", "h.4(inout h.4, h.4)", NONE, Max).at(HALVES).overloads(&Overloads::ALL),
    atomic("atomicAnd", WHOLE, And),
    scoped("atomicAnd", WHOLE, And),
    atomic("atomicOr", WHOLE, Or),
    scoped("atomicOr", WHOLE, Or),
    atomic("atomicXor", WHOLE, Xor),
    scoped("atomicXor", WHOLE, Xor),
    atomic("atomicExchange", ATOMIC, Exchange),
    scoped("atomicExchange", ATOMIC, Exchange),
    on_memory("atomicExchange", "h.2(inout h.2, h.2)", NONE, Exchange).at(HALVES).overloads(&Overloads::ALL),
    on_memory("atomicExchange", "h.4(inout h.4, h.4)", NONE, Exchange).at(HALVES).overloads(&Overloads::ALL),
    on_memory("atomicCompSwap", "T(inout T, T, T)", WHOLE, CompareSwap).at(BUFFERS),
    on_memory("atomicCompSwap", "T(inout T, T, T, i, i, i, i, i)", WHOLE, CompareSwap).at(SCOPED),
    on_memory("atomicLoad", "T(ref T, i, i, i)", ATOMIC, Load).at(SCOPED),
    on_memory("atomicStore", "void(out T, T, i, i, i)", ATOMIC, Store).at(SCOPED),

    row("atomicCounter", "u(ref counter)", NONE, Instruction::Atomic(Load)).at(COUNTERS),
    row("atomicCounterIncrement", "u(ref counter)", NONE, Instruction::Atomic(Increment)).at(COUNTERS),
    row("atomicCounterDecrement", "u(ref counter)", NONE, Instruction::Atomic(Decrement)).at(COUNTERS),
    counter("atomicCounterAdd", Add, COUNTER_OPS),
    counter("atomicCounterSubtract", Subtract, COUNTER_OPS),
    row("atomicCounterSubtract", "u(inout u, u)", NONE, Instruction::Atomic(Subtract)).at(&since(NEVER, 460).api(Api::Relaxed)),
    counter("atomicCounterMin", Min, COUNTER_OPS),
    counter("atomicCounterMax", Max, COUNTER_OPS),
    counter("atomicCounterAnd", And, COUNTER_OPS),
    counter("atomicCounterOr", Or, COUNTER_OPS),
    counter("atomicCounterXor", Xor, COUNTER_OPS),
    counter("atomicCounterExchange", Exchange, COUNTER_OPS),
    counter("atomicCounterCompSwap", CompareSwap, COUNTER_OPS),
    counter("atomicCounterAddARB", Add, COUNTER_OPS_ARB),
    counter("atomicCounterSubtractARB", Subtract, COUNTER_OPS_ARB),
    counter("atomicCounterMinARB", Min, COUNTER_OPS_ARB),
    counter("atomicCounterMaxARB", Max, COUNTER_OPS_ARB),
    counter("atomicCounterAndARB", And, COUNTER_OPS_ARB),
    counter("atomicCounterOrARB", Or, COUNTER_OPS_ARB),
    counter("atomicCounterXorARB", Xor, COUNTER_OPS_ARB),
    counter("atomicCounterExchangeARB", Exchange, COUNTER_OPS_ARB),
    counter("atomicCounterCompSwapARB", CompareSwap, COUNTER_OPS_ARB),

    row("barrier", "void()", NONE, Instruction::Special(Special::Barrier)).at(BARRIER),
    control("controlBarrier", "void(i, i, i, i)", Op::ControlBarrier, Scope::Workgroup, Semantics::RELAXED).at(SCOPED),
    split("controlBarrierArrive", "void()", Op::ControlBarrierArriveINTEL, Semantics::RELEASE),
    split("controlBarrierArrive", "void(i, i, i, i)", Op::ControlBarrierArriveINTEL, Semantics::RELEASE),
    split("controlBarrierWait", "void()", Op::ControlBarrierWaitINTEL, Semantics::ACQUIRE),
    split("controlBarrierWait", "void(i, i, i, i)", Op::ControlBarrierWaitINTEL, Semantics::ACQUIRE),
    memory("memoryBarrier", Scope::Device, ALL_MEMORY).at(IMAGES),
    Builtin { form: Form::Generic(Generic::parse("void(i, i, i)", NONE)), ..memory("memoryBarrier", Scope::Device, ALL_MEMORY).at(SCOPED) },
    memory("memoryBarrierAtomicCounter", Scope::Device, Semantics::ATOMIC_COUNTER_MEMORY).at(&COMPUTE.api(Api::OpenGl)),
    memory("memoryBarrierBuffer", Scope::Device, Semantics::UNIFORM_MEMORY).at(&COMPUTE),
    memory("memoryBarrierImage", Scope::Device, Semantics::IMAGE_MEMORY).at(&COMPUTE),
    memory("memoryBarrierShared", Scope::Device, Semantics::WORKGROUP_MEMORY).at(WORK_GROUP),
    memory("groupMemoryBarrier", Scope::Workgroup, ALL_MEMORY).at(WORK_GROUP),
    control("subgroupBarrier", "void()", Op::ControlBarrier, Scope::Subgroup, ALL_MEMORY.union(Semantics::ACQUIRE_RELEASE))
        .at(&SUBGROUP),
    memory("subgroupMemoryBarrier", Scope::Subgroup, ALL_MEMORY).at(&SUBGROUP),
    memory("subgroupMemoryBarrierBuffer", Scope::Subgroup, Semantics::UNIFORM_MEMORY).at(&SUBGROUP),
    memory("subgroupMemoryBarrierImage", Scope::Subgroup, Semantics::IMAGE_MEMORY).at(&SUBGROUP),
    memory("subgroupMemoryBarrierShared", Scope::Subgroup, Semantics::WORKGROUP_MEMORY)
        .at(&SUBGROUP.only(Stages::WORK_GROUP).overlooked(Stages::NONE, Stages::NONE)),
    row("beginInvocationInterlockARB", "void()", NONE, op(Op::BeginInvocationInterlockEXT)).at(INTERLOCK),
    row("endInvocationInterlockARB", "void()", NONE, op(Op::EndInvocationInterlockEXT)).at(INTERLOCK),

    row("clockARB", "u64()", NONE, Instruction::Clock(Scope::Subgroup)).at(CLOCK).needs(CLOCK_NEEDS),
    row("clock2x32ARB", "u.2()", NONE, Instruction::Clock(Scope::Subgroup)).at(CLOCK).needs(CLOCK_NEEDS),
    row("clockRealtimeEXT", "u64()", NONE, Instruction::Clock(Scope::Device)).at(REALTIME).needs(CLOCK_NEEDS),
    row("clockRealtime2x32EXT", "u.2()", NONE, Instruction::Clock(Scope::Device)).at(REALTIME).needs(CLOCK_NEEDS),
];
