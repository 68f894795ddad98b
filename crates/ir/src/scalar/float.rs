//! What the standard library does for a float by a call or in a way that varies, as arithmetic that runs on many lanes.

pub trait Float {
    /// The nearest whole number, and the even one in a tie.
    fn nearest(self) -> Self;
    fn rounded_down(self) -> Self;
    /// A number is preferred to a NaN, and `self` to what equals it.
    fn or_less(self, other: Self) -> Self;
    fn or_more(self, other: Self) -> Self;
}

macro_rules! implement {
    ($float:ident) => {
        impl Float for $float {
            #[inline(always)]
            fn nearest(self) -> Self {
                const LEAST_WITHOUT_FRACTION: $float = 1.0 / $float::EPSILON;
                let rounded = self.abs() + LEAST_WITHOUT_FRACTION - LEAST_WITHOUT_FRACTION;
                if self.abs() < LEAST_WITHOUT_FRACTION { rounded.copysign(self) } else { self }
            }

            #[inline(always)]
            fn rounded_down(self) -> Self {
                let nearest = self.nearest();
                if nearest > self { nearest - 1.0 } else { nearest }
            }

            #[inline(always)]
            fn or_less(self, other: Self) -> Self {
                if (other < self) | self.is_nan() { other } else { self }
            }

            #[inline(always)]
            fn or_more(self, other: Self) -> Self {
                if (other > self) | self.is_nan() { other } else { self }
            }
        }
    };
}

implement!(f32);
implement!(f64);
