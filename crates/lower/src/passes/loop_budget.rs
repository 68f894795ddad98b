//! Makes every loop end: each iteration takes one from the pixel's fuel, and loops break when there is none. A short
//! counted loop ends anyway, so it pays beforehand and stays as a driver can unroll it.

use triptych_ir::{Block, Builder, Id, Operand, operands};
use triptych_spirv::Op;

use super::Lowering;
use crate::counted_loops;
use crate::error::Result;

/// A longer loop often leaves early, and would pay far too much.
pub const MAX_PREPAID_TRIPS: u32 = 32;

pub fn run(Lowering { module, program, state, .. }: &mut Lowering<'_>) -> Result<()> {
    let counted = counted_loops::find(module);
    module.rebuild(&mut |builder, blocks| {
        let places = Vec::from_iter((0..blocks.len()).map(|header| place_of_check(&blocks, header)));
        // The block that the latest loop's check is to follow, and that loop's exit.
        let mut check = None;
        for (at, block) in blocks.into_iter().enumerate() {
            if let Some(exit) = block.continue_target().and(block.merge_target()) {
                program.has_loops = true;
                match counted.get(&block.label).filter(|counted| counted.trips <= MAX_PREPAID_TRIPS) {
                    Some(counted) => prepay(builder, state.fuel, counted.trips),
                    None => check = Some((places[at], exit)),
                }
            }
            builder.function.blocks.push(block);
            if let Some((_, exit)) = check.take_if(|(place, _)| *place == at) {
                add_check(builder, &[state.fuel], exit)?;
            }
        }
        Ok(())
    })
}

/// If a loop begins with a test, its check comes after that, so that the test can stay in the head of a `for`.
fn place_of_check(blocks: &[Block], header: usize) -> usize {
    let (Some(exit), Some(target)) = (blocks[header].merge_target(), blocks[header].continue_target()) else {
        return header;
    };
    for (at, [before, block]) in (header + 1..).zip(blocks[header..].array_windows()) {
        let follows = before.branch_targets().eq([block.label]) && ![exit, target].contains(&block.label);
        if !follows || block.merge().is_some() {
            break;
        }
        let branch = block.terminator().filter(|branch| branch.op == Op::BranchConditional);
        if branch.is_some_and(|branch| branch.id(2) == Ok(exit)) {
            return at;
        }
    }
    header
}

/// Gives what is left.
fn spend(builder: &mut Builder<'_>, fuel: Id, iterations: u32) -> Id {
    let before = builder.load(fuel);
    let left = builder.op_with(Op::ISub, before, iterations);
    builder.store(fuel, left);
    left
}

/// Pays in the block before the header, which is the last so far.
pub fn prepay(builder: &mut Builder<'_>, fuel: Id, iterations: u32) {
    let Some(branch) = builder.reopen() else { return };
    spend(builder, fuel, iterations);
    builder.keep(branch);
}

/// Puts a block between the last so far, which is a header or its test, and the body. It spends each fuel, and tests the last.
pub fn add_check(builder: &mut Builder<'_>, fuels: &[Id], exit: Id) -> Result<()> {
    let Some(mut branch) = builder.reopen() else { return Ok(()) };
    let to_body = usize::from(branch.op == Op::BranchConditional);
    let body = branch.id(to_body)?;
    let check = builder.fresh_id();
    branch.operands[to_body] = Operand::Id(check);
    builder.keep(branch);
    builder.start(check);
    let mut left = builder.int(0);
    for fuel in fuels {
        left = spend(builder, *fuel, 1);
    }
    let is_spent = builder.compare_with(Op::SLessThan, left, 0);
    builder.statement(Op::BranchConditional, operands![is_spent, exit, body]);
    Ok(())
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
            ("for (int i = 3; i >= 0; i--) color.x++;", 0),
            ("for (uint i = 3u; i >= 0u; i--) color.x++;", 1),
            ("for (int i = 1; i < 4096; i *= 2) color.x++;", 0),
            ("for (float x = 0.0; x != 1.0; x += 0.25) color.x++;", 1),
            ("for (int i = 0; i < 999; i++) color.x++;", 1),
            ("for (float x = 1e8; x <= 1e8; x++) color.x++;", 1),
        ] {
            assert_eq!(checks(statement), expected, "{statement}");
        }
    }
}
