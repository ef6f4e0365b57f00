//! Imported fields that have no place in the model. They are written back, and few count in play.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// Named values, in the order read. Files hold an object.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Extra(
    #[cfg_attr(feature = "ts", tsify(type = "Record<string, boolean | number | string>"))]
    #[cfg_attr(feature = "schema", schemars(with = "std::collections::BTreeMap<String, ExtraValue>"))]
    pub Vec<(String, ExtraValue)>,
);

impl Extra {
    pub fn get(&self, name: &str) -> Option<&ExtraValue> {
        self.0.iter().find(|(key, _)| key == name).map(|(_, value)| value)
    }

    /// A field's number; 0 if it is missing, or is no number.
    pub fn number(&self, name: &str) -> f64 {
        match self.get(name) {
            Some(&ExtraValue::Int(number)) => number as f64,
            Some(&ExtraValue::Float(number)) => number,
            _ => 0.0,
        }
    }

    /// A field's text; empty if it is missing, or is no text.
    pub fn text(&self, name: &str) -> &str {
        if let Some(ExtraValue::Text(text)) = self.get(name) { text } else { "" }
    }

    /// UDMF: a line's or a sector's ids after its first.
    pub(super) fn more_ids(&self) -> impl Iterator<Item = i32> {
        self.text("moreids").split_ascii_whitespace().filter_map(|id| id.parse().ok())
    }
}

/// The order of an object's fields means nothing, and tools that rewrite JSON may change it.
impl PartialEq for Extra {
    fn eq(&self, other: &Self) -> bool {
        fn sorted(extra: &Extra) -> Vec<&(String, ExtraValue)> {
            let mut fields: Vec<_> = extra.0.iter().collect();
            fields.sort_by_key(|(name, _)| name);
            fields
        }
        self.0 == other.0 || sorted(self) == sorted(other)
    }
}

/// A value of one of UDMF's four types.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(untagged)]
pub enum ExtraValue {
    Bool(bool),
    Int(i64),
    Float(f64),
    Text(String),
}

impl Serialize for Extra {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}

impl<'de> Deserialize<'de> for Extra {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        struct Fields;
        impl<'de> de::Visitor<'de> for Fields {
            type Value = Extra;
            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("an object")
            }
            fn visit_map<A: de::MapAccess<'de>>(self, mut fields: A) -> Result<Extra, A::Error> {
                std::iter::from_fn(|| fields.next_entry().transpose()).collect::<Result<_, _>>().map(Extra)
            }
        }
        from.deserialize_map(Fields)
    }
}

impl<'de> Deserialize<'de> for ExtraValue {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        struct Scalar;
        impl de::Visitor<'_> for Scalar {
            type Value = ExtraValue;
            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("true, false, a number or text")
            }
            fn visit_bool<E>(self, value: bool) -> Result<ExtraValue, E> {
                Ok(ExtraValue::Bool(value))
            }
            fn visit_i64<E>(self, value: i64) -> Result<ExtraValue, E> {
                Ok(ExtraValue::Int(value))
            }
            fn visit_u64<E>(self, value: u64) -> Result<ExtraValue, E> {
                Ok(value.try_into().map_or(ExtraValue::Float(value as f64), ExtraValue::Int))
            }
            fn visit_f64<E>(self, value: f64) -> Result<ExtraValue, E> {
                Ok(ExtraValue::Float(value))
            }
            fn visit_str<E>(self, value: &str) -> Result<ExtraValue, E> {
                Ok(ExtraValue::Text(value.to_owned()))
            }
        }
        from.deserialize_any(Scalar)
    }
}
