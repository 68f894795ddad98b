//! The rewrites of a kernel: those of any shader, with its own for loops, memory and the entry point.

mod entry;
mod loops;
mod regions;

use triptych_inputs::kernel::Interface;
use triptych_inputs::spec_value;
use triptych_ir::{Builder, Id, Module, operands};
use triptych_spirv::{Decoration, Op, Scalar, StorageClass};

use super::array_lengths::freeze;
use super::pointers::decorate;
use super::state::named_variable;
use super::{ALL, Lowering};
use crate::error::Result;
use crate::kernel::{Job, binding};

pub fn run(lowering: &mut Lowering<'_>, interface: &Interface) -> Result<()> {
    let mut kernel = None;
    for (name, pass) in ALL {
        match (*name, &mut kernel) {
            ("spec_constants", _) => {
                freeze_all(lowering);
                pass(lowering)?;
                kernel = Some(Kernel::declare(&mut lowering.module, interface));
            }
            ("loop_budget", Some(kernel)) => loops::run(lowering, kernel)?,
            ("interface", Some(kernel)) => {
                regions::run(lowering, kernel)?;
                entry::run(lowering, kernel)?;
            }
            // `room` would hide from WGSL which values are uniform. A browser that lacks the room leaves it to the CPU.
            ("show" | "derivatives" | "discard" | "room", _) => {}
            _ => pass(lowering)?,
        }
    }
    Ok(())
}

/// Any of them may size a group, and a loop around a barrier is best bounded by a constant.
fn freeze_all(Lowering { module, program, inputs, .. }: &mut Lowering<'_>) {
    for constant in &program.reflection.spec_constants {
        if module.global(constant.id).is_some() {
            freeze(module, constant.id, constant.scalar, spec_value(inputs, constant).unwrap_or(constant.default));
        }
    }
}

struct Kernel<'a> {
    interface: &'a Interface,
    /// A uniform block with an array of `uvec4`: the slots of a [`Job`].
    job: Id,
    /// Whether the entry point's function takes the fuel of the loops that have barriers.
    has_group_fuel: bool,
}

impl<'a> Kernel<'a> {
    fn declare(module: &mut Module, interface: &'a Interface) -> Kernel<'a> {
        let slot = module.vector_type(Scalar::U32, 4);
        let slots = module.array_type(slot, Job::FIRST_REGION_SLOT + interface.regions.len() as u32);
        let block = module.add_global(Op::TypeStruct, None, operands![slots]);
        let job = named_variable(module, "job", StorageClass::Uniform, block);
        decorate(module, job, Decoration::Binding, binding::JOB);
        Kernel { interface, job, has_group_fuel: false }
    }

    fn job_slot(&self, builder: &mut Builder<'_>, slot: Id) -> Id {
        let member = builder.uint(0);
        let pointer = builder.access(self.job, &[member, slot]);
        builder.load(pointer)
    }

    fn job_slot_at(&self, builder: &mut Builder<'_>, slot: u32) -> Id {
        let slot = builder.uint(slot);
        self.job_slot(builder, slot)
    }
}

fn add_parameter(builder: &mut Builder<'_>, name: &str, ty: Id) -> Id {
    let id = builder.fresh_value(ty);
    builder.add_name(id, name);
    builder.function.parameters.push(triptych_ir::Instruction::value(Op::FunctionParameter, ty, id, Vec::new()));
    id
}
