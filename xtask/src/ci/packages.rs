//! That each crate works for someone who takes it without the rest of the workspace.

use std::{fmt::Write, fs, process::Command};

use anyhow::{Result, ensure};

use super::workspace::{Package, Workspace};
use crate::shell::{self, cargo};

const LICENCES: [&str; 2] = ["LICENSE-APACHE", "LICENSE-MIT"];

/// Checks each crate alone, and again with no feature and with each single one. In a build of the
/// whole workspace, one crate's features hide what another forgot to ask for.
pub(super) fn check_alone(workspace: &Workspace) -> Result<()> {
    for Package { name, features, .. } in workspace.published() {
        let check = |flags: &str| shell::run(&mut cargo(&format!("check -q -p {name} {flags}")));
        check("")?;
        if features.contains_key("default") {
            check("--no-default-features")?;
        }
        for feature in features.keys().filter(|&feature| feature != "default") {
            check(&format!("--no-default-features --features {feature}"))?;
        }
    }
    check_without_files()
}

/// A host with no region files must not need a C compiler.
fn check_without_files() -> Result<()> {
    let tree =
        "tree -p tess-rtp --no-default-features --features engine-core -e no-dev --prefix none";
    let output = cargo(tree).output()?;
    let crates = String::from_utf8_lossy(&output.stdout);
    ensure!(crates.contains("tess-rtp-engine "), "`cargo {tree}` does not list the engine");
    ensure!(!crates.lines().any(|line| line.starts_with("cc ")), "`cargo {tree}` lists `cc`");
    Ok(())
}

/// Makes each published crate's archive, and compiles them all from what the archives hold.
pub(super) fn package(workspace: &Workspace) -> Result<()> {
    for package in workspace.published() {
        let missing = missing(package);
        ensure!(missing.is_empty(), "{} lacks {}", package.name, missing.join(", "));
    }
    fs::create_dir_all(shell::target_dir())?;
    let fresh = tempfile::TempDir::with_prefix_in("package-", shell::target_dir())?;
    let mut package = cargo("package --workspace --allow-dirty --no-verify --target-dir");
    shell::run(package.arg(fresh.path()))?;

    // Cargo's own verification builds the crates one by one, and most dependencies many times over.
    let unpacked = fresh.path().join("unpacked");
    fs::create_dir(&unpacked)?;
    let mut manifest =
        "[workspace]\nresolver = '3'\nmembers = ['*']\n[patch.crates-io]\n".to_owned();
    for Package { name, version, .. } in workspace.published() {
        let archive = fresh.path().join(format!("package/{name}-{version}.crate"));
        // With today's times, so that no build of an earlier run passes for theirs.
        shell::run(Command::new("tar").arg("-xzmf").arg(archive).current_dir(&unpacked))?;
        writeln!(manifest, "{name}.path = '{name}-{version}'")?;
    }
    fs::write(unpacked.join("Cargo.toml"), manifest)?;
    fs::copy(shell::root().join("Cargo.lock"), unpacked.join("Cargo.lock"))?;
    let mut check = cargo("check --quiet --workspace --all-features --target-dir");
    shell::run(check.arg(shell::target_dir()).current_dir(&unpacked))
}

fn missing(package: &Package) -> Vec<&'static str> {
    let fields = [
        ("description", package.description.is_some()),
        ("license", package.license.is_some()),
        ("readme", package.readme.is_some()),
        ("rust-version", package.rust_version.is_some()),
        ("keywords", !package.keywords.is_empty()),
        ("categories", !package.categories.is_empty()),
    ];
    // These are links, which a checkout without symbolic links turns into one-line files.
    let licences = LICENCES.map(|name| {
        let own = fs::read(package.manifest_path.with_file_name(name)).ok();
        (name, own.is_some() && own == fs::read(shell::root().join(name)).ok())
    });
    fields
        .into_iter()
        .chain(licences)
        .filter(|(_, is_there)| !is_there)
        .map(|(name, _)| name)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn missing_metadata_and_licences_are_named() {
        let package = Package {
            manifest_path: shell::root().join("xtask/Cargo.toml"),
            description: Some("described".into()),
            license: Some("MIT".into()),
            readme: Some("README.md".into()),
            categories: vec!["games".into()],
            ..Package::default()
        };
        assert_eq!(
            missing(&package),
            ["rust-version", "keywords", "LICENSE-APACHE", "LICENSE-MIT"]
        );
    }
}
