//! The test in the game, just before a landing, that a spot is still safe.

use std::collections::BTreeSet;

use rtp_landing::BlockClass;

use super::area::PackArea;
use crate::id::GameId;

/// A spot is passed over if another player is this near.
const PRIVACY: u32 = 64;
/// A rule that allows a longer drop than this gets no test for one.
const DEEPEST_TESTED_DROP: i32 = 16;
/// Conditions to a command, so that a wide safety radius costs few commands.
const CHAIN: usize = 25;

/// The block tags that the test names.
pub(super) fn block_tags(area: &PackArea) -> [(&'static str, BTreeSet<GameId>); 4] {
    // A name that the game could not have is left out, as it would void its whole tag.
    let class = |wanted: fn(BlockClass) -> bool| {
        let listed = area.rule.blocks().filter(|&(_, class)| wanted(class));
        listed.flat_map(|(name, _)| GameId::parse(name)).collect()
    };
    [
        // Only the spots' own kinds of ground, so that a floor that was built since is noticed.
        ("ground", area.ground.clone()),
        // The spots of the stock are not known yet.
        ("any_ground", class(BlockClass::is_ground)),
        ("free", class(|class| class == BlockClass::Free)),
        ("harmful", class(BlockClass::is_dangerous)),
    ]
}

/// `test/spot`, which leaves `#doubts` at 0 if the spot is safe, and the function that it calls.
///
/// A block test beyond the world's height ends its command. So the doubts are counted first, and
/// each test that passes takes one away.
pub(super) fn functions(area: &PackArea) -> Vec<(String, String)> {
    let name = &area.trigger;
    let (raise, clear) = (doubts(area, "add"), doubts(area, "remove"));
    let mut conditions = vec![
        format!("unless entity @a[distance=..{PRIVACY},tag=!{name}.sent,gamemode=!spectator]"),
        format!("unless block ~ ~-1 ~ #{name}:any_ground[waterlogged=true]"),
        format!("unless block ~ ~-1 ~ #{name}:any_ground[type=bottom]"),
    ];
    for y in 0..2 {
        conditions.push(format!("if block ~ ~{y} ~ #{name}:free"));
        conditions.push(format!("unless block ~ ~{y} ~ #{name}:free[waterlogged=true]"));
    }
    let radius = i32::from(area.rule.safety_radius());
    for (x, z) in square(radius) {
        conditions.extend((-1..=2).map(|y| format!("unless block ~{x} ~{y} ~{z} #{name}:harmful")));
    }

    let job = format!("data storage {name}:state job.n");
    let mut lines = vec![
        "# At the spot: it is safe if no doubt is left.".to_owned(),
        format!(
            "scoreboard players set #doubts {name}.var {}",
            conditions.len().div_ceil(CHAIN) + 1
        ),
        format!("execute if {job} if block ~ ~-1 ~ #{name}:ground run {clear}"),
        format!("execute unless {job} if block ~ ~-1 ~ #{name}:any_ground run {clear}"),
        format!(
            "execute if block ~ ~ ~ minecraft:snow unless block ~ ~ ~ minecraft:snow[layers=1] \
             run {raise}"
        ),
    ];
    lines.extend(
        conditions.chunks(CHAIN).map(|all| format!("execute {} run {clear}", all.join(" "))),
    );

    let mut functions = Vec::new();
    let max_drop = i32::from(area.rule.max_drop());
    if radius > 0 && max_drop <= DEEPEST_TESTED_DROP {
        lines.extend(square(1).filter(|&column| column != (0, 0)).map(|(x, z)| {
            format!(
                "execute positioned ~{x} ~ ~{z} if block ~ ~ ~ #{name}:free \
                 if block ~ ~-1 ~ #{name}:free run function {name}:test/drop"
            )
        }));
        functions.push(("test/drop".to_owned(), drop_test(area, max_drop)));
    }
    functions.push(("test/spot".to_owned(), lines.join("\n") + "\n"));
    functions
}

fn drop_test(area: &PackArea, max_drop: i32) -> String {
    let name = &area.trigger;
    let mut text =
        "# Over a hole beside the spot: a fall must end soon, and on nothing harmful.\n".to_owned();
    text += &(doubts(area, "add") + "\n");
    let mut fallen = String::new();
    for y in (2..=max_drop + 1).map(|depth| -depth) {
        let block = format!("block ~ ~{y} ~ #{name}");
        let clear = doubts(area, "remove");
        text +=
            &format!("execute {fallen}unless {block}:free unless {block}:harmful run {clear}\n");
        fallen += &format!("if {block}:free ");
    }
    text
}

fn doubts(area: &PackArea, verb: &str) -> String {
    format!("scoreboard players {verb} #doubts {}.var 1", area.trigger)
}

fn square(radius: i32) -> impl Iterator<Item = (i32, i32)> {
    (-radius..=radius).flat_map(move |z| (-radius..=radius).map(move |x| (x, z)))
}
