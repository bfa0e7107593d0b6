//! That each crate works for someone who takes it without the rest of the workspace.

use std::fs;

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

/// Makes each published crate's archive, and builds it from the archives of the others.
pub(super) fn package(workspace: &Workspace) -> Result<()> {
    for package in workspace.published() {
        let missing = missing(package);
        ensure!(missing.is_empty(), "{} lacks {}", package.name, missing.join(", "));
    }
    // Cargo keeps what it unpacked, by target folder, name and version. In a folder that it has
    // seen before, it would build each crate against the others as they were then.
    fs::create_dir_all(shell::target_dir())?;
    let fresh = tempfile::TempDir::with_prefix_in("package-", shell::target_dir())?;
    let mut package = cargo("package --workspace --allow-dirty --target-dir");
    shell::run(package.arg(fresh.path()).env("CARGO_PROFILE_DEV_DEBUG", "false"))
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
