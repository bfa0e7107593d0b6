//! That every dependency is used.
//!
//! It goes by the text. A normal dependency must be named under `src`, and any other somewhere in
//! the package, where a README's example counts.

use std::{
    fs,
    path::{Component, Path},
};

use anyhow::{Context, Result, ensure};

use super::modules;
use super::workspace::{Package, Workspace};

pub(super) fn check(workspace: &Workspace) -> Result<()> {
    let mut faults = Vec::new();
    for package in &workspace.packages {
        let unused = unused(package).with_context(|| format!("cannot read {}", package.name))?;
        faults.extend(unused.iter().map(|name| format!("{} does not use {name}", package.name)));
    }
    ensure!(faults.is_empty(), "{}", faults.join("\n"));
    Ok(())
}

fn unused(package: &Package) -> Result<Vec<&str>> {
    let folder = package.manifest_path.with_file_name("");
    let mut all = text(&folder)?;
    // A `#[path]` can bring in another package's file.
    for target in &package.targets {
        for module in modules::load(&target.src_path)? {
            if module.file.components().any(|part| part == Component::ParentDir) {
                all += &fs::read_to_string(&module.file)?;
            }
        }
    }
    // The benchmarks have no dev-dependencies: all their code is of one kind.
    let library = if package.publish.is_none() { &text(&folder.join("src"))? } else { &all };
    let unused = package.dependencies.iter().filter(|dependency| {
        let name = dependency.rename.as_ref().unwrap_or(&dependency.name).replace('-', "_");
        !names_crate(if dependency.kind.is_none() { library } else { &all }, &name)
    });
    Ok(unused.map(|dependency| dependency.name.as_str()).collect())
}

fn names_crate(text: &str, name: &str) -> bool {
    let in_word = |c: char| c.is_alphanumeric() || c == '_';
    text.match_indices(name).any(|(at, _)| {
        let (before, after) = (&text[..at], &text[at + name.len()..]);
        let as_path = after.starts_with("::") && !before.ends_with(in_word);
        as_path || (before.ends_with("use ") && !after.starts_with(in_word))
    })
}

/// All the Rust and Markdown under a folder, but for packages within it.
fn text(folder: &Path) -> Result<String> {
    let mut all = String::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() && !path.join("Cargo.toml").exists() && !path.ends_with("node_modules") {
            all += &text(&path)?;
        } else if path.extension().is_some_and(|extension| extension == "rs" || extension == "md") {
            all += &fs::read_to_string(&path)?;
        }
    }
    Ok(all)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ci::workspace::{Dependency, Kind};

    #[test]
    fn a_dependency_that_is_unused_or_only_tests_use_is_named() {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("src")).unwrap();
        fs::write(folder.path().join("src/lib.rs"), "pub use a_b as c; fn f() { not_idle::g() }")
            .unwrap();
        fs::write(folder.path().join("README.md"), "for_docs::h(); misplaced::i();").unwrap();
        let dependencies =
            [("a-b", None), ("idle", None), ("for-docs", Some(Kind::Dev)), ("misplaced", None)]
                .map(|(name, kind)| Dependency { name: name.into(), kind, rename: None });
        let package = Package {
            manifest_path: folder.path().join("Cargo.toml"),
            dependencies: dependencies.into(),
            ..Package::default()
        };
        assert_eq!(unused(&package).unwrap(), ["idle", "misplaced"]);
    }
}
