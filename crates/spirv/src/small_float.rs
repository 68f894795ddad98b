//! Floats of fewer than 32 bits, which Rust has no types for.

/// A float whose type names an encoding. It is stored, converted and multiplied in matrices, but has no other arithmetic.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Encoding {
    BFloat16,
    E4M3,
    E5M2,
}

impl Encoding {
    /// Its number among SPIR-V's `FPEncoding`.
    pub fn number(self) -> u32 {
        match self {
            Encoding::BFloat16 => 0,
            Encoding::E4M3 => 4214,
            Encoding::E5M2 => 4215,
        }
    }

    pub(crate) fn declared_as(width: u32, number: u32) -> Option<Encoding> {
        let fits = |encoding: &Encoding| encoding.number() == number && encoding.format().width() == width;
        [Encoding::BFloat16, Encoding::E4M3, Encoding::E5M2].into_iter().find(fits)
    }

    /// The largest finite number.
    pub fn largest(self) -> f64 {
        self.format().to_f64(self.format().overflow() - 1)
    }

    /// GLSL's name for it, and the prefix of its vectors' names.
    pub(crate) fn names(self) -> (&'static str, &'static str) {
        match self {
            Encoding::BFloat16 => ("bfloat16_t", "bf16"),
            Encoding::E4M3 => ("floate4m3_t", "fe4m3"),
            Encoding::E5M2 => ("floate5m2_t", "fe5m2"),
        }
    }

    pub(crate) fn format(self) -> Format {
        match self {
            Encoding::BFloat16 => Format { exponent_bits: 8, fraction_bits: 7, has_infinity: true },
            Encoding::E4M3 => Format { exponent_bits: 4, fraction_bits: 3, has_infinity: false },
            Encoding::E5M2 => Format { exponent_bits: 5, fraction_bits: 2, has_infinity: true },
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Format {
    exponent_bits: u32,
    fraction_bits: u32,
    /// Without it the highest exponent holds numbers too, and only the last pattern of bits is NaN.
    has_infinity: bool,
}

fn power_of_two(exponent: i64) -> f64 {
    f64::from_bits(((exponent + 1023) as u64) << 52)
}

impl Format {
    pub const HALF: Format = Format { exponent_bits: 5, fraction_bits: 10, has_infinity: true };

    fn width(self) -> u32 {
        1 + self.exponent_bits + self.fraction_bits
    }

    fn sign_bit(self) -> u64 {
        1 << (self.width() - 1)
    }

    /// The exponent of the smallest normal number, and of all subnormal ones.
    fn least_exponent(self) -> i64 {
        2 - (1 << (self.exponent_bits - 1))
    }

    /// The bits that follow the largest number's: infinity if there is one, and otherwise NaN.
    fn overflow(self) -> u64 {
        self.sign_bit() - if self.has_infinity { 1 << self.fraction_bits } else { 1 }
    }

    pub fn to_f64(self, bits: u64) -> f64 {
        let unsigned = bits & (self.sign_bit() - 1);
        let magnitude = if unsigned < self.overflow() {
            let raised = (unsigned >> self.fraction_bits).saturating_sub(1);
            let steps = unsigned - (raised << self.fraction_bits);
            steps as f64 * power_of_two(self.least_exponent() + raised as i64 - i64::from(self.fraction_bits))
        } else if unsigned == self.overflow() && self.has_infinity {
            f64::INFINITY
        } else {
            f64::NAN
        };
        if bits & self.sign_bit() == 0 { magnitude } else { -magnitude }
    }

    /// The bits of the nearest number, with ties going to the even one.
    pub fn nearest(self, value: f64) -> u64 {
        if value.is_nan() {
            return self.overflow() | 1 << (self.fraction_bits - 1);
        }
        let least = self.least_exponent();
        let exponent = ((value.to_bits() >> 52 & 2047) as i64 - 1023).clamp(least, 2 - least);
        let steps = (value.abs() * power_of_two(i64::from(self.fraction_bits) - exponent)).round_ties_even() as u64;
        // The leading bit of `steps` carries into the exponent, as does rounding up to the next power of two.
        let unsigned = (((exponent - least) as u64) << self.fraction_bits).saturating_add(steps).min(self.overflow());
        if value.is_sign_negative() { unsigned | self.sign_bit() } else { unsigned }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_number_survives_a_trip_through_f64() {
        for format in [Encoding::BFloat16, Encoding::E4M3, Encoding::E5M2].map(Encoding::format) {
            for bits in (0..2 * format.sign_bit()).filter(|bits| !format.to_f64(*bits).is_nan()) {
                assert_eq!(format.nearest(format.to_f64(bits)), bits);
            }
            assert!(format.to_f64(format.nearest(f64::NAN)).is_nan());
        }
    }

    #[test]
    fn bfloat16_and_e5m2_are_the_upper_halves_of_wider_floats() {
        let same = |a: f64, b: f64| a.to_bits() == b.to_bits() || a.is_nan() && b.is_nan();
        for bits in 0..=0xffff_u32 {
            assert!(same(Encoding::BFloat16.format().to_f64(bits.into()), f32::from_bits(bits << 16).into()));
        }
        for bits in 0..=0xff {
            assert!(same(Encoding::E5M2.format().to_f64(bits), Format::HALF.to_f64(bits << 8)));
        }
    }

    #[test]
    fn e4m3_has_no_infinity() {
        let format = Encoding::E4M3.format();
        assert_eq!(
            [Encoding::E4M3.largest(), format.to_f64(1), Encoding::E5M2.largest()],
            [448.0, 1.0 / 512.0, 57344.0]
        );
        assert_eq!([464.0, 465.0, f64::NEG_INFINITY].map(|value| format.nearest(value)), [0x7e, 0x7f, 0xff]);
    }
}
