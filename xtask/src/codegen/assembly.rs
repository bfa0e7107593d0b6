//! Reads the release assembly of the checked hot accessors and inner loops of `tess-storage`. It fails
//! on a call, a panic path, a division or a loop that is not vectorised, on x86-64 and 64-bit Arm.

use std::{env::consts::ARCH, fs, path::Path};

use anyhow::{Context, Result, ensure};

use crate::shell;

const ACCESSORS: &str = include_str!("assembly/accessors.rs");

const MANIFEST: &str = r#"[package]
name = "assembly-probe"
edition = "2024"

[lib]
path = "lib.rs"

[workspace]

[dependencies]
"#;

pub(super) fn check() -> Result<()> {
    if !matches!(ARCH, "x86_64" | "aarch64") {
        eprintln!("warning: the assembly was not checked, because the check cannot read {ARCH}");
        return Ok(());
    }
    check_source(ACCESSORS, &shell::target_dir().join("assembly"))
}

/// Checks each `pub fn` of `source`, a crate that is built in `folder`.
fn check_source(source: &str, folder: &Path) -> Result<()> {
    let listing = compile(source, folder)
        .with_context(|| format!("cannot build the accessors in {}", folder.display()))?;
    let names = source.lines().filter_map(|line| line.trim().strip_prefix("pub fn "));
    let names: Vec<_> = names.filter_map(|rest| rest.split('(').next()).collect();
    ensure!(!names.is_empty(), "there is no function whose assembly could be checked");

    let faults: Vec<_> = names.iter().flat_map(|name| faults_of(name, &listing)).collect();
    ensure!(
        faults.is_empty(),
        "hot accessors must compile to plain inline code:\n  {}\n\
         Look for a missing #[inline], an index where `get` would do, or a divisor that is no \
         constant. The listing is {}.",
        faults.join("\n  "),
        folder.join("probe.s").display()
    );
    eprintln!("{} accessors and loops have no call, panic path or division", names.len());
    Ok(())
}

fn compile(source: &str, folder: &Path) -> Result<String> {
    // A JSON string is a TOML string too.
    let storage = serde_json::to_string(&shell::root().join("crates/tess-storage"))?;
    let manifest = format!("{MANIFEST}tess-storage = {{ path = {storage} }}\n");
    fs::create_dir_all(folder)?;
    fs::write(folder.join("Cargo.toml"), manifest)?;
    // Writing the source anew also makes Cargo compile it, so the listing is never an old one.
    fs::write(folder.join("lib.rs"), source)?;
    fs::copy(shell::root().join("Cargo.lock"), folder.join("Cargo.lock"))?;

    let listing = folder.join("probe.s");
    let mut build = shell::cargo("rustc --quiet --release --manifest-path");
    build.arg(folder.join("Cargo.toml")).env("CARGO_TARGET_DIR", folder.join("target"));
    build.args(["--", "-Ccodegen-units=1", &format!("--emit=asm={}", listing.display())]);
    shell::run(&mut build)?;
    Ok(fs::read_to_string(listing)?)
}

/// One line for each thing that is wrong with the function `name`.
fn faults_of(name: &str, listing: &str) -> Vec<String> {
    let instructions = instructions(name, listing);
    if instructions.is_empty() {
        return vec![format!("{name}: not in the listing; was it merged with an equal function?")];
    }
    let describe =
        |line: &str| Some(format!("{name}: {} in `{}`", fault(line)?, line.replace('\t', " ")));
    let scalar = name.starts_with("loop_") && !instructions.iter().any(|line| is_vector(line));
    let scalar = scalar.then(|| format!("{name}: no vector instruction"));
    instructions.into_iter().filter_map(describe).chain(scalar).collect()
}

/// Arithmetic on several lanes, or the spreading of one value over them. Plain moves do not count,
/// since scalar code copies structs with them too.
fn is_vector(instruction: &str) -> bool {
    let mnemonic =
        instruction.split_whitespace().next().unwrap_or_default().trim_start_matches('v');
    let x86 = ["padd", "pshuf", "addps", "mulps", "shufps", "broadcast", "pbroadcast"];
    let lanes = [".16b", ".8h", ".4s"].iter().any(|lanes| instruction.contains(lanes));
    x86.iter().any(|prefix| mnemonic.starts_with(prefix)) || lanes && !mnemonic.starts_with("mov")
}

