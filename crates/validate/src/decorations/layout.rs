//! The offsets and strides of whatever is in a buffer.

use rustc_hash::{FxHashMap, FxHashSet};
use triptych_ir::{Id, Instruction, Result, Target};
use triptych_spirv::{Capability, Decoration, Op, StorageClass};

use crate::declarations::variables;
use crate::subject::Subject;
use crate::ty::Ty;
use crate::{Feature, Report};

/// The three alignments of Vulkan's specification.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Rules {
    Extended,
    Base,
    Scalar,
}

/// How the matrices within a member are stored.
#[derive(Clone, Copy, Default)]
struct Matrices {
    stride: u64,
    is_row_major: bool,
}

#[derive(Clone, Copy)]
struct Extent {
    alignment: u64,
    size: u64,
}

struct Walk<'a> {
    subject: &'a Subject<'a>,
    rules: Rules,
    /// The structs that were found to be right.
    known: FxHashMap<Id, Extent>,
}

pub fn check(subject: &Subject<'_>, report: &mut Report) {
    if !subject.is_vulkan() {
        return;
    }
    let mut walks =
        [Rules::Extended, Rules::Base, Rules::Scalar].map(|rules| Walk { subject, rules, known: FxHashMap::default() });
    let mut met = FxHashSet::default();
    for (block, rules) in subject.instructions.iter().filter_map(|instruction| laid_out(subject, instruction)) {
        if !met.insert((block.id, rules)) {
            continue;
        }
        if let Err(error) = walks[rules as usize].measure_struct(block) {
            match walks[Rules::Scalar as usize].measure_struct(block).is_ok() {
                true => report.needs(Feature::ScalarBlockLayout, error),
                false => report.note(Err(error)),
            }
        }
    }
}

/// The block of a variable, the block at an address or in a heap, or the block that an untyped pointer is taken to point to.
fn laid_out<'a>(subject: &'a Subject<'a>, instruction: &Instruction) -> Option<(Ty<'a>, Rules)> {
    let (storage, ty) = match instruction.op {
        Op::TypePointer => {
            let address = subject.ty(instruction.result?).filter(|pointer| !pointer.is_logical_pointer())?;
            (address.storage()?, address.pointee()?)
        }
        Op::UntypedAccessChainKHR => {
            (subject.ty(instruction.ty?)?.storage()?, subject.type_operand(instruction, 0).ok()?)
        }
        Op::BufferPointerEXT => {
            subject.ty(instruction.ty?).and_then(|pointer| pointer.storage().zip(pointer.pointee()))?
        }
        _ => variables::contents(subject, instruction)?,
    };
    let block = ty.without_arrays();
    let rules = match storage {
        StorageClass::Uniform if !block.has(Decoration::BufferBlock) => Rules::Extended,
        StorageClass::Uniform
        | StorageClass::StorageBuffer
        | StorageClass::PushConstant
        | StorageClass::PhysicalStorageBuffer => Rules::Base,
        StorageClass::Workgroup if subject.has(Capability::WorkgroupMemoryExplicitLayoutKHR) => Rules::Base,
        _ => return None,
    };
    (block.is(Op::TypeStruct) && (block.is_block() || instruction.op == Op::UntypedAccessChainKHR))
        .then_some((block, rules))
}

