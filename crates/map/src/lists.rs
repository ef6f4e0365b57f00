//! Reading a list that has a limit. Three bytes of JSON can be a whole record, so counting afterwards is too late.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{self, Deserialize, DeserializeSeed, Deserializer};

/// Reads a list, and refuses it as soon as it is too long.
pub struct AtMost<T> {
    limit: usize,
    what: &'static str,
    item: PhantomData<T>,
}

impl<T> AtMost<T> {
    pub fn new(limit: usize, what: &'static str) -> Self {
        Self { limit, what, item: PhantomData }
    }
}

impl<'de, T: Deserialize<'de>> DeserializeSeed<'de> for AtMost<T> {
    type Value = Vec<T>;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<Vec<T>, D::Error> {
        from.deserialize_seq(self)
    }
}

impl<'de, T: Deserialize<'de>> de::Visitor<'de> for AtMost<T> {
    type Value = Vec<T>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, mut items: A) -> Result<Vec<T>, A::Error> {
        let mut list = Vec::new();
        while let Some(item) = items.next_element()? {
            if list.len() == self.limit {
                return Err(too_many(self.limit, self.what));
            }
            list.push(item);
        }
        Ok(list)
    }
}

fn too_many<E: de::Error>(limit: usize, what: &str) -> E {
    E::custom(format_args!("there are more than {limit} {what}, which is the limit"))
}

/// Declares functions for `deserialize_with`, from `name: limit, "what";` rows.
#[doc(hidden)]
#[macro_export]
macro_rules! limited_lists {
    ($($name:ident: $limit:expr, $what:literal;)*) => {$(
        fn $name<'de, D: serde::Deserializer<'de>, T: serde::Deserialize<'de>>(from: D) -> Result<Vec<T>, D::Error> {
            from.deserialize_seq($crate::AtMost::new($limit, $what))
        }
    )*};
}
