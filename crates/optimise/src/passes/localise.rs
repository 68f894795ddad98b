//! Makes the private variables of an entry point its own, once it calls nothing that could see them.

use rustc_hash::FxHashMap;
use triptych_ir::{Function, Id, Operand};
use triptych_spirv::{Op, StorageClass};

use crate::context::{Context, declare};
use crate::locals::Locals;

/// `functions` are all that the module has.
pub fn run(context: &mut Context, function: &mut Function, functions: &[Id]) {
    let may_call = |op: Op| {
        matches!(
            op,
            Op::FunctionCall
                | Op::CooperativeMatrixPerElementOpNV
                | Op::CooperativeMatrixReduceNV
                | Op::CooperativeMatrixLoadTensorNV
        )
    };
    if function.instructions().any(|user| may_call(user.op) && user.operand_ids().any(|id| functions.contains(&id))) {
        return;
    }
    let is_private = |id: &Id| context.module.pointer(*id).is_some_and(|(storage, _)| storage == StorageClass::Private);
    let variables =
        context.module.globals().filter(|global| global.op == Op::Variable).filter_map(|global| global.result);
    let variables = Vec::from_iter(variables.filter(is_private));
    let locals = Locals::among(context, function, variables.iter().copied());

    let mut ids = FxHashMap::default();
    let mut declarations = Vec::new();
    for id in variables.into_iter().filter(|id| locals.paths.contains_key(id)) {
        let Some((global, (_, ty))) = context.module.global(id).cloned().zip(context.module.pointer(id)) else {
            continue;
        };
        let (local, mut declaration) = context.variable(ty, global.origin);
        let start = global.operand_ids().next().or_else(|| context.is_data(ty, false).then(|| context.unset(ty)));
        declaration.operands.extend(start.map(Operand::Id));
        declarations.push(declaration);
        ids.insert(id, local);
    }
    for instruction in function.instructions_mut().filter(|_| !ids.is_empty()) {
        instruction.replace_ids(|id| ids.get(&id).copied().unwrap_or(id));
        let Some(chain) = instruction.result.filter(|id| locals.paths.contains_key(id)) else { continue };
        if let Some((_, pointee)) = context.module.pointer(chain) {
            let ty = context.module.pointer_type(StorageClass::Function, pointee);
            context.module.set_type(chain, ty);
            instruction.ty = Some(ty);
        }
    }
    declare(function, declarations);
}
