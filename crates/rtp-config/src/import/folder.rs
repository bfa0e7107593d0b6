//! The files beside a plugin's config.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::Result;

use super::yaml::Yaml;

/// So many of the files that were not read are named.
const NAMED: usize = 20;

/// A plugin's folder, and what has been read of it.
#[derive(Debug, Default)]
pub(super) struct Folder {
    path: PathBuf,
    /// The paths within it.
    read: BTreeSet<String>,
}

impl Folder {
    /// The one that holds this file, which counts as read.
    pub(super) fn of(file: &Path) -> io::Result<Self> {
        let file = std::path::absolute(file)?;
        let read = file.file_name().map(|name| name.to_string_lossy().into_owned());
        Ok(Self { path: file.with_file_name(""), read: read.into_iter().collect() })
    }

    /// A file of it, if it is there. Its keys start with its name.
    pub(super) fn read(&mut self, name: &str) -> Result<Yaml> {
        self.pass_over(name);
        Ok(Yaml::read_optional(&self.path.join(name))?.named(name))
    }

    /// Counts a file or a folder as read.
    pub(super) fn pass_over(&mut self, name: &str) {
        self.read.insert(name.to_owned());
    }

    /// A note on the settings that it has besides.
    pub(super) fn unread(&self) -> Option<String> {
        let mut names = BTreeSet::new();
        self.list("", &mut names);
        let more = if names.len() > NAMED { " and more" } else { "" };
        let named = Vec::from_iter(names.iter().take(NAMED).map(String::as_str)).join(", ");
        (!names.is_empty()).then(|| format!("{named}{more}: not read"))
    }

    /// Adds the YAML files and the folders of such under `prefix`, and goes into those folders of
    /// which a part was read.
    fn list(&self, prefix: &str, names: &mut BTreeSet<String>) {
        let is_yaml = |path: &Path| path.extension().is_some_and(|it| it == "yml");
        let entries = |folder: &Path| fs::read_dir(folder).into_iter().flatten().flatten();
        for entry in entries(&self.path.join(prefix)) {
            let own = entry.file_name().to_string_lossy().into_owned();
            let name = format!("{prefix}{own}");
            let inner = format!("{name}/");
            if own.starts_with('.') || self.read.contains(&name) {
                continue;
            }
            if self.read.iter().any(|read| read.starts_with(&inner)) {
                self.list(&inner, names);
            } else if is_yaml(&entry.path()) {
                names.insert(name);
            } else if entries(&entry.path()).any(|it| is_yaml(&it.path())) {
                names.insert(inner);
            }
        }
    }
}
