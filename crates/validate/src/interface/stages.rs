//! The instructions and storage classes that only some stages have.

use triptych_ir::image::{Access, Action};
use triptych_ir::{Instruction, InstructionSet, Result, Type};
use triptych_spirv::ExecutionModel::{self, *};
use triptych_spirv::{Capability, Dim, Op, OpClass, Scope, StorageClass};

use super::{EntryPoint, storage};
use crate::Report;
use crate::instructions::scopes::{self, Role};
use crate::want::alternative_names;

pub type Stages = &'static [ExecutionModel];

pub const COMPUTE: Stages = &[GLCompute, TaskNV, MeshNV, TaskEXT, MeshEXT];
pub const RAYS: Stages = &[RayGenerationKHR, IntersectionKHR, AnyHitKHR, ClosestHitKHR, MissKHR, CallableKHR];
const TRACING: Stages = &[RayGenerationKHR, ClosestHitKHR, MissKHR];
const CALLING: Stages = &[RayGenerationKHR, ClosestHitKHR, MissKHR, CallableKHR];
const WITH_WORKGROUPS: Stages = &[GLCompute, TaskNV, MeshNV, TaskEXT, MeshEXT, TessellationControl, Kernel];

fn of_instruction(op: Op) -> Option<Stages> {
    Some(match op {
        Op::Kill | Op::TerminateInvocation | Op::DemoteToHelperInvocation | Op::IsHelperInvocationEXT => &[Fragment],
        Op::BeginInvocationInterlockEXT | Op::EndInvocationInterlockEXT => &[Fragment],
        Op::ColorAttachmentReadEXT | Op::DepthAttachmentReadEXT | Op::StencilAttachmentReadEXT => &[Fragment],
        Op::EmitVertex | Op::EndPrimitive | Op::EmitStreamVertex | Op::EndStreamPrimitive => &[Geometry],
        Op::EmitMeshTasksEXT => &[TaskEXT],
        Op::SetMeshOutputsEXT => &[MeshEXT],
        Op::TraceRayKHR => TRACING,
        Op::ExecuteCallableKHR => CALLING,
        Op::ReportIntersectionKHR => &[IntersectionKHR],
        Op::IgnoreIntersectionKHR | Op::TerminateRayKHR => &[AnyHitKHR],
        Op::ReorderThreadWithHintNV | Op::ReorderThreadWithHitObjectNV => &[RayGenerationKHR],
        Op::ReorderThreadWithHintEXT | Op::ReorderThreadWithHitObjectEXT => &[RayGenerationKHR],
        _ if op.capabilities().eq([Capability::ShaderInvocationReorderNV]) => TRACING,
        _ if op.capabilities().eq([Capability::ShaderInvocationReorderEXT]) => TRACING,
        _ => return None,
    })
}

fn of_storage(storage: StorageClass, is_vulkan: bool) -> Option<Stages> {
    Some(match storage {
        StorageClass::Workgroup if is_vulkan => COMPUTE,
        StorageClass::Output if is_vulkan => {
            &[Vertex, TessellationControl, TessellationEvaluation, Geometry, Fragment, TaskNV, MeshNV, TaskEXT, MeshEXT]
        }
        StorageClass::TileImageEXT => &[Fragment],
        StorageClass::RayPayloadKHR | StorageClass::HitObjectAttributeNV | StorageClass::HitObjectAttributeEXT => {
            TRACING
        }
        StorageClass::IncomingRayPayloadKHR => &[AnyHitKHR, ClosestHitKHR, MissKHR],
        StorageClass::HitAttributeKHR => &[IntersectionKHR, AnyHitKHR, ClosestHitKHR],
        StorageClass::CallableDataKHR => CALLING,
        StorageClass::IncomingCallableDataKHR => &[CallableKHR],
        StorageClass::ShaderRecordBufferKHR => RAYS,
        StorageClass::TaskPayloadWorkgroupEXT => &[TaskEXT, MeshEXT],
        _ => return None,
    })
}