impl Walk<'_> {
    fn rounded(&self, alignment: u64) -> u64 {
        if self.rules == Rules::Extended { alignment.next_multiple_of(16) } else { alignment }
    }

    fn vector(&self, component: u64, count: u64) -> Extent {
        let alignment =
            if self.rules == Rules::Scalar { component } else { component * count.clamp(1, 4).next_power_of_two() };
        Extent { alignment, size: component.saturating_mul(count) }
    }

    fn check_multiple(&self, blamed: &Instruction, what: &str, value: u64, alignment: u64) -> Result<()> {
        ensure!(blamed, value.is_multiple_of(alignment), "the {what} {value} must be a multiple of {alignment}");
        Ok(())
    }

    fn measure(&mut self, ty: Ty<'_>, member: Target, matrices: Matrices) -> Result<Extent> {
        let bytes = |ty: Ty<'_>| u64::from(ty.width().map_or(8, |width| width.div_ceil(8).max(1)));
        let annotations = &self.subject.annotations;
        match (ty.op(), ty.operand(0)) {
            (Op::TypeStruct, _) => self.measure_struct(ty),
            (Op::TypeArray | Op::TypeRuntimeArray, Some(element)) => {
                let inner = self.measure(element, member, matrices)?;
                let alignment = self.rounded(inner.alignment);
                if ty.has(Decoration::ArrayStrideIdEXT) {
                    return Ok(Extent { alignment, size: 0 });
                }
                let given = annotations.find(ty.id, Decoration::ArrayStride);
                let given = given
                    .ok_or_else(|| ty.declaration.error("this array is in a buffer, so it needs an ArrayStride"))?;
                let stride = u64::from(given.literal().unwrap_or(0));
                ensure!(given.instruction, stride > 0, "an ArrayStride cannot be 0");
                self.check_multiple(given.instruction, "ArrayStride", stride, alignment)?;
                ensure!(
                    given.instruction,
                    stride >= inner.size,
                    "the ArrayStride {stride} is less than an element's {} bytes",
                    inner.size
                );
                let size = ty
                    .part_count()
                    .map_or(0, |length| stride.saturating_mul(length.saturating_sub(1)).saturating_add(inner.size));
                Ok(Extent { alignment, size })
            }
            (Op::TypeMatrix, Some(column)) => {
                let (rows, columns) = (column.part_count().unwrap_or(1), ty.part_count().unwrap_or(1));
                let (length, count) = if matrices.is_row_major { (columns, rows) } else { (rows, columns) };
                let vector = self.vector(bytes(column), length);
                let alignment = self.rounded(vector.alignment);
                if let Some(given) = annotations.find(member, Decoration::MatrixStride) {
                    self.check_multiple(given.instruction, "MatrixStride", matrices.stride, alignment)?;
                }
                let size = match matrices.is_row_major {
                    true => matrices.stride.saturating_mul(count.saturating_sub(1)).saturating_add(vector.size),
                    false => matrices.stride.saturating_mul(count),
                };
                Ok(Extent { alignment, size })
            }
            _ => Ok(self.vector(bytes(ty), ty.size().unwrap_or(1).into())),
        }
    }

    fn matrices(&self, parent: Ty<'_>, member: Target, ty: Ty<'_>) -> Result<Matrices> {
        if !ty.without_arrays().is(Op::TypeMatrix) {
            return Ok(Matrices::default());
        }
        let annotations = &self.subject.annotations;
        let is_row_major = annotations.has(member, Decoration::RowMajor);
        let stride = annotations
            .literal(member, Decoration::MatrixStride)
            .filter(|_| is_row_major || annotations.has(member, Decoration::ColMajor));
        let index = member.member.unwrap_or(0);
        let lacking = || {
            parent.declaration.error(format!(
                "member {index} is a matrix in a buffer, so it needs a MatrixStride, and RowMajor or ColMajor"
            ))
        };
        Ok(Matrices { stride: stride.ok_or_else(lacking)?.into(), is_row_major })
    }

    fn measure_struct(&mut self, parent: Ty<'_>) -> Result<Extent> {
        if let Some(known) = self.known.get(&parent.id) {
            return Ok(*known);
        }
        let annotations = &self.subject.annotations;
        let mut members = Vec::new();
        for (member, ty) in parent.members().filter(|(member, _)| !annotations.has(*member, Decoration::OffsetIdEXT)) {
            let index = member.member.unwrap_or(0);
            let given = annotations.find(member, Decoration::Offset);
            let given = given.ok_or_else(|| {
                parent.declaration.error(format!("member {index} is in a buffer, so it needs an Offset"))
            })?;
            let extent = self.measure(ty, member, self.matrices(parent, member, ty)?)?;
            members.push((u64::from(given.literal().unwrap_or(0)), given.instruction, ty, extent));
        }
        members.sort_by_key(|member| member.0);

        let mut whole = Extent { alignment: 1, size: 0 };
        let mut free = 0;
        for (offset, blamed, ty, extent) in members {
            self.check_offset(blamed, offset, ty, extent)?;
            ensure!(
                blamed,
                offset >= free,
                "the Offset {offset} overlaps the member before it, which takes the bytes up to {free}"
            );
            whole.alignment = whole.alignment.max(extent.alignment);
            whole.size = offset.saturating_add(extent.size);
            let is_padded = self.rules != Rules::Scalar && (ty.is_array() || ty.is(Op::TypeStruct));
            free = if is_padded {
                whole.size.checked_next_multiple_of(extent.alignment).unwrap_or(u64::MAX)
            } else {
                whole.size
            };
        }
        whole.alignment = self.rounded(whole.alignment);
        self.known.insert(parent.id, whole);
        Ok(whole)
    }

    fn check_offset(&self, blamed: &Instruction, offset: u64, ty: Ty<'_>, extent: Extent) -> Result<()> {
        // Since Vulkan 1.1 a vector need only be aligned as its components are, if it does not straddle 16 bytes.
        let is_relaxed =
            self.subject.environment.vulkan() > Some(0) && matches!(self.rules, Rules::Extended | Rules::Base);
        let Some(size) = ty.size().filter(|size| is_relaxed && *size > 1) else {
            return self.check_multiple(blamed, "Offset", offset, extent.alignment);
        };
        self.check_multiple(blamed, "Offset", offset, extent.size / u64::from(size))?;
        let straddles = if extent.size <= 16 { offset % 16 + extent.size > 16 } else { !offset.is_multiple_of(16) };
        ensure!(blamed, !straddles, "a vector at the Offset {offset} straddles a multiple of 16 bytes");
        Ok(())
    }
}
