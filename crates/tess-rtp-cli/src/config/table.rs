//! Walks a TOML document so that every mistake is reported with its line.

use std::fmt::Display;
use std::ops::RangeInclusive;

use anyhow::{Error, Result, anyhow};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::input::names::nearest;

/// A value, with its key and where it stands.
#[derive(Clone, Copy)]
pub(super) struct Entry<'a> {
    source: &'a str,
    key: &'a str,
    value: &'a Spanned<DeValue<'a>>,
}

/// A table that remembers which keys were asked for, and so knows the unknown ones.
pub(super) struct Table<'a> {
    entries: Vec<Entry<'a>>,
    known: Vec<&'static str>,
}

pub(super) fn parse(source: &str) -> Result<Spanned<DeTable<'_>>> {
    DeTable::parse(source).map_err(|error| {
        let line = line_at(source, error.span().map_or(0, |span| span.start));
        let text = source.lines().nth(line - 1).unwrap_or_default().trim();
        let hint = if text.contains(['“', '”', '‘', '’']) {
            "; use straight quotes"
        } else if text.contains('\\') {
            "; put a Windows path in 'single quotes'"
        } else {
            ""
        };
        anyhow!("line {line}: {} in `{text:.60}`{hint}", error.message())
    })
}

impl<'a> Table<'a> {
    pub(super) fn new(source: &'a str, table: &'a DeTable<'a>) -> Self {
        let mut entries: Vec<_> =
            table.iter().map(|(key, value)| Entry { source, key: key.get_ref(), value }).collect();
        entries.sort_by_key(|entry| entry.value.span().start);
        Self { entries, known: Vec::new() }
    }

    /// Reads a key if it is there. `min-radius`, as the flag is spelt, is `min_radius`.
    pub(super) fn take<T>(
        &mut self,
        key: &'static str,
        read: impl FnOnce(Entry<'a>) -> Result<T>,
    ) -> Result<Option<T>> {
        self.known.push(key);
        let is_key = |entry: &mut Entry| entry.key.replace('-', "_").eq_ignore_ascii_case(key);
        match self.entries.extract_if(.., is_key).collect::<Vec<_>>()[..] {
            [] => Ok(None),
            [entry] => read(entry).map(Some),
            [_, again, ..] => Err(again.error("it is set twice")),
        }
    }

    /// Fails if a key was not taken.
    pub(super) fn finish(self) -> Result<()> {
        let Some(entry) = self.entries.first() else { return Ok(()) };
        let (line, key) = (entry.line(), entry.key);
        if let Some(place) = super::place_of(key) {
            return Err(anyhow!("line {line}: `{key}` belongs {place}"));
        }
        Err(match nearest(key, self.known.iter().copied()) {
            Some(right) => anyhow!("line {line}: unknown key `{key}`; did you mean `{right}`?"),
            None => anyhow!(
                "line {line}: unknown key `{key}`; the keys of this section are {}",
                self.known.join(", ")
            ),
        })
    }

    /// The entries of a table whose keys are the user's own names.
    pub(super) fn into_entries(self) -> impl Iterator<Item = Entry<'a>> {
        self.entries.into_iter()
    }
}

impl<'a> Entry<'a> {
    pub(super) fn key(self) -> &'a str {
        self.key
    }

    pub(super) fn error(self, cause: impl Display) -> Error {
        anyhow!("line {}: {}: {cause:#}", self.line(), self.key)
    }

    pub(super) fn table(self) -> Result<Table<'a>> {
        let table = self.value.get_ref().as_table().ok_or_else(|| self.expected("a [section]"))?;
        Ok(Table::new(self.source, table))
    }

    pub(super) fn is_false(self) -> bool {
        self.value.get_ref().as_bool() == Some(false)
    }

    pub(super) fn is_text(self) -> bool {
        self.value.get_ref().is_str()
    }

    pub(super) fn integer<T>(self, range: RangeInclusive<T>) -> Result<T>
    where
        T: TryFrom<i64> + PartialOrd + Display,
    {
        let number = match self.value.get_ref() {
            DeValue::Integer(digits) => i64::from_str_radix(digits.as_str(), digits.radix()).ok(),
            DeValue::String(quoted) => quoted.trim().parse().ok(),
            DeValue::Float(float) => {
                float.as_str().strip_suffix(".0").and_then(|it| it.parse().ok())
            }
            _ => None,
        };
        number
            .and_then(|number| T::try_from(number).ok())
            .filter(|number| range.contains(number))
            .ok_or_else(|| {
                self.expected(&format!("a whole number from {} to {}", range.start(), range.end()))
            })
    }

    /// A string, read as the flag of the same name would read it.
    pub(super) fn text<T, E: Display>(self, parse: impl FnOnce(&str) -> Result<T, E>) -> Result<T> {
        let text = self.value.get_ref().as_str().ok_or_else(|| self.expected("text in quotes"))?;
        parse(text).map_err(|cause| match format!("{cause:#}") {
            cause if cause.starts_with("expected") => {
                self.error(format_args!("{cause}, found {text:?}"))
            }
            cause => self.error(cause),
        })
    }

    /// The items of a list. A lone value is a list of one.
    pub(super) fn items(self) -> Vec<Self> {
        match self.value.get_ref().as_array() {
            Some(items) => items.iter().map(|value| Self { value, ..self }).collect(),
            None => vec![self],
        }
    }

    pub(super) fn list<T, E: Display>(
        self,
        parse: impl Fn(&str) -> Result<T, E>,
    ) -> Result<Vec<T>> {
        self.items().into_iter().map(|item| item.text(&parse)).collect()
    }

    fn expected(self, what: &str) -> Error {
        let found = self.source.get(self.value.span()).unwrap_or_default();
        self.error(format_args!("expected {what}, found {found:.40}"))
    }

    fn line(self) -> usize {
        line_at(self.source, self.value.span().start)
    }
}

fn line_at(source: &str, offset: usize) -> usize {
    1 + source.bytes().take(offset).filter(|&byte| byte == b'\n').count()
}
