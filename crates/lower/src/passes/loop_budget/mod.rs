//! Makes every loop end: each iteration takes one from the pixel's fuel, and loops break when there is none. A short
//! counted loop ends anyway, so it pays beforehand and stays as a driver can unroll it.

mod counted;

use triptych_spirv::{Id, Op};

use crate::error::Result;
use crate::ir::{Builder, Module, State};

pub fn run(module: &mut Module) -> Result<()> {
    let counted = counted::find(module);
    module.rebuild(&mut |builder, blocks| {
        for block in blocks {
            let exit = block.merge().filter(|merge| merge.op == Op::LoopMerge).map(|merge| merge.arg(0));
            match (exit, exit.and_then(|exit| counted.get(&exit))) {
                (_, Some(&trips)) => {
                    let branch = builder.function.blocks.last_mut().and_then(|before| before.instructions.pop());
                    spend(builder, trips);
                    branch.into_iter().for_each(|branch| builder.keep(branch));
                    builder.function.blocks.push(block);
                }
                (Some(exit), None) => {
                    builder.function.blocks.push(block);
                    add_check(builder, exit);
                }
                (None, None) => builder.function.blocks.push(block),
            }
        }
        Ok(())
    })
}

/// Gives what is left.
fn spend(builder: &mut Builder<'_>, iterations: u32) -> Id {
    let fuel = builder.get(State::Fuel);
    let fuel = builder.op_with(Op::ISub, fuel, iterations.into());
    builder.set(State::Fuel, fuel);
    fuel
}

/// Puts a block between the header, which is the last so far, and the body.
fn add_check(builder: &mut Builder<'_>, exit: Id) {
    let Some(branch) = builder.function.blocks.last_mut().and_then(|header| header.instructions.pop()) else { return };
    let check = builder.fresh(0);
    builder.statement(Op::Branch, &[check]);
    builder.start(check);
    let (fuel, zero) = (spend(builder, 1), builder.int(0));
    let is_spent = builder.compare(Op::SLessThan, fuel, zero);
    builder.statement(Op::BranchConditional, &[is_spent, exit, branch.arg(0)]);
}

#[cfg(test)]
mod tests {
    use crate::testing::Fixture;
    use triptych_spirv::Op;

    #[test]
    fn a_loop_without_an_exit_gains_one() {
        let source = "void main() { for (;;) color.x += 1.0; }";
        assert_eq!(Fixture::glsl(source).after("loop_shape").count(Op::BranchConditional), 0);
        assert_eq!(Fixture::glsl(source).after("loop_budget").count(Op::BranchConditional), 1);
    }

    #[test]
    fn only_a_short_innermost_loop_that_surely_ends_goes_unchecked() {
        let checks = |statement: &str| {
            let source = format!(
                "void spin() {{ while (uv.x < color.x) color.x--; }} void back(inout int i) {{ i--; }} void main() {{ {statement} }}"
            );
            let branches = |pass| Fixture::glsl(&source).after(pass).count(Op::BranchConditional);
            branches("loop_budget") - branches("block_local")
        };
        for (statement, expected) in [
            ("for (int i = -1; i <= 1; i++) color.x += uv.x;", 0),
            ("for (float x = 0.0; x < 1.0; x += 0.25) if (x > uv.x) break;", 0),
            ("for (int i = 0; i < 3; i++) for (int j = 0; j < 3; j++) color.x++;", 1),
            ("for (int i = 0; i < 3; i++) spin();", 2),
            ("for (int i = 0; i < 3; i++) back(i);", 1),
            ("for (int i = 0; i < 3; i += 0) color.x++;", 1),
            ("for (int i = 0; i < 3; i--) color.x++;", 1),
            ("for (int i = 0; i < 999; i++) color.x++;", 1),
            ("for (float x = 1e8; x <= 1e8; x++) color.x++;", 1),
        ] {
            assert_eq!(checks(statement), expected, "{statement}");
        }
    }
}
