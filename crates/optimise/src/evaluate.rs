//! What an instruction gives for known operands. The meanings are those of `ir::scalar`, as in the interpreter.

use triptych_ir::scalar::{self, Kernel, Types};
use triptych_ir::{Id, Instruction};
use triptych_spirv::{GlslStd450Op as Glsl, Op, Scalar, ScalarKind};

use crate::context::Context;

/// The bits of each component of the result. `None` if that is not known, or is a float that is not finite.
pub fn evaluate(
    context: &Context,
    instruction: &Instruction,
    known: &dyn Fn(Id) -> Option<Vec<u64>>,
) -> Option<Vec<u64>> {
    let glsl = context.glsl_op(instruction);
    let ids = || instruction.operand_ids().skip(glsl.is_some().into());
    let operands = ids().map(known).collect::<Option<Vec<_>>>()?;
    let scalar_of = |id: Id| Some(context.module.numeric(context.module.type_of(id)?)?.0);
    let (from, (to, size)) = (scalar_of(ids().next()?)?, context.module.numeric(instruction.ty?)?);
    let has_floats = from.kind == ScalarKind::Float || to.kind == ScalarKind::Float;
    // A decoration can change how a float with an encoding is rounded.
    if from.kind.is_encoded() || to.kind.is_encoded() {
        return None;
    }
    if has_floats && !context.has_usual_floats || operands.iter().any(Vec::is_empty) {
        return None;
    }

    let types = Types { from, to };
    let each = |kernel: Kernel, operands: &[&[u64]], size: usize| {
        Vec::from_iter((0..size).map(|lane| apply(kernel, types, operands, lane)))
    };
    let reduce = |op: Op, values: &[u64]| {
        let kernel = scalar::core(op)?;
        values
            .iter()
            .copied()
            .reduce(|total, next| apply(kernel, types, &[&[total], &[next]], 0))
            .map(|total| vec![total])
    };
    let dot = |a: &[u64], b: &[u64]| reduce(Op::FAdd, &each(scalar::core(Op::FMul)?, &[a, b], a.len()));
    let operands = Vec::from_iter(operands.iter().map(Vec::as_slice));
    let result = match (instruction.op, glsl, operands.as_slice()) {
        (Op::Dot, _, [a, b]) => dot(a, b)?,
        (Op::Any, _, [a]) => reduce(Op::LogicalOr, a)?,
        (Op::All, _, [a]) => reduce(Op::LogicalAnd, a)?,
        (Op::Bitcast, _, [a]) if from.width == to.width && a.len() == size as usize => a.to_vec(),
        (Op::Select, _, [conditions, yes, no]) => {
            let pick =
                |lane: usize| if lane_of(conditions, lane) != 0 { lane_of(yes, lane) } else { lane_of(no, lane) };
            (0..size as usize).map(pick).collect()
        }
        (_, Some(Glsl::Length), [a]) if a.len() > 1 => each(scalar::glsl(Glsl::Sqrt)?, &[&dot(a, a)?], 1),
        // Its exponent may be narrower than the kernel takes it to be.
        (_, Some(Glsl::Ldexp), _) => return None,
        (_, Some(op), _) => each(scalar::glsl(op)?, &operands, size as usize),
        (op, None, _) => each(scalar::core(op)?, &operands, size as usize),
    };
    result.iter().all(|bits| is_finite(to, *bits)).then_some(result)
}

fn is_finite(scalar: Scalar, bits: u64) -> bool {
    scalar.kind != ScalarKind::Float || scalar.to_f64(bits).is_finite()
}

/// A scalar goes with every component of a vector.
fn lane_of(value: &[u64], lane: usize) -> u64 {
    value.get(lane).or(value.first()).copied().unwrap_or(0)
}

fn apply(kernel: Kernel, types: Types, operands: &[&[u64]], lane: usize) -> u64 {
    kernel.apply(types, std::array::from_fn(|index| operands.get(index).map_or(0, |operand| lane_of(operand, lane))))
}
