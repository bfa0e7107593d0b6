//! Reads the keys of a TOML file into structs that derive `Deserialize`.
//!
//! It adds to serde what a file typed by a person needs: `Min-Radius` is `min_radius`, `"5"` is 5,
//! a lone value is a list of one, and every mistake has its line. Several structs can share the
//! keys of one section, which `#[serde(flatten)]` allows only at the price of those lines.

mod error;
mod section;
pub(crate) mod value;

pub(crate) use self::error::{KeyError, Problem};
pub(crate) use self::section::{Section, Source};
