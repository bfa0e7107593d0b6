//! Spots can be left on foot, and keep away from hostile structures and the dragon.

use std::collections::BTreeSet;

use tess_rtp::curve::ChunkPos;
use tess_rtp::demo::Chunk;

use crate::harness::{Sandbox, TOO_FEW, meadow};

const MIDDLE: &str = "--all --shape square --center 8,8 --radius 7";

/// Seven by seven chunks around chunk 0, 0, which lie in four files.
fn write_land(sandbox: &Sandbox, folder: &str, chunk: impl Fn(i32, i32) -> Chunk) {
    let places = (-3..=3).flat_map(|x| (-3..=3).map(move |z| (x, z)));
    sandbox.regions(folder).write(places.map(|(x, z)| chunk(x, z))).unwrap();
}

fn rock(x: i32, z: i32) -> Chunk {
    let rock = Chunk::new(ChunkPos::new(x, z)).fill(.., 0..123, .., "netherrack");
    rock.fill(.., 123..128, .., "bedrock")
}

#[test]
fn a_cave_across_four_files_is_refused_and_not_stored_as_bad() {
    let sandbox = Sandbox::new();
    let cave = |x, z| rock(x, z).fill(.., 60..64, .., "air");
    let is_cave = |x, z| (-1..=0).contains(&x) && (-1..=0).contains(&z);
    write_land(
        &sandbox,
        "world/DIM-1/region",
        |x, z| if is_cave(x, z) { cave(x, z) } else { rock(x, z) },
    );
    let run = sandbox.pick("--all --dimension nether --state state").exits(TOO_FEW);
    assert!(run.err.contains("4  no way out on foot"), "{run}");
    let check = sandbox.rtp("check world 8 8 --dimension nether --format json").exits(0);
    assert_eq!(check.out.matches("no_way_out").count(), 2, "{check}");
    assert_eq!(sandbox.pick("--all --dimension nether --way-out 0").spots().len(), 4);
    assert_eq!(sandbox.pick("--all --dimension nether --way-out 20").spots().len(), 4);

    let tunnel = (1..=3).map(|x| rock(x, 0).fill(.., 60..62, 8..9, "air"));
    sandbox.regions("world/DIM-1/region").write(tunnel).unwrap();
    let chunks = sandbox.pick("--all --dimension nether --state state").exits(0).chunks();
    assert!(chunks.contains(&(-1, -1)), "{chunks:?}");
}

#[test]
fn when_the_best_floor_ends_in_the_next_chunk_another_is_taken() {
    let sandbox = Sandbox::new();
    write_land(&sandbox, "world/DIM-1/region", |x, z| {
        let hall = rock(x, z).fill(.., 80..85, .., "air");
        if z == 0 && (0..=1).contains(&x) { hall.fill(.., 40..44, .., "air") } else { hall }
    });
    let height = |more| sandbox.pick(&format!("{MIDDLE} --dimension nether {more}")).spots()[0][1];
    assert_eq!([height(""), height("--way-out 0")], [80, 40]);
    let corner = sandbox.pick("--all --dimension nether --shape square --center 2,2 --radius 1");
    assert!(matches!(corner.spots()[..], [[1..=3, 80, 1..=3]]), "{corner}");
}

#[test]
fn a_damaged_neighbour_is_a_wall_and_a_missing_one_a_way_out() {
    let sandbox = Sandbox::new();
    let regions = sandbox.regions("world/region");
    regions.write([meadow(0, 0)]).unwrap();
    for (x, z) in [(1, 0), (-1, 0), (0, 1)] {
        regions.write_record(ChunkPos::new(x, z), 2, b"not zlib").unwrap();
    }
    sandbox.pick(MIDDLE).exits(0);
    sandbox.write("world/region/r.0.-1.mca", [0xFF; 100]);
    sandbox.pick(MIDDLE).exits(TOO_FEW);
}

#[test]
fn the_lists_of_structures_change_by_flag_and_by_key() {
    let sandbox = Sandbox::new();
    let names = ["pillager_outpost", "mineshaft", "village_plains", "somemod:camp"];
    let row = (0..).zip(names).map(|(x, name)| meadow(x, 0).structure(name));
    sandbox.regions("world/region").write(row).unwrap();
    sandbox.write("named.toml", "[structures]\ndeny = ['Village', 'somemod:camp']");
    for (flags, expected) in [
        ("", &[1, 2, 3][..]),
        ("--allow-structure pillager_outpost --deny-structure mineshaft,somemod:camp", &[0, 2]),
        ("--config named.toml", &[1]),
        ("--config named.toml --allow-structure village_plains", &[1, 2]),
    ] {
        let expected: BTreeSet<_> = expected.iter().map(|&x| (x, 0)).collect();
        assert_eq!(sandbox.pick(&format!("--all {flags}")).exits(0).chunks(), expected, "{flags}");
    }
    let check = sandbox.rtp("check world 8 8").exits(0);
    assert!(check.out.contains("the structure is pillager_outpost"), "{check}");
    let run = sandbox.pick("--deny-structure fortres").exits(2);
    assert!(run.err.contains("did you mean `fortress`?"), "{run}");
    assert!(sandbox.pick("--way-out 257").exits(2).err.contains("256"));
}

#[test]
fn the_dragons_island_is_left_out_unless_the_area_has_a_hole_of_its_own() {
    let sandbox = Sandbox::new();
    sandbox.regions("world/DIM1/region").write([11, 12, 13].map(|x| meadow(x, 0))).unwrap();
    let spots = sandbox.pick("--all --dimension end --center 500,0 --radius 900").exits(0).spots();
    assert!(spots.len() == 2 && spots.iter().all(|&[x, _, z]| x * x + z * z >= 200 * 200));
    assert_eq!(sandbox.pick("--all --dimension end --min-radius 0").spots().len(), 3);
    let check = sandbox.rtp("check world 199 0 --dimension end").exits(0);
    assert!(check.out.contains("--min-radius 0"), "{check}");
    let short = sandbox.pick("-n 3 --dimension end").exits(TOO_FEW);
    assert!(short.err.contains("--min-radius 0"), "{short}");
}