pub fn check(entry_point: &EntryPoint<'_>, report: &mut Report) {
    for instruction in entry_point.functions.iter().flat_map(|function| function.instructions()) {
        report.note(check_instruction(entry_point, instruction));
    }
    for variable in &entry_point.used {
        let Some(storage) = storage(variable) else { continue };
        if let Some(stages) = of_storage(storage, entry_point.subject.is_vulkan()) {
            report.note(entry_point.allow(variable, &format!("{storage:?} storage"), stages));
        }
    }
}

impl EntryPoint<'_> {
    pub fn allow(&self, blamed: &Instruction, what: &str, stages: Stages) -> Result<()> {
        ensure!(
            blamed,
            stages.contains(&self.model),
            "{what} is for the stage {}, not for {:?}",
            alternative_names(stages),
            self.model
        );
        Ok(())
    }
}

fn check_instruction(entry_point: &EntryPoint<'_>, instruction: &Instruction) -> Result<()> {
    let (subject, op) = (entry_point.subject, instruction.op);
    if let Some(stages) = of_instruction(op) {
        entry_point.allow(instruction, op.name(), stages)?;
    }

    let access = Access::decode(instruction)?;
    let is_implicit =
        |access: Access| matches!(access.action, Action::Sample { implicit_lod: true, .. } | Action::QueryLod { .. });
    if op.class() == OpClass::Derivative || access.is_some_and(is_implicit) {
        let has_quads = COMPUTE.contains(&entry_point.model)
            && (op.class() == OpClass::Derivative
                || subject.has(Capability::ComputeDerivativeGroupQuadsKHR)
                || subject.has(Capability::ComputeDerivativeGroupLinearKHR));
        if !has_quads {
            entry_point.allow(instruction, &format!("{}, which takes derivatives,", op.name()), &[Fragment])?;
        }
    }
    if access.is_some_and(
        |it| matches!(subject.module.value_type(it.image), Type::Image(image) if image.dim == Dim::DimSubpassData),
    ) {
        entry_point.allow(instruction, "an input attachment", &[Fragment])?;
    }
    let reads_input = op == Op::ExtInst
        && subject.module.instruction_set(instruction.id(0)?) == Some(InstructionSet::Glsl)
        && subject.operand_type(instruction, 2).is_ok_and(|ty| ty.storage() == Some(StorageClass::Input));
    if reads_input {
        entry_point.allow(instruction, "interpolating an input", &[Fragment])?;
    }
    if op == Op::Store && subject.operand_type(instruction, 0)?.storage() == Some(StorageClass::HitAttributeKHR) {
        entry_point.allow(instruction, "writing a hit attribute", &[IntersectionKHR])?;
    }
    if op == Op::ControlBarrier && subject.version() < 3 {
        entry_point.allow(instruction, "before SPIR-V 1.3, a ControlBarrier", WITH_WORKGROUPS)?;
    }
    if subject.is_vulkan() {
        check_scopes(entry_point, instruction)?;
    }
    Ok(())
}

fn check_scopes(entry_point: &EntryPoint<'_>, instruction: &Instruction) -> Result<()> {
    let subject = entry_point.subject;
    for (role, id) in scopes::operands(instruction).filter(|(role, _)| matches!(role, Role::Execution | Role::Memory)) {
        match subject.integer(id).and_then(|scope| Scope::from_u32(scope as u32)) {
            Some(Scope::Workgroup) if role == Role::Memory && !subject.has_vulkan_memory_model() => {
                entry_point.allow(instruction, "the memory scope Workgroup", COMPUTE)?;
            }
            Some(Scope::Workgroup) => entry_point.allow(instruction, "the scope Workgroup", WITH_WORKGROUPS)?,
            Some(Scope::ShaderCallKHR) => entry_point.allow(instruction, "the scope ShaderCallKHR", RAYS)?,
            _ => {}
        }
    }
    Ok(())
}
