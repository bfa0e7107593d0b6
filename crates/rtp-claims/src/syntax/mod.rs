//! The languages that plugins write their files in, each read by a library and within limits.

mod entries;
pub(crate) mod hocon;
pub(crate) mod json5;
pub(crate) mod nbt;
pub(crate) mod sqlite;
pub(crate) mod text;
pub(crate) mod yaml;

pub(crate) use self::entries::{Block, Entries, Scalar};

/// As `str::split_once`, which takes longer to start than a short text takes to search.
#[inline]
pub(crate) fn cut(text: &str, mark: u8) -> Option<(&str, &str)> {
    let at = text.bytes().position(|byte| byte == mark)?;
    Some((text.get(..at)?, text.get(at + 1..)?))
}

/// The same from the end.
#[inline]
pub(crate) fn cut_last(text: &str, mark: u8) -> Option<(&str, &str)> {
    let at = text.bytes().rposition(|byte| byte == mark)?;
    Some((text.get(..at)?, text.get(at + 1..)?))
}
