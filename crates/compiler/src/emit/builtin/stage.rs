//! Ray tracing and task functions whose operands are not simply their arguments.

use spirv::Op;
use triptych_glsl::builtins::{RayData, Special};
use triptych_glsl::fold::Value;
use triptych_glsl::types::{Slot, Ty};

use super::Call;
use crate::builder::Id;
use crate::emit::Emitter;

impl Emitter<'_> {
    /// What stands for a constant argument that SPIR-V takes in another form.
    pub(super) fn special_argument(&mut self, special: Special, values: &[Value]) -> Option<Id> {
        let number = values.first()?.int() as u32;
        let data = match special {
            Special::RayQueryGet(_) => return Some(self.module.int(number)),
            Special::Located(_, data) => data,
            _ => return None,
        };
        // GLSL names the data by its location.
        let variable = self.program.globals.iter().find(|&&global| {
            let qualifiers = &self.program.variables[global].qualifiers;
            data.is_held_by(qualifiers.storage) && qualifiers.layout.get(Slot::Location) == Some(number)
        })?;
        Some(self.variable(*variable))
    }

    pub(super) fn stage_function(&mut self, special: Special, ty: Id, call: &mut Call<'_>) -> Id {
        let operands = &mut call.operands;
        match special {
            Special::RayQueryGet(op) if call.expr.ty != Ty::Void => return self.module.op(op, ty, operands),
            Special::RayQueryGet(op) | Special::Into(op) => {
                let pointer = operands.pop().unwrap_or_default();
                let result = self.module.op(op, self.module.pointee(pointer), operands);
                self.module.store(pointer, result);
            }
            Special::Located(op, data) => {
                if let (RayData::PayloadAfterHint, Some(last)) = (data, operands.last_chunk_mut::<3>()) {
                    last.rotate_right(1);
                }
                self.module.effect(op, operands, 0);
            }
            Special::EmitMeshTasks => {
                operands.extend(self.task_payload);
                self.leave(Op::EmitMeshTasksEXT as u32, operands);
            }
            _ => {}
        }
        0
    }
}
