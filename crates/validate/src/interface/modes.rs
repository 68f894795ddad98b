//! Execution modes: the stages that each is for, and those that a stage needs.

use rustc_hash::FxHashSet;
use triptych_ir::{Instruction, Operand, Result};
use triptych_spirv::ExecutionMode::{self, *};
use triptych_spirv::ExecutionModel::*;
use triptych_spirv::{BuiltIn, Op};

use super::EntryPoint;
use super::stages::Stages;
use crate::subject::Subject;
use crate::want::alternative_names;
use crate::{Feature, Report};

const INTERLOCKS: &[ExecutionMode] = &[
    PixelInterlockOrderedEXT,
    PixelInterlockUnorderedEXT,
    SampleInterlockOrderedEXT,
    SampleInterlockUnorderedEXT,
    ShadingRateInterlockOrderedEXT,
    ShadingRateInterlockUnorderedEXT,
];

fn stages(mode: ExecutionMode) -> Option<Stages> {
    Some(match mode {
        Invocations
        | InputPoints
        | InputLines
        | InputLinesAdjacency
        | InputTrianglesAdjacency
        | OutputLineStrip
        | OutputTriangleStrip => &[Geometry],
        OutputPoints => &[Geometry, MeshNV, MeshEXT],
        SpacingEqual
        | SpacingFractionalEven
        | SpacingFractionalOdd
        | VertexOrderCw
        | VertexOrderCcw
        | PointMode
        | Quads
        | Isolines => &[TessellationControl, TessellationEvaluation],
        Triangles => &[Geometry, TessellationControl, TessellationEvaluation],
        OutputVertices => &[Geometry, TessellationControl, TessellationEvaluation, MeshNV, MeshEXT],
        OutputLinesEXT | OutputTrianglesEXT | OutputPrimitivesEXT => &[MeshNV, MeshEXT],
        PixelCenterInteger | OriginUpperLeft | OriginLowerLeft | EarlyFragmentTests | EarlyAndLateFragmentTestsAMD => {
            &[Fragment]
        }
        DepthReplacing | DepthGreater | DepthLess | DepthUnchanged | PostDepthCoverage | StencilRefReplacingEXT => {
            &[Fragment]
        }
        StencilRefUnchangedFrontAMD | StencilRefGreaterFrontAMD | StencilRefLessFrontAMD => &[Fragment],
        StencilRefUnchangedBackAMD | StencilRefGreaterBackAMD | StencilRefLessBackAMD | RequireFullQuadsKHR => {
            &[Fragment]
        }
        NonCoherentColorAttachmentReadEXT | NonCoherentDepthAttachmentReadEXT | NonCoherentStencilAttachmentReadEXT => {
            &[Fragment]
        }
        LocalSize | LocalSizeId => &[GLCompute, Kernel, TaskNV, MeshNV, TaskEXT, MeshEXT],
        _ if INTERLOCKS.contains(&mode) => &[Fragment],
        _ => return None,
    })
}

/// The stages, whether they need one of the modes, and the modes of which they can have only one.
const CHOICES: &[(Stages, bool, &[ExecutionMode])] = &[
    (&[Fragment], true, &[OriginUpperLeft, OriginLowerLeft]),
    (&[Fragment], false, &[DepthGreater, DepthLess, DepthUnchanged]),
    (&[Fragment], false, INTERLOCKS),
    (&[Fragment], false, &[StencilRefUnchangedFrontAMD, StencilRefGreaterFrontAMD, StencilRefLessFrontAMD]),
    (&[Fragment], false, &[StencilRefUnchangedBackAMD, StencilRefGreaterBackAMD, StencilRefLessBackAMD]),
    (
        &[TessellationControl, TessellationEvaluation],
        false,
        &[SpacingEqual, SpacingFractionalEven, SpacingFractionalOdd],
    ),
    (&[TessellationControl, TessellationEvaluation], false, &[Triangles, Quads, Isolines]),
    (&[TessellationControl, TessellationEvaluation], false, &[VertexOrderCw, VertexOrderCcw]),
    (&[Geometry], true, &[InputPoints, InputLines, InputLinesAdjacency, Triangles, InputTrianglesAdjacency]),
    (&[Geometry], true, &[OutputPoints, OutputLineStrip, OutputTriangleStrip]),
    (&[MeshEXT], true, &[OutputPoints, OutputLinesEXT, OutputTrianglesEXT]),
    (&[MeshEXT], true, &[OutputVertices]),
    (&[MeshEXT], true, &[OutputPrimitivesEXT]),
];

/// The constant that overrides the size of every workgroup.
fn workgroup_size<'a>(subject: &Subject<'a>) -> Option<&'a Instruction> {
    let mut decorations = subject.module.preamble.decorations.iter();
    subject.definition(decorations.find(|each| each.operands.contains(&BuiltIn::WorkgroupSize.into()))?.id(0).ok()?)
}

