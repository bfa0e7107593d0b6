//! The values that one source sets: the top of the file, a named area, or the flags.

use std::ffi::OsStr;
use std::path::PathBuf;
use std::{fmt, ptr};

use anyhow::{Context, Result, bail};

use crate::error::Error;
use crate::key::{Key, Kind, Setter, Topic};
use crate::keys::TOPICS;
use crate::options::Options;

#[derive(Clone, PartialEq, Eq)]
pub(crate) enum Value {
    Switch(bool),
    Text(String),
    Path(PathBuf),
    Entry { name: String, text: String },
}

#[derive(Clone)]
pub(crate) struct Assignment {
    pub(crate) key: &'static Key,
    pub(crate) value: Value,
    /// In a file: the byte offset of the value, and the key as it was typed.
    pub(crate) place: Option<(usize, String)>,
}

/// A value that is wrong, or that does not fit the others.
#[derive(Debug)]
pub(crate) struct Mistake {
    /// `None` is a topic as a whole.
    pub(crate) key: Option<&'static Key>,
    pub(crate) place: Option<(usize, String)>,
    pub(crate) cause: String,
}

#[derive(Clone, Default)]
pub(crate) struct Layer(pub(crate) Vec<Assignment>);

impl Layer {
    /// Sets these values, in place of those that `options` has.
    pub(crate) fn apply(&self, options: &mut Options) -> Result<(), Mistake> {
        TOPICS.iter().try_for_each(|topic| self.apply_topic(topic, options))
    }

    pub(crate) fn apply_topic(&self, topic: &Topic, options: &mut Options) -> Result<(), Mistake> {
        let of_key = |key: &'static Key| self.0.iter().filter(move |it| ptr::eq(it.key, key));
        let assignments: Vec<_> = topic.keys.iter().flat_map(of_key).collect();
        let Some(last) = assignments.last() else { return Ok(()) };
        for assignment in &assignments {
            (assignment.key.replaces)(options);
        }
        for assignment in &assignments {
            assignment.apply(options).map_err(|cause| Mistake {
                key: Some(assignment.key),
                place: assignment.place.clone(),
                cause: assignment.explain(&cause),
            })?;
        }
        (topic.finish)(options).map_err(|cause| Mistake {
            key: None,
            place: last.place.clone(),
            cause: format!("{cause:#}"),
        })
    }

    /// Whether it has a value for the key of this flag.
    pub(crate) fn sets(&self, flag: &str) -> bool {
        self.0.iter().any(|assignment| assignment.key.long() == flag)
    }
}

/// Values stay out of it, since a URL may hold a password.
impl fmt::Debug for Layer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.0.iter().map(|assignment| assignment.key.name)).finish()
    }
}

impl Assignment {
    fn apply(&self, options: &mut Options) -> Result<()> {
        if let Value::Text(text) | Value::Entry { text, .. } = &self.value {
            refuse_legacy_letters(text)?;
        }
        match (self.key.setter, &self.value) {
            (Setter::Switch(set), &Value::Switch(is_on)) => set(options, is_on),
            (Setter::Text(set), Value::Text(text)) => set(options, text)?,
            (Setter::Path(set), Value::Path(path)) => set(options, path.clone())?,
            (Setter::Table(set), Value::Entry { name, text }) => set(options, name, text)?,
            (Setter::Table(set), Value::Text(text)) => {
                let expected = || format!("expected {}", self.key.value_name());
                let (name, text) = text.split_once('=').with_context(expected)?;
                set(options, name.trim(), text)?;
            }
            _ => bail!("it cannot take such a value"),
        }
        Ok(())
    }

    fn explain(&self, cause: &anyhow::Error) -> String {
        let cause = format!("{cause:#}");
        match &self.value {
            Value::Text(text) | Value::Entry { text, .. } if cause.starts_with("expected") => {
                format!("{cause}, found {:?}", format!("{text:.60}"))
            }
            _ => cause,
        }
    }
}

/// A comment may be in any encoding, but a value with a letter that was lost would be misread.
pub(crate) fn refuse_legacy_letters(text: &str) -> Result<()> {
    if text.contains(char::REPLACEMENT_CHARACTER) {
        bail!("it has a letter that is not UTF-8; save the file as UTF-8");
    }
    Ok(())
}

/// The settings of a command line, which win over the file.
#[derive(Clone, Debug, Default)]
pub struct Flags(pub(crate) Layer);

impl Flags {
    /// Turns a [switch](Kind::Switch) on or off.
    pub fn switch(&mut self, key: &'static Key, is_on: bool) {
        self.0.0.push(Assignment { key, value: Value::Switch(is_on), place: None });
    }

    /// Adds the value of any other key. It is checked when the layers are put together.
    pub fn value(&mut self, key: &'static Key, value: &OsStr) {
        let value = match key.kind() {
            Kind::Path => Value::Path(value.into()),
            _ => Value::Text(value.to_string_lossy().into_owned()),
        };
        self.0.0.push(Assignment { key, value, place: None });
    }

    /// Whether this flag, named without the dashes before it, was given.
    pub fn has(&self, flag: &str) -> bool {
        self.0.sets(flag)
    }
}

impl From<Mistake> for Error {
    /// For a mistake of the flags. Those of a file are found as it is read.
    fn from(mistake: Mistake) -> Self {
        match mistake.key {
            Some(key) => Self::usage(format_args!("--{}: {:.1000}", key.long(), mistake.cause)),
            None => Self::usage(mistake.cause),
        }
    }
}
