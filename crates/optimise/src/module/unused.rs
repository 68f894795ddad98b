//! Removes the functions, variables, constants and types that nothing needs.

use rustc_hash::FxHashMap;
use triptych_ir::{Annotations, Function, Id, Instruction, Module};
use triptych_spirv::{BuiltIn, Decoration, Op, OpClass, StorageClass};

pub fn remove(module: &mut Module) {
    let is_needed = find_needed(module);
    let is_kept = |id: Id| is_needed.get(id.index()) == Some(&true);
    module.functions.retain(|function| is_kept(function.id));
    module.retain_globals(|global| match global.op {
        Op::TypeForwardPointer => global.operand_ids().all(is_kept),
        _ => global.result.is_none_or(is_kept),
    });
    module.preamble.sources.retain(|source| source.result.is_none_or(is_kept));
    module.drop_dangling_references();
}

/// By id.
fn find_needed(module: &Module) -> Vec<bool> {
    let annotations = Annotations::new(module);
    let functions: FxHashMap<Id, &Function> = module.functions.iter().map(|function| (function.id, function)).collect();
    let mut open = Vec::new();
    let preamble = &module.preamble;
    open.extend(preamble.entry_points.iter().filter_map(|entry_point| entry_point.id(1).ok()));
    open.extend(preamble.execution_modes.iter().chain(&preamble.sources).flat_map(Instruction::operand_ids));
    for decoration in preamble.decorations.iter().filter(|decoration| decoration.op != Op::GroupDecorate) {
        let is_exported = decoration.operands.contains(&Decoration::LinkageAttributes.into());
        open.extend(decoration.operand_ids().skip(usize::from(!is_exported)));
    }
    open.extend(module.globals().filter(|global| is_root(&annotations, global)).filter_map(|global| global.result));
    open.extend(module.functions.iter().filter(|function| !function.following.is_empty()).map(|function| function.id));

    let mut is_needed = vec![false; module.bound() as usize];
    while let Some(id) = open.pop() {
        if is_needed.get_mut(id.index()).is_none_or(|is_needed| std::mem::replace(is_needed, true)) {
            continue;
        }
        let mut add = |instruction: &Instruction| {
            open.extend(instruction.used_ids().chain(instruction.debug.iter().flat_map(Instruction::used_ids)));
        };
        if let Some(global) = module.global(id) {
            add(global);
        } else if let Some(function) = functions.get(&id) {
            [function.start(), function.end()].iter().for_each(&mut add);
            function.blocks.iter().for_each(|block| add(&block.start()));
            function.instructions().chain(&function.following).for_each(add);
        }
    }
    is_needed
}

/// Whether it matters even though no code names it.
fn is_root(annotations: &Annotations<'_>, global: &Instruction) -> bool {
    use StorageClass::*;
    let Some(id) = global.result else { return false };
    let built_in = annotations.find(id, Decoration::BuiltIn).and_then(|it| it.parameters.first()?.enumerant());
    match global.op {
        Op::Variable => match global.enumerant(0) {
            // These make the shader run for each sample, or pass a value on.
            Ok(Input) => {
                matches!(built_in, Some(BuiltIn::SampleId | BuiltIn::SamplePosition))
                    || annotations.has(id, Decoration::Sample)
                    || annotations.has(id, Decoration::PassthroughNV)
            }
            storage => {
                !matches!(storage, Ok(Private | Workgroup | Uniform | UniformConstant | StorageBuffer | PushConstant))
            }
        },
        Op::Undef => false,
        op => built_in.is_some() || !matches!(op.class(), OpClass::TypeDeclaration | OpClass::ConstantCreation),
    }
}
