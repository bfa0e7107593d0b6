//! Readers for `#[serde(deserialize_with = "…")]`. Numbers, text, lists and `bool` need none.

use std::fmt::{self, Display};
use std::path::{Path, PathBuf};

use anyhow::ensure;
use serde::de::{self, Error, Unexpected};
use serde::{Deserialize, Deserializer};

/// The name of the newtype for which the deserializer resolves a path.
pub(super) const PATH: &str = "ConfigPath";

/// A type that a key holds as text, and that is read as its flag reads it.
pub(crate) trait FromText: Sized {
    fn from_text(text: &str) -> anyhow::Result<Self>;
}

/// A [`FromText`] value as an item of a list, or as a key of a map.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Text<T>(pub(crate) T);

impl<'de, T: FromText> Deserialize<'de> for Text<T> {
    fn deserialize<D: Deserializer<'de>>(value: D) -> Result<Self, D::Error> {
        parse(&String::deserialize(value)?, T::from_text).map(Self)
    }
}

/// For an `Option<T>`.
pub(crate) fn text<'de, D: Deserializer<'de>, T: FromText>(
    value: D,
) -> Result<Option<T>, D::Error> {
    Text::deserialize(value).map(|text| Some(text.0))
}

/// For a `Vec<T>`.
pub(crate) fn texts<'de, D: Deserializer<'de>, T: FromText>(value: D) -> Result<Vec<T>, D::Error> {
    Ok(Vec::<Text<T>>::deserialize(value)?.into_iter().map(|text| text.0).collect())
}

/// Reads text with a flag's parser. Use it to write a reader of your own.
pub(crate) fn parse<T, C: Display, E: Error>(
    text: &str,
    parser: impl FnOnce(&str) -> Result<T, C>,
) -> Result<T, E> {
    parser(text).map_err(|cause| match format!("{cause:#}") {
        cause if cause.starts_with("expected") => {
            E::custom(format_args!("{cause}, found {:?}", format!("{text:.60}")))
        }
        cause => E::custom(cause),
    })
}

/// Reads text or a number with a flag's parser. Use it to write a reader of your own.
pub(crate) fn like_flag<'de, D: Deserializer<'de>, T, C: Display>(
    value: D,
    parser: impl FnOnce(&str) -> Result<T, C>,
) -> Result<Option<T>, D::Error> {
    struct Word;
    impl de::Visitor<'_> for Word {
        type Value = String;

        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("a number, or text in quotes")
        }
        fn visit_str<E>(self, text: &str) -> Result<String, E> {
            Ok(text.to_owned())
        }
        fn visit_i64<E>(self, number: i64) -> Result<String, E> {
            Ok(number.to_string())
        }
        fn visit_i128<E>(self, number: i128) -> Result<String, E> {
            Ok(number.to_string())
        }
        fn visit_f64<E>(self, number: f64) -> Result<String, E> {
            Ok(number.to_string())
        }
    }
    parse(&value.deserialize_any(Word)?, parser).map(Some)
}

/// A whole number from `MIN` to `MAX`.
pub(crate) struct Between<const MIN: i64, const MAX: i64, T>(pub(crate) T);

impl<'de, const MIN: i64, const MAX: i64, T: TryFrom<i64>> Deserialize<'de>
    for Between<MIN, MAX, T>
{
    fn deserialize<D: Deserializer<'de>>(value: D) -> Result<Self, D::Error> {
        let range = Range(MIN, MAX);
        let number = value.deserialize_i128(range)?;
        T::try_from(number)
            .map(Self)
            .map_err(|_| Error::invalid_value(Unexpected::Signed(number), &range))
    }
}

/// For an `Option` of a whole number: `between::<1, 256, _, _>`.
pub(crate) fn between<
    'de,
    const MIN: i64,
    const MAX: i64,
    D: Deserializer<'de>,
    T: TryFrom<i64>,
>(
    value: D,
) -> Result<Option<T>, D::Error> {
    Between::<MIN, MAX, T>::deserialize(value).map(|number| Some(number.0))
}

#[derive(Clone, Copy)]
struct Range(i64, i64);

impl de::Visitor<'_> for Range {
    type Value = i64;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "a whole number from {} to {}", self.0, self.1)
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<i64, E> {
        let is_inside = (self.0..=self.1).contains(&number);
        is_inside
            .then_some(number)
            .ok_or_else(|| E::invalid_value(Unexpected::Signed(number), &self))
    }
}

/// A path that was written relative to the config file.
struct ConfigPath(PathBuf);

impl<'de> Deserialize<'de> for ConfigPath {
    fn deserialize<D: Deserializer<'de>>(value: D) -> Result<Self, D::Error> {
        struct Bytes;
        impl de::Visitor<'_> for Bytes {
            type Value = ConfigPath;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a path in quotes")
            }
            // The config file's own folder may have a name that is not UTF-8.
            fn visit_bytes<E: Error>(self, bytes: &[u8]) -> Result<ConfigPath, E> {
                #[cfg(unix)]
                let path = <std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(bytes);
                #[cfg(not(unix))]
                let path = str::from_utf8(bytes).map_err(E::custom)?;
                Ok(ConfigPath(path.into()))
            }
        }
        value.deserialize_newtype_struct(PATH, Bytes)
    }
}

/// For an `Option<PathBuf>`, relative to the config file.
pub(crate) fn path<'de, D: Deserializer<'de>>(value: D) -> Result<Option<PathBuf>, D::Error> {
    ConfigPath::deserialize(value).map(|path| Some(path.0))
}

/// For a `Vec<PathBuf>`, relative to the config file.
pub(crate) fn paths<'de, D: Deserializer<'de>>(value: D) -> Result<Vec<PathBuf>, D::Error> {
    Ok(Vec::<ConfigPath>::deserialize(value)?.into_iter().map(|path| path.0).collect())
}

pub(super) fn resolve(text: &str, folder: &Path) -> anyhow::Result<PathBuf> {
    ensure!(!text.is_empty(), "the path is empty");
    // In double quotes, TOML reads the \t of "C:\temp" as a tab.
    ensure!(!text.contains(char::is_control), "put a Windows path in 'single quotes'");
    match text.strip_prefix("~/").zip(std::env::home_dir()) {
        Some((rest, home)) => Ok(home.join(rest)),
        None => Ok(folder.join(text)),
    }
}
