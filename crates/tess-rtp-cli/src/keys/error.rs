//! A mistake in a config file, and where it stands.

use std::fmt::{self, Display};

use serde::de::{self, Expected, Unexpected};

#[derive(Debug)]
pub(crate) struct KeyError {
    /// The byte offset of the value, and its key. The innermost value that failed sets it.
    pub(crate) place: Option<(usize, String)>,
    pub(crate) problem: Problem,
}

#[derive(Debug)]
pub(crate) enum Problem {
    /// No struct has this key. These are the keys of its section.
    UnknownKey(Vec<&'static str>),
    /// What the value should have been. It becomes `Other` once the value is known.
    Expected(String),
    Other(String),
}

impl KeyError {
    pub(crate) fn at(offset: usize, key: &str, cause: impl Display) -> Self {
        Self { place: Some((offset, key.into())), problem: Problem::Other(format!("{cause:#}")) }
    }

    pub(super) fn expected(what: impl Display) -> Self {
        Self { place: None, problem: Problem::Expected(what.to_string()) }
    }
}

impl Display for KeyError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let key = self.place.as_ref().map_or("", |(_, key)| key);
        match &self.problem {
            Problem::UnknownKey(_) => write!(f, "unknown key `{key:.60}`"),
            Problem::Expected(what) => write!(f, "{key:.60}: expected {what}"),
            Problem::Other(cause) => write!(f, "{key:.60}: {cause:.1000}"),
        }
    }
}

impl std::error::Error for KeyError {}

impl de::Error for KeyError {
    fn custom<T: Display>(cause: T) -> Self {
        Self { place: None, problem: Problem::Other(format!("{cause:#}")) }
    }

    fn invalid_type(_: Unexpected, expected: &dyn Expected) -> Self {
        Self::expected(expected)
    }

    fn invalid_value(_: Unexpected, expected: &dyn Expected) -> Self {
        Self::expected(expected)
    }

    fn unknown_variant(_: &str, names: &'static [&'static str]) -> Self {
        Self::expected(format_args!("one of {}", names.join(", ")))
    }
}
