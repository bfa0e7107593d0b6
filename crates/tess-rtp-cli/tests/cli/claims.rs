//! Every command obeys the claims, homes and borders of a server, and says so.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::harness::{Sandbox, TOO_FEW};

const REGIONS: &str = "plugins/WorldGuard/worlds/world/regions.yml";

/// Eight chunks a side. One is claimed, one is a home's, and the border cuts off the eastmost.
fn server() -> Sandbox {
    let sandbox = Sandbox::with_meadow(4);
    sandbox.write("server.properties", "level-name=world");
    let mill = r#""mill\e[2J": {type: cuboid, min: {x: -64, z: -64}, max: {x: -49, z: -49}}"#;
    sandbox.write(REGIONS, format!("regions:\n  {mill}"));
    let player = fastnbt::nbt!({"SpawnX": 8, "SpawnZ": 56});
    sandbox.write("world/playerdata/ann.dat", fastnbt::to_bytes(&player).unwrap());
    let border = "worlds: {world: {x: -52, radius: 100, shape-round: false}}";
    sandbox.write("plugins/WorldBorder/config.yml", border);
    sandbox
}

fn lost(sandbox: &Sandbox, options: &str) -> BTreeSet<(i32, i32)> {
    let given = sandbox.pick(&format!("--all {options}")).exits(0).chunks();
    assert!(given.iter().all(|&(x, _)| x < 3));
    let all = (-4..3).flat_map(|x| (-4..4).map(move |z| (x, z)));
    all.filter(|chunk| !given.contains(chunk)).collect()
}

#[test]
fn a_shortage_names_the_kinds_of_land_that_were_kept_out_of() {
    let sandbox = server();
    for (options, causes) in [
        ("", "  claimed, near a home, excluded, or outside the area\n"),
        ("--avoid-homes 0", "  claimed, excluded, or outside the area\n"),
        ("--no-claims", "  near a home, excluded, or outside the area\n"),
    ] {
        let run = sandbox.pick(&format!("-n 64 {options}")).exits(TOO_FEW);
        assert!(run.err.contains(causes), "{run}");
    }
}

#[test]
fn flags_and_keys_say_what_is_kept_out_of() {
    let sandbox = server();
    assert_eq!(lost(&sandbox, "--claim-margin 0 --avoid-homes 12"), [(-4, -4), (0, 3)].into());
    assert_eq!(lost(&sandbox, "--avoid-homes 0").len(), 9);
    assert_eq!(lost(&sandbox, "--avoid-homes 12 --no-claims"), [(0, 3)].into());
    assert_eq!(lost(&sandbox, "--avoid-homes 0 --skip-claim Mill*"), [].into());

    sandbox.write("settings/picked.csv", "0;0;1;1");
    let config = "claims = 'picked.csv'\nno_claims = true\nclaim_margin = 0\navoid_homes = 0";
    sandbox.write("settings/rtp.toml", config);
    assert_eq!(lost(&sandbox, "--config settings/rtp.toml"), [(1, 1)].into());
}

#[test]
fn check_names_what_keeps_a_spot_out() {
    let sandbox = server();
    let check = |place: &str| sandbox.rtp(&format!("check . {place} --avoid-homes 12")).exits(0);
    let run = check("-60 -60");
    assert_eq!(run.err, "note: obeying 1 WorldGuard claim, 1 home, the border of WorldBorder\n");
    assert!(run.out.contains(r"in the WorldGuard claim `mill\u{1b}[2J`"), "{run}");
    assert!(check("-40 -60").out.contains("in the margin of the WorldGuard claim"));

    let column = |place: &str| {
        let out = check(&format!("{place} --format json")).out;
        serde_json::from_str::<Value>(&out).unwrap()["column"].take()
    };
    let claim = json!({
        "x1": -64, "z1": -64, "x2": -49, "z2": -49,
        "source": "WorldGuard", "name": "mill\x1b[2J", "file": REGIONS, "in_margin": false,
    });
    assert_eq!(column("-60 -60")["claim"], claim);
    assert_eq!(column("8 50")["home"]["name"], "ann");
    assert_eq!(column("50 0")["plugin"], "WorldBorder");
    assert_eq!(
        ["-60 -60", "8 50", "50 0"].map(|it| column(it)["cause"].take()),
        ["claimed", "near_home", "border"]
    );
}

#[test]
fn scan_counts_each_loss_apart() {
    let sandbox = server();
    sandbox.write("bases.csv", "0,0,31,15");
    let run = sandbox.rtp("scan . --avoid-homes 12 --exclude bases.csv --format json").exits(0);
    let report: Value = serde_json::from_str(&run.out).unwrap();
    let refused = ["claimed", "near_home", "excluded"].map(|cause| &report["refused"][cause]);
    assert_eq!((refused, &report["chunks"]), ([&json!(9), &json!(1), &json!(2)], &json!(56)));
}

#[test]
fn claims_that_cannot_be_read_stop_the_run() {
    let sandbox = server();
    (0..15).for_each(|n| sandbox.write(&format!("world/ftbchunks/{n}.snbt"), "{"));
    let run = sandbox.pick("-n 1").exits(1);
    assert!(run.out.is_empty() && run.err.contains("FTB Chunks"), "{run}");
    assert!(run.err.contains("0.snbt") && run.err.contains("14 more"), "{run}");
}
