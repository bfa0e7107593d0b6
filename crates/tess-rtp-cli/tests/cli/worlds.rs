//! Whole worlds, generated and game-written: spots are safe, and good chunks are not missed.

use std::path::PathBuf;

use serde_json::Value;
use tess_rtp::demo::{BlockPos, ChunkPos, DemoWorld};

use crate::harness::{Sandbox, TOO_FEW, distinct_chunks, lake, meadow, spots_in};

#[test]
fn spots_in_generated_terrain_are_safe_by_the_generators_own_blocks() {
    let sandbox = Sandbox::new();
    sandbox.rtp("demo world --radius 256 --seed 3").exits(0);
    let terrain = DemoWorld::new(3).radius(256).terrain();
    let run = sandbox.pick("--all").exits(0);
    for [x, y, z] in run.spots() {
        let block = |dx, dy, dz| terrain.block(BlockPos::new(x + dx, y + dy, z + dz));
        let is = |name: &str, words: &[&str]| words.iter().any(|word| name.contains(word));
        assert!(!is(block(0, -1, 0), &["air", "water", "leaves", "log"]), "ground at {x} {y} {z}");
        assert_eq!(block(0, 1, 0), "minecraft:air", "head at {x} {y} {z}");
        for near in (0..36).map(|n| block(n % 3 - 1, n / 9 - 1, n / 3 % 3 - 1)) {
            assert!(!is(near, &["lava", "powder_snow", "cactus"]), "{near} near {x} {y} {z}");
        }
    }
    let scan: Value = serde_json::from_str(&sandbox.rtp("scan world --format json").out).unwrap();
    assert!(run.chunks().len() > 400);
    assert_eq!(scan["safe"], run.chunks().len());
}

#[test]
fn the_demo_needs_no_world_and_leaves_nothing_behind() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command("pick --demo --format csv");
    let output = command.env("TMPDIR", sandbox.path("")).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    assert_eq!(distinct_chunks(spots_in(str::from_utf8(&output.stdout).unwrap())).len(), 10);
    assert!(sandbox.files("").is_empty());
}

