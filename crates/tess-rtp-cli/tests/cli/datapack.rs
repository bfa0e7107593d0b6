//! `rtp datapack`. What a pack does in the game is tested in `rtp-game`.

use std::fs::File;

use tess_rtp::demo::Level;

use crate::harness::{Sandbox, TOO_FEW, distinct_chunks, meadow};

fn server(half: i32) -> Sandbox {
    let sandbox = Sandbox::with_meadow(half);
    Level::new(1).write(sandbox.path("world")).unwrap();
    sandbox
}

fn metadata(sandbox: &Sandbox, zip: &str) -> String {
    let mut zip = zip::ZipArchive::new(File::open(sandbox.path(zip)).unwrap()).unwrap();
    std::io::read_to_string(zip.by_name("pack.mcmeta").unwrap()).unwrap()
}

#[test]
fn the_spots_of_a_pack_count_as_given_out_unless_it_was_not_written() {
    let sandbox = server(2);
    sandbox.rtp("datapack world -n 10 -o absent/rtp.zip --state state").exits(1);
    let packed = sandbox.pick("-n 10 --seed 1").spots();
    sandbox.rtp("datapack world -o rtp.zip --seed 1 -n 10 --state state").exits(0);
    let rest = sandbox.pick("-n 2 --state state").exits(0).spots();
    assert_eq!(distinct_chunks([packed, rest].concat()).len(), 12);

    sandbox.rtp("datapack world -n 10 -o short.zip --state state").exits(TOO_FEW);
    assert!(metadata(&sandbox, "short.zip").contains("4 safe spots"));
    sandbox.rtp("datapack world -n 10 -o none.zip --state state").exits(TOO_FEW);
    assert!(!sandbox.path("none.zip").exists());
}

#[test]
fn the_version_is_the_worlds_own_or_is_asked_for() {
    let sandbox = Sandbox::with_meadow(1);
    let mut transcript = sandbox.transcript(&["datapack world -n 1 -o rtp.zip"]);
    for (data_version, name) in
        [(3218, "1.19.3"), (3465, "1.20.1"), (3700, "1.20.4"), (5131, "26.4")]
    {
        Level::new(1).version(data_version, name).write(sandbox.path("world")).unwrap();
        transcript += &sandbox.transcript(&["datapack world -n 1 -o rtp.zip"]);
        if sandbox.path("rtp.zip").exists() {
            transcript += &metadata(&sandbox, "rtp.zip");
        }
    }
    insta::assert_snapshot!(transcript);
}

#[test]
fn commands_fit_the_worlds_version_or_are_refused() {
    let sandbox = Sandbox::with_meadow(1);
    sandbox.write_meadow("world/DIM1/region", 1);
    let commands =
        |options: &str| sandbox.rtp(&format!("pick world -n 1 --format commands {options}"));
    assert!(commands("").out.starts_with("execute in minecraft:overworld run tp @s "));
    let old = |x| meadow(x, 0).data_version(1343);
    sandbox.regions("copy/region").write([old(0), old(32)]).unwrap();
    let warns_of_age =
        || sandbox.rtp("pick copy --format commands").err.contains("before Minecraft 1.13");
    assert!(warns_of_age());
    sandbox.regions("copy/region").write([meadow(64, 0)]).unwrap();
    assert!(!warns_of_age());

    Level::new(1).version(1343, "1.12.2").write(sandbox.path("world")).unwrap();
    let words =
        |options| commands(options).exits(0).out.split(' ').map(String::from).collect::<Vec<_>>();
    assert!(matches!(&words("")[..], [tp, _, y, _] if tp == "tp" && y == "64"));
    assert_eq!(words("--player Alex")[..2], ["tp", "Alex"]);
    let refused = commands("--dimension end").exits(1);
    assert!(refused.out.is_empty() && refused.err.contains("before Minecraft 1.13"), "{refused}");
}

#[test]
fn spots_carry_the_dimension_that_commands_would_name() {
    let sandbox = server(1);
    assert!(sandbox.pick("-n 1").out.ends_with(",minecraft:overworld\n"));
    let json = sandbox.rtp("pick world -n 1 --format jsonl --game-dimension mine").out;
    assert!(json.ends_with(",\"dimension\":\"minecraft:mine\"}\n"), "{json}");
}
