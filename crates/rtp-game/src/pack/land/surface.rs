//! The tests that only a spot in new land needs, since rtp has never seen its chunk.

use rtp_landing::{Artifact, BlockClass, Rule};

use super::ON_THE_SURFACE;
use crate::pack::files::{Files, Function, function};
use crate::pack::safety::{blocks_of, doubts, square};
use crate::trigger::Trigger;

/// The surface is sampled up to this many steps from the chunk's middle, each of `GRID` blocks.
const SAMPLES: i32 = 10;
const GRID: i32 = 3;
/// Sand or gravel of more than this depth is trusted to stay.
const DEEPEST_LOOSE: i32 = 8;
/// A block with one of these words in its name comes from a player or a structure.
const BUILT: &str = "bookshelf brick bricks cobbled concrete cut door farmland fence glass glazed \
    hay lantern path planks polished purpur slab smooth stairs stripped tiles trapdoor wall wool";

pub(super) fn add(files: &mut Files, name: &Trigger, rule: &Rule) {
    let mut built = blocks_of(rule, |class| class != BlockClass::Free);
    built.retain(|id| {
        let path = id.split_once(':').map_or("", |(_, path)| path);
        let has_word = path.split('_').any(|word| BUILT.split(' ').any(|it| it == word));
        has_word || path == "cobblestone" || Artifact::of(id.as_str()).is_some()
    });
    files.block_tag(name, "built", &built);
    files.block_tag(name, "loose", &blocks_of(rule, |class| class == BlockClass::Loose));
    let yields = |class: BlockClass| {
        class.is_dangerous() || matches!(class, BlockClass::Free | BlockClass::Water)
    };
    files.block_tag(name, "yielding", &blocks_of(rule, yields));
    files.functions(name, wild(name).into_iter().chain([new_spot(name, rule)]));
}

/// `test/wild` leaves `#doubts` at 0 if no sample of the surface is built.
fn wild(name: &Trigger) -> [Function; 2] {
    let offsets = || (-SAMPLES..=SAMPLES).map(|step| step * GRID);
    // Where the End has no land, there is no block to test.
    let row = offsets().map(|x| {
        format!(
            "execute positioned ~{x} ~ ~ {ON_THE_SURFACE} if block ~ ~-1 ~ #{name}:built run {}",
            doubts(name, "add")
        )
    });
    let rows =
        offsets().map(|z| format!("execute positioned ~ ~ ~{z} run function {name}:test/wild_row"));
    let start = format!("scoreboard players set #doubts {name}.var 0");
    [function("test/wild", [start].into_iter().chain(rows)), function("test/wild_row", row)]
}

/// `test/new` raises `#doubts` if the ground could fall, or a danger lies on top of a near column.
fn new_spot(name: &Trigger, rule: &Rule) -> Function {
    let raise = doubts(name, "add");
    let mut lines = Vec::new();
    let mut loose = String::new();
    for depth in 1..=DEEPEST_LOOSE {
        loose += &format!("if block ~ ~-{depth} ~ #{name}:loose ");
        lines.push(format!(
            "execute {loose}if block ~ ~-{} ~ #{name}:yielding run {raise}",
            depth + 1
        ));
    }
    lines.extend(square(rule.safety_radius().into()).map(|(x, z)| {
        format!(
            "execute positioned ~{x} ~ ~{z} {ON_THE_SURFACE} if block ~ ~-1 ~ #{name}:harmful \
             run {raise}"
        )
    }));
    function("test/new", lines)
}
