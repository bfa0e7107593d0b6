//! The licences of others' code in the binary.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt::Write,
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use super::{PACKAGE, Target};
use crate::shell;

const FILE_NAMES: [&str; 5] = ["LICENSE", "LICENCE", "COPYING", "COPYRIGHT", "NOTICE"];

#[derive(Deserialize)]
struct Metadata {
    packages: Vec<Package>,
}

#[derive(Deserialize)]
struct Package {
    name: String,
    version: String,
    license: Option<String>,
    authors: Vec<String>,
    manifest_path: PathBuf,
    /// `None` for a crate of this workspace.
    source: Option<String>,
}

pub(super) fn text(target: &Target) -> Result<String> {
    let mut text = format!(
        "rtp contains the code of others that is listed here.\n\n\
         The Rust standard library: MIT OR Apache-2.0, by the Rust Project Developers\n{}",
        c_library(target)
    );
    let mut users = BTreeMap::<String, BTreeSet<String>>::new();
    for Package { name, version, license, authors, manifest_path, .. } in linked(target)? {
        let license = license.with_context(|| format!("{name} names no licence"))?;
        let by = if authors.is_empty() { "its authors".into() } else { authors.join(", ") };
        writeln!(text, "{name} {version}: {license}, by {by}")?;
        // A crate that bundles a C library has that library's licence one folder down.
        for file in files(&manifest_path.with_file_name(""), 1)? {
            let terms = fs::read_to_string(&file);
            let terms = terms.with_context(|| format!("cannot read {}", file.display()))?;
            users.entry(terms.trim_end().replace("\r\n", "\n")).or_default().insert(name.clone());
        }
    }
    for (terms, names) in users {
        let rule = "=".repeat(80);
        write!(text, "\n{rule}\n{}\n{rule}\n\n{terms}\n", Vec::from_iter(names).join(", "))?;
    }
    Ok(text)
}

fn c_library(target: &Target) -> &'static str {
    match (target.is_linux(), target.0.contains("-musl")) {
        (true, true) => "musl: MIT, by Rich Felker and others\n",
        (true, false) => {
            "The GNU C Library: LGPL-2.1-or-later, by the Free Software Foundation and others. \
             To link rtp with another copy of it, build rtp from its source.\n"
        }
        (false, _) => "",
    }
}

/// Only `cargo tree` resolves features for one package, and only `cargo metadata` says where files are.
fn linked(target: &Target) -> Result<Vec<Package>> {
    let triple = &target.0;
    let tree = shell::read(&mut shell::cargo(&format!(
        "tree --locked -p {PACKAGE} --target {triple} -e normal,no-proc-macro --prefix none"
    )))?;
    let listed: BTreeSet<Vec<_>> = tree.lines().map(|it| it.split(' ').take(2).collect()).collect();
    let json = shell::read(&mut shell::cargo(&format!(
        "metadata --locked --format-version 1 --filter-platform {triple}"
    )))?;
    let Metadata { mut packages } =
        serde_json::from_str(&json).context("cannot read the output of `cargo metadata`")?;
    packages.retain(|it| listed.contains(&vec![it.name.as_str(), &format!("v{}", it.version)]));
    ensure!(packages.len() == listed.len(), "`cargo tree` and `cargo metadata` list other crates");
    packages.retain(|package| package.source.is_some());
    Ok(packages)
}

fn files(folder: &Path, depth: u8) -> Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for entry in
        fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))?
    {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().to_uppercase();
        if !entry.file_type()?.is_dir() {
            let is_licence = FILE_NAMES.iter().any(|start| name.starts_with(start));
            found.extend((is_licence && !name.ends_with(".RS")).then(|| entry.path()));
        } else if depth > 0 {
            found.extend(files(&entry.path(), depth - 1)?);
        }
    }
    Ok(found)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bundled_librarys_licence_is_found_and_source_code_is_not() {
        let folder = tempfile::tempdir().unwrap();
        let licences = ["LICENSE-MIT", "libdeflate/COPYING", "license.txt"];
        for name in licences.iter().chain(&["README.md", "src/notice.rs"]) {
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, "").unwrap();
        }
        let mut found = files(folder.path(), 1).unwrap();
        found.sort();
        assert_eq!(found, licences.map(|name| folder.path().join(name)));
    }
}