pub fn check_targets(subject: &Subject<'_>, report: &mut Report) {
    if let Some(size) = workgroup_size(subject).filter(|size| size.op == Op::ConstantComposite)
        && size.operand_ids().any(|id| subject.integer(id) == Some(0))
    {
        report.add(size.origin, "a workgroup's size cannot be 0");
    }
    let preamble = &subject.module.preamble;
    let functions: FxHashSet<&Operand> = preamble.entry_points.iter().filter_map(|each| each.operands.get(1)).collect();
    for mode in &preamble.execution_modes {
        if mode.operands.first().is_none_or(|target| !functions.contains(target)) {
            report.add(mode.origin, "this mode is for a function that is no entry point");
        }
    }
}

pub fn check(entry_point: &EntryPoint<'_>, report: &mut Report) {
    let mut given = FxHashSet::default();
    for &(mode, instruction) in &entry_point.modes {
        // These are given once for each width of float.
        let has_width = matches!(
            mode,
            DenormPreserve
                | DenormFlushToZero
                | SignedZeroInfNanPreserve
                | RoundingModeRTE
                | RoundingModeRTZ
                | FPFastMathDefault
        );
        if !given.insert((mode, instruction.operands.get(2).filter(|_| has_width))) {
            report.add(instruction.origin, format!("the mode {mode:?} is given twice"));
        }
        report.note(check_mode(entry_point, mode, instruction));
        if mode == LocalSizeId && entry_point.subject.environment.vulkan().is_some_and(|minor| minor < 3) {
            report.needs(Feature::Maintenance4, instruction.error("LocalSizeId needs Vulkan 1.3"));
        }
    }
    report.note(check_choices(entry_point));
}

fn check_mode(entry_point: &EntryPoint<'_>, mode: ExecutionMode, instruction: &Instruction) -> Result<()> {
    let subject = entry_point.subject;
    if let Some(stages) = stages(mode) {
        entry_point.allow(instruction, &format!("the mode {mode:?}"), stages)?;
    }
    let parameters = instruction.operands_from(2);
    let takes_ids = parameters.iter().any(|parameter| parameter.id().is_some());
    ensure!(
        instruction,
        takes_ids == (instruction.op == Op::ExecutionModeId),
        "the modes whose parameters are ids, and no others, are given by ExecutionModeId"
    );
    if mode == LocalSizeId {
        ensure!(
            instruction,
            instruction.operand_ids().skip(1).all(|id| subject.is_constant(id)),
            "a workgroup's size must be constant"
        );
    }
    let has_zero =
        parameters.iter().any(|it| it.literal() == Some(0) || it.id().and_then(|id| subject.integer(id)) == Some(0));
    let sets_size = mode == LocalSize && workgroup_size(subject).is_none();
    let counts = sets_size || entry_point.model == MeshEXT && matches!(mode, OutputVertices | OutputPrimitivesEXT);
    ensure!(instruction, !(counts && has_zero), "{mode:?} cannot be 0");
    ensure!(
        instruction,
        !(subject.is_vulkan() && matches!(mode, OriginLowerLeft | PixelCenterInteger)),
        "Vulkan has no mode {mode:?}"
    );
    Ok(())
}

fn check_choices(entry_point: &EntryPoint<'_>) -> Result<()> {
    let EntryPoint { subject, instruction, model, .. } = *entry_point;
    for (_, is_needed, modes) in CHOICES.iter().filter(|row| row.0.contains(&model)) {
        let count = modes.iter().filter(|mode| entry_point.has_mode(**mode)).count();
        ensure!(instruction, count <= 1, "an entry point can have only one of the modes {}", alternative_names(modes));
        ensure!(
            instruction,
            count == 1 || !is_needed,
            "the stage {model:?} needs the mode {}",
            alternative_names(modes)
        );
    }
    if subject.is_vulkan() && super::stages::COMPUTE.contains(&model) {
        let has_size = [LocalSize, LocalSizeId, TileShadingRateQCOM].into_iter().any(|mode| entry_point.has_mode(mode))
            || workgroup_size(subject).is_some();
        ensure!(instruction, has_size, "the stage {model:?} needs the mode LocalSize");
    }
    let mut code = entry_point.functions.iter().flat_map(|function| function.instructions());
    if let Some(lock) =
        code.find(|each| matches!(each.op, Op::BeginInvocationInterlockEXT | Op::EndInvocationInterlockEXT))
    {
        ensure!(
            lock,
            INTERLOCKS.iter().any(|mode| entry_point.has_mode(*mode)),
            "this needs an interlock mode on its entry point"
        );
    }
    Ok(())
}
