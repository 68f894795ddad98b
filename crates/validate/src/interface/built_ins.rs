//! The type of each of Vulkan's built-in variables, and the stages that read and write it.

use rustc_hash::FxHashSet;
use triptych_ir::{Annotation, Instruction, Result, Target};
use triptych_spirv::BuiltIn::{self, *};
use triptych_spirv::ExecutionModel::*;
use triptych_spirv::{Decoration, ExecutionMode, Op, StorageClass};

use super::EntryPoint;
use super::locations::decorated;
use super::stages::{COMPUTE, RAYS, Stages};
use crate::Report;
use crate::declarations::variables;
use crate::subject::Subject;
use crate::want::Want::ArrayOf;
use crate::want::*;

const NONE: Stages = &[];
const ALL: Stages = &[
    Vertex,
    TessellationControl,
    TessellationEvaluation,
    Geometry,
    Fragment,
    GLCompute,
    TaskNV,
    MeshNV,
    TaskEXT,
    MeshEXT,
    RayGenerationKHR,
    IntersectionKHR,
    AnyHitKHR,
    ClosestHitKHR,
    MissKHR,
    CallableKHR,
];
const GRAPHICS: Stages =
    &[Vertex, TessellationControl, TessellationEvaluation, Geometry, Fragment, TaskNV, MeshNV, TaskEXT, MeshEXT];
const READ_VERTICES: Stages = &[TessellationControl, TessellationEvaluation, Geometry];
const WRITE_VERTICES: Stages = &[Vertex, TessellationControl, TessellationEvaluation, Geometry, MeshNV, MeshEXT];
const HIT: Stages = &[AnyHitKHR, ClosestHitKHR];
const IN_OBJECT: Stages = &[IntersectionKHR, AnyHitKHR, ClosestHitKHR];
const ON_RAY: Stages = &[IntersectionKHR, AnyHitKHR, ClosestHitKHR, MissKHR];

/// Its type, the stages that have it as an input, and those that have it as an output.
fn row(built_in: BuiltIn) -> Option<(Want, Stages, Stages)> {
    Some(match built_in {
        Position => (VEC4, READ_VERTICES, WRITE_VERTICES),
        PointSize => (F32, READ_VERTICES, WRITE_VERTICES),
        ClipDistance | CullDistance => {
            (ArrayOf(None, &F32), &[TessellationControl, TessellationEvaluation, Geometry, Fragment], WRITE_VERTICES)
        }
        VertexIndex | InstanceIndex | BaseVertex | BaseInstance => (I32, &[Vertex], NONE),
        DrawIndex => (I32, &[Vertex, TaskNV, MeshNV, TaskEXT, MeshEXT], NONE),
        PrimitiveId => (
            I32,
            &[
                TessellationControl,
                TessellationEvaluation,
                Geometry,
                Fragment,
                IntersectionKHR,
                AnyHitKHR,
                ClosestHitKHR,
            ],
            &[Geometry, MeshNV, MeshEXT],
        ),
        InvocationId => (I32, &[TessellationControl, Geometry], NONE),
        Layer | ViewportIndex => (I32, &[Fragment], WRITE_VERTICES),
        PrimitiveShadingRateKHR => (I32, NONE, &[Vertex, Geometry, MeshNV, MeshEXT]),
        TessLevelOuter => (ArrayOf(Some(4), &F32), &[TessellationEvaluation], &[TessellationControl]),
        TessLevelInner => (ArrayOf(Some(2), &F32), &[TessellationEvaluation], &[TessellationControl]),
        TessCoord => (VEC3, &[TessellationEvaluation], NONE),
        PatchVertices => (I32, &[TessellationControl, TessellationEvaluation], NONE),
        ViewIndex => (I32, GRAPHICS, NONE),

        FragCoord => (VEC4, &[Fragment], NONE),
        PointCoord | SamplePosition => (VEC2, &[Fragment], NONE),
        BaryCoordKHR | BaryCoordNoPerspKHR => (VEC3, &[Fragment], NONE),
        FrontFacing | HelperInvocation | FullyCoveredEXT => (BOOL, &[Fragment], NONE),
        SampleId | ShadingRateKHR | FragInvocationCountEXT => (I32, &[Fragment], NONE),
        FragSizeEXT => (IVEC2, &[Fragment], NONE),
        SampleMask => (ArrayOf(None, &I32), &[Fragment], &[Fragment]),
        FragDepth => (F32, NONE, &[Fragment]),
        FragStencilRefEXT => (INTEGER, NONE, &[Fragment]),

        NumWorkgroups | WorkgroupId | WorkgroupSize | LocalInvocationId | GlobalInvocationId => (IVEC3, COMPUTE, NONE),
        LocalInvocationIndex | NumSubgroups | SubgroupId => (I32, COMPUTE, NONE),
        SubgroupSize | SubgroupLocalInvocationId | DeviceIndex | WarpsPerSMNV | SMCountNV | WarpIDNV | SMIDNV => {
            (I32, ALL, NONE)
        }
        CoreIDARM | CoreCountARM | CoreMaxIDARM | WarpIDARM | WarpMaxIDARM => (I32, ALL, NONE),
        SubgroupEqMask | SubgroupGeMask | SubgroupGtMask | SubgroupLeMask | SubgroupLtMask => (IVEC4, ALL, NONE),

        PrimitivePointIndicesEXT => (ArrayOf(None, &I32), NONE, &[MeshEXT]),
        PrimitiveLineIndicesEXT => (ArrayOf(None, &IVEC2), NONE, &[MeshEXT]),
        PrimitiveTriangleIndicesEXT => (ArrayOf(None, &IVEC3), NONE, &[MeshEXT]),
        CullPrimitiveEXT => (BOOL, NONE, &[MeshEXT]),

        LaunchIdKHR | LaunchSizeKHR => (IVEC3, RAYS, NONE),
        WorldRayOriginKHR | WorldRayDirectionKHR => (VEC3, ON_RAY, NONE),
        RayTminKHR | RayTmaxKHR => (F32, ON_RAY, NONE),
        IncomingRayFlagsKHR | CullMaskKHR => (I32, ON_RAY, NONE),
        ObjectRayOriginKHR | ObjectRayDirectionKHR => (VEC3, IN_OBJECT, NONE),
        InstanceId | InstanceCustomIndexKHR | RayGeometryIndexKHR => (I32, IN_OBJECT, NONE),
        ObjectToWorldKHR | WorldToObjectKHR => (MAT4X3, IN_OBJECT, NONE),
        HitKindKHR => (I32, HIT, NONE),
        HitTNV => (F32, HIT, NONE),
        HitTriangleVertexPositionsKHR => (ArrayOf(Some(3), &VEC3), HIT, NONE),
        _ => return None,
    })
}

