//! Whether the GPU and the CPU give the same at a pixel.

/// What two right results may differ by, absolutely or relative to their size: two steps of an 8-bit colour.
const TOLERANCE: f64 = 2.0 / 255.0;

/// A discarded pixel has no numbers.
pub fn agree(gpu: &[f64], cpu: &[f64]) -> bool {
    let close = |(a, b): (&f64, &f64)| {
        a == b || (a.is_nan() && b.is_nan()) || (a - b).abs() <= TOLERANCE * a.abs().min(b.abs()).max(1.0)
    };
    gpu.is_empty() == cpu.is_empty() && gpu.iter().zip(cpu).all(close)
}

#[cfg(test)]
mod tests {
    use super::agree;

    #[test]
    fn results_agree_within_rounding() {
        assert!(agree(&[0.5, 1000.0, f64::NAN, f64::INFINITY], &[0.503, 1002.0, f64::NAN, f64::INFINITY]));
        assert!(!agree(&[0.5], &[0.52]));
        assert!(!agree(&[0.0], &[f64::NAN]));
        assert!(!agree(&[1.0], &[f64::INFINITY]));
        assert!(!agree(&[], &[0.0]));
    }
}