#[test]
fn each_dimension_is_found_in_each_layout() {
    for (regions, arguments) in [
        ("world/region", "."),
        ("world/region", "world/region"),
        ("world/DIM1/region", "world --dimension end"),
        ("world_the_end/DIM1/region", "world --dimension END"),
        ("world/DIM7/region", "world/DIM7"),
        ("world/dimensions/minecraft/overworld/region", "world"),
        ("world/dimensions/somemod/woods/region", "world --dimension somemod:woods"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("server.properties", "level-name=world\r\n");
        tess_rtp::demo::Level::new(1).write(sandbox.path("world")).unwrap();
        sandbox.regions(regions).write([meadow(-3, 40)]).unwrap();
        let run = sandbox.rtp(&format!("pick --all --format csv {arguments}")).exits(0);
        assert_eq!(run.chunks(), [(-3, 40)].into());
    }
}

#[test]
fn a_roof_is_landed_under_and_never_on() {
    let sandbox = Sandbox::new();
    let cave = meadow(0, 0).fill(.., 70..72, .., "netherrack");
    sandbox.regions("world/DIM-1/region").write([&cave]).unwrap();
    sandbox.regions("world/region").write([&cave]).unwrap();
    sandbox.write("named.toml", "[roofs]\noverworld = 70\nnether = false");
    let height = |options| sandbox.pick(&format!("--way-out 0 {options}")).exits(0).spots()[0][1];
    assert_eq!(height("-n 1"), 72);
    assert_eq!(height("-n 1 --config named.toml"), 64);
    assert_eq!(height("-n 1 --config named.toml --dimension nether"), 72);
    assert_eq!(height("-n 1 --dimension nether --max-y 69"), 64);
}

#[test]
fn a_world_without_land_gives_no_spot_and_says_why() {
    let sandbox = Sandbox::new();
    sandbox.regions("world/region").write([lake(0, 0), meadow(1, 0).status("carvers")]).unwrap();
    let run = sandbox.pick("--all").exits(TOO_FEW);
    assert!(run.spots().is_empty() && run.err.contains("water"), "{run}");
}

#[test]
fn damage_costs_its_own_chunks_and_many_warnings_are_summed_up() {
    let sandbox = Sandbox::with_meadow(1);
    for x in 1..31 {
        sandbox.regions("world/region").write_record(ChunkPos::new(x, 0), 2, b"cut").unwrap();
    }
    let run = sandbox.pick("--all").exits(0);
    assert_eq!(run.chunks().len(), 4);
    assert!(run.err.contains("r.0.0.mca") && run.err.lines().count() < 10, "{run}");
    assert!(run.err.contains("25 more"), "{run}");
}

#[test]
fn an_uncompressed_chunk_gives_the_same_spot() {
    let sandbox = Sandbox::new();
    let (regions, chunk) = (sandbox.regions("world/region"), meadow(0, 0));
    regions.write([&chunk]).unwrap();
    let expected = sandbox.pick("--all").exits(0).out;
    regions.write_record(chunk.pos(), 3, &chunk.to_nbt()).unwrap();
    assert_eq!(sandbox.pick("--all").exits(0).out, expected);
}

/// World and dimension, and how many chunks an independent reader finds plainly landable, with a
/// plain way out and no hostile structure.
const GAME_WRITTEN: &[(&str, &str, usize)] = &[
    ("vanilla-1.8.9", "overworld", 132),
    ("far-1.12.2", "overworld", 51),
    ("vanilla-1.13.2", "overworld", 52),
    ("vanilla-1.14.4", "overworld", 8),
    ("vanilla-1.16", "overworld", 214),
    ("vanilla-1.17.1", "overworld", 64),
    ("custom-height-1.17.1", "overworld", 90),
    ("vanilla-1.18.1", "overworld", 484),
    ("superflat-1.18", "overworld", 324),
    ("vanilla-1.21.1", "overworld", 8),
    ("snowy-1.21.11", "overworld", 384),
    ("lz4-unfinished-1.21.11", "overworld", 0),
    ("bukkit-1.20.1/world", "overworld", 167),
    ("bukkit-1.20.1/world", "nether", 276),
    ("bukkit-1.20.1/world", "end", 20),
    ("neoforge-26.1.2", "overworld", 148),
    ("ocean-26.1.2", "overworld", 0),
    ("forge-1.12.2", "DIM7", 42),
    ("forge-1.16.5", "twilightforest:twilightforest", 115),
];

#[test]
#[ignore = "needs RTP_TEST_WORLDS"]
fn game_written_worlds_of_every_age_give_a_spot_for_each_landable_chunk() {
    let worlds = PathBuf::from(std::env::var_os("RTP_TEST_WORLDS").unwrap());
    for &(world, dimension, landable) in GAME_WRITTEN {
        let mut command =
            Sandbox::new().command("pick --all --min-radius 0 --format csv --dimension");
        let output = command.arg(dimension).arg(world).current_dir(&worlds).output().unwrap();
        let csv = str::from_utf8(&output.stdout).unwrap();
        let chunks = distinct_chunks(spots_in(csv));
        assert_eq!(output.status.code(), Some(if landable > 0 { 0 } else { TOO_FEW }), "{world}");
        assert!(chunks.len() >= landable, "{world} {dimension}: {} spots", chunks.len());
        for unfit in
            ["ocean,", "river,", "water\n", "lava\n", "leaves\n", "bedrock\n", "magma_block\n"]
        {
            assert!(!csv.contains(unfit), "{world} {dimension} has a spot with {unfit}");
        }
    }
}

#[test]
fn only_a_lone_region_folder_is_of_the_dimension_asked_for() {
    let sandbox = Sandbox::new();
    let cave = meadow(0, 0).fill(.., 70..72, .., "netherrack");
    for folder in ["copy/region", "hell", "a/region", "b/region", "b/DIM1/region"] {
        sandbox.regions(folder).write([&cave]).unwrap();
    }
    tess_rtp::demo::Level::new(1).write(sandbox.path("a")).unwrap();
    let pick = |world| {
        let flags = "-n 1 --max-y 69 --way-out 0 --dimension nether --format commands";
        sandbox.rtp(&format!("pick {world} {flags}"))
    };
    for lone in ["copy/region", "hell"] {
        assert!(pick(lone).exits(0).out.starts_with("execute in minecraft:the_nether "));
    }
    for named in ["copy", "a/region", "b/region", "b/DIM1/region"] {
        assert!(pick(named).exits(1).err.contains("it has minecraft:overworld"), "{named}");
    }
}

#[test]
fn sending_players_to_the_overworld_for_spots_of_the_end_is_warned_of_once() {
    let sandbox = Sandbox::with_meadow(1);
    let chunks = (0..1100).map(|n| meadow(n % 32, n / 32).biome("end_highlands"));
    sandbox.regions("copy/region").write(chunks).unwrap();
    for (command, warnings) in [
        ("pick copy/region --all --format commands", 1),
        ("datapack copy/region -n 2 -o rtp.zip --game-version 1.21.4", 1),
        ("pick copy/region --format commands --dimension end", 0),
        ("pick copy/region --format commands --game-dimension overworld", 0),
        ("pick copy/region --format csv", 0),
        ("pick world --all --format commands", 0),
    ] {
        let run = sandbox.rtp(command).exits(0);
        assert_eq!(run.err.matches("--dimension end").count(), warnings, "{run}");
    }
}

#[cfg(unix)]
#[test]
fn a_link_that_leads_nowhere_is_an_unreadable_file() {
    let sandbox = Sandbox::with_meadow(1);
    let link = |path| std::os::unix::fs::symlink("gone", sandbox.path(path)).unwrap();
    link("world/region/r.1.0.mca");
    for command in ["pick world --all", "scan world"] {
        let run = sandbox.rtp(command).exits(0);
        assert!(run.err.contains("r.1.0.mca: it is a link"), "{run}");
    }
    link("world/level.dat");
    assert!(sandbox.pick("--all").exits(1).err.contains("level.dat: "));
}
