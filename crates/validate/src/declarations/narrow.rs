//! Types of 8 and 16 bits. Without their own capability, they can only be stored, loaded and converted.

use triptych_ir::{Instruction, Result};
use triptych_spirv::{Capability, Decoration, Op, OpClass, StorageClass};

use crate::subject::Subject;
use crate::ty::{Thing, Ty};

const NARROW: [(Thing, Capability); 3] =
    [(Thing::Int8, Capability::Int8), (Thing::Int16, Capability::Int16), (Thing::Float16, Capability::Float16)];

/// The capabilities that the type would need for arithmetic, and that the module lacks.
fn lacking(ty: Ty<'_>) -> impl Iterator<Item = Capability> {
    NARROW
        .into_iter()
        .filter(move |(thing, capability)| ty.holds(*thing) && !ty.subject.has(*capability))
        .map(|row| row.1)
}

pub fn check_uses(subject: &Subject<'_>, user: &Instruction) -> Result<()> {
    let name = user.op.name();
    let result = user.ty.and_then(|ty| subject.ty(ty));
    if let Some((ty, capability)) = result.and_then(|ty| Some((ty, lacking(ty).next()?))) {
        let is_made = user.op.class() == OpClass::ConstantCreation
            || matches!(user.op, Op::Undef | Op::CompositeConstruct | Op::CompositeInsert | Op::VectorShuffle);
        let is_aggregate = ty.is_array() || ty.is(Op::TypeStruct);
        ensure!(
            user,
            !(is_made || user.op == Op::Load && is_aggregate),
            "this {name} of {ty} needs the capability {capability:?}"
        );
    }
    let only_moves = matches!(user.op, Op::Store | Op::CopyObject | Op::FConvert | Op::UConvert | Op::SConvert);
    if only_moves || matches!(user.op.class(), OpClass::Annotation | OpClass::Debug) {
        return Ok(());
    }
    for ty in user.operand_ids().filter_map(|id| subject.type_of(id)) {
        if let Some(capability) = lacking(ty).next() {
            return Err(user.error(format!("using {ty} in this {name} needs the capability {capability:?}")));
        }
    }
    Ok(())
}

pub fn check_variable(variable: &Instruction, storage: StorageClass, ty: Ty<'_>) -> Result<()> {
    use Capability::*;
    for arithmetic in lacking(ty) {
        let is_buffer = ty.without_arrays().has(Decoration::BufferBlock);
        let [for_8, for_16] = match storage {
            StorageClass::Uniform if !is_buffer => {
                [UniformAndStorageBuffer8BitAccess, UniformAndStorageBuffer16BitAccess]
            }
            StorageClass::Uniform | StorageClass::StorageBuffer => [StorageBuffer8BitAccess, StorageBuffer16BitAccess],
            StorageClass::PushConstant => [StoragePushConstant8, StoragePushConstant16],
            StorageClass::Input | StorageClass::Output => [arithmetic, StorageInputOutput16],
            StorageClass::Workgroup => {
                [WorkgroupMemoryExplicitLayout8BitAccessKHR, WorkgroupMemoryExplicitLayout16BitAccessKHR]
            }
            _ => [arithmetic; 2],
        };
        let needed = if arithmetic == Int8 { for_8 } else { for_16 };
        ensure!(
            variable,
            ty.subject.has(needed),
            "a variable in {storage:?} that holds {ty} needs the capability {needed:?}"
        );
    }
    Ok(())
}
