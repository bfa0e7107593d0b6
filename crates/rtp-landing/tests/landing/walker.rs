//! A walk written the plain way: one player, one block at a time, and no chunks.

use std::collections::BTreeSet;

use rtp_landing::BlockClass::{self, *};

pub(crate) type Place = (i32, i32, i32);

/// Visits the places in which the player can rest. Returns the first that is a goal, or else all.
pub(crate) fn search(
    at: &impl Fn(i32, i32, i32) -> BlockClass,
    from: Place,
    deepest: i32,
    is_goal: impl Fn(Place) -> bool,
) -> Result<Place, BTreeSet<Place>> {
    let (mut seen, mut to_visit) = (BTreeSet::from([from]), vec![from]);
    while let Some(here @ (x, y, z)) = to_visit.pop() {
        if is_goal(here) {
            return Ok(here);
        }
        for (to_x, to_z) in [(x + 1, z), (x - 1, z), (x, z + 1), (x, z - 1)] {
            let rests = |y| {
                let below = at(to_x, y - 1, to_z);
                let stands = below.is_ground() || matches!(below, Solid | Canopy);
                at(to_x, y, to_z) == Water || (at(to_x, y, to_z) == Free && stands)
            };
            let clear = |low, high| (low..=high).all(|y| at(to_x, y, to_z) == Free);
            let up = at(x, y + 2, z) == Free && clear(y + 2, y + 2) && rests(y + 1);
            let down = (y - deepest..=y).rev().find(|&to| rests(to) && clear(to + 1, y + 1));
            for to_y in down.into_iter().chain(up.then_some(y + 1)) {
                if seen.insert((to_x, to_y, to_z)) {
                    to_visit.push((to_x, to_y, to_z));
                }
            }
        }
    }
    Err(seen)
}
