//! Servers as they are: extra worlds, leftovers, roofs under any name, and Linear files.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::ops::Range;
use std::time::{Duration, SystemTime};

use tess_rtp::demo::{Chunk, ChunkPos, Level};

use crate::harness::{Sandbox, TOO_FEW, lake, meadow};

/// A server with a main world and a plugin's `mine`, of four chunks each.
fn server(seeds: [i64; 2]) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("server/server.properties", "level-name=world");
    for (name, seed) in ["world", "mine"].into_iter().zip(seeds) {
        sandbox.write_meadow(&format!("server/{name}/region"), 1);
        sandbox.write(&format!("server/{name}/uid.dat"), name);
        Level::new(seed).write(sandbox.path("server").join(name)).unwrap();
    }
    sandbox
}

/// Picks from `mine` as if no server told its id, so that its record is kept as the Overworld's.
fn pick_as_overworld(sandbox: &Sandbox, count: usize) {
    let (there, away) = (sandbox.path("server/server.properties"), sandbox.path("away"));
    fs::rename(&there, &away).unwrap();
    sandbox.rtp(&format!("pick server/mine -n {count} --state state")).exits(0);
    fs::rename(away, there).unwrap();
    assert!(sandbox.path("state/minecraft.overworld").is_dir());
}

fn left(sandbox: &Sandbox, world: &str) -> usize {
    sandbox.rtp(&format!("pick {world} --all --format csv --state state")).chunks().len()
}

#[test]
fn commands_name_an_extra_world_and_warn_of_a_leftover() {
    let sandbox = server([1, 2]);
    let commands = |world: &str| sandbox.rtp(&format!("pick {world} -n 1 --format commands"));
    for world in ["server/mine", "server --dimension minecraft:mine"] {
        let run = commands(world).exits(0);
        assert!(run.out.contains("in minecraft:mine ") && !run.err.contains("warning"), "{run}");
    }
    fs::remove_file(sandbox.path("server/mine/uid.dat")).unwrap();
    assert!(commands("server/mine").exits(0).err.contains("the server runs server/world, not"));

    sandbox.write_meadow("server/world/DIM_MYST5/region", 1);
    assert!(commands("server/world/DIM_MYST5").exits(2).err.contains("--game-dimension"));
    let named = commands("server/world/DIM_MYST5 --game-dimension myst:five").exits(0);
    assert!(named.out.contains("in myst:five "));
}

#[test]
fn two_worlds_share_a_state_folder_and_no_record() {
    let sandbox = server([1, 2]);
    assert_eq!(["server", "server/mine", "server/mine"].map(|it| left(&sandbox, it)), [4, 4, 0]);
}

#[test]
fn a_record_kept_under_the_overworlds_id_stays_whole() {
    let sandbox = server([1, 2]);
    pick_as_overworld(&sandbox, 3);
    assert_eq!(left(&sandbox, "server/mine"), 1);
    sandbox.rtp("reset --state state --dimension overworld").exits(0);
    assert_eq!(left(&sandbox, "server/mine"), 4);

    // Also after the server has moved, and after a world of the same seed has used the record.
    let sandbox = server([1, 1]);
    pick_as_overworld(&sandbox, 2);
    sandbox.rtp("pick server -n 1 --state state").exits(0);
    fs::rename(sandbox.path("server"), sandbox.path("moved")).unwrap();
    assert_eq!(["moved/mine", "moved", "moved/mine"].map(|it| left(&sandbox, it)), [1, 1, 0]);
}

#[test]
fn a_mines_roof_is_found_and_a_config_overrides_it() {
    let sandbox = server([1, 2]);
    let roofed = |(x, z)| {
        let chunk = Chunk::new(ChunkPos::new(x, z)).fill(.., 0..40, .., "stone");
        chunk.fill(.., 90..92, .., "bedrock").fill(.., 92..95, .., "stone")
    };
    let chunks = [(-1, -1), (-1, 0), (0, -1), (0, 0)].map(roofed);
    sandbox.regions("server/mine/region").write(chunks).unwrap();
    let height = |flags| {
        sandbox.rtp(&format!("pick server/mine --way-out 0 --format csv {flags}")).spots()[0][1]
    };
    assert_eq!(height("-n 1"), 40);
    for name in ["'minecraft:mine'", "overworld"] {
        sandbox.write("rtp.toml", format!("[roofs]\n{name} = false"));
        assert_eq!(height("-n 1 --config rtp.toml"), 95, "{name}");
    }
}

