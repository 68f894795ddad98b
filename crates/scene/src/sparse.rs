//! Structs whose stored form leaves out the fields that are at their default.

/// Declares such a struct. Only a human-readable format names its fields, so any other gets all of them.
macro_rules! sparse {
    ($(#[$meta:meta])* pub struct $name:ident { $($(#[$doc:meta])* pub $field:ident: $ty:ty,)* }) => {
        $(#[$meta])*
        #[derive(Clone, Debug, Default, PartialEq, serde::Deserialize)]
        #[serde(default)]
        pub struct $name {
            $($(#[$doc])* pub $field: $ty,)*
        }

        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                use serde::ser::SerializeStruct;
                let keeps_all = !serializer.is_human_readable();
                $(let $field = keeps_all || self.$field != <$ty>::default();)*
                let mut fields = serializer.serialize_struct(stringify!($name), 0 $(+ usize::from($field))*)?;
                $(if $field {
                    fields.serialize_field(stringify!($field), &self.$field)?;
                })*
                fields.end()
            }
        }
    };
}

pub(crate) use sparse;
