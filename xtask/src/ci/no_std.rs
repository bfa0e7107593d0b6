//! Links the `no_std` crates into a library that has its own panic handler. If any of them, or any
//! dependency, brings in `std`, there are two handlers and the build fails. This needs no
//! bare-metal target to be installed.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result};

use crate::shell;

const CRATES: [&str; 9] = [
    "tess-shape",
    "tess-schema",
    "tess-meta",
    "tess-storage",
    "rtp-curve",
    "rtp-runtable",
    "rtp-sampler",
    "rtp-backlog",
    "rtp-landing",
];

const MANIFEST: &str = r#"[package]
name = "no-std-probe"
edition = "2024"

[lib]
path = "lib.rs"
crate-type = ["staticlib"]

[profile.dev]
panic = "abort"
debug = false

[workspace]

[dependencies]
"#;

const LIBRARY: &str = "#![no_std]

use core::alloc::{GlobalAlloc, Layout};

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    loop {}
}

#[global_allocator]
static NO_MEMORY: NoMemory = NoMemory;
struct NoMemory;

unsafe impl GlobalAlloc for NoMemory {
    unsafe fn alloc(&self, _: Layout) -> *mut u8 {
        core::ptr::null_mut()
    }
    unsafe fn dealloc(&self, _: *mut u8, _: Layout) {}
}
";

pub(super) fn check() -> Result<()> {
    let crates = CRATES.map(|name| (name, shell::root().join("crates").join(name)));
    let folder = shell::target_dir().join("no-std");
    let mut build = probe(&folder, &crates)
        .with_context(|| format!("cannot write the probe in {}", folder.display()))?;
    shell::run(&mut build).context("a duplicate `panic_impl` above means that `std` was linked")
}

/// Writes the library into `folder`, and returns the command that builds it.
fn probe(folder: &Path, crates: &[(&str, PathBuf)]) -> Result<Command> {
    let (mut manifest, mut library) = (MANIFEST.to_owned(), LIBRARY.to_owned());
    for (name, path) in crates {
        // A JSON string is a TOML string too.
        manifest += &format!("{name} = {{ path = {} }}\n", serde_json::to_string(path)?);
        library += &format!("extern crate {};\n", name.replace('-', "_"));
    }
    fs::create_dir_all(folder)?;
    fs::write(folder.join("Cargo.toml"), manifest)?;
    fs::write(folder.join("lib.rs"), library)?;
    fs::copy(shell::root().join("Cargo.lock"), folder.join("Cargo.lock"))?;

    let mut build = shell::cargo("build --manifest-path");
    build.arg(folder.join("Cargo.toml")).env("CARGO_TARGET_DIR", folder.join("target"));
    Ok(build)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The compiler's complaints, if the probe does not build with a crate of this source.
    fn refusal(source: &str) -> Option<String> {
        let folder = tempfile::tempdir().unwrap();
        let subject = folder.path().join("subject");
        fs::create_dir_all(subject.join("src")).unwrap();
        fs::write(subject.join("Cargo.toml"), "[package]\nname = 'subject'\nedition = '2024'")
            .unwrap();
        fs::write(subject.join("src/lib.rs"), source).unwrap();
        let mut build = probe(&folder.path().join("probe"), &[("subject", subject)]).unwrap();
        let output = build.arg("--offline").output().unwrap();
        (!output.status.success()).then(|| String::from_utf8_lossy(&output.stderr).into())
    }

    #[test]
    fn alloc_links_and_std_does_not() {
        assert_eq!(refusal("#![no_std] extern crate alloc;"), None);
        let errors = refusal("#![no_std] extern crate std;").unwrap();
        assert!(errors.contains("duplicate lang item `panic_impl`"), "{errors}");
    }
}
