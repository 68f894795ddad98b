//! Serialises enumerants as their numbers. The `spirv` crate's own derives would cover every enumerant by name.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{BuiltIn, Dim, ExecutionModel, ImageFormat, StorageClass};

pub trait Enumerant: Copy {
    fn number(self) -> u32;
    fn from_number(number: u32) -> Option<Self>;
}

macro_rules! enumerants {
    ($($name:ty),*) => {$(
        impl Enumerant for $name {
            fn number(self) -> u32 {
                self as u32
            }

            fn from_number(number: u32) -> Option<Self> {
                Self::from_u32(number)
            }
        }
    )*};
}
enumerants!(BuiltIn, Dim, ExecutionModel, ImageFormat, StorageClass);

pub fn serialize<E: Enumerant, S: Serializer>(value: &E, serializer: S) -> Result<S::Ok, S::Error> {
    value.number().serialize(serializer)
}

pub fn deserialize<'de, E: Enumerant, D: Deserializer<'de>>(deserializer: D) -> Result<E, D::Error> {
    E::from_number(u32::deserialize(deserializer)?).ok_or_else(|| D::Error::custom("unknown enumerant"))
}

pub mod optional {
    use super::*;

    pub fn serialize<E: Enumerant, S: Serializer>(value: &Option<E>, serializer: S) -> Result<S::Ok, S::Error> {
        value.map(E::number).serialize(serializer)
    }

    pub fn deserialize<'de, E: Enumerant, D: Deserializer<'de>>(deserializer: D) -> Result<Option<E>, D::Error> {
        Ok(Option::<u32>::deserialize(deserializer)?.and_then(E::from_number))
    }
}
