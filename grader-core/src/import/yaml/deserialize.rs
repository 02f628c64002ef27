//! Offers a YAML tree to Serde.

use serde::de::value::{MapAccessDeserializer, StrDeserializer};
use serde::de::{DeserializeSeed, Deserializer, Error as _, Expected, MapAccess, SeqAccess, Unexpected, Visitor};

use super::Mistake;
use super::scalar::meaning;
use super::tree::{Content, Node};

impl Node<'_> {
    fn meaning(&self) -> Unexpected<'_> {
        match &self.content {
            Content::Null => Unexpected::Other("empty value"),
            Content::Plain(text) => meaning(text),
            Content::Text(text) => Unexpected::Str(text),
            Content::List(_) => Unexpected::Seq,
            Content::Map(_) => Unexpected::Map,
        }
    }

    fn mismatch(&self, expected: &dyn Expected) -> Mistake {
        Mistake::invalid_type(self.meaning(), expected)
    }
}

impl<'de> Deserializer<'de> for &Node<'_> {
    type Error = Mistake;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        match self.meaning() {
            Unexpected::Bool(truth) => visitor.visit_bool(truth),
            Unexpected::Unsigned(number) => visitor.visit_u64(number),
            Unexpected::Signed(number) => visitor.visit_i64(number),
            Unexpected::Float(number) if number.is_finite() => visitor.visit_f64(number),
            // A JSON value would take it for null.
            Unexpected::Float(_) => Err(self.mismatch(&"a finite number")),
            Unexpected::Str(text) => visitor.visit_str(text),
            Unexpected::Seq => self.deserialize_seq(visitor),
            Unexpected::Map => self.deserialize_map(visitor),
            _ => visitor.visit_unit(),
        }
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        match self.meaning() {
            Unexpected::Unsigned(number) => visitor.visit_f64(number as f64),
            Unexpected::Signed(number) => visitor.visit_f64(number as f64),
            Unexpected::Float(number) => visitor.visit_f64(number),
            _ => Err(self.mismatch(&"a number")),
        }
    }

    /// A name may look like a number, as bearing `608` does.
    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        visitor.visit_str(self.text().ok_or_else(|| self.mismatch(&"text"))?)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        match &self.content {
            Content::List(members) => visitor.visit_seq(Members(members)),
            _ => Err(self.mismatch(&"a list")),
        }
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        match &self.content {
            Content::Map(members) => visitor.visit_map(Members(members)),
            _ => Err(self.mismatch(&"a map")),
        }
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value, Mistake> {
        match &self.content {
            Content::List(members) if members.len() != length => Err(Mistake::invalid_length(members.len(), &visitor)),
            _ => self.deserialize_seq(visitor),
        }
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value, Mistake> {
        match (&self.content, self.text()) {
            (_, Some(name)) => visitor.visit_enum(StrDeserializer::new(name)),
            (Content::Map(members), _) if members.len() == 2 => {
                visitor.visit_enum(MapAccessDeserializer::new(Members(members)))
            }
            _ => Err(self.mismatch(&"a name")),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        if matches!(self.content, Content::Null) { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        visitor.visit_unit()
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value, Mistake> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_struct<V: Visitor<'de>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value, Mistake> {
        self.deserialize_map(visitor)
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        _: &str,
        length: usize,
        visitor: V,
    ) -> Result<V::Value, Mistake> {
        self.deserialize_tuple(length, visitor)
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        self.deserialize_str(visitor)
    }

    fn deserialize_identifier<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        self.deserialize_str(visitor)
    }

    serde::forward_to_deserialize_any! { bool i8 i16 i32 i64 u8 u16 u32 u64 f32 char bytes byte_buf unit unit_struct }
}

/// What is left to read of a list or a map.
struct Members<'a>(&'a [Node<'a>]);

impl<'de> SeqAccess<'de> for Members<'_> {
    type Error = Mistake;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Mistake> {
        self.0.split_off_first().map(|node| node.locate(seed.deserialize(node))).transpose()
    }
}

impl<'de> MapAccess<'de> for Members<'_> {
    type Error = Mistake;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Mistake> {
        self.next_element_seed(seed)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Mistake> {
        let node = self.0.split_off_first().expect("every key has a value");
        node.locate(seed.deserialize(node))
    }
}