fn instructions<'a>(name: &str, listing: &'a str) -> Vec<&'a str> {
    // Instructions and directives are indented, and labels are not. Mach-O prefixes names with `_`.
    let label = |line: &'a str| line.strip_suffix(':').filter(|_| !line.starts_with('\t'));
    listing
        .lines()
        .skip_while(|line| label(line).is_none_or(|label| label.trim_start_matches('_') != name))
        .skip(1)
        .take_while(|line| label(line).is_none_or(is_local))
        .filter_map(|line| line.strip_prefix('\t'))
        .filter(|line| line.starts_with(|first: char| first.is_ascii_alphabetic()))
        .collect()
}

fn is_local(label: &str) -> bool {
    label.starts_with(".L") || label.starts_with('L')
}

fn fault(instruction: &str) -> Option<&'static str> {
    let mut words = instruction.split_whitespace();
    let mnemonic = words.next()?;
    let target = words.last().unwrap_or_default();
    let jumps = mnemonic.starts_with('j') || matches!(mnemonic, "b" | "br");
    let calls = mnemonic.starts_with("call") || matches!(mnemonic, "bl" | "blr");
    if matches!(mnemonic, "ud2" | "brk" | "udf") || instruction.contains("panic") {
        Some("a panic path")
    } else if calls || (jumps && !is_local(target)) {
        Some("a call")
    } else if mnemonic.contains("div") {
        Some("a division")
    } else {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
    fn a_call_a_panic_path_and_a_division_each_fail_the_check() {
        let faulty = "probes! {
            pub fn indexes(world: &All, tile: Coord) -> u16 { world[(Terrain, tile)] }
            pub fn overruns(page: Page<'_, Plain, Ground>, at: usize) -> u16 { page.column::<Terrain>()[at] }
            pub fn admits(world: &mut Few, key: ChunkKey) -> bool { world.ensure_resident(key).is_some() }
            pub fn divides(key: ChunkKey, width: core::num::NonZeroU64) -> u64 { key.get() / width }
        }";
        let folder = tempfile::tempdir().unwrap();
        let error = check_source(&format!("{ACCESSORS}{faulty}"), folder.path()).unwrap_err();
        let error = format!("{error:#}");
        for fault in
            ["indexes: a", "overruns: a panic path", "admits: a call", "divides: a division"]
        {
            assert!(error.contains(fault), "no `{fault}` in: {error}");
        }
        assert!(!error.contains("dense_") && !error.contains("sparse_"), "{error}");
    }

    #[test]
    fn a_tail_call_is_a_call_and_a_local_jump_is_not() {
        let listing = "near:\n\tjmp\t.LBB0_1\n.LBB0_1:\n\tretq\nfar:\n\tjne\tnear\n";
        assert_eq!(faults_of("near", listing), [""; 0]);
        assert_eq!(faults_of("far", listing), ["far: a call in `jne near`"]);
    }

    #[test]
    fn a_loop_must_be_vectorised() {
        let listing = "loop_a:\n\tmovups\t(%rdi), %xmm0\n\taddss\t%xmm1, %xmm0\n\
                       loop_b:\n\tpaddb\t%xmm1, %xmm0\nloop_c:\n\tadd\tv0.16b, v0.16b, v1.16b\n";
        assert_eq!(faults_of("loop_a", listing), ["loop_a: no vector instruction"]);
        assert!(faults_of("loop_b", listing).is_empty() && faults_of("loop_c", listing).is_empty());
    }

    #[test]
    fn arm_listings_are_read_too() {
        let listing = "_f:\n\tb\tLBB0_2\nLBB0_2:\n\tudiv\tx0, x0, x1\n\tbl\t_g\n\tbrk\t#0x1\n";
        assert_eq!(faults_of("f", listing).len(), 3);
    }

    #[test]
    fn a_function_that_is_not_in_the_listing_fails() {
        assert_eq!(faults_of("gone", "here:\n\tretq\n").len(), 1);
    }
}
