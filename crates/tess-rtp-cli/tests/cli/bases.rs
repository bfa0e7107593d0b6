//! Bases that nobody claimed.

use crate::harness::{Sandbox, meadow};

/// From x = 0 eastwards: wild land, a home of two hours, a floor of planks, and a bed.
fn settled() -> Sandbox {
    let sandbox = Sandbox::new();
    let chunks = [
        meadow(0, 0).chest(2, 50, 2, Some("chests/simple_dungeon")),
        meadow(1, 0).inhabited_time(144_000),
        meadow(2, 0).fill(.., 63..64, .., "oak_planks"),
        meadow(3, 0).set(2, 64, 3, "red_bed[part=foot]"),
    ];
    sandbox.regions("world/region").write(chunks).unwrap();
    sandbox
}

fn picked(sandbox: &Sandbox, options: &str) -> Vec<i32> {
    sandbox.pick(&format!("--all {options}")).exits(0).chunks().iter().map(|it| it.0).collect()
}

#[test]
fn a_base_gives_spots_only_on_request() {
    let sandbox = settled();
    assert_eq!(picked(&sandbox, ""), [0]);
    assert_eq!(picked(&sandbox, "--max-inhabited OFF"), [0, 1]);
    assert_eq!(picked(&sandbox, "--allow-built"), [0, 2, 3]);
    let config = "[landing]\nallow_built = true\nmax_inhabited = false\n\
                  [areas.wild.landing]\nallow_built = false\nmax_inhabited = '1h'";
    sandbox.write("arena.toml", config);
    assert_eq!(picked(&sandbox, "--config arena.toml"), [0, 1, 2, 3]);
    assert_eq!(picked(&sandbox, "--config arena.toml --area wild"), [0]);
}

#[test]
fn verdicts_that_were_stored_under_a_laxer_rule_let_no_base_pass() {
    let sandbox = settled();
    sandbox.rtp("scan world --state state --allow-built --max-inhabited off").exits(0);
    assert_eq!(picked(&sandbox, "--state state"), [0]);
}

#[test]
fn every_report_names_the_cause() {
    let sandbox = settled();
    for (command, words) in [
        ("scan world", "built by players"),
        ("scan world --format json", r#""built": 2"#),
        ("check world 56 8", "the block at (50, 64, 3) is red_bed"),
        ("check world 40 8 --format json", r#""cause": "built""#),
        ("pick world -n 4", "2  built by players"),
    ] {
        let run = sandbox.rtp(command);
        assert!(run.to_string().contains(words), "{run}");
    }
}
