//! What each decoration may be applied to.

mod layout;

use rustc_hash::FxHashSet;
use triptych_ir::{Id, Instruction, Operand, Result, Target};
use triptych_spirv::Decoration::{self, *};
use triptych_spirv::{self as spirv, Op, StorageClass};

use crate::Report;
use crate::declarations::variables::{self, is_variable};
use crate::subject::Subject;
use crate::ty::Thing;
use crate::want::alternative_names;

/// What can have a decoration.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Bearer {
    Anything,
    /// Anything but a member.
    Whole,
    Member,
    Struct,
    ArrayOrPointer,
    ScalarSpecialisation,
    Variable,
    VariableOrMember,
    /// A variable, a parameter that is a pointer, or a member.
    Memory,
    IntegerArithmetic,
}

fn bearer(decoration: Decoration) -> Bearer {
    match decoration {
        RowMajor | ColMajor | MatrixStride => Bearer::Member,
        Block | BufferBlock | GLSLShared | GLSLPacked | CPacked => Bearer::Struct,
        ArrayStride => Bearer::ArrayOrPointer,
        SpecId => Bearer::ScalarSpecialisation,
        Constant | Index | Binding | DescriptorSet | InputAttachmentIndex => Bearer::Variable,
        Invariant | Location | BuiltIn => Bearer::VariableOrMember,
        NoPerspective | Flat | Patch | Centroid | Sample | Restrict | Aliased | Volatile | Coherent | NonWritable
        | NonReadable | XfbBuffer | XfbStride | Component | Stream | RestrictPointer | AliasedPointer => Bearer::Memory,
        NoSignedWrap | NoUnsignedWrap => Bearer::IntegerArithmetic,
        Uniform | UniformId | FPRoundingMode | FPFastMathMode | LinkageAttributes | NoContraction | NonUniform
        | Alignment | MaxByteOffset | CounterBuffer => Bearer::Whole,
        _ => Bearer::Anything,
    }
}

/// A target has at most one of each of these sets.
const EXCLUSIVE: &[&[Decoration]] =
    &[&[Block, BufferBlock], &[RowMajor, ColMajor], &[Restrict, Aliased], &[RestrictPointer, AliasedPointer]];

pub fn check(subject: &Subject<'_>, report: &mut Report) {
    let mut given = FxHashSet::default();
    for instruction in &subject.module.preamble.decorations {
        report.note(check_instruction(subject, instruction, &mut given));
    }
    layout::check(subject, report);
}

pub fn check_member(subject: &Subject<'_>, instruction: &Instruction, id: Id, member: u32) -> Result<()> {
    let ty = subject.ty(id).filter(|ty| ty.is(Op::TypeStruct));
    let ty = ty.ok_or_else(|| instruction.error(format!("id {id} is no struct, so it has no members")))?;
    ensure!(instruction, ty.part(member.into()).is_some(), "struct {id} has no member {member}");
    Ok(())
}

fn check_instruction(
    subject: &Subject<'_>,
    instruction: &Instruction,
    given: &mut FxHashSet<(Target, Decoration)>,
) -> Result<()> {
    let (target, index) = match instruction.op {
        Op::DecorationGroup => return Ok(()),
        Op::GroupDecorate | Op::GroupMemberDecorate => {
            let group = instruction.id(0)?;
            ensure!(instruction, subject.is(group, Op::DecorationGroup), "id {group} is no DecorationGroup");
            return Ok(());
        }
        Op::MemberDecorate | Op::MemberDecorateString | Op::MemberDecorateIdEXT => {
            let (id, member) = (instruction.id(0)?, instruction.literal(1)?);
            check_member(subject, instruction, id, member)?;
            (Target::member(id, member), 2)
        }
        _ => (instruction.id(0)?.into(), 1),
    };
    // One that is newer than the `spirv` crate has no rules here.
    let Ok(decoration) = instruction.enumerant::<Decoration>(index) else { return Ok(()) };
    let takes_ids = instruction.operands_from(index).iter().any(|parameter| parameter.id().is_some());
    let gives_ids = matches!(instruction.op, Op::DecorateId | Op::MemberDecorateIdEXT);
    ensure!(
        instruction,
        takes_ids == gives_ids,
        "the decorations whose parameters are ids, and no others, are given by DecorateId"
    );

    let may_repeat = matches!(decoration, UserSemantic | FuncParamAttr);
    ensure!(
        instruction,
        given.insert((target, decoration)) || may_repeat,
        "id {} already has the decoration {decoration:?}",
        target.id
    );
    for set in EXCLUSIVE.iter().filter(|set| set.contains(&decoration)) {
        let count = set.iter().filter(|each| given.contains(&(target, **each))).count();
        ensure!(instruction, count == 1, "id {} can be only one of {}", target.id, alternative_names(set));
    }

    let definition = subject.definition(target.id).ok_or_else(|| instruction.malformed())?;
    if definition.op == Op::DecorationGroup {
        return Ok(());
    }
    check_bearer(subject, instruction, decoration, definition, target.member.is_some())?;
    let is_coherence = matches!(decoration, Coherent | Volatile) && subject.has_vulkan_memory_model();
    ensure!(instruction, !is_coherence, "the Vulkan memory model has no decoration {decoration:?}");
    ensure!(
        instruction,
        !(subject.is_vulkan() && matches!(decoration, GLSLShared | GLSLPacked)),
        "Vulkan has no decoration {decoration:?}"
    );
    if target.member.is_none() {
        check_storage(subject, instruction, decoration, definition)?;
    }
    Ok(())
}

