//! `rtp datapack` with several areas and with `--top-up`, and `rtp status`.

use std::fs::{self, File};

use serde_json::{Value, json};
use tess_rtp::demo::{ChunkPos, Level};
use tess_rtp::game::Installed;

use crate::harness::{Sandbox, TOO_FEW, distinct_chunks, lake, meadow};

const TOP_UP: &str = "datapack world -o rtp.zip --state state --top-up";

/// With a world of 64 chunks.
fn server() -> Sandbox {
    let sandbox = Sandbox::with_meadow(4);
    Level::new(1).write(sandbox.path("world")).unwrap();
    sandbox
}

fn file_of_pack(sandbox: &Sandbox, name: &str) -> String {
    let zip = File::open(sandbox.path("world/datapacks/rtp.zip")).unwrap();
    std::io::read_to_string(zip::ZipArchive::new(zip).unwrap().by_name(name).unwrap()).unwrap()
}

fn install(sandbox: &Sandbox) {
    sandbox.write("world/datapacks/rtp.zip", fs::read(sandbox.path("rtp.zip")).unwrap());
    fs::remove_file(sandbox.path("rtp.zip")).unwrap();
}

/// Saves the storage of a game that has used the installed pack up to this number.
fn save_used(sandbox: &Sandbox, used: i32) {
    let manifest: Value = serde_json::from_str(&file_of_pack(sandbox, "rtp.json")).unwrap();
    let batch = manifest["areas"][0]["batch"].as_str().unwrap();
    let storage =
        fastnbt::nbt!({ "data": { "contents": { "state": { "used": { batch: used } } } } });
    sandbox.write("world/data/command_storage_rtp.dat", fastnbt::to_bytes(&storage).unwrap());
}

fn unused(sandbox: &Sandbox, trigger: &str) -> Vec<[i32; 3]> {
    let area = Installed::read(sandbox.path("world")).unwrap().area(&trigger.parse().unwrap());
    area.unwrap().unwrap().unused().map(|spot| [spot.x, spot.y, spot.z]).collect()
}

fn status(sandbox: &Sandbox, options: &str) -> Value {
    let run = sandbox.rtp(&format!("status world --format json {options}")).exits(0);
    serde_json::from_str::<Value>(&run.out).unwrap()["areas"].take()
}

#[test]
fn a_top_up_keeps_what_is_still_good_and_draws_only_what_is_missing() {
    let sandbox = server();
    sandbox.rtp("datapack world -o rtp.zip --state state -n 10 --seed 1").exits(0);
    install(&sandbox);
    let first = unused(&sandbox, "rtp");
    save_used(&sandbox, 2);
    // One is flooded, one excluded, one roofed over, one walled in and one damaged.
    let [flooded, [x, _, z], roofed, walled, damaged] = [3, 4, 5, 6, 7].map(|n| first[n]);
    let chunk = |[x, _, z]: [i32; 3]| (x >> 4, z >> 4);
    let changed = (-4..4).flat_map(|x| (-4..4).map(move |z| (x, z))).map(|at| match at {
        _ if at == chunk(flooded) => lake(at.0, at.1),
        _ if at == chunk(roofed) => meadow(at.0, at.1).fill(.., 68..69, .., "oak_planks"),
        _ if at == chunk(walled) => {
            meadow(at.0, at.1).fill(.., 64..67, .., "stone").fill(1..15, 64..67, 1..15, "air")
        }
        _ => meadow(at.0, at.1),
    });
    let regions = sandbox.regions("world/region");
    regions.write(changed).unwrap();
    regions
        .write_record(ChunkPos::new(chunk(damaged).0, chunk(damaged).1), 2, b"not zlib")
        .unwrap();
    sandbox.write("bases.csv", format!("{x},{z},{x},{z}"));

    let run = sandbox.rtp(&format!("{TOP_UP} -n 10 --exclude bases.csv")).exits(0);
    assert!(run.err.contains("3 kept, 5 struck out, 7 new"), "{run}");
    install(&sandbox);
    let second = unused(&sandbox, "rtp");
    assert_eq!(second[..3], [2, 8, 9].map(|n| first[n]));
    assert_eq!(distinct_chunks([&first[..], &second[3..]].concat()).len(), 17);

    // With nothing used, any number of top-ups uses nothing up.
    sandbox.rtp(&format!("{TOP_UP} -n 10")).exits(0);
    let area = &status(&sandbox, "--state state")[0];
    assert_eq!([&area["given"], &area["left"], &area["pack"]["left"]], [17, 47, 10]);
}

