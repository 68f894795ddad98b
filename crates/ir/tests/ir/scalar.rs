//! The forms of an instruction that work on rows, beside those that work on one lane.

use triptych_ir::scalar::{Kernel, Types, core, glsl};
use triptych_spirv::{GlslStd450Op as Glsl, Op, Scalar};

const EDGES: [f32; 18] = [
    0.0,
    1e-45,
    1e-20,
    0.3,
    0.5,
    0.7,
    1.0,
    1.5,
    2.0,
    2.5,
    3.0,
    88.7,
    149.0,
    999_999.0,
    8_388_607.5,
    f32::MAX,
    f32::INFINITY,
    f32::NAN,
];

/// Pairs of edges with either sign, of any bits, and of numbers of the size that shaders use.
fn operands() -> Vec<[f32; 2]> {
    let edges = || EDGES.into_iter().flat_map(|edge| [edge, -edge]);
    let mut pairs = Vec::from_iter(edges().flat_map(|x| edges().map(move |y| [x, y])));
    for index in 0..20_000_u32 {
        let bits = [index.wrapping_mul(0x9e37_79b9), index.wrapping_mul(0x85eb_ca6b)];
        pairs.push(bits.map(f32::from_bits));
        pairs.push(bits.map(|bits| bits.cast_signed() as f32 / 1e8));
    }
    pairs
}

fn of_floats(kernel: Option<Kernel>, [x, y]: [f32; 2]) -> f32 {
    let types = Types { from: Scalar::F32, to: Scalar::F32 };
    f32::from_bits(kernel.unwrap().apply(types, [x.to_bits().into(), y.to_bits().into(), 0, 0]) as u32)
}

fn is_same(a: f32, b: f32) -> bool {
    a.to_bits() == b.to_bits() || a.is_nan() && b.is_nan()
}

#[test]
fn rounding_is_that_of_the_standard_library() {
    let functions = [f32::round_ties_even, f32::floor, f32::ceil, f32::trunc];
    for (op, expected) in [Glsl::RoundEven, Glsl::Floor, Glsl::Ceil, Glsl::Trunc].into_iter().zip(functions) {
        for [x, y] in operands() {
            assert!(is_same(of_floats(glsl(op), [x, y]), expected(x)), "{op:?} of {x}");
        }
    }
}

#[test]
fn a_quick_function_gives_the_nearest_float_with_hardly_an_exception() {
    use Glsl::*;
    let mut exceptions = 0;
    for op in [Sin, Cos, Tan, Atan, Atan2, Pow, Exp, Exp2, Log, Log2, InverseSqrt] {
        for pair in operands() {
            let quick = of_floats(glsl(op), pair);
            let nearest = of_floats(glsl(op).map(|kernel| Kernel { rows: None, ..kernel }), pair);
            if !is_same(quick, nearest) {
                assert_eq!(quick.to_bits().abs_diff(nearest.to_bits()), 1, "{op:?} of {pair:?}");
                exceptions += 1;
            }
        }
    }
    assert!(exceptions <= 5, "{exceptions}");
}

#[test]
fn shifts_and_conversions_are_the_same_by_rows() {
    use Op::*;
    let (float, int) = (Scalar::F32, Scalar::I32);
    let shifts = [ShiftLeftLogical, ShiftRightLogical, ShiftRightArithmetic].map(|op| (op, int, int));
    let conversions =
        [(ConvertFToS, float, int), (ConvertFToU, float, int), (ConvertSToF, int, float), (ConvertUToF, int, float)];
    for (op, from, to) in shifts.into_iter().chain(conversions) {
        let kernel: Kernel = core(op).unwrap();
        for [x, y] in operands() {
            let apply = |kernel: Kernel| kernel.apply(Types { from, to }, [x, y, x, x].map(|it| it.to_bits().into()));
            assert_eq!(apply(kernel), apply(Kernel { rows: None, ..kernel }), "{op:?} of {x} and {y}");
        }
    }
}
