//! `rtp history`.

use std::time::{Duration, SystemTime};

use serde_json::Value;
use tess_rtp::curve::BlockPos;
use tess_rtp::state::{History, HistoryEntry};

use crate::harness::Sandbox;

#[test]
fn it_has_what_pick_gave_and_nothing_of_a_listing_or_a_dry_run() {
    let sandbox = Sandbox::with_meadow(3);
    sandbox.write("server.properties", "");
    assert_eq!(sandbox.rtp("history --format json").exits(0).out, "[]\n");
    assert!(!sandbox.path("rtp-state").exists());
    let mut spots = sandbox.pick("-n 3").spots();
    sandbox.pick("-n 3 --dry-run").exits(0);
    spots.extend(sandbox.pick("-n 1 --player Alex").spots());
    sandbox.pick("--all --state rtp-state").exits(0);

    let found =
        |flags: &str| sandbox.rtp(&format!("history --format csv {flags}")).exits(0).spots();
    assert_eq!(found("--since 1h --area default --dimension overworld"), spots);
    assert_eq!(found("-n 2"), spots[2..]);
    assert_eq!(found("--player alex"), spots[3..]);
    assert_eq!(found(&format!("--near {},{} --radius 0", spots[0][0], spots[0][2])), spots[..1]);
    assert!(found("--near -900,0").is_empty() && found("--since 9000-01-01").is_empty());
    let [x, y, z] = spots[3];
    let command = format!(
        "execute in minecraft:overworld run tp @s {} {y} {}\n",
        f64::from(x) + 0.5,
        f64::from(z) + 0.5
    );
    assert_eq!(sandbox.rtp("history -n 1 --format commands").out, command);

    for (flags, code, message) in [
        ("--since 31/12/2026", 2, "expected an age"),
        ("--near 5", 2, "expected X,Z"),
        ("--radius 5", 2, "needs --near"),
        ("--player @a", 2, "a name of up to 16"),
        ("--state nowhere", 1, "there is no state here"),
    ] {
        let run = sandbox.rtp(&format!("history {flags}")).exits(code);
        assert!(run.err.contains(message), "{run}");
    }
}

#[test]
fn names_stay_text_in_every_format() {
    let sandbox = Sandbox::new();
    let area = "=a,\"\u{1b}[2J\u{202e}";
    let entry = HistoryEntry {
        time: SystemTime::now() - Duration::from_secs(60),
        player: Some("Alex".into()),
        area: area.into(),
        dimension: "minecraft:overworld".into(),
        pos: BlockPos::new(-1, 64, 3),
        biome: "minecraft:plains".into(),
        ground: "minecraft:sand".into(),
    };
    History::new(sandbox.path("state")).append(&[entry.clone(), entry]).unwrap();
    let [table, csv, json, lines] = ["table", "csv", "json", "jsonl"].map(|format| {
        let out = sandbox.rtp(&format!("history --state state --format {format}")).exits(0).out;
        assert!(!out.contains(['\u{1b}', '\u{202e}']), "{out:?}");
        out
    });
    assert!(
        table.starts_with("time (UTC)") && table.contains("Alex") && table.lines().count() == 3
    );
    assert!(csv.starts_with("x,y,z,biome,ground,dimension,time,player,area\n-1,64,3,"), "{csv}");
    assert!(csv.contains("Z,Alex,\"'=a,\"\""), "{csv}");
    let json: Value = serde_json::from_str(&json).unwrap();
    assert_eq!((&json[1]["area"], &json[1]["player"]), (&area.into(), &"Alex".into()));
    assert_eq!(serde_json::from_str::<Value>(lines.lines().next().unwrap()).unwrap(), json[0]);
}
