//! Makes every loop of a kernel end, as `loop_budget` does for a pixel.
//!
//! WGSL wants proof that a whole group reaches each barrier, and takes no private variable as part of one. So a loop with
//! a barrier has a fuel of its own, which is handed down from the entry point and which only such loops spend.

use triptych_ir::{Block, Instruction, Reach};
use triptych_spirv::{Op, Scalar, StorageClass};

use super::{Kernel, add_parameter};
use crate::counted_loops;
use crate::error::Result;
use crate::passes::Lowering;
use crate::passes::loop_budget::{MAX_PREPAID_TRIPS, add_check, prepay};

fn is_barrier(instruction: &Instruction) -> bool {
    instruction.op == Op::ControlBarrier
}

fn waits(waiting: &Reach, blocks: &[Block]) -> bool {
    blocks.iter().flat_map(|block| &block.instructions).any(|instruction| waiting.includes(instruction))
}

pub fn run(Lowering { module, program, state, .. }: &mut Lowering<'_>, kernel: &mut Kernel<'_>) -> Result<()> {
    let counted = counted_loops::find(module);
    let waiting = module.reach(is_barrier);
    kernel.has_group_fuel = module.code().any(is_barrier);
    let int = module.scalar_type(Scalar::I32);
    let pointer = module.pointer_type(StorageClass::Function, int);
    module.rebuild(&mut |builder, blocks| {
        let group_fuel = waits(&waiting, &blocks).then(|| add_parameter(builder, "group_fuel", pointer));
        let loop_waits = |(start, header): (usize, &Block)| {
            let exit = header.continue_target().and(header.merge_target())?;
            let length = blocks[start..].iter().take_while(|block| block.label != exit).count();
            Some((exit, waits(&waiting, &blocks[start..start + length])))
        };
        let loops = Vec::from_iter(blocks.iter().enumerate().map(loop_waits));
        for (mut block, found) in blocks.into_iter().zip(loops) {
            for call in
                block.instructions.iter_mut().filter(|each| each.op == Op::FunctionCall && waiting.includes(each))
            {
                call.operands.extend(group_fuel.map(triptych_ir::Operand::Id));
            }
            let trips = counted.get(&block.label).map(|it| it.trips).filter(|trips| *trips <= MAX_PREPAID_TRIPS);
            if let Some(trips) = trips {
                prepay(builder, state.fuel, trips);
            }
            builder.function.blocks.push(block);
            program.has_loops |= found.is_some();
            if let Some((exit, waits)) = found.filter(|_| trips.is_none()) {
                let fuels = Vec::from_iter([state.fuel].into_iter().chain(group_fuel.filter(|_| waits)));
                add_check(builder, &fuels, exit)?;
            }
        }
        Ok(())
    })
}
