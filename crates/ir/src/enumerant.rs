//! The enumerations and masks that an operand can hold.

use triptych_spirv::{self as spirv, OperandKind};

pub trait Enumerant: Copy {
    const KIND: OperandKind;

    fn number(self) -> u32;
    fn from_number(number: u32) -> Option<Self>;
}

macro_rules! enumerations {
    ($($name:ident),*) => {$(
        impl Enumerant for spirv::$name {
            const KIND: OperandKind = OperandKind::$name;

            fn number(self) -> u32 {
                self as u32
            }

            fn from_number(number: u32) -> Option<Self> {
                Self::from_u32(number)
            }
        }
    )*};
}

macro_rules! masks {
    ($($name:ident),*) => {$(
        impl Enumerant for spirv::$name {
            const KIND: OperandKind = OperandKind::$name;

            fn number(self) -> u32 {
                self.bits()
            }

            fn from_number(number: u32) -> Option<Self> {
                Some(Self::from_bits_retain(number))
            }
        }
    )*};
}

enumerations!(
    AddressingModel,
    BuiltIn,
    Capability,
    Decoration,
    Dim,
    ExecutionMode,
    ExecutionModel,
    GroupOperation,
    ImageFormat,
    MemoryModel,
    StorageClass
);
masks!(CooperativeMatrixOperands, FunctionControl, ImageOperands, LoopControl, MemoryAccess, SelectionControl);

/// Serialises an enumerant as its number. The `spirv` crate's own derives would carry the name of every one.
#[cfg(feature = "serde")]
pub(crate) mod as_number {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::Enumerant;

    pub fn serialize<E: Enumerant, S: Serializer>(value: &E, serializer: S) -> Result<S::Ok, S::Error> {
        value.number().serialize(serializer)
    }

    pub fn deserialize<'de, E: Enumerant, D: Deserializer<'de>>(deserializer: D) -> Result<E, D::Error> {
        E::from_number(u32::deserialize(deserializer)?).ok_or_else(|| D::Error::custom("unknown enumerant"))
    }
}

#[cfg(feature = "serde")]
pub(crate) mod as_optional_number {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::Enumerant;

    pub fn serialize<E: Enumerant, S: Serializer>(value: &Option<E>, serializer: S) -> Result<S::Ok, S::Error> {
        value.map(E::number).serialize(serializer)
    }

    pub fn deserialize<'de, E: Enumerant, D: Deserializer<'de>>(deserializer: D) -> Result<Option<E>, D::Error> {
        Ok(Option::<u32>::deserialize(deserializer)?.and_then(E::from_number))
    }
}
