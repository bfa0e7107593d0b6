//! `rtp setup` does the whole job, asks first, and can take it back.

use std::fs;

use fastnbt::nbt;
use libdeflater::{CompressionLvl, Compressor};
use serde_json::Value;

use crate::harness::Sandbox;

const ALIASES: &str = "# mine\r\naliases:\r\n  hub:\r\n  - spawn\r\n";

/// A server of 1.21.4 with its spawn at -80, 64, and land of so many chunks each way.
fn server(half: i32, border: f64) -> Sandbox {
    let sandbox = Sandbox::with_meadow(half);
    sandbox.write("server.properties", "level-name=world\n");
    let level = nbt!({ "Data": {
        "DataVersion": 4189, "SpawnX": -80, "SpawnY": 64, "SpawnZ": 64,
        "BorderCenterX": 0.0, "BorderCenterZ": 0.0, "BorderSize": border,
    }});
    let mut packed = vec![0; 1024];
    let mut compressor = Compressor::new(CompressionLvl::default());
    let length =
        compressor.gzip_compress(&fastnbt::to_bytes(&level).unwrap(), &mut packed).unwrap();
    sandbox.write("world/level.dat", &packed[..length]);
    sandbox
}

fn paper() -> Sandbox {
    let sandbox = server(2, 2000.0);
    sandbox.write("bukkit.yml", "settings: {}\n");
    sandbox.write("config/paper-global.yml", "_version: 29\n");
    sandbox.write("commands.yml", ALIASES);
    sandbox
}

fn text(sandbox: &Sandbox, file: &str) -> String {
    fs::read_to_string(sandbox.path(file)).unwrap()
}

fn left_in_packs(sandbox: &Sandbox) -> Vec<u64> {
    let status: Value =
        serde_json::from_str(&sandbox.rtp("status --format json").exits(0).out).unwrap();
    status["areas"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| it["pack"]["left"].as_u64().unwrap())
        .collect()
}

#[test]
fn a_new_paper_server_is_set_up_and_can_be_put_back() {
    let sandbox = paper();
    let before = sandbox.files("");
    let shown = sandbox.rtp("setup").exits(0);
    assert!(shown.err.contains("--yes") && sandbox.files("") == before, "{shown}");

    insta::assert_snapshot!(sandbox.transcript(&[
        "setup --yes",
        "setup --yes",
        "setup --remove --yes"
    ]));
    let mut after = sandbox.files("");
    assert!(
        after.extract_if(.., |path, _| path.starts_with(sandbox.path("rtp-state"))).count() > 0
    );
    assert!(after == before);
}

#[test]
fn a_second_run_keeps_the_admins_edits_and_so_does_a_removal() {
    let sandbox = paper();
    sandbox.rtp("setup --yes").exits(0);
    let edited = "radius = 900 # mine\n[datapack]\ncount = 3000\ngenerate = true\nback = true\n";
    sandbox.write("rtp.toml", edited);
    sandbox.rtp("setup --yes").exits(0);
    assert_eq!(left_in_packs(&sandbox), [3000]);
    assert!(text(&sandbox, "commands.yml").contains("trigger rtp_back"));
    sandbox.rtp("setup --remove --yes").exits(0);
    assert_eq!([text(&sandbox, "rtp.toml"), text(&sandbox, "commands.yml")], [edited, ALIASES]);
}

#[test]
fn land_that_is_all_there_is_not_generated() {
    let sandbox = server(12, 380.0);
    let run = sandbox.rtp("setup --yes").exits(0);
    assert!(run.out.contains("/trigger rtp") && !sandbox.path("commands.yml").exists(), "{run}");
    assert!(!text(&sandbox, "rtp.toml").contains("generate") && left_in_packs(&sandbox)[0] > 30);
}

#[test]
fn another_plugins_settings_are_taken_over_as_far_as_the_land_exists() {
    let sandbox = paper();
    let worlds =
        "CustomWorlds:\n- world_nether:\n    MaxRadius: 300\n- world:\n    MaxRadius: 400\n";
    sandbox.write("plugins/BetterRTP/config.yml", format!("Default:\n  MaxRadius: 700\n{worlds}"));
    let run = sandbox.rtp("setup --yes").exits(0);
    assert!(
        run.out.contains("`world_nether` is left out") && run.out.contains("Remove BetterRTP"),
        "{run}"
    );
    assert!(
        text(&sandbox, "rtp.toml").contains("radius = 400") && left_in_packs(&sandbox)[0] > 500
    );
}

#[test]
fn folia_gets_the_service_and_no_pack() {
    let sandbox = paper();
    sandbox.write("config/paper-global.yml", "_version: 29\nthreaded-regions:\n  threads: -1\n");
    let run = sandbox.rtp("setup --yes").exits(0);
    assert!(run.out.contains("enable-rcon") && run.out.contains("rtp serve"), "{run}");
    assert!(text(&sandbox, "commands.yml").contains("minecraft:msg $sender"));
    assert!(text(&sandbox, "rtp.toml").contains("[serve]\ngenerate = true"));
    assert!(!sandbox.path("world/datapacks").exists());
}

#[test]
fn what_cannot_be_changed_safely_is_left_and_a_second_run_finishes_the_job() {
    assert!(Sandbox::new().rtp("setup --yes").exits(1).err.contains("no server.properties"));

    let sandbox = paper();
    sandbox.write("world/datapacks/rtp.zip", "somebody else's");
    assert!(sandbox.rtp("setup --yes").exits(1).err.contains("another pack"));
    fs::remove_file(sandbox.path("world/datapacks/rtp.zip")).unwrap();

    sandbox.write("rtp-state", "a file");
    assert!(sandbox.rtp("setup --yes").exits(1).err.contains("rtp-state"));
    assert!(
        text(&sandbox, "commands.yml") == ALIASES && sandbox.files("world/datapacks").is_empty()
    );
    fs::remove_file(sandbox.path("rtp-state")).unwrap();

    sandbox.write("commands.yml", "aliases: {hub: [spawn]}");
    let run = sandbox.rtp("setup --yes").exits(0);
    assert!(
        run.out.contains("- \"minecraft:trigger rtp\"") && left_in_packs(&sandbox)[0] > 0,
        "{run}"
    );
    assert_eq!(text(&sandbox, "commands.yml"), "aliases: {hub: [spawn]}");
}

#[test]
fn the_centre_can_be_the_spawn_or_the_place_above_it_in_the_nether() {
    let sandbox = server(8, 2000.0);
    sandbox.write_meadow("world/DIM-1/region", 2);
    let pick =
        |options: &str| sandbox.pick(&format!("--all --seed 1 --radius 20 {options}")).exits(0).out;
    assert_eq!(pick("--center spawn"), pick("--center -80,64"));
    assert_eq!(
        pick("--dimension nether --center Spawn"),
        pick("--dimension nether --center -10,8")
    );
    let run = Sandbox::with_meadow(1).pick("--center spawn --radius 20").exits(2);
    assert!(run.err.contains("no spawn"), "{run}");
}
