//! What FTB's mods share: a file is `.snbt`, and from Minecraft 26.1 `.json5`.

use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;

use crate::error::Fault;
use crate::finder::Finder;
use crate::syntax::json5;

pub(crate) fn has_name(name: &str) -> bool {
    name.ends_with(".snbt") || name.ends_with(".json5")
}

pub(crate) fn list(folder: &Path, finder: &mut Finder) -> Vec<PathBuf> {
    let mut files = finder.entries(folder, has_name);
    // The versions that write JSON5 never open the older file, which sorts right after it.
    files.dedup_by(|older, newer| older.file_stem() == newer.file_stem());
    files
}

pub(crate) fn parse<T: DeserializeOwned + Default>(path: &Path, text: &str) -> Result<T, Fault> {
    let is_json5 = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("json5"));
    if is_json5 { json5::parse(text) } else { json5::parse_snbt(text) }
}
