//! What must be known of a kernel besides its reflection.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use triptych_ir::reflect::Constants;
use triptych_ir::{Annotations, Id, Instruction, Module, Operand, Reflection};
use triptych_spirv::{BuiltIn, Decoration, ExecutionMode, Op, OpClass, StorageClass};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Usage {
    pub group_size: [u32; 3],
    pub has_cooperative_matrices: bool,
    /// The global variables that the kernel may write to.
    pub(super) written: BTreeSet<Id>,
    /// The integers that it makes buffer references of: a block, a member of it, and the type that is pointed to.
    pub(super) addresses: Vec<(Id, u32, Id)>,
}

impl Usage {
    pub fn new(module: &Module, reflection: &Reflection, constants: &Constants) -> Usage {
        Usage {
            group_size: group_size(module, reflection, constants),
            has_cooperative_matrices: module.globals().any(|global| global.op == Op::TypeCooperativeMatrixKHR),
            written: written(module, reflection),
            addresses: addresses(module),
        }
    }
}

/// A constant that is decorated `WorkgroupSize` overrides the execution mode.
fn group_size(module: &Module, reflection: &Reflection, constants: &Constants) -> [u32; 3] {
    let annotations = Annotations::new(module);
    let is_size = |id: &Id| {
        let built_in = annotations.find(*id, Decoration::BuiltIn);
        built_in.and_then(|found| found.parameters.first()?.enumerant()) == Some(BuiltIn::WorkgroupSize)
    };
    let constant = module.globals().filter_map(|global| global.result).find(is_size).and_then(|id| constants.bits(id));
    let is_mode = |mode: &&Instruction| {
        mode.id(0) == Ok(reflection.entry_point.function)
            && matches!(mode.enumerant(1), Ok(ExecutionMode::LocalSize | ExecutionMode::LocalSizeId))
    };
    let mode = module.preamble.execution_modes.iter().find(is_mode);
    let side = |operand: &Operand| operand.bits().or_else(|| constants.bits(operand.id()?)?.first().copied());
    std::array::from_fn(|axis| {
        let size = constant.and_then(|bits| bits.get(axis).copied()).or_else(|| side(mode?.operands.get(2 + axis)?));
        size.unwrap_or(1) as u32
    })
}

fn written(module: &Module, reflection: &Reflection) -> BTreeSet<Id> {
    let mut roots: BTreeMap<Id, Id> = reflection.variables.iter().map(|variable| (variable.id, variable.id)).collect();
    let mut written = BTreeSet::new();
    for instruction in module.code() {
        let first = instruction.operand_ids().next();
        let leads_on = match instruction.op {
            Op::AccessChain | Op::InBoundsAccessChain | Op::ImageTexelPointer | Op::CopyObject => true,
            Op::Load => matches!(first.and_then(|id| module.pointer(id)), Some((StorageClass::UniformConstant, _))),
            _ => false,
        };
        let only_reads = match instruction.op {
            Op::Load | Op::AtomicLoad | Op::ArrayLength | Op::CooperativeMatrixLoadKHR => true,
            op => op.class() == OpClass::Image && op != Op::ImageWrite,
        };
        if leads_on {
            roots.extend(instruction.result.zip(first.and_then(|base| roots.get(&base).copied())));
        } else if !only_reads {
            written.extend(instruction.operand_ids().filter_map(|id| roots.get(&id)));
        }
    }
    written.retain(|id| reflection.variable(*id).is_some_and(|variable| !variable.decorations.non_writable));
    written
}

/// Finds `Reference(block.member)`, and `Reference(block.member + offset)`.
fn addresses(module: &Module) -> Vec<(Id, u32, Id)> {
    let definitions: BTreeMap<Id, &Instruction> = module.code().filter_map(|each| Some((each.result?, each))).collect();
    let source = |instruction: &Instruction| definitions.get(&instruction.id(0).ok()?).copied();
    let address = |conversion: &Instruction| {
        let (StorageClass::PhysicalStorageBuffer, pointee) = module.pointer(conversion.result?)? else { return None };
        let sums = std::iter::successors(source(conversion), |sum| source(sum)).take(8);
        let load = sums.into_iter().find(|each| each.op != Op::IAdd).filter(|each| each.op == Op::Load)?;
        let chain = source(load).filter(|chain| chain.op == Op::AccessChain && chain.operands.len() == 2)?;
        Some((chain.id(0).ok()?, module.constant_index(chain.id(1).ok()?)?, pointee))
    };
    module.code().filter(|each| matches!(each.op, Op::ConvertUToPtr | Op::Bitcast)).filter_map(address).collect()
}
