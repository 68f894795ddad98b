//! Makes every loop end: each iteration takes one from the pixel's fuel, and loops break when there is none.

use triptych_spirv::Op;

use crate::error::Result;
use crate::ir::{Module, State};

pub fn run(module: &mut Module) -> Result<()> {
    let mut exit = None;
    module.rewrite(&mut |builder, instruction| {
        if let Some(exit) = exit.take() {
            let check = builder.fresh(0);
            builder.statement(Op::Branch, &[check]);
            builder.start(check);
            let fuel = builder.get(State::Fuel);
            let fuel = builder.op_with(Op::ISub, fuel, 1.0);
            builder.set(State::Fuel, fuel);
            let zero = builder.int(0);
            let is_spent = builder.compare(Op::SLessThan, fuel, zero);
            builder.statement(Op::BranchConditional, &[is_spent, exit, instruction.arg(0)]);
        } else {
            exit = (instruction.op == Op::LoopMerge).then(|| instruction.arg(0));
            builder.keep(instruction);
        }
        Ok(())
    })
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
}
