//! With `--state`, no chunk is given out twice and no stale verdict is trusted.

use std::fs::{self, File};
use std::thread;
use std::time::Instant;

use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use tess_rtp::demo::Level;

use crate::harness::{Sandbox, TOO_FEW, distinct_chunks, lake, meadow, spots_in};

#[test]
fn restarts_use_up_the_world_and_leave_it_untouched() {
    let sandbox = Sandbox::with_meadow(8);
    let before = sandbox.files("world");
    let spots = (0..8).flat_map(|_| sandbox.pick("-n 32 --state state --seed 1").exits(0).spots());
    assert_eq!(distinct_chunks(spots.collect()).len(), 256);
    assert!(sandbox.pick("-n 1 --state state").exits(TOO_FEW).spots().is_empty());
    assert!(sandbox.files("world") == before);
}

#[test]
fn concurrent_callers_take_turns() {
    let sandbox = Sandbox::with_meadow(8);
    let spots = thread::scope(|scope| {
        let caller = || sandbox.pick("-n 16 --state state").exits(0).spots();
        let callers: Vec<_> = (0..16).map(|_| scope.spawn(caller)).collect();
        callers.into_iter().flat_map(|caller| caller.join().unwrap()).collect()
    });
    assert_eq!(distinct_chunks(spots).len(), 256);
}

#[test]
fn nothing_repeats_when_the_area_moves_and_the_world_grows() {
    let sandbox = Sandbox::with_meadow(8);
    let first = sandbox.pick("--all --state state --center 30,-20 --radius 70").exits(0).spots();
    sandbox.write_meadow("world/region", 12);
    sandbox.regions("world/region").write([meadow(100, -100)]).unwrap();
    let second = sandbox.pick("--all --state state").exits(0).spots();
    assert_eq!(distinct_chunks([first, second].concat()).len(), 24 * 24 + 1);
}

#[test]
fn land_that_floods_and_a_lake_that_dries_are_judged_again() {
    let sandbox = Sandbox::new();
    let regions = sandbox.regions("world/region");
    regions.write([meadow(0, 0), lake(1, 0)]).unwrap();
    sandbox.rtp("scan world --state state").exits(0);
    regions.timestamp(1_900_000_000).write([lake(0, 0), meadow(1, 0)]).unwrap();
    assert_eq!(sandbox.pick("--all --state state").exits(0).chunks(), [(1, 0)].into());
}

#[test]
fn a_changed_rule_drops_verdicts_and_keeps_what_was_given_out() {
    let sandbox = Sandbox::new();
    sandbox.regions("world/region").write([meadow(0, 0), meadow(1, 0).biome("river")]).unwrap();
    assert_eq!(sandbox.pick("--all --state state").chunks(), [(0, 0)].into());
    assert_eq!(sandbox.pick("--all --state state --allow-biome river").chunks(), [(1, 0)].into());
}

#[test]
fn chunks_passed_over_stay_available() {
    let sandbox = Sandbox::with_meadow(4);
    sandbox.write("bases.csv", "-64,-64,-1,7");
    let spots = ["-n 3", "--all --min-distance 40 --exclude bases.csv", "--all"]
        .map(|options| sandbox.pick(&format!("{options} --state state")).exits(0).spots());
    assert_eq!(distinct_chunks(spots.concat()).len(), 64);
}

#[test]
fn damaged_state_is_refused_and_kept() {
    let sandbox = Sandbox::with_meadow(8);
    sandbox.pick("-n 100 --state state").exits(0);
    for (path, bytes) in sandbox.files("state") {
        fs::write(path, &bytes[..bytes.len() / 2]).unwrap();
    }
    let damaged = sandbox.files("state");
    assert!(sandbox.pick("-n 1 --state state").exits(1).out.is_empty());
    assert!(sandbox.files("state") == damaged);
}

#[test]
fn another_worlds_state_is_refused_until_it_is_adopted() {
    let sandbox = Sandbox::with_meadow(2);
    Level::new(1).write(sandbox.path("world")).unwrap();
    let first = sandbox.pick("-n 5 --state state").exits(0).spots();
    Level::new(2).write(sandbox.path("world")).unwrap();
    let before = sandbox.files("state");
    assert!(sandbox.pick("-n 5 --state state").exits(1).err.contains("--adopt-state"));
    assert!(sandbox.files("state") == before);
    let second = sandbox.pick("-n 5 --state state --adopt-state").exits(0).spots();
    let third = sandbox.pick("--all --state state").exits(0).spots();
    assert_eq!(distinct_chunks([first, second, third].concat()).len(), 16);
}

#[test]
fn reset_frees_one_dimension_or_all() {
    let sandbox = Sandbox::with_meadow(1);
    sandbox.write_meadow("world/DIM1/region", 1);
    let take = || {
        ["overworld", "end"].map(|name| {
            sandbox
                .pick(&format!("--all --state state --dimension {name} --min-radius 0"))
                .spots()
                .len()
        })
    };
    assert_eq!(take(), [4, 4]);
    sandbox.rtp("reset --state state --dimension end").exits(0);
    assert_eq!(take(), [0, 4]);
    sandbox.rtp("reset --state state").exits(0);
    assert_eq!(take(), [4, 4]);
    let run = sandbox.rtp("reset --state state --dimension nether").exits(1);
    assert!(run.err.contains("no state for minecraft:the_nether"), "{run}");
    sandbox.rtp("reset --state absent").exits(1);
}

#[test]
fn a_killed_run_leaves_state_that_opens_and_repeats_nothing() {
    const PICK: &str = "pick world --format csv --state state -n 12";
    let sandbox = Sandbox::with_meadow(16);
    let mut rng = Pcg64::seed_from_u64(6);
    let (mut printed, mut killed) = (Vec::new(), 0);
    for _ in 0..10 {
        // A whole run shows that the state opens, and how long a run takes just now.
        let start = Instant::now();
        printed.extend(sandbox.rtp(PICK).exits(0).spots());
        let whole = start.elapsed();
        for _ in 0..6 {
            let out = File::create(sandbox.path("out.csv")).unwrap();
            let mut child = sandbox.command(PICK).stdout(out).spawn().unwrap();
            thread::sleep(whole.mul_f64(f64::from(rng.next_u32()) / f64::from(u32::MAX)));
            child.kill().unwrap();
            killed += usize::from(!child.wait().unwrap().success());
            printed.extend(spots_in(&fs::read_to_string(sandbox.path("out.csv")).unwrap()));
        }
    }
    assert!(killed > 0, "every run ended before it was killed");
    printed.extend(sandbox.pick("--all --state state").exits(0).spots());
    assert!(distinct_chunks(printed).len() >= 1024 - 12 * killed);
}
