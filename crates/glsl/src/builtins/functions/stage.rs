//! Functions of particular stages: derivatives, interpolation, primitives and meshes. Also those that report.

use spirv::{Capability as Cap, GlslStd450Op::*, Op};

use super::*;
use crate::builtins::{NEVER, Special as Rule, Stages, extension, since};
use crate::config::Stage;
use crate::extension::Extension::*;
use Instruction::Special;

const DERIVATIVE: &Availability = &since(300, 110).or(100, 110, &[OES_standard_derivatives]).only(Stages::FRAGMENT);
const CONTROL: &Availability = &since(NEVER, 450).or(NEVER, 400, &[ARB_derivative_control]).only(Stages::FRAGMENT);
const GROUP_DERIVATIVE: &Availability =
    &extension(320, 450, &[KHR_compute_shader_derivatives, NV_compute_shader_derivatives]).only(Stages::WORK_GROUP);
const INTERPOLATE: &Availability =
    &since(320, 400).or(300, 150, &[OES_shader_multisample_interpolation, ARB_gpu_shader5]).only(Stages::FRAGMENT);
const AT_VERTEX: &Availability = &extension(NEVER, 450, &[AMD_shader_explicit_vertex_parameter]).only(Stages::FRAGMENT);
const DEMOTE: &Availability = &extension(310, 130, &[EXT_demote_to_helper_invocation]).only(Stages::FRAGMENT);
const EMIT: &Availability = &since(310, 150).only(Stages::GEOMETRY);
const STREAMS: &Availability = &since(NEVER, 400).or(NEVER, 150, &[ARB_gpu_shader5]).only(Stages::GEOMETRY);
const MESH: Availability = extension(320, 450, &[EXT_mesh_shader]);
const GCN: &Availability = &extension(NEVER, 440, &[AMD_gcn_shader]);

const CONTROL_NEEDS: &[Need] = &[Need::Capability(Cap::DerivativeControl)];
const INTERPOLATE_NEEDS: &[Need] = &[Need::Capability(Cap::InterpolationFunction)];
const DEMOTE_NEEDS: &[Need] =
    &[Need::Capability(Cap::DemoteToHelperInvocation), Need::Extension("SPV_EXT_demote_to_helper_invocation")];

const fn derivative(name: &'static str, instruction: Op, availability: &'static Availability) -> Builtin {
    let plain = matches!(instruction, Op::DPdx | Op::DPdy | Op::Fwidth);
    let row =
        row(name, "T.n(T.n)", FLOATS, op(instruction)).fold(Folder::Real(|_| 0.0)).overloads(&Overloads::FRAGMENT);
    row.at(availability).needs(if plain { &[] } else { CONTROL_NEEDS })
}

const fn interpolate(
    name: &'static str,
    signature: &str,
    scalars: &'static [Scalar],
    instruction: GlslStd450Op,
) -> Builtin {
    row(name, signature, scalars, std(instruction))
        .overloads(&Overloads::FRAGMENT)
        .at(INTERPOLATE)
        .needs(INTERPOLATE_NEEDS)
        .precision_of(1)
}

#[rustfmt::skip]
pub const ROWS: &[Builtin] = &[
    derivative("dFdx", Op::DPdx, DERIVATIVE),
    derivative("dFdx", Op::DPdx, GROUP_DERIVATIVE),
    derivative("dFdxFine", Op::DPdxFine, CONTROL),
    derivative("dFdxFine", Op::DPdxFine, GROUP_DERIVATIVE),
    derivative("dFdxCoarse", Op::DPdxCoarse, CONTROL),
    derivative("dFdxCoarse", Op::DPdxCoarse, GROUP_DERIVATIVE),
    derivative("dFdy", Op::DPdy, DERIVATIVE),
    derivative("dFdy", Op::DPdy, GROUP_DERIVATIVE),
    derivative("dFdyFine", Op::DPdyFine, CONTROL),
    derivative("dFdyFine", Op::DPdyFine, GROUP_DERIVATIVE),
    derivative("dFdyCoarse", Op::DPdyCoarse, CONTROL),
    derivative("dFdyCoarse", Op::DPdyCoarse, GROUP_DERIVATIVE),
    derivative("fwidth", Op::Fwidth, DERIVATIVE),
    derivative("fwidth", Op::Fwidth, GROUP_DERIVATIVE),
    derivative("fwidthFine", Op::FwidthFine, CONTROL),
    derivative("fwidthFine", Op::FwidthFine, GROUP_DERIVATIVE),
    derivative("fwidthCoarse", Op::FwidthCoarse, CONTROL),
    derivative("fwidthCoarse", Op::FwidthCoarse, GROUP_DERIVATIVE),
    interpolate("interpolateAtCentroid", "T.n(ref T.n)", FLOATS, InterpolateAtCentroid),
    interpolate("interpolateAtSample", "T.n(ref T.n, i)", FLOATS, InterpolateAtSample),
    interpolate("interpolateAtOffset", "T.n(ref T.n, T.2)", FLOATS, InterpolateAtOffset),
    row("interpolateAtVertexAMD", "T.n(ref T.n, const u)", &[F32, I32, U32, F16], vendor("SPV_AMD_shader_explicit_vertex_parameter", 1))
        .at(AT_VERTEX),
    row("helperInvocationEXT", "b()", NONE, op(Op::IsHelperInvocationEXT)).at(DEMOTE).needs(DEMOTE_NEEDS),

    row("EmitVertex", "void()", NONE, op(Op::EmitVertex)).at(EMIT),
    row("EndPrimitive", "void()", NONE, op(Op::EndPrimitive)).at(EMIT),
    row("EmitStreamVertex", "void(i)", NONE, op(Op::EmitStreamVertex)).at(STREAMS),
    row("EndStreamPrimitive", "void(i)", NONE, op(Op::EndStreamPrimitive)).at(STREAMS),
    row("SetMeshOutputsEXT", "void(u, u)", NONE, op(Op::SetMeshOutputsEXT)).at(&MESH.only(Stages::MESH)),
    row("EmitMeshTasksEXT", "void(u, u, u)", NONE, Special(Rule::EmitMeshTasks)).at(&MESH.only(Stages::of(&[Stage::Task]))),

    row("cubeFaceIndexAMD", "f(f.3)", NONE, vendor("SPV_AMD_gcn_shader", 1)).at(GCN),
    row("cubeFaceCoordAMD", "f.2(f.3)", NONE, vendor("SPV_AMD_gcn_shader", 2)).at(GCN),
    row("timeAMD", "u64()", NONE, vendor("SPV_AMD_gcn_shader", 3)).at(GCN),

    with_form("debugPrintfEXT", Form::Formatted, Special(Rule::DebugPrintf)).at(&extension(0, 0, &[EXT_debug_printf])).precision_of(0),
    with_form("abortEXT", Form::Formatted, Special(Rule::Abort)).at(&extension(0, 0, &[EXT_abort])).precision_of(0),
    row("writePackedPrimitiveIndices4x8NV", "void(u, u)", NONE, op(Op::WritePackedPrimitiveIndices4x8NV))
        .at(&extension(320, 450, &[NV_mesh_shader]).only(Stages::MESH)),
];
