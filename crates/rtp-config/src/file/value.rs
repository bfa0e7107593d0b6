//! One value of the file, as the text or the path that its flag would get.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::slice;

use anyhow::{Context, Result, bail, ensure};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::limits::MAX_ITEMS;
use crate::key::{Key, Kind};
use crate::layer::{Assignment, Mistake, Value, refuse_legacy_letters};

/// A value, with its key and where it stands.
#[derive(Clone, Copy)]
pub(super) struct Entry<'a> {
    pub(super) key: &'a str,
    value: &'a Spanned<DeValue<'a>>,
}

impl<'a> Entry<'a> {
    /// In the order of the file.
    pub(super) fn all(table: &'a DeTable<'a>) -> Vec<Self> {
        let mut entries: Vec<_> =
            table.iter().map(|(key, value)| Self { key: key.get_ref(), value }).collect();
        entries.sort_by_key(|entry| entry.value.span().start);
        entries
    }

    /// `Min-Radius` is `min_radius`.
    pub(super) fn plain_key(self) -> String {
        self.key.replace('-', "_").to_ascii_lowercase()
    }

    pub(super) fn has_key(self, key: &str) -> bool {
        self.key.len() == key.len() && self.plain_key() == key
    }

    /// The key, where the user has made it up.
    pub(super) fn name(self) -> Result<&'a str, Mistake> {
        refuse_legacy_letters(self.key).map(|()| self.key).map_err(|cause| self.mistake(cause))
    }

    pub(super) fn mistake(self, cause: impl Display) -> Mistake {
        Mistake { key: None, place: Some(self.place()), cause: format!("{cause:#}") }
    }

    /// A mistake whose `cause` names the key itself.
    pub(super) fn unknown(self, cause: String) -> Mistake {
        Mistake { key: None, place: Some((self.value.span().start, String::new())), cause }
    }

    fn place(self) -> (usize, String) {
        (self.value.span().start, format!("{:.60}", self.key))
    }

    pub(super) fn section(self) -> Result<Vec<Self>, Mistake> {
        match self.value.get_ref() {
            DeValue::Table(table) if table.len() > MAX_ITEMS => {
                Err(self.mistake(format_args!("a section may have at most {MAX_ITEMS} keys")))
            }
            DeValue::Table(table) => Ok(Self::all(table)),
            _ => Err(self.mistake("expected a [section]")),
        }
    }

    /// Adds what this entry sets of its key.
    pub(super) fn read(
        self,
        key: &'static Key,
        folder: &Path,
        assignments: &mut Vec<Assignment>,
    ) -> Result<(), Mistake> {
        let entries = if key.kind() == Kind::Table { self.section()? } else { vec![self] };
        for entry in entries {
            let name = entry.name()?;
            for item in entry.items(key.is_list)? {
                let value = item.value.get_ref();
                let value = match key.kind() {
                    Kind::Switch => switch(value).map(Value::Switch),
                    Kind::Path => path(value, folder).map(Value::Path),
                    Kind::Text => text(value, key).map(Value::Text),
                    Kind::Table => {
                        text(value, key).map(|text| Value::Entry { name: name.into(), text })
                    }
                };
                let value = value.map_err(|cause| item.mistake(cause))?;
                assignments.push(Assignment { key, value, place: Some(item.place()) });
            }
        }
        Ok(())
    }

    /// A lone value is a list of one.
    fn items(self, is_list: bool) -> Result<impl Iterator<Item = Self>, Mistake> {
        let items = match self.value.get_ref() {
            DeValue::Array(items) if items.len() > MAX_ITEMS => {
                return Err(self.mistake(format_args!("a list may have at most {MAX_ITEMS} items")));
            }
            DeValue::Array(items) if is_list => items,
            _ => slice::from_ref(self.value),
        };
        Ok(items.iter().map(move |value| Self { value, ..self }))
    }
}

fn switch(value: &DeValue<'_>) -> Result<bool> {
    let quoted = || value.as_str()?.trim().to_ascii_lowercase().parse().ok();
    value.as_bool().or_else(quoted).context("expected true or false")
}

fn path(value: &DeValue<'_>, folder: &Path) -> Result<PathBuf> {
    let text = value.as_str().context("expected a path in quotes")?;
    refuse_legacy_letters(text)?;
    ensure!(!text.is_empty(), "the path is empty");
    // In double quotes, TOML reads the \t of "C:\temp" as a tab.
    ensure!(!text.contains(char::is_control), "put a Windows path in 'single quotes'");
    match text.strip_prefix("~/").zip(std::env::home_dir()) {
        Some((rest, home)) => Ok(home.join(rest)),
        None => Ok(folder.join(text)),
    }
}

/// `[1, 2]` is `1,2`, and `[[1, 2], [3, 4]]` is `1,2 3,4`.
fn text(value: &DeValue<'_>, key: &Key) -> Result<String> {
    match value {
        DeValue::Boolean(false) if key.can_be_off => Ok("off".to_owned()),
        DeValue::Array(items) if key.value_name().contains("X,Z") => {
            let is_number = |item: &str| !item.contains(',');
            let items = items.iter().map(|item| text(item.get_ref(), key));
            let items = items.collect::<Result<Vec<_>>>()?;
            Ok(items.join(if items.iter().all(|item| is_number(item)) { "," } else { " " }))
        }
        DeValue::String(text) => Ok(text.to_string()),
        DeValue::Integer(digits) => {
            let number = i128::from_str_radix(digits.as_str(), digits.radix());
            Ok(number.map_or_else(|_| digits.as_str().to_owned(), |number| number.to_string()))
        }
        // A version such as 1.20 keeps its last digit.
        DeValue::Float(digits) => Ok(match digits.as_str().parse::<f64>() {
            Ok(whole) if whole.fract() == 0.0 => whole.to_string(),
            _ => digits.as_str().to_owned(),
        }),
        other => bail!("expected a number, or text in quotes, and not a TOML {}", other.type_str()),
    }
}
