//! Turns `discard` and demotion into a flag. The pixel runs on, so that its neighbours keep their derivatives, and
//! so that it can still report a loop that was cut short.

use rustc_hash::FxHashMap;
use triptych_ir::{Builder, Id, Module, Type, operands};
use triptych_spirv::{BuiltIn, Op, Scalar};

use super::Lowering;
use super::state::State;
use crate::error::Result;

pub fn run(Lowering { module, program, state, .. }: &mut Lowering<'_>) -> Result<()> {
    let merges = merges_of_arms(module);
    let mut variables = program.reflection.variables.iter();
    let helper = variables.find(|variable| variable.decorations.built_in == Some(BuiltIn::HelperInvocation));
    let helper = helper.map(|variable| variable.id);
    program.may_discard = module.code().any(|it| matches!(it.op, Op::Kill | Op::DemoteToHelperInvocation));
    module.rewrite(&mut |builder, instruction| {
        let reads_helper = instruction.op == Op::Load && Some(instruction.id(0)?) == helper;
        if instruction.op == Op::Kill {
            set_flag(builder, *state);
            stop_loops(builder, *state);
            leave_block(builder, &merges);
        } else if instruction.op == Op::DemoteToHelperInvocation {
            set_flag(builder, *state);
        } else if instruction.op == Op::IsHelperInvocationEXT || reads_helper {
            let flag = builder.load(state.discarded);
            builder.define(instruction.result_id()?, flag);
        } else {
            builder.keep(instruction);
        }
        Ok(())
    })
}

/// For the first block of each arm of an `if` or a `switch`, the block where the arms meet.
fn merges_of_arms(module: &Module) -> FxHashMap<Id, Id> {
    let mut merges = FxHashMap::default();
    for header in module.functions.iter().flat_map(|function| &function.blocks) {
        if let (Some(merge), None) = (header.merge_target(), header.continue_target()) {
            merges.extend(header.branch_targets().filter(|arm| *arm != merge).map(|arm| (arm, merge)));
        }
    }
    merges
}

fn set_flag(builder: &mut Builder<'_>, state: State) {
    let yes = builder.number(Scalar::BOOL, 1, true);
    builder.store(state.discarded, yes);
}

fn stop_loops(builder: &mut Builder<'_>, state: State) {
    let fuel = builder.load(state.fuel);
    let is_spent = builder.compare_with(Op::SLessThan, fuel, 0);
    let stopped = builder.int(State::STOPPED);
    let fuel = builder.select(is_spent, fuel, stopped);
    builder.store(state.fuel, fuel);
}

/// Rejoins the other pixels if that is one branch away, and otherwise returns.
fn leave_block(builder: &mut Builder<'_>, merges: &FxHashMap<Id, Id>) {
    let result_type = builder.function.result_type;
    if let Some(&merge) = builder.function.blocks.last().and_then(|block| merges.get(&block.label)) {
        builder.branch(merge);
    } else if builder.ty(result_type) == Type::Void {
        builder.statement(Op::Return, Vec::new());
    } else {
        let zero = builder.zero(result_type);
        builder.statement(Op::ReturnValue, operands![zero]);
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::Fixture;
    use triptych_spirv::Op;

    #[test]
    fn a_discard_in_a_branch_rejoins_the_other_pixels() {
        let shader = Fixture::glsl("void main() { if (uv.x < 0.5) discard; color.x = dFdx(uv.x); }").after("discard");
        assert_eq!([Op::Kill, Op::Return].map(|op| shader.count(op)), [0, 1]);
    }

    #[test]
    fn any_other_discard_returns() {
        let shader =
            Fixture::glsl("float never() { discard; return 1.0; } void main() { color.x = never(); }").after("discard");
        assert_eq!([Op::Kill, Op::ReturnValue].map(|op| shader.count(op)), [0, 1]);
    }
}
