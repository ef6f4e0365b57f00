//! Records whose every field has a default that files leave out.

use serde::de::{DeserializeSeed, Deserializer, Error, Visitor};

/// Reads a record's keys as places among its field names, of which there are at most 64.
pub struct Fields {
    names: &'static [&'static str],
    seen: u64,
}

impl Fields {
    pub fn new(names: &'static [&'static str]) -> Self {
        Self { names, seen: 0 }
    }
}

impl<'de> DeserializeSeed<'de> for &mut Fields {
    type Value = usize;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<usize, D::Error> {
        from.deserialize_identifier(self)
    }
}

impl Visitor<'_> for &mut Fields {
    type Value = usize;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("a field's name")
    }

    fn visit_str<E: Error>(self, key: &str) -> Result<usize, E> {
        let place = self.names.iter().position(|name| *name == key);
        let place = place.ok_or_else(|| E::unknown_field(key, self.names))?;
        if self.seen & 1 << place != 0 {
            return Err(E::duplicate_field(self.names[place]));
        }
        self.seen |= 1 << place;
        Ok(place)
    }
}

pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Declares a struct from `field: Type = default` rows. It reads with missing fields filled in and
/// unknown ones refused, and writes only what differs from the default. A list's row may end
/// with `=> limit`.
///
/// The defaults are part of the file format: changing one changes the meaning of saved files.
#[doc(hidden)]
#[macro_export]
macro_rules! options {
    (@read $map:ident, $field:ident) => { $map.next_value() };
    (@read $map:ident, $field:ident, $limit:expr) => {
        $map.next_value_seed($crate::AtMost::new($limit, concat!("entries in \"", stringify!($field), "\"")))
    };
    ($(#[$meta:meta])* pub struct $name:ident {
        $($(#[$field_meta:meta])* $field:ident: $type:ty = $default:expr $(=> $limit:expr)?,)*
    }) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq)]
        #[cfg_attr(feature = "ts", derive(tsify::Tsify))]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
        #[cfg_attr(any(feature = "ts", feature = "schema"), serde(default, deny_unknown_fields))]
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

        // By hand, since the derived reader keeps every field apart until the end, in thrice the code.
        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                const NAMES: &[&str] = &[$(stringify!($field)),*];
                struct Record;
                impl<'de> serde::de::Visitor<'de> for Record {
                    type Value = $name;
                    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                        f.write_str("an object")
                    }
                    fn visit_map<A: serde::de::MapAccess<'de>>(self, mut map: A) -> Result<$name, A::Error> {
                        #[allow(non_camel_case_types)]
                        enum Place { $($field),* }
                        let (mut record, mut fields) = ($name::default(), $crate::Fields::new(NAMES));
                        while let Some(place) = map.next_key_seed(&mut fields)? {
                            $(if place == Place::$field as usize {
                                record.$field = $crate::options!(@read map, $field $(, $limit)?)?;
                            })*
                        }
                        Ok(record)
                    }
                }
                from.deserialize_struct(stringify!($name), NAMES, Record)
            }
        }

        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                self.write(false, to)
            }
        }
    };
}
