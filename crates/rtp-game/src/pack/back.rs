//! The trigger that takes a player back to where they asked for their last teleport.

use std::collections::BTreeSet;

use rtp_landing::BlockClass;

use super::area::PackArea;
use super::files::{Files, Function, function};
use super::safety::{self, blocks_of};
use super::teleport::{as_new_marker, player_values};
use super::template::{MOVE, TRIGGER, WARMUP};
use crate::trigger::Trigger;

const VANILLA: [&str; 3] = ["minecraft:overworld", "minecraft:the_nether", "minecraft:the_end"];

/// Adds the namespace `name`, with the warm-up, protection, messages and blocks of `host`.
pub(super) fn add(files: &mut Files, name: &Trigger, host: &PackArea, areas: &[PackArea]) {
    let functions = player_values(host, name).fill(&[
        (include_str!("functions/back.mcfunction"), true),
        (TRIGGER, true),
        (MOVE, true),
        (WARMUP, host.warmup_seconds > 0),
    ]);
    files.functions(name, functions.into_iter().chain(dimensions(name, areas)).chain([test(name)]));

    // A player may have stood in their own house, so more will do than for a spot.
    let carries = |class: BlockClass| {
        class.is_ground() || matches!(class, BlockClass::Solid | BlockClass::Canopy)
    };
    let mut footing = blocks_of(&host.rule, carries);
    footing.extend(["#minecraft:slabs", "#minecraft:stairs"].map(String::from));
    files.block_tag(name, "footing", &footing);
    files.block_tag(name, "free", &blocks_of(&host.rule, |class| class == BlockClass::Free));
}

/// A score can hold no name, so a dimension is known by its checksum, which no other pack changes.
fn dimensions(name: &Trigger, areas: &[PackArea]) -> [Function; 2] {
    let known: BTreeSet<_> =
        VANILLA.into_iter().chain(areas.iter().map(|area| area.dimension.as_str())).collect();
    let numbered = || known.iter().map(|id| (id, crc32fast::hash(id.as_bytes()) >> 1));
    let note = numbered().map(|(id, number)| {
        format!("execute if dimension {id} run scoreboard players set @s {name}.in {number}")
    });
    let enter = numbered().map(|(id, number)| {
        format!(
            "execute if score @s {name}.in matches {number} {} run function {name}:marker/visit",
            as_new_marker(id)
        )
    });
    [function("dimension/note", note), function("dimension/enter", enter)]
}

fn test(name: &Trigger) -> Function {
    let body = safety::room_for_the_body(name).join(" ");
    let mut lines = vec![
        format!("scoreboard players set #doubts {name}.var 1"),
        format!(
            "execute if block ~ ~-1 ~ #{name}:footing {body} run {}",
            safety::doubts(name, "remove")
        ),
    ];
    // Only now, since a test in a chunk that is not loaded ends its command.
    let beside = [(1, 0), (-1, 0), (0, 1), (0, -1)].into_iter();
    let cells = beside.flat_map(|(x, z)| [(x, 0, z), (x, 1, z)]).chain([(0, 2, 0)]);
    lines.extend(cells.map(|(x, y, z)| {
        format!(
            "execute if block ~{x} ~{y} ~{z} minecraft:lava run {}",
            safety::doubts(name, "add")
        )
    }));
    function("test/place", lines)
}
