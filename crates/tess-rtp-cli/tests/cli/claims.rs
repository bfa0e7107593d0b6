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
        ("", "  claimed, near a bed, excluded, or outside the area\n"),
        ("--avoid-homes 0", "  claimed, excluded, or outside the area\n"),
        ("--no-claims", "  near a bed, excluded, or outside the area\n"),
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
    assert_eq!(run.err, "note: obeying 1 WorldGuard claim, 1 bed, the border of WorldBorder\n");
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
fn claims_that_cannot_be_read_stop_the_run_until_their_plugin_is_ignored() {
    let sandbox = server();
    (0..15).for_each(|n| sandbox.write(&format!("world/ftbchunks/{n}.snbt"), "{"));
    let run = sandbox.pick("-n 1").exits(1);
    assert!(run.out.is_empty() && run.err.contains("FTB Chunks"), "{run}");
    assert!(run.err.contains("0.snbt") && run.err.contains("14 more"), "{run}");
    assert!(run.err.contains("pass --ignore-claims FTB-Chunks, or put ignore_claims"), "{run}");
    assert!(lost(&sandbox, "--avoid-homes 12 --ignore-claims FTB-Chunks").contains(&(-4, -4)));
    assert!(sandbox.pick("--ignore-claims FTB").exits(2).err.contains("FTB Chunks"));
    sandbox.write("rtp.toml", "ignore_claims = ['ftb chunks', 'WorldGuard']");
    assert!(!lost(&sandbox, "--avoid-homes 12").contains(&(-4, -4)));
}

#[test]
fn homes_are_told_from_beds() {
    let sandbox = server();
    sandbox.write("plugins/Essentials/userdata/bo.yml", "homes: {a: {world: world, x: 8, z: 8}}");
    let run = sandbox.rtp("check . 8 8 --avoid-homes 12").exits(0);
    assert!(run.err.contains("1 bed, 1 Essentials home"), "{run}");
    assert!(run.out.contains("near the Essentials home `bo`"), "{run}");
    assert!(sandbox.rtp("check . 8 56 --avoid-homes 12").out.contains("near the bed of `ann`"));
    let scan = sandbox.rtp("scan . --avoid-homes 12 --format json").exits(0);
    assert_eq!(serde_json::from_str::<Value>(&scan.out).unwrap()["refused"]["near_home"], 2);
}

#[test]
fn a_record_under_the_old_id_of_a_world_in_a_subfolder_stays_whole() {
    let sandbox = Sandbox::new();
    sandbox.write_meadow("maps/wild/region", 2);
    sandbox.write("maps/wild/uid.dat", [1; 16]);
    // With the server right above it, it has that id.
    sandbox.write("maps/server.properties", "");
    let pick =
        |count| sandbox.rtp(&format!("pick maps/wild -n {count} --state state --format csv"));
    let first = pick(10).exits(0);
    std::fs::rename(sandbox.path("maps/server.properties"), sandbox.path("server.properties"))
        .unwrap();
    let rest = pick(16).exits(TOO_FEW);
    assert!(first.out.contains("minecraft:wild") && rest.out.contains("minecraft:maps/wild"));
    assert!(
        rest.chunks().len() == 6 && rest.chunks().iter().all(|it| !first.chunks().contains(it))
    );
}
