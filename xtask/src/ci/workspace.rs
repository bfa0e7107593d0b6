//! What `cargo metadata` says of the workspace's own packages.

use std::{collections::BTreeMap, path::PathBuf};

use anyhow::{Context, Result};
use serde::Deserialize;

use crate::shell;

#[derive(Deserialize)]
pub(super) struct Workspace {
    pub(super) packages: Vec<Package>,
}

#[derive(Default, Deserialize)]
pub(super) struct Package {
    pub(super) name: String,
    pub(super) version: String,
    pub(super) manifest_path: PathBuf,
    pub(super) dependencies: Vec<Dependency>,
    pub(super) features: BTreeMap<String, Vec<String>>,
    pub(super) description: Option<String>,
    pub(super) license: Option<String>,
    pub(super) readme: Option<String>,
    pub(super) rust_version: Option<String>,
    pub(super) keywords: Vec<String>,
    pub(super) categories: Vec<String>,
    /// The registries that it may go to. `publish = false` is the empty list.
    pub(super) publish: Option<Vec<String>>,
}

#[derive(Deserialize)]
pub(super) struct Dependency {
    /// The package's own name, even where the dependency is renamed.
    pub(super) name: String,
    /// None for a normal dependency.
    pub(super) kind: Option<Kind>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Kind {
    Dev,
    Build,
}

impl Workspace {
    pub(super) fn load() -> Result<Self> {
        let json = shell::read(&mut shell::cargo("metadata --format-version 1 --no-deps"))?;
        serde_json::from_str(&json).context("cannot read the output of `cargo metadata`")
    }

    pub(super) fn published(&self) -> impl Iterator<Item = &Package> {
        self.packages.iter().filter(|package| package.publish != Some(Vec::new()))
    }
}