/// Writes region 0, 0 as `.linear` 1. The frame's blocks are not compressed, and no time changes.
fn write_linear(sandbox: &Sandbox, chunks: &[Chunk]) {
    let nbt = |slot| chunks.iter().find(|it| it.pos().slot() == slot).map_or(vec![], Chunk::to_nbt);
    let bodies: Vec<_> = (0..1024).map(nbt).collect();
    let table = bodies.iter().flat_map(|body| ((body.len() as u64) << 32).to_be_bytes());
    let plain: Vec<_> = table.chain(bodies.concat()).collect();
    let mut frame = vec![0x28, 0xb5, 0x2f, 0xfd, 0, 0x58];
    for block in plain.chunks(1 << 16).chain([&[][..]]) {
        frame.extend(&(block.len() << 3 | usize::from(block.is_empty())).to_le_bytes()[..3]);
        frame.extend(block);
    }
    let (magic, len) = (0xc3ff_1318_3cca_9d9a_u64.to_be_bytes(), frame.len() as u32);
    let file = [&magic[..], &[1], &[0; 11], &len.to_be_bytes(), &[0; 8], &frame, &magic];
    sandbox.write("world/region/r.0.0.linear", file.concat());
}

#[test]
fn a_linear_world_is_scanned_picked_and_checked_and_its_verdicts_go_stale() {
    let sandbox = Sandbox::new();
    let land = |x, block| meadow(x, 0).fill(.., 63..64, .., block);
    write_linear(&sandbox, &[land(0, "stone"), lake(1, 0), land(2, "stone")]);
    sandbox.rtp("scan world --state state").exits(0);
    assert_eq!(sandbox.pick("--all").chunks(), [(0, 0), (2, 0)].into());
    assert!(sandbox.rtp("check world 24 8").out.contains("water"));

    // The first keeps its length and its place in the file.
    write_linear(&sandbox, &[land(0, "water"), meadow(1, 0), land(2, "stone")]);
    assert_eq!(sandbox.pick("--all --state state").chunks(), [(1, 0), (2, 0)].into());

    let path = sandbox.path("world/region/r.0.0.linear");
    File::options().write(true).open(path).unwrap().set_len(9000).unwrap();
    let run = sandbox.pick("--all").exits(TOO_FEW);
    assert_eq!(run.err.matches("r.0.0.linear: chunk").count(), 3, "{run}");
}

#[test]
fn a_linear_region_gives_the_spots_of_its_anvil_form_in_their_order() {
    // Islets and winding paths in lava, across the edge between two regions.
    let chunk = |(x, z): (i32, i32)| {
        let is_rim = [23, 35].contains(&x) || [0, 9].contains(&z);
        let is_lava = is_rim || (x * x * 7 + z * z * 11 + x * z) % 9 < 4;
        meadow(x, z).fill(.., 63..64, .., if is_lava { "lava" } else { "stone" })
    };
    let chunks = |xs: Range<i32>| -> Vec<_> {
        xs.flat_map(|x| (0..10).map(move |z| (x, z))).map(chunk).collect()
    };
    let (anvil, linear) = (Sandbox::new(), Sandbox::new());
    anvil.regions("world/region").write(chunks(23..36)).unwrap();
    linear.regions("world/region").write(chunks(32..36)).unwrap();
    write_linear(&linear, &chunks(23..32));
    let mut counts = BTreeSet::new();
    for options in ["--way-out 0", "", "--way-out 45", "--center 480,80 --radius 50"] {
        let pick = |sandbox: &Sandbox| sandbox.pick(&format!("--all --seed 1 {options}")).exits(0);
        let spots = pick(&linear).spots();
        assert_eq!(spots, pick(&anvil).spots(), "{options}");
        counts.insert(spots.len());
    }
    assert!(counts.len() >= 3, "the dead ends and the edge must matter: {counts:?}");
}

#[test]
fn a_region_in_two_forms_is_read_from_the_later_with_a_note() {
    let sandbox = Sandbox::new();
    sandbox.regions("world/region").write([meadow(0, 0)]).unwrap();
    write_linear(&sandbox, &[meadow(1, 0)]);
    let (now, day) = (SystemTime::now(), Duration::from_hours(24));
    for (time, x, form) in [(now - day, 0, "1 as .mca"), (now + day, 1, "1 as .linear")] {
        let file = File::options().write(true).open(sandbox.path("world/region/r.0.0.linear"));
        file.unwrap().set_modified(time).unwrap();
        let run = sandbox.pick("--all").exits(0);
        assert!(run.chunks() == [(x, 0)].into() && run.err.contains(form), "{run}");
    }
}
