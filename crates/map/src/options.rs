//! Records whose every field has a default that files leave out.

pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Declares a struct from `field: Type = default` rows. It reads with missing fields filled in and
/// unknown ones refused, and writes only what differs from the default.
///
/// The defaults are part of the file format: changing one changes the meaning of saved files.
#[doc(hidden)]
#[macro_export]
macro_rules! options {
    ($(#[$meta:meta])* pub struct $name:ident {
        $($(#[$field_meta:meta])* $field:ident: $type:ty = $default:expr,)*
    }) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq, serde::Deserialize)]
        #[cfg_attr(feature = "ts", derive(tsify::Tsify))]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
        #[serde(default, deny_unknown_fields, expecting = "an object")]
        pub struct $name {
            $($(#[$field_meta])* pub $field: $type,)*
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $default,)* }
            }
        }

        impl $name {
            fn write<S: serde::Serializer>(&self, all: bool, to: S) -> Result<S::Ok, S::Error> {
                use serde::ser::SerializeStruct;
                let default = Self::default();
                let mut record = to.serialize_struct(stringify!($name), 1)?;
                $(if all || self.$field != default.$field {
                    record.serialize_field(stringify!($field), &self.$field)?;
                })*
                record.end()
            }

            /// For `serialize_with`: writes the defaults too, for an editor to show.
            #[doc(hidden)]
            pub fn spell_out<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                self.write(true, to)
            }
        }

        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                self.write(false, to)
            }
        }
    };
}
