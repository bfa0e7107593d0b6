//! Serde's view of a section of the file, and of one value in it.

use std::fmt::Display;
use std::path::Path;
use std::slice;

use serde::de::{
    DeserializeSeed, Error, Expected, IntoDeserializer, MapAccess, SeqAccess, Visitor,
};
use serde::{Deserialize, Deserializer, forward_to_deserialize_any};
use serde_spanned::de::{SpannedDeserializer, is_spanned};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::error::{KeyError, Problem};
use super::value::{PATH, resolve};

/// The most items of a list, and the most keys of a section.
const MAX_ITEMS: usize = 10_000;

type Result<T> = std::result::Result<T, KeyError>;

/// The file's text, and the folder that its paths are relative to.
#[derive(Clone, Copy)]
pub(crate) struct Source<'a> {
    pub(crate) text: &'a str,
    pub(crate) folder: &'a Path,
}

/// A table that remembers which keys were asked for, and so knows the unknown ones.
pub(crate) struct Section<'a> {
    entries: Vec<Entry<'a>>,
    known: Vec<&'static str>,
}

impl<'a> Section<'a> {
    pub(crate) fn new(source: Source<'a>, table: &'a DeTable<'a>) -> Self {
        let mut entries: Vec<_> =
            table.iter().map(|(key, value)| Entry { source, key: key.get_ref(), value }).collect();
        entries.sort_by_key(|entry| entry.offset());
        Self { entries, known: Vec::new() }
    }

    /// Reads the keys that are fields of the struct `T`, and leaves the others.
    pub(crate) fn fields<T: Deserialize<'a>>(&mut self) -> Result<T> {
        T::deserialize(self)
    }

    /// Reads one key or `[section]`, or gives the default if it is not there.
    pub(crate) fn value<T: Deserialize<'a> + Default>(&mut self, key: &'static str) -> Result<T> {
        let read = |entry: Entry<'a>| T::deserialize(entry).map_err(|error| entry.locate(error));
        Ok(self.claim(key)?.map(read).transpose()?.unwrap_or_default())
    }

    /// The `[section]` of this name, for several structs to share.
    pub(crate) fn section(&mut self, key: &'static str) -> Result<Self> {
        let empty = Self { entries: Vec::new(), known: Vec::new() };
        self.claim(key)?.map_or(Ok(empty), Entry::section)
    }

    /// The sections in this one, under the names that the user gave them.
    pub(crate) fn into_named(self) -> Result<Vec<(&'a str, Self)>> {
        self.entries.into_iter().map(|entry| Ok((entry.key, entry.section()?))).collect()
    }

    /// Gives a failed check the line of the first of `keys` that is set. If none is, the mistake
    /// is not this section's, and the check passes.
    pub(crate) fn check<T, E: Display>(
        &self,
        keys: &[&str],
        check: impl FnOnce() -> std::result::Result<T, E>,
    ) -> Result<()> {
        let Some(entry) = keys.iter().find_map(|key| self.find(key).next()) else { return Ok(()) };
        check().map(drop).map_err(|cause| entry.error(cause))
    }

    /// Fails if a key was never asked for.
    pub(crate) fn finish(self) -> Result<()> {
        let is_known = |entry: &Entry| self.known.iter().any(|key| entry.has_key(key));
        match self.entries.iter().find(|entry| !is_known(entry)) {
            Some(entry) => {
                Err(entry
                    .locate(KeyError { place: None, problem: Problem::UnknownKey(self.known) }))
            }
            None => Ok(()),
        }
    }

    fn find(&self, key: &str) -> impl Iterator<Item = Entry<'a>> {
        self.entries.iter().copied().filter(move |entry| entry.has_key(key))
    }

    fn claim(&mut self, key: &'static str) -> Result<Option<Entry<'a>>> {
        self.known.push(key);
        let mut found = self.find(key);
        match (found.next(), found.next()) {
            (_, Some(again)) => Err(again.error("it is set twice")),
            (first, None) => Ok(first),
        }
    }
}

impl<'de> Deserializer<'de> for &mut Section<'de> {
    type Error = KeyError;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_map(Items::new(self.entries.iter().map(|&entry| (entry.key, entry))))
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        let mut found = Vec::new();
        for &field in fields {
            found.extend(self.claim(field)?.map(|entry| (field, entry)));
        }
        visitor.visit_map(Items::new(found.into_iter()))
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit
        unit_struct newtype_struct seq tuple tuple_struct map enum identifier ignored_any
    }
}

/// A value, with its key and where it stands.
#[derive(Clone, Copy)]
struct Entry<'a> {
    source: Source<'a>,
    key: &'a str,
    value: &'a Spanned<DeValue<'a>>,
}

impl<'a> Entry<'a> {
    /// `min-radius`, as the flag is spelt, is `min_radius`.
    fn has_key(self, key: &str) -> bool {
        self.key.len() == key.len() && self.key.replace('-', "_").eq_ignore_ascii_case(key)
    }

    fn offset(self) -> usize {
        self.value.span().start
    }

    fn error(self, cause: impl Display) -> KeyError {
        KeyError::at(self.offset(), self.key, cause)
    }

    fn locate(self, error: KeyError) -> KeyError {
        match error {
            KeyError { place: Some(_), .. } => error,
            KeyError { problem: Problem::Expected(what), .. } => {
                let found = self.source.text.get(self.value.span()).unwrap_or_default();
                self.error(format_args!("expected {what}, found {found:.40}"))
            }
            _ => KeyError { place: Some((self.offset(), self.key.into())), ..error },
        }
    }