pub fn check_types(subject: &Subject<'_>, report: &mut Report) {
    for decoration in subject.module.preamble.decorations.iter().filter(|_| subject.is_vulkan()) {
        let Some((ty, index)) = decorated(subject, decoration) else { continue };
        let Ok(built_in) = decoration.enumerant::<BuiltIn>(index + 1) else { continue };
        // A variable of its own may have one value for each vertex or primitive.
        let may_be_arrayed = decoration.op == Op::Decorate
            && matches!(
                built_in,
                Position
                    | PointSize
                    | ClipDistance
                    | CullDistance
                    | PrimitiveId
                    | Layer
                    | ViewportIndex
                    | PrimitiveShadingRateKHR
                    | CullPrimitiveEXT
            );
        let mut readings = [ty].into_iter().chain(ty.element().filter(|_| may_be_arrayed));
        match row(built_in) {
            _ if built_in == VertexId => report.add(decoration.origin, "Vulkan has VertexIndex in place of VertexId"),
            Some((want, ..)) if readings.any(|ty| want.admits(ty, decoration)) => {}
            Some((want, ..)) => {
                report.add(decoration.origin, format!("the built-in {built_in:?} must be {want}, but it is {ty}"))
            }
            None => report.skip(format!("the built-in {built_in:?}")),
        }
    }
}

pub fn check(entry_point: &EntryPoint<'_>, report: &mut Report) {
    let subject = entry_point.subject;
    let mut met = FxHashSet::default();
    let mut given = FxHashSet::default();
    for variable in entry_point.listed.iter().chain(&entry_point.used).filter(|variable| met.insert(variable.result)) {
        let Some((id, (storage, ty))) = variable.result.zip(variables::contents(subject, variable)) else { continue };
        let block = ty.without_arrays();
        let targets = block.members().map(|(member, _)| member).chain([Target::from(id)]);
        for annotation in targets.filter_map(|target| subject.annotations.find(target, Decoration::BuiltIn)) {
            let Some(built_in) = annotation.parameters.first().and_then(|parameter| parameter.enumerant()) else {
                continue;
            };
            if !given.insert((built_in, storage)) {
                report
                    .add(annotation.instruction.origin, format!("the entry point has the built-in {built_in:?} twice"));
            }
            if annotation.instruction.op == Op::MemberDecorate && ty == block && !block.has(Decoration::Block) {
                report.add(block.declaration.origin, "a struct of built-ins must be a Block");
            }
            report.note(check_use(entry_point, variable, storage, built_in, annotation));
        }
    }
}

fn check_use(
    entry_point: &EntryPoint<'_>,
    variable: &Instruction,
    storage: StorageClass,
    built_in: BuiltIn,
    annotation: Annotation<'_>,
) -> Result<()> {
    let Some((_, inputs, outputs)) = row(built_in) else { return Ok(()) };
    let (blamed, model) = (annotation.instruction, entry_point.model);
    let stages = match storage {
        StorageClass::Input => inputs,
        StorageClass::Output => outputs,
        _ => NONE,
    };
    ensure!(
        blamed,
        stages.contains(&model),
        "the stage {model:?} does not have the built-in {built_in:?} in {storage:?}"
    );
    let is_patch = variable.result.is_some_and(|id| entry_point.subject.annotations.has(id, Decoration::Patch));
    let needs_patch = matches!(built_in, TessLevelInner | TessLevelOuter) && blamed.op == Op::Decorate;
    ensure!(blamed, is_patch || !needs_patch, "{built_in:?} must also be a Patch");
    let is_used = entry_point.used.iter().any(|used| used.result == variable.result);
    let lacks_mode = built_in == FragDepth && is_used && !entry_point.has_mode(ExecutionMode::DepthReplacing);
    ensure!(blamed, !lacks_mode, "using FragDepth needs the mode DepthReplacing");
    Ok(())
}
