//! Pins the first error of each mistake that must not compile.
//!
//! It checks one small crate for each mistake, and reads only the one-line form of errors, which does
//! not vary with whether the standard library's source is installed.

use std::{fs, path::Path, process::Command};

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

const OTHERS: [(&str, &str); 11] = [
    (
        "shape! { struct Bad { origin: [-4, 0], size: [8, 8], chunk: [8, 8] } }",
        "the origin must be a multiple of the chunk extent",
    ),
    (
        "shape! { struct Bad { origin: [i64::MAX - 7, 0], size: [8, 8], chunk: [8, 8] } }",
        "the world must end below 2^63",
    ),
    ("shape! { struct Bad { chunk: [8, 8], size: [8, 8] } }", "in that order"),
    (
        "fields! { Id: usize = 0; } schema! { struct Ids { id: Id } }
         fn f(world: DenseWorld<Map, Ids>) { world.to_bytes(); }",
        "the method `to_bytes` exists for struct",
    ),
    (
        "#[derive(Clone, Copy)] enum E { A, B } storable_enum!(E as u8 { A = 1, B = 1 });",
        "assigned more than once",
    ),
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
        "the method `fill_field` exists for struct",
    ),
    (
        "fn f<F: Schema>() -> bool { contains!(F, Terrain) }",
        "can't use generic parameters from outer item",
    ),
];

/// What Cargo says of a package that has each of `programs` as an example, named by its number.
fn messages(programs: impl Iterator<Item = String>) -> String {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("compile-fail");
    let _ = fs::remove_dir_all(folder.join("examples"));
    fs::create_dir_all(folder.join("examples")).unwrap();
    let manifest = format!(
        "[package]\nname = 'mistakes'\nedition = '2024'\n[workspace]\n\
         [dependencies]\ntess-storage.path = {:?}\n",
        env!("CARGO_MANIFEST_DIR")
    );
    fs::write(folder.join("Cargo.toml"), manifest).unwrap();
    // With the workspace's versions, nothing needs to be downloaded.
    let _ = fs::copy(
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../../Cargo.lock"),
        folder.join("Cargo.lock"),
    );
    for (n, code) in programs.enumerate() {
        fs::write(
            folder.join(format!("examples/case{n}.rs")),
            format!("{PRELUDE}{code}\nfn main() {{}}"),
        )
        .unwrap();
    }
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["check", "--offline", "--examples", "--keep-going", "--message-format=short"]);
    cargo.args(["--color=never", "--target-dir=target"]).current_dir(folder);
    String::from_utf8_lossy(&cargo.output().unwrap().stderr).into()
}

#[test]
fn mistakes_are_readable_compile_errors() {
    let shapes = SHAPES.map(|(size, chunk, error)| {
        (format!("shape! {{ struct Bad {{ size: {size}, chunk: {chunk} }} }}"), error)
    });
    let cases: Vec<_> =
        shapes.into_iter().chain(OTHERS.map(|(code, error)| (code.into(), error))).collect();
    let messages = messages(cases.iter().map(|(code, _)| code.clone()).chain([String::new()]));
    let first_error = |n: usize| {
        messages
            .lines()
            .find(|line| line.contains(&format!("case{n}.rs")) && line.contains("error"))
    };
    for (n, (code, expected)) in cases.iter().enumerate() {
        let error = first_error(n).unwrap_or_else(|| panic!("no error for {code} in:\n{messages}"));
        assert!(error.contains(expected), "{code}\nshould say: {expected}\nbut says: {error}");
    }
    assert_eq!(first_error(cases.len()), None);
}
