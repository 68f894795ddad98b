//! Hands each function the index of its group and of its invocation, from which it works out the built-ins that it reads.
//! As parameters, WGSL can tell which of them are the same throughout a group.
//!
//! The new entry point takes the same two, and gives whether a loop was cut short.

use rustc_hash::FxHashMap;
use triptych_ir::reflect::{Class, Variable};
use triptych_ir::{Builder, Id, Instruction, Operand, operands};
use triptych_spirv::{BuiltIn, ExecutionMode, ExecutionModel, Op, Scalar};

use super::{Kernel, add_parameter};
use crate::error::{Error, Result};
use crate::kernel::Job;
use crate::lacks;
use crate::passes::Lowering;
use crate::passes::pointers::follow_base;

pub fn run(Lowering { module, entry, program, state, .. }: &mut Lowering<'_>, kernel: &Kernel<'_>) -> Result<()> {
    let inputs: Vec<&Variable> = program.reflection.variables_of(Class::Input).collect();
    let uint = module.scalar_type(Scalar::U32);
    module.rebuild::<Error>(&mut |builder, mut blocks| {
        let indices = ["group", "local"].map(|name| add_parameter(builder, name, uint));
        let mut locals = FxHashMap::default();
        for instruction in blocks.iter_mut().flat_map(|block| &mut block.instructions) {
            instruction.replace_ids(|id| match inputs.iter().find(|input| input.id == id) {
                Some(input) => *locals.entry(id).or_insert_with(|| builder.local(input.ty)),
                None => id,
            });
            if instruction.op == Op::FunctionCall {
                instruction.operands.extend(indices.map(Operand::Id));
            }
        }
        let mut outcome = Ok(());
        builder.keep_after(blocks, &mut |builder| {
            for (input, local) in inputs.iter().filter_map(|input| Some((input, *locals.get(&input.id)?))) {
                match built_in(builder, kernel, input.decorations.built_in, indices) {
                    Some(value) => {
                        let value = builder.convert(value, builder.shape(input.ty).0);
                        builder.store(local, value);
                    }
                    None => outcome = Err(Error::lacks(lacks::SUBGROUPS)),
                }
            }
        });
        outcome
    })?;
    module.rewrite::<Error>(&mut |builder, mut instruction| {
        follow_base(builder, &mut instruction);
        builder.keep(instruction);
        Ok(())
    })?;
    for input in inputs {
        module.remove_global(input.id);
    }

    let mut builder = module.add_function("entry");
    let [group, local] = ["group", "local"].map(|name| add_parameter(&mut builder, name, uint));
    let groups = kernel.job_slot_at(&mut builder, Job::GROUPS_SLOT);
    let first_group = builder.extract(groups, 3);
    let group = builder.op(Op::IAdd, &[first_group, group]);
    let budget = kernel.job_slot_at(&mut builder, Job::BUDGET_SLOT);
    let budget = builder.extract(budget, 0);
    let budget = builder.bitcast(budget, Scalar::I32);
    builder.store(state.fuel, budget);
    let mut arguments = operands![*entry];
    if kernel.has_group_fuel {
        let group_fuel = builder.local(builder.type_id(budget));
        builder.store(group_fuel, budget);
        arguments.push(group_fuel.into());
    }
    let void = builder.void_type();
    builder.value(Op::FunctionCall, void, [arguments, operands![group, local]].concat());
    // Whatever spends the group's fuel spends the invocation's too.
    let left = builder.load(state.fuel);
    let is_cut = builder.compare_with(Op::SLessThan, left, 0);
    builder.statement(Op::ReturnValue, operands![is_cut]);
    builder.function.result_type = builder.type_id(is_cut);
    *entry = builder.function.id;
    builder.finish()?;

    let size = operands![*entry, ExecutionMode::LocalSize, kernel.interface.invocations_in_group(), 1, 1];
    module.preamble.entry_points =
        vec![Instruction::statement(Op::EntryPoint, operands![ExecutionModel::GLCompute, *entry, "main"])];
    module.preamble.execution_modes = vec![Instruction::statement(Op::ExecutionMode, size)];
    Ok(())
}

fn built_in(
    builder: &mut Builder<'_>,
    kernel: &Kernel<'_>,
    which: Option<BuiltIn>,
    [group, local]: [Id; 2],
) -> Option<Id> {
    let size = kernel.interface.usage.group_size.map(|side| builder.uint(side));
    let size = builder.join(&size);
    let groups = kernel.job_slot_at(builder, Job::GROUPS_SLOT);
    let groups = builder.truncate(groups, 3);
    Some(match which? {
        BuiltIn::WorkgroupSize => size,
        BuiltIn::NumWorkgroups => groups,
        BuiltIn::WorkgroupId => unfold(builder, group, groups),
        BuiltIn::LocalInvocationId => unfold(builder, local, size),
        BuiltIn::LocalInvocationIndex => local,
        BuiltIn::GlobalInvocationId => {
            let (group, local) = (unfold(builder, group, groups), unfold(builder, local, size));
            let corner = builder.op(Op::IMul, &[group, size]);
            builder.op(Op::IAdd, &[corner, local])
        }
        BuiltIn::DeviceIndex => builder.uint(0),
        _ => return None,
    })
}

/// The place of an index in a box, with x running fastest.
fn unfold(builder: &mut Builder<'_>, index: Id, sides: Id) -> Id {
    let [width, height] = [0, 1].map(|axis| builder.extract(sides, axis));
    let x = builder.op(Op::UMod, &[index, width]);
    let row = builder.op(Op::UDiv, &[index, width]);
    let y = builder.op(Op::UMod, &[row, height]);
    let z = builder.op(Op::UDiv, &[row, height]);
    builder.join(&[x, y, z])
}
