//! A plugin's YAML file, from which settings are taken until only the unused ones are left.

use std::fmt::Display;
use std::path::Path;

use anyhow::{Error, Result, anyhow};
use rtp_claims::read_text_lossy;
use serde_json::Value;
use serde_saphyr::budget::BudgetBreach;
use serde_saphyr::{DuplicateKeyPolicy, Options};

const MAX_BYTES: u64 = 1 << 20;
const MAX_DEPTH: usize = 32;
const MAX_ALIASES: usize = 1000;
/// These two count what aliases repeat.
const MAX_VALUES: usize = 100_000;
const MAX_TEXT_BYTES: usize = 4 << 20;

/// A value, with its file and the keys that lead to it. A key that is not there has a null value.
#[derive(Clone, Debug, Default)]
pub(super) struct Yaml {
    file: String,
    keys: String,
    value: Value,
}

impl Yaml {
    pub(super) fn read(path: &Path) -> Result<Self> {
        // Text copied from a web page has these in place of spaces.
        let text = read_text_lossy(path, MAX_BYTES)?.replace('\u{a0}', " ");
        let file = path.display().to_string();
        let value = parse_yaml(&text).map_err(|cause| anyhow!("{file}: {cause}"))?;
        Ok(Self { file, keys: String::new(), value })
    }

    /// The same for a file that need not exist.
    pub(super) fn read_optional(path: &Path) -> Result<Self> {
        if path.exists() { Self::read(path) } else { Ok(Self::default()) }
    }

    /// The keys that lead here, joined by dots.
    pub(super) fn keys(&self) -> &str {
        &self.keys
    }

    /// Starts the keys with a name, to tell one of several files in a note.
    pub(super) fn named(self, name: &str) -> Self {
        Self { keys: name.to_owned(), ..self }
    }

    pub(super) fn error(&self, cause: impl Display) -> Error {
        match self.keys.as_str() {
            "" => anyhow!("{}: {cause}", self.file),
            keys => anyhow!("{}: {keys}: {cause}", self.file),
        }
    }

    pub(super) fn is_set(&self) -> bool {
        !self.value.is_null()
    }

    pub(super) fn is_text(&self, text: &str) -> bool {
        self.value.as_str().is_some_and(|own| own.trim().eq_ignore_ascii_case(text))
    }

    pub(super) fn has(&self, key: &str) -> bool {
        self.value.as_object().is_some_and(|map| map.keys().any(|own| is_same(own, key)))
    }

    /// Removes the value under keys that are joined by dots.
    pub(super) fn take(&mut self, keys: &str) -> Result<Self> {
        if self.is_set() && !self.value.is_object() {
            return Err(self.expected("KEY: VALUE lines"));
        }
        let (key, rest) =
            keys.split_once('.').map_or((keys, None), |(key, rest)| (key, Some(rest)));
        let mut slots =
            self.value.as_object_mut().into_iter().flatten().filter(|(own, _)| is_same(own, key));
        let (first, is_twice) = (slots.next(), slots.next().is_some());
        let (own, value) =
            first.map_or((key.to_owned(), Value::Null), |(own, value)| (own.clone(), value.take()));
        let mut child = self.child(key, value);
        if is_twice {
            return Err(child.error("it is set twice, in two spellings"));
        }
        let Some(rest) = rest else { return Ok(child) };
        let inner = child.take(rest);
        self.value[own] = child.value;
        inner
    }

    /// The entries of a map, or of a list of maps.
    pub(super) fn entries(mut self) -> Result<Vec<(String, Self)>> {
        let mut entries = Vec::new();
        for item in self.items() {
            let Value::Object(map) = item.value else { return Err(item.expected("NAME: …")) };
            entries
                .extend(map.into_iter().map(|(key, value)| (key.clone(), self.child(&key, value))));
        }
        Ok(entries)
    }

