//! Gives every loop the shape of WGSL's: a header that does nothing, a body, and a continue target of its own.

use triptych_spirv::Op;

use crate::error::Result;
use crate::ir::{Block, Builder, Instruction, Module};

pub fn run(module: &mut Module) -> Result<()> {
    module.rebuild(&mut |builder, blocks| {
        for block in blocks {
            match (block.merge().cloned(), block.terminator().cloned()) {
                (Some(merge), Some(branch)) if merge.op == Op::LoopMerge => {
                    split_header(builder, &block, merge, branch)
                }
                _ => builder.function.blocks.push(block),
            }
        }
        Ok(())
    })
}

fn split_header(builder: &mut Builder<'_>, header: &Block, merge: Instruction, mut branch: Instruction) {
    let (exit, is_own_target) = (merge.arg(0), merge.arg(1) == header.label);
    let body = builder.fresh(0);
    let target = if is_own_target { builder.fresh(0) } else { merge.arg(1) };
    builder.start(header.label);
    builder.keep(Instruction { args: vec![exit, target, 0], ..merge });
    builder.statement(Op::Branch, &[body]);

    builder.start(body);
    header.body().iter().for_each(|instruction| builder.keep(instruction.clone()));
    branch.replace_ids(&mut |id| if id == header.label { target } else { id });
    // A loop's header may fork without a merge of its own, but no other block may.
    let forks = branch.op == Op::BranchConditional && !branch.ids().any(|id| id == exit || id == target);
    let never = forks.then(|| builder.fresh(0));
    never.into_iter().for_each(|never| builder.statement(Op::SelectionMerge, &[never, 0]));
    builder.keep(branch);
    if let Some(never) = never {
        builder.start(never);
        builder.statement(Op::Unreachable, &[]);
    }
    if is_own_target {
        builder.start(target);
        builder.statement(Op::Branch, &[header.label]);
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::Fixture;
    use triptych_spirv::Op;

    #[test]
    fn a_loop_of_one_block_is_taken_apart() {
        let source = "void main() { float x = uv.x; do { x *= 2.0; } while (x < 9.0); color.x = x; }";
        let headers = |shader: Fixture| {
            let blocks = shader.module.functions[0].blocks.clone().into_iter();
            let loops = blocks.filter(|block| block.merge().is_some_and(|merge| merge.op == Op::LoopMerge));
            loops
                .map(|block| (block.body().is_empty(), block.merge().unwrap().arg(1) == block.label))
                .collect::<Vec<_>>()
        };
        assert_eq!(headers(Fixture::glsl(source).optimised().after("phis")), [(false, true)]);
        assert_eq!(headers(Fixture::glsl(source).optimised().after("loop_shape")), [(true, false)]);
    }
}
