//! A JSON reader for serde, made to be small. serde_json's is inlined into every type that it reads, and
//! brings tables for reading and printing floats: together, a sixth of all that a figure may load.

mod error;
mod tokens;

use serde::de::{self, DeserializeOwned, DeserializeSeed, Visitor};

pub use error::JsonError;
use error::{Cause, Result};
use tokens::Tokens;

/// Reads a number where any kind of value may stand, which in a scenario is only an imported map's `extra`.
pub type Floats = fn(&str) -> f64;

/// To the last bit, so that a map is written back as it was.
pub fn exact(number: &str) -> f64 {
    number.parse().unwrap_or(f64::NAN)
}

/// Exact to 15 digits, and otherwise within a few bits, alike on every machine. Lengths and times are read
/// so, since they are then rounded far more coarsely.
pub fn near(number: &str) -> f64 {
    let (mut digits, mut power, mut in_fraction) = (0_u64, 0_i64, false);
    for (at, byte) in number.bytes().enumerate() {
        match byte {
            b'-' => {}
            b'.' => in_fraction = true,
            b'e' | b'E' => {
                let size = number.bytes().skip(at).filter(u8::is_ascii_digit);
                let size = size.fold(0, |size, digit| (size * 10 + i64::from(digit - b'0')).min(1 << 40));
                power += if number.as_bytes().get(at + 1) == Some(&b'-') { -size } else { size };
                break;
            }
            _ if digits < u64::MAX / 10 - 1 => {
                digits = digits * 10 + u64::from(byte - b'0');
                power -= i64::from(in_fraction);
            }
            _ => power += i64::from(!in_fraction),
        }
    }
    let scale = (0..power.abs().min(310)).fold(1.0, |scale, _| scale * 10.0);
    let size = if power < 0 || digits == 0 { digits as f64 / scale } else { digits as f64 * scale };
    if number.starts_with('-') { -size } else { size }
}

pub fn read<T: DeserializeOwned>(text: &[u8], floats: Floats) -> Result<T, JsonError> {
    let mut reader = Reader { tokens: Tokens::new(text), floats };
    let value = T::deserialize(&mut reader).and_then(|value| reader.tokens.finish().map(|()| value));
    value.map_err(|cause| reader.tokens.locate(cause))
}

struct Reader<'a> {
    tokens: Tokens<'a>,
    floats: Floats,
}

/// The largest whole number that [`near`] is sure of.
const EXACT: f64 = 999_999_999_999_999.0;

macro_rules! integers {
    ($($method:ident $visit:ident $type:ident,)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
            let least = const { ($type::MIN as f64).max(-EXACT) as i64 };
            let most = const { ($type::MAX as f64).min(EXACT) as i64 };
            visitor.$visit(self.tokens.integer(least, most)? as $type)
        }
    )*};
}

/// Methods that are another one, whatever names and lengths they are told.
macro_rules! alike {
    ($($method:ident($($told:ty),*) => $other:ident,)*) => {$(
        fn $method<V: Visitor<'de>>(self, $(_: $told,)* visitor: V) -> Result<V::Value> {
            self.$other(visitor)
        }
    )*};
}

type Names = &'static [&'static str];

