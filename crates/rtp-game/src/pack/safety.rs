//! The test in the game, just before a landing, that a spot is still safe.

use std::collections::BTreeSet;

use rtp_landing::{BlockClass, Rule};

use super::area::PackArea;
use super::files::{Files, Function, function};
use crate::id::GameId;
use crate::trigger::Trigger;

/// A spot is passed over if another player is this near.
const PRIVACY: u32 = 64;
/// A rule that allows a longer drop than this gets no test for one.
const DEEPEST_TESTED_DROP: i32 = 16;
/// Conditions to a command, so that a wide safety radius costs few commands.
const CHAIN: usize = 25;

/// Adds `test/spot`, and the tags that it and its callers name.
pub(super) fn add(files: &mut Files, area: &PackArea) {
    let PackArea { trigger, rule, .. } = area;
    // Only the spots' own kinds of ground, so that a floor that was built since is noticed.
    let mut ground: BTreeSet<_> = area.ground.iter().map(GameId::to_string).collect();
    if area.generates() {
        ground.extend(natural_ground(rule));
    }
    files.block_tag(trigger, "ground", &ground);
    // The spots of the stock are not known yet.
    files.block_tag(trigger, "any_ground", &blocks_of(rule, |class| rule.lands_on(class)));
    files.block_tag(trigger, "free", &blocks_of(rule, |class| class == BlockClass::Free));
    files.block_tag(trigger, "harmful", &blocks_of(rule, BlockClass::is_dangerous));
    files.functions(trigger, functions(area));
}

/// A name that the game could not have is left out, as it would void its whole tag.
pub(super) fn blocks_of(rule: &Rule, wanted: impl Fn(BlockClass) -> bool) -> BTreeSet<String> {
    let listed = rule.blocks().filter(|&(_, class)| wanted(class));
    listed.flat_map(|(name, _)| GameId::parse(name)).map(|id| id.to_string()).collect()
}

/// Without ice, under which the pack does not look for water.
pub(super) fn natural_ground(rule: &Rule) -> BTreeSet<String> {
    blocks_of(rule, |class| matches!(class, BlockClass::Ground | BlockClass::Loose))
}

/// The conditions under which the feet and the head are free.
pub(super) fn room_for_the_body(name: &Trigger) -> [String; 2] {
    [0, 1].map(|y| {
        format!(
            "if block ~ ~{y} ~ #{name}:free unless block ~ ~{y} ~ #{name}:free[waterlogged=true]"
        )
    })
}

/// `test/spot` leaves `#doubts` at 1 if the spot is safe. The caller takes that one away for the
/// right kind of ground.
///
/// A block test beyond the world's height ends its command. So the doubts are counted first, and
/// each test that passes takes one away.
fn functions(area: &PackArea) -> Vec<Function> {
    let name = &area.trigger;
    let mut conditions = vec![
        format!("unless entity @a[distance=..{PRIVACY},tag=!{name}.sent,gamemode=!spectator]"),
        format!("unless block ~ ~-1 ~ #{name}:any_ground[waterlogged=true]"),
        format!("unless block ~ ~-1 ~ #{name}:any_ground[type=bottom]"),
    ];
    conditions.extend(room_for_the_body(name));
    let radius = i32::from(area.rule.safety_radius());
    for (x, z) in square(radius) {
        conditions.extend((-1..=2).map(|y| format!("unless block ~{x} ~{y} ~{z} #{name}:harmful")));
    }

    let mut lines = vec![
        format!(
            "scoreboard players set #doubts {name}.var {}",
            conditions.len().div_ceil(CHAIN) + 1
        ),
        format!(
            "execute if block ~ ~ ~ minecraft:snow unless block ~ ~ ~ minecraft:snow[layers=1] \
             run {}",
            doubts(name, "add")
        ),
    ];
    let clear =
        |all: &[String]| format!("execute {} run {}", all.join(" "), doubts(name, "remove"));
    lines.extend(conditions.chunks(CHAIN).map(clear));

    let mut functions = Vec::new();
    let max_drop = i32::from(area.rule.max_drop());
    if radius > 0 && max_drop <= DEEPEST_TESTED_DROP {
        lines.extend(square(1).filter(|&column| column != (0, 0)).map(|(x, z)| {
            format!(
                "execute positioned ~{x} ~ ~{z} if block ~ ~ ~ #{name}:free \
                 if block ~ ~-1 ~ #{name}:free run function {name}:test/drop"
            )
        }));
        functions.push(drop_test(name, max_drop));
    }
    functions.push(function("test/spot", lines));
    functions
}

fn drop_test(name: &Trigger, max_drop: i32) -> Function {
    let mut lines = vec![
        "# Over a hole beside the spot: a fall must end soon, and on nothing harmful.".to_owned(),
        doubts(name, "add"),
    ];
    let mut fallen = String::new();
    for y in (2..=max_drop + 1).map(|depth| -depth) {
        let block = format!("block ~ ~{y} ~ #{name}");
        let clear = doubts(name, "remove");
        lines.push(format!(
            "execute {fallen}unless {block}:free unless {block}:harmful run {clear}"
        ));
        fallen += &format!("if {block}:free ");
    }
    function("test/drop", lines)
}

pub(super) fn doubts(name: &Trigger, verb: &str) -> String {
    format!("scoreboard players {verb} #doubts {name}.var 1")
}

pub(super) fn square(radius: i32) -> impl Iterator<Item = (i32, i32)> {
    (-radius..=radius).flat_map(move |z| (-radius..=radius).map(move |x| (x, z)))
}