#[test]
fn a_top_up_after_a_reset_draws_no_chunk_of_the_installed_pack() {
    let sandbox = server();
    sandbox.rtp("datapack world -o rtp.zip --state state -n 30").exits(0);
    install(&sandbox);
    let first = unused(&sandbox, "rtp");
    save_used(&sandbox, 10);
    sandbox.rtp("reset --state state").exits(0);
    sandbox.rtp(&format!("{TOP_UP} -n 60")).exits(TOO_FEW);
    install(&sandbox);
    assert_eq!(distinct_chunks([&first[..10], &unused(&sandbox, "rtp")].concat()).len(), 64);
}

#[test]
fn packs_that_are_written_at_once_share_no_chunk() {
    let sandbox = server();
    fs::create_dir(sandbox.path("packs")).unwrap();
    let names = ["a", "b", "c", "d"];
    // With one seed they all want the same chunks first.
    let write = |name| {
        format!("datapack world -o packs/{name}.zip --trigger {name} --state state -n 16 --seed 1")
    };
    std::thread::scope(|scope| {
        for arguments in names.map(write) {
            let sandbox = &sandbox;
            scope.spawn(move || sandbox.rtp(&arguments).exits(0));
        }
    });
    fs::rename(sandbox.path("packs"), sandbox.path("world/datapacks")).unwrap();
    assert_eq!(distinct_chunks(names.map(|name| unused(&sandbox, name)).concat()).len(), 64);
}

#[test]
fn the_same_seed_after_a_reset_gives_a_full_pack() {
    let sandbox = server();
    let write =
        || sandbox.rtp("datapack world -o rtp.zip --state state -n 5 --seed 7 --fresh").exits(0);
    write();
    install(&sandbox);
    let first = unused(&sandbox, "rtp");
    save_used(&sandbox, 5);
    sandbox.rtp("reset --state state").exits(0);
    write();
    install(&sandbox);
    assert_eq!(unused(&sandbox, "rtp"), first);
}

#[test]
fn a_top_up_that_cannot_go_on_says_why_and_uses_nothing_up() {
    let sandbox = server();
    let fails = |options: &str, code, words: &str| {
        let run = sandbox.rtp(&format!("{TOP_UP} {options}")).exits(code);
        assert!(run.err.contains(words) && !sandbox.path("rtp.zip").exists(), "{run}");
    };
    fails("", 1, "datapacks: no pack has /trigger rtp");
    let run = sandbox.rtp("datapack world -o rtp.zip --state state -n 5").exits(0);
    assert!(!run.err.contains("warning"), "{run}");
    install(&sandbox);
    fails("-n 1000001", 2, "at most 1,000,000 spots");
    fails("--game-dimension other", 1, "leads to minecraft:overworld, not to minecraft:other");
    sandbox.write("world/data/command_storage_rtp.dat", "cut short");
    fails("", 1, "command_storage_rtp.dat: ");
    sandbox.write("world/datapacks/rtp.zip", "cut short");
    fails("", 1, "rtp.zip: ");
    assert_eq!(sandbox.pick("--all --state state").spots().len(), 59);
}

#[test]
fn all_areas_share_one_pack_and_no_chunk() {
    let sandbox = server();
    let config = r#"
        [datapack]
        count = 20
        first_join = true
        messages = { too_soon = "Noch {seconds} s", empty = "Leer" }
        [areas."Far North"]
        datapack = { require_tag = "vip", count = 4, messages = { EMPTY = "{area}: leer" } }
        min_radius = 40
        [areas.wilds.datapack]
        trigger = "wild"
        first_join = true
        [areas.z]
    "#;
    sandbox.write("rtp.toml", config);
    let write = "datapack world -o rtp.zip --config rtp.toml --seed 1";
    sandbox.rtp(&format!("{write} --all-areas")).exits(0);
    install(&sandbox);
    let spots = ["rtp_far_north", "wild", "rtp_z"].map(|trigger| unused(&sandbox, trigger));
    assert_eq!(distinct_chunks(spots.concat()).len(), 44);
    for (function, words) in [
        ("rtp/function/send", "function wild:send"),
        ("wild/function/player/attend", "first_join"),
        ("wild/function/queue/empty", "Leer"),
        ("rtp_far_north/function/queue/empty", "Far North: leer"),
        ("rtp_far_north/function/player/refuse", "Noch "),
        ("rtp_far_north/function/player/vet", "tag=vip"),
    ] {
        assert!(
            file_of_pack(&sandbox, &format!("data/{function}.mcfunction")).contains(words),
            "{function}"
        );
    }

    let lone = sandbox.rtp(&format!("{write} --state state --top-up --area wilds")).exits(1);
    assert!(lone.err.contains("would be lost; pass --all-areas"), "{lone}");
    let all = sandbox.rtp(&format!("{write} --state state --top-up --all-areas")).exits(0);
    assert!(all.err.contains("/trigger rtp_far_north: 4 kept, 0 struck out, 0 new"), "{all}");
    let areas = status(&sandbox, "--config rtp.toml --state state");
    let pack = json!({ "path": "world/datapacks/rtp.zip", "trigger": "wild", "left": 20, "stock": 0, "places": 0, "game_version": "1.21.4" });
    let wilds = json!({ "name": "wilds", "dimension": "minecraft:overworld", "given": 44, "left": 20, "pack": pack, "left_is_estimate": false, "generated": 64, "chunks": null });
    assert_eq!((areas.as_array().unwrap().len(), &areas[1]), (3, &wilds));
}