fn check_bearer(
    subject: &Subject<'_>,
    instruction: &Instruction,
    decoration: Decoration,
    definition: &Instruction,
    is_member: bool,
) -> Result<()> {
    let op = definition.op;
    let is_workgroup_size =
        instruction.operands.iter().find_map(Operand::enumerant) == Some(spirv::BuiltIn::WorkgroupSize);
    let is_pointer = definition.ty.and_then(|ty| subject.ty(ty)).is_some_and(|ty| ty.is_pointer());
    let (fits, wanted) = match bearer(decoration) {
        _ if is_workgroup_size => (subject.is_constant(definition.result_id()?), "a constant"),
        Bearer::Anything => (true, ""),
        Bearer::Whole => (!is_member, "something other than a member"),
        Bearer::Member => (is_member, "a member"),
        Bearer::Struct => (op == Op::TypeStruct && !is_member, "a struct"),
        Bearer::ArrayOrPointer => (
            matches!(op, Op::TypeArray | Op::TypeRuntimeArray | Op::TypePointer | Op::TypeUntypedPointerKHR),
            "an array or a pointer type",
        ),
        Bearer::ScalarSpecialisation => (
            matches!(op, Op::SpecConstant | Op::SpecConstantTrue | Op::SpecConstantFalse | Op::SpecConstantDataKHR),
            "a scalar specialisation constant",
        ),
        Bearer::Variable => (is_variable(definition), "a variable"),
        Bearer::VariableOrMember => (is_member || is_variable(definition), "a variable or a member"),
        Bearer::Memory => {
            let declares = is_variable(definition)
                || matches!(op, Op::FunctionParameter | Op::RawAccessChainNV | Op::BufferPointerEXT);
            (is_member || declares && is_pointer, "a variable, a parameter that is a pointer, or a member")
        }
        Bearer::IntegerArithmetic => (
            matches!(op, Op::IAdd | Op::ISub | Op::IMul | Op::ShiftLeftLogical | Op::SNegate | Op::ExtInst),
            "integer arithmetic",
        ),
    };
    ensure!(instruction, fits, "this {decoration:?} belongs on {wanted}");
    ensure!(
        instruction,
        !(is_member && matches!(decoration, Aliased | RestrictPointer | AliasedPointer)),
        "{decoration:?} cannot be on a member"
    );
    let is_type = !is_member && crate::subject::is_type(op);
    ensure!(instruction, !(decoration == RelaxedPrecision && is_type), "RelaxedPrecision cannot be on a type");
    Ok(())
}

fn check_storage(
    subject: &Subject<'_>,
    instruction: &Instruction,
    decoration: Decoration,
    variable: &Instruction,
) -> Result<()> {
    use StorageClass::{self as Class, Input, Output};
    let Some((storage, ty)) = variables::contents(subject, variable) else { return Ok(()) };
    let fits = match decoration {
        NonWritable | NonReadable => match storage {
            Class::Function | Class::Private => subject.version() >= 4,
            Class::UniformConstant => {
                ty.holds(Thing::Descriptor)
                    && ty.without_arrays().literal(5).is_none_or(|sampled| sampled == 2)
                    && !matches!(ty.without_arrays().op(), Op::TypeSampler | Op::TypeSampledImage)
            }
            _ => matches!(storage, Class::Uniform | Class::StorageBuffer | Class::TileAttachmentQCOM),
        },
        Component => matches!(storage, Input | Output),
        _ if !subject.is_vulkan() => true,
        Location => !matches!(
            storage,
            Class::UniformConstant
                | Class::Uniform
                | Class::StorageBuffer
                | Class::PushConstant
                | Class::Workgroup
                | Class::Private
                | Class::Function
                | Class::Image
                | Class::TaskPayloadWorkgroupEXT
        ),
        Index => storage == Output,
        Binding | DescriptorSet => matches!(
            storage,
            Class::UniformConstant | Class::Uniform | Class::StorageBuffer | Class::TileAttachmentQCOM
        ),
        InputAttachmentIndex => storage == Class::UniformConstant,
        Flat | NoPerspective | Centroid | Sample | Invariant => matches!(storage, Input | Output),
        PerVertexKHR => storage == Input,
        _ => true,
    };
    ensure!(instruction, fits, "{decoration:?} does not suit this variable, which is in {storage:?}");
    Ok(())
}
