//! Finding a spot in land that the game generates for it.
//!
//! Ahead of the players, an area asks for the biome of its next place and forces that chunk, which
//! makes the 5×5 chunks around it. If nothing there looks built, it tries nine columns of the chunk
//! until one passes the test of a spot and a walk leads away from it.

mod biomes;
mod surface;
mod walk;

use super::area::PackArea;
use super::files::{Files, function};
use super::safety::{natural_ground, square};
use super::teleport::as_new_marker;
use super::template::Values;

/// The blocks between the columns that are tried, around the chunk's middle.
const SPACING: i32 = 4;
/// The stage of the first walk: see `land/step`.
const FIRST_WALK: usize = 3;
/// Moves the position to the top of the highest block or liquid that is not a leaf.
const ON_THE_SURFACE: &str = "positioned over motion_blocking_no_leaves";

pub(super) fn add(files: &mut Files, area: &PackArea) {
    let PackArea { trigger: name, dimension, rule, .. } = area;
    let mut columns: Vec<_> = square(1).map(|(x, z)| (x * SPACING, z * SPACING)).collect();
    columns.sort_by_key(|&(x, z)| x.abs() + z.abs());
    let starts = columns.into_iter().flat_map(|column| [0, 90, 180, 270].map(|yaw| (column, yaw)));
    let walks: Vec<_> = (FIRST_WALK..)
        .zip(starts)
        .map(|(stage, ((x, z), yaw))| {
            format!(
                "execute if score #stage {name}.var matches {stage} positioned ~{x} ~ ~{z} \
                 {ON_THE_SURFACE} rotated {yaw} 0 run function {name}:land/column"
            )
        })
        .collect();

    let heights = rule.y_range();
    let mut values = Values::new(name);
    values.set("batch", area.batch());
    values.set("dimension", dimension);
    values.set("as_new_marker", as_new_marker(dimension.as_str()));
    values.set("stages", FIRST_WALK + walks.len());
    values.set("steps", walk::STEPS);
    values.set("heights", format!("{}..{}", heights.start().max(&-4096), heights.end().min(&4096)));
    biomes::add(files, &mut values, name, rule);
    surface::add(files, name, rule);
    files.block_tag(name, "natural", &natural_ground(rule));
    files.functions(name, values.fill(&[(include_str!("../functions/land.mcfunction"), true)]));
    files.functions(name, [function("land/walks", walks)]);
    files.functions(name, walk::functions(name, rule.way_out()));
}
