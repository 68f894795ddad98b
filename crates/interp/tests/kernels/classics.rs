//! Five classic kernels, each with its inputs and with a result that is computed here. The command's tests use them too.

pub struct Classic {
    pub source: &'static str,
    pub groups: [u32; 3],
    pub inputs: Vec<(&'static str, Vec<f64>)>,
    pub output: &'static str,
    pub expected: Vec<f64>,
}

/// The size of the blur's images.
pub const SIZE: [u32; 2] = [8, 4];

fn numbers(count: usize, seed: usize) -> Vec<f64> {
    (0..count).map(|at| ((at * at * 31 + at * seed + 5) % 97) as f64).collect()
}

pub fn all() -> [Classic; 5] {
    let values = numbers(150, 7);
    let sums = (1..=48).map(|count| values[..count].iter().sum()).collect();
    let bins = (0..8).map(|bin| values.iter().filter(|value| **value as u32 % 8 == bin).count() as f64).collect();
    let (a, b) = (numbers(144, 3), numbers(144, 11));
    let product = (0..144).map(|at| (0..12).map(|k| a[at / 12 * 12 + k] * b[k * 12 + at % 12]).sum()).collect();
    let image = numbers(32, 13);
    let texel = |x: i32, y: i32| image[(y.clamp(0, 3) * 8 + x.clamp(0, 7)) as usize];
    let around = |at: i32| (0..9).map(|i| texel(at % 8 + i % 3 - 1, at / 8 + i / 3 - 1)).sum::<f64>();
    let blurred = (0..32).map(|at| around(at) / 8.0).collect();

    let given = || vec![("values", values.clone())];
    let classic = |source, groups, inputs, output, expected| Classic { source, groups, inputs, output, expected };
    [
        classic(include_str!("reduction.comp"), [3, 1, 1], given(), "total", vec![values.iter().sum()]),
        classic(include_str!("prefix-sum.comp"), [1, 1, 1], given(), "sums", sums),
        classic(include_str!("histogram.comp"), [5, 1, 1], given(), "bins", bins),
        classic(
            include_str!("matrix-product.comp"),
            [3, 3, 1],
            vec![("a", a), ("b", b), ("side", vec![12.0])],
            "c",
            product,
        ),
        classic(include_str!("blur.comp"), [2, 1, 1], vec![("source", image)], "blurred", blurred),
    ]
}
