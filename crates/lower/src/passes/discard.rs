//! Turns `discard` and demotion into a flag. The pixel runs on, so that its neighbours keep their derivatives, and
//! so that it can still report a loop that was cut short.

use rustc_hash::FxHashMap;
use triptych_spirv::{Id, Op, Scalar};

use crate::error::Result;
use crate::ir::{Builder, Module, State, Type};

/// The fuel of a pixel that was killed: its loops end, but it does not count as having run out.
pub(super) const STOPPED: i32 = -(1 << 30);

pub fn run(module: &mut Module) -> Result<()> {
    let mut merges: FxHashMap<Id, Id> = FxHashMap::default();
    for block in module.functions.iter().flat_map(|function| &function.blocks) {
        if let Some((merge, branch)) =
            block.merge().filter(|merge| merge.op == Op::SelectionMerge).zip(block.terminator())
        {
            merges.extend(branch.ids().skip(1).filter(|arm| *arm != merge.arg(0)).map(|arm| (arm, merge.arg(0))));
        }
    }
    module.rewrite(&mut |builder, instruction| {
        match instruction.op {
            Op::Kill => {
                set_flag(builder);
                stop_loops(builder);
                let merge = builder.function.blocks.last().and_then(|block| merges.get(&block.label));
                let result = builder.function.result;
                match merge {
                    Some(merge) => builder.statement(Op::Branch, &[*merge]),
                    None if builder.ty(result) == Type::Void => builder.statement(Op::Return, &[]),
                    None => {
                        let zero = builder.zero(result);
                        builder.statement(Op::ReturnValue, &[zero]);
                    }
                }
            }
            Op::DemoteToHelperInvocation => set_flag(builder),
            Op::IsHelperInvocationEXT => {
                let flag = builder.get(State::Discarded);
                builder.define(instruction.id, flag);
            }
            _ => builder.keep(instruction),
        }
        Ok(())
    })
}

fn set_flag(builder: &mut Builder<'_>) {
    let bool = builder.scalar_type(Scalar::BOOL);
    let yes = builder.intern(Op::ConstantTrue, bool, &[]);
    builder.set(State::Discarded, yes);
}

fn stop_loops(builder: &mut Builder<'_>) {
    let (fuel, zero, stopped) = (builder.get(State::Fuel), builder.int(0), builder.int(STOPPED));
    let is_spent = builder.compare(Op::SLessThan, fuel, zero);
    let fuel = builder.select(is_spent, fuel, stopped);
    builder.set(State::Fuel, fuel);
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