#[test]
fn what_status_and_a_mistaken_pack_say() {
    let sandbox = server();
    sandbox.write_meadow("world/DIM1/region", 1);
    sandbox.write("twins.toml", "[areas.a-b]\n[areas.a_b]");
    sandbox.write("typo.toml", "[datapack.messages]\ntoo_son = 'x'");
    sandbox.write("tag.toml", "[datapack]\nrequire_tag = \"a\\nb\"");
    let mut transcript = sandbox.transcript(&[
        "status world",
        "status world --state state",
        "datapack world -o rtp.zip --config twins.toml --all-areas",
        "datapack world -o rtp.zip --config typo.toml",
        "datapack world -o rtp.zip --config tag.toml",
        "datapack world -o rtp.zip --protection 1h",
        "datapack world -o rtp.zip --state state -n 12",
    ]);
    install(&sandbox);
    save_used(&sandbox, 3);
    transcript += &sandbox.transcript(&[
        "status world --state state --warn-below 9",
        "status world --state state --warn-below 53",
        "status world --state state --dimension end",
        "datapack world -o rtp.zip --state state -n 2",
    ]);
    insta::assert_snapshot!(transcript);
}

#[cfg(unix)]
#[test]
fn the_manuals_recipe_for_cron_keeps_the_pack_full_until_the_land_runs_out() {
    let manual = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/admin/datapack.md");
    let manual = fs::read_to_string(manual).unwrap();
    let script = manual.split("```").find_map(|block| block.strip_prefix("sh\n#!/bin/sh")).unwrap();
    let sandbox = server();
    sandbox.write("top-up.sh", script.replace("--warn-below 200", "--warn-below 20"));
    sandbox.write("rtp.toml", "state = 'rtp-state'\n[datapack]\ncount = 20");
    let cron = || {
        let folder = std::path::Path::new(crate::harness::RTP).parent().unwrap();
        let mut shell = std::process::Command::new("/bin/sh");
        shell
            .arg(sandbox.path("top-up.sh"))
            .env("PATH", format!("{}:/usr/bin:/bin", folder.display()));
        let output = shell.output().unwrap();
        (output.status.code().unwrap(), output.stdout.is_empty() && output.stderr.is_empty())
    };
    assert_eq!(cron(), (1, false));
    sandbox.rtp("datapack world --config rtp.toml -o rtp.zip").exits(0);
    install(&sandbox);
    for (used, ending, left) in
        [(15, (0, true), 20), (30, (TOO_FEW, false), 20), (50, (TOO_FEW, false), 14)]
    {
        save_used(&sandbox, used);
        assert_eq!((cron(), unused(&sandbox, "rtp").len()), (ending, left));
    }
}

#[test]
fn no_spot_is_reused_while_it_waits_in_the_pack() {
    let sandbox = server();
    sandbox.rtp("datapack world -o rtp.zip --state state -n 60").exits(0);
    install(&sandbox);
    assert_eq!(sandbox.pick("-n 9 --state state --reuse-after 0s").exits(TOO_FEW).spots().len(), 4);
    sandbox.rtp(&format!("{TOP_UP} -n 99 --reuse-after 0s")).exits(TOO_FEW);
    install(&sandbox);
    let spots = unused(&sandbox, "rtp");
    assert_eq!((spots.len(), distinct_chunks(spots).len()), (64, 64));
    assert_eq!(sandbox.pick("-n 1 --state state --reuse-after 0s").exits(TOO_FEW).spots().len(), 0);
}
