//! Islands in the sky, and what only looks like one from within a chunk.

use rtp_landing::{Cause, Rule};

use crate::grid::Grid;

fn land() -> Grid {
    Grid::air(0..140).layers(..63, "stone").layer(63, "grass_block")
}

#[test]
fn an_island_far_above_land_or_sea_is_no_place_to_land() {
    let island = |grid: Grid| grid.layers(120..130, "stone");
    for (case, grid) in [
        ("over land", island(land())),
        ("over the sea", island(land().layers(30..63, "water").layer(63, "air"))),
        ("over a forest", island(land().layers(68..75, "oak_leaves"))),
        ("with a waterfall", island(land().fill(..2, 64..120, ..2, "water"))),
        ("just far enough", land().layers(88..130, "stone")),
        ("high over bare rock", land().layer(63, "stone").layers(112..130, "stone")),
        (
            "low over a flat world",
            Grid::air(-64..10).layers(..-60, "grass_block").layer(0, "stone"),
        ),
    ] {
        assert_eq!(grid.feet(&Rule::default()), Err(Cause::Floating), "{case}");
    }
    let fringe = land().fill(..12, 120..130, .., "stone");
    assert_eq!(fringe.feet(&Rule::default()), Ok(64));
}

#[test]
fn caves_overhangs_and_worlds_of_only_islands_keep_their_spots() {
    let void = || Grid::air(0..140).layers(120..130, "end_stone");
    for (case, grid, feet) in [
        ("over the void", void(), 130),
        ("over another island", void().layers(50..64, "end_stone"), 130),
        ("over a cavern", land().layers(12..55, "air"), 64),
        ("a hollow mountain", land().layers(63..130, "stone").layers(70..117, "air"), 130),
        ("an overhang", land().layers(120..130, "stone").fill(..2, 64..120, .., "stone"), 130),
        ("a low arch", land().layers(87..130, "stone"), 130),
        ("a peak with nothing stored below it", Grid::air(100..140).layers(..130, "stone"), 130),
    ] {
        assert_eq!(grid.feet(&Rule::default()), Ok(feet), "{case}");
    }
}