// Each method calls one method of its visitor, so that the linker can drop the others.
impl<'de> de::Deserializer<'de> for &mut Reader<'_> {
    type Error = Cause;

    integers! {
        deserialize_i8 visit_i8 i8,
        deserialize_i16 visit_i16 i16,
        deserialize_i32 visit_i32 i32,
        deserialize_i64 visit_i64 i64,
        deserialize_u8 visit_u8 u8,
        deserialize_u16 visit_u16 u16,
        deserialize_u32 visit_u32 u32,
        deserialize_u64 visit_u64 u64,
    }

    alike! {
        deserialize_f32() => deserialize_f64,
        deserialize_char() => deserialize_str,
        deserialize_string() => deserialize_str,
        deserialize_identifier() => deserialize_str,
        deserialize_bytes() => deserialize_seq,
        deserialize_byte_buf() => deserialize_seq,
        deserialize_tuple(usize) => deserialize_seq,
        deserialize_tuple_struct(&'static str, usize) => deserialize_seq,
        deserialize_struct(&'static str, Names) => deserialize_map,
        deserialize_unit() => deserialize_any,
        deserialize_unit_struct(&'static str) => deserialize_any,
        deserialize_ignored_any() => deserialize_any,
    }

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self.tokens.peek() {
            Some(b'{') => self.deserialize_map(visitor),
            Some(b'[') => self.deserialize_seq(visitor),
            Some(b'"') => self.deserialize_str(visitor),
            Some(b't' | b'f') => self.deserialize_bool(visitor),
            _ if self.tokens.take("null") => visitor.visit_unit(),
            _ => {
                let number = self.tokens.number("a value")?;
                match number.parse() {
                    Ok(whole) => visitor.visit_i64(whole),
                    Err(_) => visitor.visit_f64(finite((self.floats)(number))?),
                }
            }
        }
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_bool(self.tokens.boolean()?)
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_f64(finite(near(self.tokens.number("a number")?))?)
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_str(self.tokens.string()?)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        if self.tokens.take("null") { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &'static str, visitor: V) -> Result<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.tokens.open(b'[')?;
        let value = visitor.visit_seq(&mut *self)?;
        self.tokens.close(b']').map(|()| value)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.tokens.open(b'{')?;
        let value = visitor.visit_map(&mut *self)?;
        self.tokens.close(b'}').map(|()| value)
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &'static str, _: Names, visitor: V) -> Result<V::Value> {
        let has_value = self.tokens.open_variant()?;
        let value = visitor.visit_enum(Variant { reader: self, has_value })?;
        self.tokens.close_variant(has_value).map(|()| value)
    }
}

fn finite(number: f64) -> Result<f64> {
    if number.is_finite() { Ok(number) } else { Err(Cause::syntax("the number is too large")) }
}

impl<'de> de::SeqAccess<'de> for &mut Reader<'_> {
    type Error = Cause;

    fn next_element_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Result<Option<T::Value>> {
        if self.tokens.more(b']')? { seed.deserialize(&mut **self).map(Some) } else { Ok(None) }
    }
}

impl<'de> de::MapAccess<'de> for &mut Reader<'_> {
    type Error = Cause;

    fn next_key_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Result<Option<T::Value>> {
        if !self.tokens.more(b'}')? {
            return Ok(None);
        }
        let key = seed.deserialize(&mut **self)?;
        self.tokens.colon().map(|()| Some(key))
    }

    fn next_value_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Result<T::Value> {
        seed.deserialize(&mut **self)
    }
}

/// `"name"` or `{"name": value}`.
struct Variant<'r, 'a> {
    reader: &'r mut Reader<'a>,
    has_value: bool,
}

impl<'r, 'a> Variant<'r, 'a> {
    fn value(self) -> Result<&'r mut Reader<'a>> {
        self.reader.tokens.variant_value(self.has_value, true).map(|()| self.reader)
    }
}

impl<'de> de::EnumAccess<'de> for Variant<'_, '_> {
    type Error = Cause;
    type Variant = Self;

    fn variant_seed<T: DeserializeSeed<'de>>(self, seed: T) -> Result<(T::Value, Self)> {
        Ok((seed.deserialize(&mut *self.reader)?, self))
    }
}

impl<'de> de::VariantAccess<'de> for Variant<'_, '_> {
    type Error = Cause;

    fn unit_variant(self) -> Result<()> {
        self.reader.tokens.variant_value(self.has_value, false)
    }

    fn newtype_variant_seed<T: DeserializeSeed<'de>>(self, seed: T) -> Result<T::Value> {
        seed.deserialize(self.value()?)
    }

    fn tuple_variant<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value> {
        de::Deserializer::deserialize_seq(self.value()?, visitor)
    }

    fn struct_variant<V: Visitor<'de>>(self, _: Names, visitor: V) -> Result<V::Value> {
        de::Deserializer::deserialize_map(self.value()?, visitor)
    }
}
