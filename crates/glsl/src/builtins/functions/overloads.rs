//! The versions from which a function has its overloads for each scalar. Those for `int`, `uint` and `bool` come with its name.

use crate::builtins::{NEVER, Versions};
use crate::types::Scalar;
use crate::version::Version;

#[derive(Clone, Copy, Debug)]
pub struct Overloads {
    float: Versions,
    double: Versions,
    half: Versions,
    long: Versions,
    /// Integers of 8 and 16 bits.
    short: Versions,
}

const fn from(es: u16, desktop: u16) -> Versions {
    Versions { es, desktop }
}

const ANY: Versions = from(0, 0);
const SIZED: Versions = from(310, 450);
const V440: Versions = from(NEVER, 440);
const V450: Versions = from(NEVER, 450);

impl Overloads {
    pub const ALL: Self = Self { float: ANY, double: ANY, half: ANY, long: ANY, short: ANY };
    pub const USUAL: Self = Self { float: ANY, double: from(310, 150), half: SIZED, long: SIZED, short: SIZED };
    pub const COMPARISON: Self =
        Self { double: from(NEVER, 150), half: from(310, 150), long: from(310, 150), ..Self::USUAL };
    pub const FRAGMENT: Self = Self { double: V450, half: V450, ..Self::USUAL };
    /// For a row that only long vectors have.
    pub const LONG_VECTORS: Self = Self { long: from(NEVER, NEVER), short: from(NEVER, NEVER), ..Self::ALL };
    pub const SUBGROUP: Self = Self { double: from(NEVER, 400), ..Self::ALL };
    pub const ATOMIC: Self = Self { float: V440, double: V440, half: V440, long: V440, short: V440 };
    pub const IMAGE: Self = Self { half: V450, long: from(310, 420), ..Self::ALL };
    pub const IMAGE_ATOMIC: Self = Self { float: V450, ..Self::IMAGE };
    pub const IMAGE_EXCHANGE: Self = Self { float: SIZED, ..Self::IMAGE };

    pub fn include(&self, scalar: Scalar, version: Version) -> bool {
        let first = match scalar {
            Scalar::F32 => self.float,
            Scalar::F64 => self.double,
            Scalar::F16 => self.half,
            Scalar::I64 | Scalar::U64 => self.long,
            Scalar::I8 | Scalar::U8 | Scalar::I16 | Scalar::U16 => self.short,
            _ => ANY,
        };
        first.reached_by(version)
    }
}
