//! `cargo xtask codegen`: one path that writes the generated files or checks them.

mod assembly;

use std::{fs, io, path::Path};

use anyhow::{Context, Result, bail, ensure};

use crate::shell;

mod landing;

/// A checked-in file that is made from other checked-in files.
struct Generated {
    /// Relative to the workspace's root.
    path: &'static str,
    /// Returns the whole file, given the workspace's root. Rust must come out as rustfmt leaves it.
    contents: fn(&Path) -> Result<String>,
}

const FILES: &[Generated] = &[
    Generated { path: "crates/rtp-landing/src/facts/blocks.rs", contents: landing::blocks },
    Generated { path: "crates/rtp-landing/src/facts/biomes.rs", contents: landing::biomes },
];

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Write,
    Check,
}

pub(crate) fn run(args: &[String]) -> Result<()> {
    let mode = match args {
        [] => Mode::Write,
        [flag] if flag == "--check" => Mode::Check,
        _ => bail!("usage: cargo xtask codegen [--check]"),
    };
    FILES.iter().try_for_each(|file| file.update(shell::root(), mode))?;
    if mode == Mode::Check {
        return assembly::check();
    }
    // Only rtp-config knows its table, so its test writes that page, and otherwise checks it.
    shell::run(shell::cargo("test -q -p rtp-config --lib reference").env("RTP_CODEGEN", "1"))
}

impl Generated {
    fn update(&self, root: &Path, mode: Mode) -> Result<()> {
        let Self { path, contents } = self;
        let wanted = contents(root).with_context(|| format!("cannot generate {path}"))?;
        let found = match fs::read(root.join(path)) {
            // Git may check text out with CRLF.
            Ok(bytes) => Some(String::from_utf8_lossy(&bytes).replace("\r\n", "\n")),
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            Err(error) => return Err(error).with_context(|| format!("cannot read {path}")),
        };
        if found.as_ref() == Some(&wanted) {
            return Ok(());
        }
        ensure!(
            mode == Mode::Write,
            "{path} is out of date: run `cargo xtask codegen` and commit the result"
        );
        fs::write(root.join(path), wanted).with_context(|| format!("cannot write {path}"))?;
        eprintln!("wrote {path}");
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_check_fails_without_writing_until_the_named_repair_is_run() {
        let root = tempfile::tempdir().unwrap();
        let root = root.path();
        let file = Generated { path: "table.rs", contents: |_| Ok("new\n".into()) };
        assert!(file.update(root, Mode::Check).is_err(), "an absent file is out of date");

        fs::write(root.join("table.rs"), "old\n").unwrap();
        let message = file.update(root, Mode::Check).unwrap_err().to_string();
        assert!(message.contains("table.rs") && message.contains("`cargo xtask codegen`"));
        assert_eq!(fs::read_to_string(root.join("table.rs")).unwrap(), "old\n");

        file.update(root, Mode::Write).unwrap();
        file.update(root, Mode::Check).unwrap();
        assert_eq!(fs::read_to_string(root.join("table.rs")).unwrap(), "new\n");
    }
}
