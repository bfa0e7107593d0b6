//! Spots lie inside the area and the world border, cover it evenly, and follow from the seed.

use std::collections::{BTreeMap, BTreeSet};

use fastnbt::{Value, nbt};
use libdeflater::{CompressionLvl, Compressor};

use crate::harness::{Sandbox, TOO_FEW};

#[test]
fn a_ring_is_filled_and_never_left() {
    let sandbox = Sandbox::with_meadow(20);
    let square: fn(f64, f64) -> f64 = |x, z| x.abs().max(z.abs());
    for (shape, norm) in [("circle", f64::hypot as fn(f64, f64) -> f64), ("square", square)] {
        let area = format!("--all --shape {shape} --center -104,57 --radius 200 --min-radius 70");
        let run = sandbox.pick(&area).exits(0);
        let distance = |x: i32, z: i32| norm((x + 104).into(), (z - 57).into());
        assert!(run.spots().iter().all(|&[x, _, z]| (70.0..=200.0).contains(&distance(x, z))));
        let chunks = run.chunks();
        for (x, z) in (-20..20).flat_map(|x| (-20..20).map(move |z| (x, z))) {
            let inside = (72.0..=198.0).contains(&distance(16 * x + 8, 16 * z + 8));
            assert!(!inside || chunks.contains(&(x, z)), "{shape} misses chunk {x}, {z}");
        }
    }
}

#[test]
fn a_least_radius_alone_is_a_hole_in_the_whole_world() {
    let run = Sandbox::with_meadow(4).pick("--all --shape square --min-radius 33").exits(0);
    assert_eq!(run.chunks().len(), 64 - 16);
}

#[test]
fn no_quadrant_is_favoured() {
    let sandbox = Sandbox::with_meadow(20);
    let mut counts = BTreeMap::new();
    for seed in 0..12 {
        for [x, _, z] in sandbox.pick(&format!("-n 100 --seed {seed}")).spots() {
            *counts.entry((x < 0, z < 0)).or_insert(0) += 1;
        }
    }
    assert!(counts.len() == 4 && counts.values().all(|n| (235..=365).contains(n)), "{counts:?}");
}

#[test]
fn the_seed_decides_the_spots_on_any_number_of_threads() {
    let sandbox = Sandbox::with_meadow(16);
    let first = sandbox.pick("-n 50 --seed -1 --threads 1").exits(0);
    assert_eq!(first.out, sandbox.pick("-n 50 --seed -1 --threads 4").out);
    let shared = |seed| {
        sandbox.pick(&format!("-n 50 --seed {seed}")).chunks().intersection(&first.chunks()).count()
    };
    assert!((2..5).map(shared).min().unwrap() < 10);
    assert_ne!(sandbox.pick("-n 50").out, sandbox.pick("-n 50").out);
}

#[test]
fn every_order_gives_every_chunk_once_in_its_own_sequence() {
    let sandbox = Sandbox::with_meadow(6);
    let outputs = ["accumulate", "reject", "lattice"].map(|order| {
        let run = sandbox.pick(&format!("--all --seed 1 --order {order}")).exits(0);
        assert_eq!(run.chunks().len(), 144, "{order}");
        run.out
    });
    assert_eq!(BTreeSet::from(outputs).len(), 3);
}

#[test]
fn asking_for_too_many_gives_what_there_is() {
    let sandbox = Sandbox::with_meadow(2);
    assert_eq!(sandbox.pick("-n 17").exits(TOO_FEW).chunks().len(), 16);
    assert_eq!(sandbox.pick("-n 18446744073709551615").exits(TOO_FEW).chunks().len(), 16);
}

#[test]
fn a_huge_area_around_a_small_world_is_the_world() {
    let sandbox = Sandbox::with_meadow(3);
    for radius in [29_000_000, u32::MAX] {
        assert_eq!(sandbox.pick(&format!("--all --radius {radius}")).exits(0).chunks().len(), 36);
    }
}

#[test]
fn a_senseless_area_is_a_usage_error() {
    let sandbox = Sandbox::with_meadow(1);
    for area in [
        "--radius -5",
        "--radius 0",
        "--radius 100 --min-radius 200",
        "--center 1;2;3",
        "--center NaN,0",
    ] {
        let run = sandbox.pick(area).exits(2);
        assert!(run.out.is_empty() && !run.err.is_empty(), "{run}");
    }
}

#[test]
fn no_two_spots_are_nearer_than_the_least_distance() {
    let spots = Sandbox::with_meadow(10).pick("--all --min-distance 50").exits(0).spots();
    assert!(spots.len() >= 16);
    for (index, a) in spots.iter().enumerate() {
        assert!(spots[..index].iter().all(|b| (a[0] - b[0]).pow(2) + (a[2] - b[2]).pow(2) >= 2500));
    }
}

fn gzipped(root: &Value) -> Vec<u8> {
    let mut packed = vec![0; 1024];
    let mut compressor = Compressor::new(CompressionLvl::default());
    let length = compressor.gzip_compress(&fastnbt::to_bytes(root).unwrap(), &mut packed).unwrap();
    packed[..length].to_vec()
}

#[test]
fn the_world_border_holds_wherever_it_is_stored() {
    let border = nbt!({ "center_x": 40.0, "center_z": -24.0, "size": 100.0 });
    let old = nbt!({ "BorderCenterX": 40.0, "BorderCenterZ": -24.0, "BorderSize": 100.0 });
    for (folder, file, root) in [
        ("world", "level.dat", nbt!({ "Data": old })),
        ("world", "level.dat", nbt!({ "Data": { "world_border": border.clone() } })),
        ("world", "data/world_border.dat", nbt!({ "data": border.clone() })),
        (
            "world/dimensions/minecraft/overworld",
            "data/minecraft/world_border.dat",
            nbt!({ "data": border }),
        ),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write_meadow(&format!("{folder}/region"), 8);
        sandbox.write(&format!("{folder}/{file}"), gzipped(&root));
        let spots = sandbox.pick("--all").exits(0).spots();
        assert!(spots.len() >= 25);
        assert!(spots.iter().all(|[x, _, z]| (-10..90).contains(x) && (-74..26).contains(z)));
        sandbox.pick("--all --center 40,-24 --radius 400 --min-radius 90").exits(TOO_FEW);
    }
}

#[test]
fn an_unreadable_border_stops_the_run_unless_waived() {
    let sandbox = Sandbox::with_meadow(1);
    sandbox.write("world/level.dat", b"\x1f\x8b\x08 cut");
    let refused = sandbox.pick("--all").exits(1);
    assert!(
        refused.err.contains("level.dat") && refused.err.contains("--ignore-unreadable-border")
    );
    let waived = sandbox.pick("--all --ignore-unreadable-border").exits(0);
    assert!(waived.chunks().len() == 4 && waived.err.contains("level.dat"), "{waived}");
}

#[cfg(target_os = "linux")]
#[test]
fn many_threads_fit_in_a_capped_address_space() {
    let sandbox = Sandbox::with_meadow(8);
    for command in ["scan", "pick --all"] {
        let script = format!("ulimit -v 2097152 && exec \"$0\" {command} \"$1\" --threads 5000");
        let mut shell = std::process::Command::new("sh");
        let output =
            shell.args(["-c", &script, crate::harness::RTP]).arg(sandbox.path("world")).output();
        assert!(output.as_ref().unwrap().status.success(), "{output:?}");
    }
}
