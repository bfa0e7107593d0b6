//! The languages that plugins write their files in, each read by a library and within limits.

mod entries;
pub(crate) mod hocon;
pub(crate) mod json5;
pub(crate) mod nbt;
pub(crate) mod sqlite;
pub(crate) mod text;
pub(crate) mod yaml;

pub(crate) use self::entries::{Block, Entries, Scalar};
