//! What the commands print, and where they refuse to write.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use serde_json::Value;

use crate::harness::{Sandbox, TOO_FEW, meadow};

#[test]
fn help() {
    let commands = ["--help", "pick --help", "datapack --help", "reset --help"];
    insta::assert_snapshot!(Sandbox::new().transcript(&commands));
}

#[test]
fn pick() {
    insta::assert_snapshot!(Sandbox::with_variety().transcript(&[
        "pick world --seed 1",
        "pick world --seed 1 --all --radius 40 --format csv",
        "pick world --seed 1 --all --radius 40 --format json",
        "pick world --seed 1 --all --radius 40 --format jsonl",
        "pick world --seed 1 --all --radius 40 --format commands --player Alex",
        "pick world --center 56,8 --radius 5 --format json",
        "pick world --center -9000,0 --radius 5 --format csv",
    ]));
}

#[test]
fn scan() {
    let commands = ["scan world", "scan world --format json", "map world -o map.png --radius 40"];
    insta::assert_snapshot!(Sandbox::with_variety().transcript(&commands));
}

#[test]
fn check() {
    let sandbox = Sandbox::with_variety();
    sandbox.write("bases.csv", "20,0,25,15");
    sandbox.pick("--all --radius 15 --state state").exits(0);
    insta::assert_snapshot!(sandbox.transcript(&[
        "check world 5.9 5",
        "check world 3 3 --state state",
        "check world 3 3 --format json",
        "check world 22 5 --exclude bases.csv",
        "check world 22 5 --exclude bases.csv --format json",
        "check world 40 5 --radius 10",
        "check world 56 5",
        "check world 72 5",
        "check world 88 5",
        "check world 104 5",
        "check world 120 5",
        "check world 230 5",
        "check world -5 -0.5",
    ]));
}

#[test]
fn errors() {
    let sandbox = Sandbox::with_meadow(1);
    sandbox.write_meadow("world/DIM7/region", 1);
    sandbox.write("bedrock/db/CURRENT", "MANIFEST-000002\n");
    sandbox.write("bedrock/levelname.txt", "My World");
    sandbox.write("empty/region/notes.txt", "");
    sandbox.write("named.toml", "[areas.wilds]");
    insta::assert_snapshot!(sandbox.transcript(&[
        "check 5",
        "check world 5",
        "pick absent",
        "pick empty",
        "pick bedrock",
        "pick world --dimension nether",
        "pick world/DIM7 --format commands",
        "pick world -n 0",
        "pick world -n 2 --all",
        "pick world --radius -5",
        "pick world --radius 100 --min-radius 200",
        "pick world --min-y 80 --max-y 70",
        "pick world --deny-biome dessert",
        "pick world --config named.toml --area wild",
        "pick world --exclude absent.csv",
        "map world -o absent/map.png",
        "map world -o world/map.png",
        "demo world",
        "demo new --radius 0",
    ]));
}

#[test]
fn nothing_is_written_inside_a_world() {
    let sandbox = Sandbox::with_meadow(1);
    sandbox.write_meadow("world_nether/DIM-1/region", 1);
    for world in ["world", "world_nether"] {
        tess_rtp::demo::Level::new(1).write(sandbox.path(world)).unwrap();
    }
    #[cfg(unix)]
    std::os::unix::fs::symlink("world/region", sandbox.path("link")).unwrap();
    let commands = [
        "pick world --state world",
        "pick world/region --state world/new/state",
        "scan world --state absent/../world/state",
        "check world 0 0 --state world/state",
        "map world -o world/level.dat",
        "map world -o world_nether/map.png",
        "datapack world -n 1 -o world/rtp.zip",
        #[cfg(unix)]
        "pick world --state link/state",
    ];
    let before = sandbox.files("");
    for command in commands {
        assert!(sandbox.rtp(command).exits(2).err.contains("inside the world"), "{command}");
    }
    assert!(sandbox.files("") == before);
}

#[test]
fn text_from_a_world_stays_text() {
    const BIOME: &str = "=a:b,\"c\"\n\x1b[31m";
    let sandbox = Sandbox::new();
    sandbox.regions("world/region").write([meadow(0, 0).biome(BIOME)]).unwrap();
    for command in ["pick world", "pick world --format csv", "scan world", "check world 5 5"] {
        let out = sandbox.rtp(command).out;
        assert!(out.contains(r"\n\u{1b}[31m") && !out.contains('\x1b'), "{out}");
    }
    assert!(sandbox.pick("--all").out.contains(r#","'=a:b,""c""\n"#));
    let json: Value =
        serde_json::from_str(&sandbox.rtp("pick world --format json").exits(TOO_FEW).out).unwrap();
    assert_eq!(json[0]["biome"], BIOME);
}

#[test]
fn no_separator_splits_a_formula_out_of_a_name() {
    let sandbox = Sandbox::new();
    sandbox.regions("world/region").write([meadow(0, 0).biome("a:b;=1|@c")]).unwrap();
    let out = sandbox.pick("--all").out;
    assert!(out.starts_with("x,y,z,biome,") && out.contains(r#","a:b;'=1|'@c","#), "{out}");
}

#[test]
fn a_long_list_is_one_document() {
    let run = Sandbox::with_meadow(17).rtp("pick world --all --format json").exits(0);
    assert_eq!(serde_json::from_str::<Vec<Value>>(&run.out).unwrap().len(), 34 * 34);
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let sandbox = Sandbox::with_meadow(20);
    let mut command = sandbox.command("pick world --all --format json");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[test]
fn colour_is_left_out_of_a_pipe_unless_forced() {
    let sandbox = Sandbox::with_variety();
    let plain = sandbox.rtp("pick world");
    assert!(!plain.out.contains('\x1b') && !plain.err.contains('\x1b'));
    let forced = sandbox.command("pick world").env("CLICOLOR_FORCE", "1").output().unwrap();
    assert!(forced.stdout.contains(&0x1b) && forced.stderr.contains(&0x1b));
}

#[test]
fn completions_know_the_commands_and_flags() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let script = Sandbox::new().rtp(&format!("completions {shell}")).exits(0).out;
        assert!(script.contains("datapack") && script.contains("min-radius"), "{shell}");
    }
}

#[test]
fn min_distance_changes_nothing_where_no_spots_are_given_out() {
    let sandbox = Sandbox::with_meadow(1);
    for command in ["scan world", "check world 5 5", "map world -o map.png --size 256"] {
        let plain = sandbox.rtp(command);
        let spaced = sandbox.rtp(&format!("{command} --min-distance 500")).exits(0);
        assert_eq!((spaced.out, spaced.err), (plain.out, plain.err));
        assert!(sandbox.rtp(&format!("{command} --help")).out.contains("Has no effect on scan"));
    }
}

#[test]
fn a_dash_is_no_output_file() {
    let sandbox = Sandbox::with_meadow(1);
    for command in ["map world -o -", "datapack world --game-version 1.21.4 -o -", "init -"] {
        assert!(sandbox.rtp(command).exits(2).err.contains("standard output"), "{command}");
    }
    assert!(!sandbox.path("-").exists());
}