    /// Removes the items of a list. A lone value is a list of one.
    pub(super) fn items(&mut self) -> Vec<Self> {
        let items = match self.value.take() {
            Value::Array(items) => items,
            lone => vec![lone],
        };
        let item = |value| Self { file: self.file.clone(), keys: self.keys.clone(), value };
        items.into_iter().filter(|value| !value.is_null()).map(item).collect()
    }

    pub(super) fn text(&self) -> Result<Option<String>> {
        match &self.value {
            Value::Null => Ok(None),
            Value::String(text) => Ok(Some(text.trim().to_owned())),
            Value::Number(_) | Value::Bool(_) => Ok(Some(self.value.to_string())),
            _ => Err(self.expected("one value")),
        }
    }

    pub(super) fn texts(&mut self) -> Result<Vec<String>> {
        let texts = self.items().into_iter().filter_map(|item| item.text().transpose());
        texts.filter(|text| !text.as_ref().is_ok_and(String::is_empty)).collect()
    }

    pub(super) fn number(&self) -> Result<Option<f64>> {
        let number = |text: String| text.parse().ok().filter(|number: &f64| number.is_finite());
        self.text()?.map(|text| number(text).ok_or_else(|| self.expected("a number"))).transpose()
    }

    pub(super) fn flag(&self) -> Result<Option<bool>> {
        match self.text()?.map(|text| text.to_ascii_lowercase()).as_deref() {
            None => Ok(None),
            Some("true" | "yes" | "on") => Ok(Some(true)),
            Some("false" | "no" | "off") => Ok(Some(false)),
            _ => Err(self.expected("true or false")),
        }
    }

    pub(super) fn expected(&self, what: &str) -> Error {
        self.error(format_args!("expected {what}, found {:.40}", self.value.to_string()))
    }

    /// The keys of the settings that were not taken and are not empty.
    pub(super) fn unused(self) -> Vec<String> {
        match self.value {
            Value::Null => Vec::new(),
            Value::Array(items) if items.is_empty() => Vec::new(),
            Value::Object(ref map) => map
                .iter()
                .flat_map(|(key, value)| self.child(key, value.clone()).unused())
                .collect(),
            _ => vec![self.keys],
        }
    }

    fn child(&self, key: &str, value: Value) -> Self {
        let dot = if self.keys.is_empty() { "" } else { "." };
        Self { file: self.file.clone(), keys: format!("{}{dot}{key:.60}", self.keys), value }
    }
}

/// `max-range`, `max_range` and `Max-Range` are one key.
fn is_same(own: &str, key: &str) -> bool {
    own.len() == key.len() && own.replace('_', "-").eq_ignore_ascii_case(&key.replace('_', "-"))
}

pub(crate) fn parse_yaml(text: &str) -> Result<Value> {
    serde_saphyr::from_str_with_options(text, options())
        .map_err(|error| anyhow!("{:.300}", cause(&error)))
}

fn options() -> Options {
    serde_saphyr::options! {
        budget: serde_saphyr::budget! {
            max_depth: MAX_DEPTH,
            max_aliases: MAX_ALIASES,
            max_nodes: MAX_VALUES,
            max_total_scalar_bytes: MAX_TEXT_BYTES,
            enforce_alias_anchor_ratio: false,
        },
        // As in the plugins' own parser.
        duplicate_keys: DuplicateKeyPolicy::LastWins,
        // A world may be called `no`.
        strict_booleans: true,
        // These files hold database passwords too.
        with_snippet: false,
    }
}

fn cause(error: &serde_saphyr::Error) -> String {
    use serde_saphyr::Error::{AliasError, Budget};
    match error {
        AliasError { error, .. } => cause(error),
        Budget { breach: BudgetBreach::Depth { .. }, .. } => {
            format!("it is nested more than {MAX_DEPTH} deep")
        }
        Budget { breach: BudgetBreach::Aliases { .. }, .. } => {
            format!("it has more than {MAX_ALIASES} aliases")
        }
        Budget { .. } => format!(
            "it has more than {MAX_VALUES} keys and values or {} MiB of text, with its aliases \
             written out",
            MAX_TEXT_BYTES >> 20
        ),
        _ => error.to_string(),
    }
}