    fn section(self) -> Result<Section<'a>> {
        match self.value.get_ref() {
            DeValue::Table(table) if table.len() > MAX_ITEMS => {
                Err(self.error(format_args!("a section may have at most {MAX_ITEMS} keys")))
            }
            DeValue::Table(table) => Ok(Section::new(self.source, table)),
            _ => Err(self.locate(KeyError::expected("a [section]"))),
        }
    }

    fn text(self) -> Result<&'a str> {
        self.value.get_ref().as_str().ok_or_else(|| KeyError::expected("text in quotes"))
    }

    fn integer(self) -> Option<i128> {
        match self.value.get_ref() {
            DeValue::Integer(digits) => i128::from_str_radix(digits.as_str(), digits.radix()).ok(),
            DeValue::String(quoted) => quoted.trim().parse().ok(),
            DeValue::Float(float) => float.as_str().strip_suffix(".0")?.parse().ok(),
            _ => None,
        }
    }

    fn float(self) -> Option<f64> {
        match self.value.get_ref() {
            DeValue::Float(float) => float.as_str().parse().ok(),
            DeValue::String(quoted) => quoted.trim().parse().ok(),
            _ => self.integer().map(|number| number as f64),
        }
    }
}

macro_rules! integers {
    ($($deserialize:ident $visit:ident $type:ty),*) => {$(
        fn $deserialize<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
            let (min, max) = (<$type>::MIN, <$type>::MAX);
            let wrong = || KeyError::expected(format_args!("a whole number from {min} to {max}"));
            visitor.$visit(self.integer().and_then(|it| it.try_into().ok()).ok_or_else(wrong)?)
        }
    )*};
}

impl<'de> Deserializer<'de> for Entry<'de> {
    type Error = KeyError;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self.value.get_ref() {
            DeValue::String(text) => visitor.visit_borrowed_str(text),
            DeValue::Integer(_) => self.deserialize_i128(visitor),
            DeValue::Float(_) => self.deserialize_f64(visitor),
            DeValue::Boolean(yes) => visitor.visit_bool(*yes),
            DeValue::Array(_) => self.deserialize_seq(visitor),
            DeValue::Table(_) => self.deserialize_map(visitor),
            DeValue::Datetime(_) => Err(KeyError::expected(&visitor as &dyn Expected)),
        }
    }

    integers! {
        deserialize_u8 visit_u8 u8, deserialize_u16 visit_u16 u16, deserialize_u32 visit_u32 u32,
        deserialize_u64 visit_u64 u64, deserialize_i32 visit_i32 i32
    }

    /// A whole number in any form, for a visitor that states its own range.
    fn deserialize_i128<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let number = self.integer().ok_or_else(|| KeyError::expected(&visitor as &dyn Expected))?;
        match i64::try_from(number) {
            Ok(number) => visitor.visit_i64(number),
            Err(_) => visitor.visit_i128(number),
        }
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_f64(self.float().ok_or_else(|| KeyError::expected("a number"))?)
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let yes = self.value.get_ref().as_bool();
        visitor.visit_bool(yes.ok_or_else(|| KeyError::expected("true or false"))?)
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_borrowed_str(self.text()?)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_some(self)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        visitor: V,
    ) -> Result<V::Value> {
        if name != PATH {
            return visitor.visit_newtype_struct(self);
        }
        let path = resolve(self.text()?, self.source.folder).map_err(KeyError::custom)?;
        visitor.visit_bytes(path.as_os_str().as_encoded_bytes())
    }

    /// A lone value is a list of one.
    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let items = self.value.get_ref().as_array().map_or(slice::from_ref(self.value), |it| it);
        if items.len() > MAX_ITEMS {
            return Err(self.error(format_args!("a list may have at most {MAX_ITEMS} items")));
        }
        visitor.visit_seq(Items::new(items.iter().map(|value| (self.key, Self { value, ..self }))))
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.section()?.deserialize_any(visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        if is_spanned(name) {
            return visitor.visit_map(SpannedDeserializer::new(self, self.value.span()));
        }
        let mut section = self.section()?;
        let value = section.deserialize_struct(name, fields, visitor)?;
        section.finish().map(|()| value)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        visitor.visit_enum(self.text()?.trim().to_ascii_lowercase().into_deserializer())
    }

    forward_to_deserialize_any! {
        i8 i16 i64 f32 char str bytes byte_buf unit unit_struct tuple tuple_struct identifier
        ignored_any
    }
}

impl<'de> IntoDeserializer<'de, KeyError> for Entry<'de> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

/// The items of a list or a section. An item's error gets that item's line.
struct Items<'a, I> {
    items: I,
    current: Option<Entry<'a>>,
}

impl<I> Items<'_, I> {
    fn new(items: I) -> Self {
        Self { items, current: None }
    }
}

impl<'de, I: Iterator<Item = (&'de str, Entry<'de>)>> SeqAccess<'de> for Items<'de, I> {
    type Error = KeyError;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        let Some((_, entry)) = self.items.next() else { return Ok(None) };
        seed.deserialize(entry).map(Some).map_err(|error| entry.locate(error))
    }
}

impl<'de, I: Iterator<Item = (&'de str, Entry<'de>)>> MapAccess<'de> for Items<'de, I> {
    type Error = KeyError;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        let Some((key, entry)) = self.items.next() else { return Ok(None) };
        self.current = Some(entry);
        seed.deserialize(key.into_deserializer()).map(Some).map_err(|error| entry.locate(error))
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value> {
        let entry = self.current.take().ok_or_else(|| KeyError::custom("a value has no key"))?;
        seed.deserialize(entry).map_err(|error| entry.locate(error))
    }
}
