//! Gives variables an initialiser of zero, so that an inlined function does not find what its last call left.

use triptych_ir::flow::constant_variables;
use triptych_ir::{Id, Operand};
use triptych_spirv::Op;

use crate::context::Context;

pub fn zero_variables(context: &mut Context, entry_point: Id) {
    // These are written before they are read, and a second store would hide that they are constant.
    let tables = constant_variables(&context.module, entry_point);
    let mut functions = std::mem::take(&mut context.module.functions);
    let callees = functions.iter_mut().filter(|function| function.id != entry_point);
    for variable in callees.flat_map(|function| function.instructions_mut()).filter(|each| each.op == Op::Variable) {
        let unset = variable.result.filter(|id| variable.operands.len() == 1 && !tables.contains_key(id));
        if let Some((_, ty)) = unset.and_then(|id| context.module.pointer(id))
            && context.is_data(ty, false)
        {
            variable.operands.push(Operand::Id(context.unset(ty)));
        }
    }
    context.module.functions = functions;
}
