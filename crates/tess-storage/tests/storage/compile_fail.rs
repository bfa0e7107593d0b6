//! Pins the first error of each mistake that must not compile.
//!
//! It runs rustc directly, for metadata alone, and reads only the one-line form of errors. That takes
//! moments, and does not vary with whether the standard library's source is installed.

use std::{
    env, fs,
    io::Write,
    path::Path,
    process::{Command, Stdio},
};

const CRATES: [&str; 4] = ["tess-shape", "tess-schema", "tess-meta", "tess-storage"];

const PRELUDE: &str = "use tess_storage::*;
shape! { pub struct Map { size: [64, 64], chunk: [8, 8] } }
fields! { pub Terrain: u16 = 0; pub Cost: f32 = 1.0; }
schema! { pub struct Ground { terrain: Terrain } }
";

/// Size, chunk and error.
const SHAPES: [(&str, &str, &str); 9] = [
    ("[60, 60]", "[6, 4]", "each chunk extent must be a power of two"),
    ("[64, 64]", "[8, 0]", "each chunk extent must be a power of two"),
    ("[64, 60]", "[8, 8]", "each world extent must be a multiple of the chunk extent"),
    ("[64, 64, 0]", "[8, 8, 8]", "no world extent may be zero"),
    ("[1 << 63, 8]", "[8, 8]", "each world extent must be below 2^63"),
    ("[64, 64, 64]", "[8, 8]", "`size` and `chunk` must both have two axes, or both three"),
    ("[64]", "[8]", "`size` and `chunk` must both have two axes, or both three"),
    ("[1 << 32, 1 << 32]", "[1, 1]", "a world must have fewer than 2^64 chunks"),
    ("[1 << 16, 1 << 16]", "[1 << 16, 1 << 16]", "a chunk must have at most 2^31 tiles"),
];

const OTHERS: [(&str, &str); 6] = [
    (
        "schema! { struct Twice { a: Cost, b: Terrain, c: Cost } }",
        "conflicting implementations of trait `Has<Cost>` for type `Twice`",
    ),
    (
        "fn f(world: DenseWorld<Map, Ground>) { world.field::<Cost>([0, 0]); }",
        "the schema `Ground` has no field `Cost`",
    ),
    (
        "fields! { Sign: String = String::new(); }",
        "the trait `Copy` is not implemented for `String`",
    ),
    ("schema! { struct Untagged { height: u16 } }", "`u16` is not a field tag"),
    (
        "fn f(mut world: SparseWorld<Map, Ground>) { world.fill_field::<Terrain>(1); }",
        "no method named `fill_field` found",
    ),
    (
        "fn f<F: Schema>() -> bool { contains!(F, Terrain) }",
        "can't use generic parameters from outer item",
    ),
];

/// Checks a file, or else `source`, against the crates in `folder`, and returns the first error.
fn first_error(folder: &Path, name: &str, file: Option<&Path>, source: &str) -> Option<String> {
    let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or_else(|| "rustc".into()));
    rustc.args(["--edition=2024", "--crate-type=lib", "--emit=metadata", "--error-format=short"]);
    rustc.args(["--crate-name", &name.replace('-', "_")]).arg(file.unwrap_or(Path::new("-")));
    rustc.arg("--out-dir").arg(folder).arg("-L").arg(folder);
    for earlier in CRATES.iter().take_while(|&&other| other != name) {
        rustc.args(["--extern", &earlier.replace('-', "_")]);
    }
    let mut child = rustc.stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(source.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    let messages = String::from_utf8_lossy(&output.stderr);
    let first = messages.lines().find(|line| line.contains("error[") || line.contains("error:"));
    (!output.status.success()).then(|| first.unwrap_or(&messages).to_owned())
}

#[test]
fn mistakes_are_readable_compile_errors() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("compile-fail");
    fs::create_dir_all(&folder).unwrap();
    for name in CRATES {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name(name).join("src/lib.rs");
        assert_eq!(first_error(&folder, name, Some(&root), ""), None);
    }
    let error_of = |code: &str| first_error(&folder, "case", None, &format!("{PRELUDE}{code}"));
    assert_eq!(error_of(""), None);

    let shapes = SHAPES.map(|(size, chunk, error)| {
        (format!("shape! {{ struct Bad {{ size: {size}, chunk: {chunk} }} }}"), error)
    });
    for (code, expected) in
        shapes.into_iter().chain(OTHERS.map(|(code, error)| (code.into(), error)))
    {
        let error = error_of(&code).unwrap_or_else(|| panic!("this compiles: {code}"));
        assert!(error.contains(expected), "{code}\nshould say: {expected}\nbut says: {error}");
    }
}
