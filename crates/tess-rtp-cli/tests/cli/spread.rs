//! Figures, distributions, weights, clearance and groups.

use std::collections::BTreeSet;

use crate::harness::{Sandbox, TOO_FEW};

type Inside<'a> = &'a dyn Fn(i32, i32) -> bool;

#[test]
fn a_figure_is_filled_and_never_left() {
    let sandbox = Sandbox::with_meadow(8);
    let turned = |x: i32, z: i32| {
        let ((sin, cos), x, z) = (30_f64.to_radians().sin_cos(), f64::from(x), f64::from(z));
        ((x * cos + z * sin) / 110.0, (z * cos - x * sin) / 40.0)
    };
    let axes = "--radius 110 --radius-z 40 --rotation 30";
    let figures: [(&str, Inside); 3] = [
        (&format!("--shape ellipse {axes} --min-radius 20"), &|x, z| {
            turned(x, z).0.hypot(turned(x, z).1) <= 1.0 && x * x + z * z >= 400
        }),
        (&format!("--shape Rectangle {axes}"), &|x, z| {
            turned(x, z).0.abs().max(turned(x, z).1.abs()) <= 1.0
        }),
        ("--polygon -99,0;63,0;63,15;-80,15;-80,99;-99,99", &|x, z| {
            (-99..=63).contains(&x) && (0..=99).contains(&z) && (x <= -80 || z <= 15)
        }),
    ];
    for (flags, inside) in figures {
        let run = sandbox.pick(&format!("--all {flags}")).exits(0);
        assert!(run.spots().iter().all(|&[x, _, z]| inside(x, z)), "{run}");
        let all = (-8..8).flat_map(|x| (-8..8).map(move |z| (x, z)));
        let middles: BTreeSet<_> = all.filter(|(x, z)| inside(16 * x + 8, 16 * z + 8)).collect();
        assert!(middles.len() > 10 && middles.is_subset(&run.chunks()), "{run}");
    }
}

#[test]
fn keys_do_what_flags_do_and_a_new_outline_replaces_the_old() {
    let sandbox = Sandbox::with_meadow(6);
    let ellipse = "shape='ellipse'\nradius=80\nradius_z=30\nrotation=-45.5\n";
    for (keys, beside, flags) in [
        (ellipse, "", "--shape ellipse --radius 80 --radius-z 30 --rotation -45.5"),
        (ellipse, "--shape square", "--shape square --radius 80"),
        (ellipse, "--polygon 0,0;90,0;0,90", "--polygon 0,0;90,0;0,90"),
        ("polygon=[[0,0],[90,0],'0,90']", "", "--polygon 0,0;90,0;0,90"),
        ("polygon='(0, 0), (90, 0), (0, 90), (0, 0)'", "", "--polygon 0,0;90,0;0,90"),
        ("polygon='0,0 90,0 0,90'", "--radius 50", "--radius 50"),
        ("stride=4", "", "--order accumulate --stride 3"),
        ("stride=4", "--order even", ""),
        (
            "distribution='Normal'\nradius=90\nmin_radius=30",
            "",
            "--distribution normal --radius 90 --min-radius 30 --mean 60 --deviation 10",
        ),
        ("distribution='normal'\nmean=5\ndeviation=5", "--distribution uniform", ""),
        ("[biome_weights]\nplains=0.5\n'pl*'=0.1", "", "--biome-weight pl*=0.1,plains=0.5"),
        (
            "[pick]\ngroup=3\ngroup_radius=2\nevenly=true",
            "--radius 90",
            "--group 3 --group-radius 2 --evenly --radius 90",
        ),
    ] {
        sandbox.write("named.toml", keys);
        let run = |options: &str| sandbox.pick(&format!("-n 5 --seed 1 {options}")).exits(0).out;
        assert_eq!(run(&format!("--config named.toml {beside}")), run(flags), "{keys}");
    }
}

#[test]
fn what_does_not_fit_is_a_usage_error_that_says_why() {
    let sandbox = Sandbox::with_meadow(1);
    let corners: Vec<_> = (0..4097).map(|x| format!("{x},{}", x * x)).collect();
    for (flags, cause) in [
        ("--polygon 0,0;9,9;9,0;0,9", "crosses itself"),
        ("--polygon 0,0;9,9", "at least 3"),
        ("--polygon 0,0;9;0,9", "corner 2"),
        (&format!("--polygon {}", corners.join(";")), "at most 4096"),
        ("--polygon 0,0;9,0;0,9 --radius 5", "--radius does not fit --polygon"),
        ("--radius 9 --radius-z 5", "--radius-z fits only"),
        ("--shape square --radius 9 --rotation 5", "--rotation fits only"),
        ("--shape ellipse --radius-z 5", "needs --radius"),
        ("--shape ellipse --radius 5 --rotation inf", "degrees"),
        ("--biome-weight desert=-1", "not negative"),
        ("--biome-weight desert=nan", "finite"),
        ("--biome-weight dessert=2", "desert"),
        ("--mean 5", "need --distribution normal"),
        ("--distribution normal --mean 5", "needs --mean and --deviation"),
        ("--distribution normal --mean 5 --deviation 0", "from 0.1"),
        ("--order even --stride 4", "fits only --order accumulate"),
        ("--group 0", "from 1 to 1000"),
        ("--group 6 --group-radius 1", "the 5 columns"),
        ("--group-radius 4", "needs --group"),
        ("--evenly", "needs a ring"),
        ("--all --all-or-nothing", "not --all"),
    ] {
        let run = sandbox.pick(&format!("--state s {flags}")).exits(2);
        assert!(run.err.contains(cause) && !sandbox.path("s").exists(), "{run}");
    }
}

#[test]
fn groups_are_numbered_in_every_format() {
    let sandbox = Sandbox::with_meadow(4);
    for (format, skip, end) in [("csv", 1, ",#"), ("table", 1, " #"), ("jsonl", 0, "\"group\":#}")]
    {
        let out = sandbox.rtp(&format!("pick world -n 3 --group 2 --format {format}")).exits(0).out;
        let ends = [1, 1, 2, 2, 3, 3].map(|group| end.replace('#', &group.to_string()));
        let rows: Vec<_> = out.lines().skip(skip).collect();
        assert!(
            rows.len() == 6 && rows.iter().zip(ends).all(|(row, end)| row.ends_with(&end)),
            "{out}"
        );
    }
}

#[test]
fn all_or_nothing_and_clearance_go_by_the_record() {
    let sandbox = Sandbox::with_meadow(4);
    let short = sandbox.pick("-n 65 --state s --all-or-nothing").exits(TOO_FEW);
    assert!(short.spots().is_empty() && short.err.contains("none is given or recorded"), "{short}");
    sandbox.pick("-n 1 --state s --polygon 0,0;15,0;15,15;0,15").exits(0);
    let cleared = sandbox.pick("--all --state s --clearance 20").exits(0);
    assert_eq!(cleared.chunks().len(), 64 - 9);
}
