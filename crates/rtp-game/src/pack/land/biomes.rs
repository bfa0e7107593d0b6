//! The rule's lists of biomes, as tags.

use std::collections::BTreeSet;

use rtp_landing::{Rule, vanilla_biomes};

use crate::id::GameId;
use crate::pack::files::{self, Files};
use crate::pack::template::Values;
use crate::trigger::Trigger;

/// They are never in the sky, where the pack asks, and seldom far away below. Without them, the
/// search for a rare biome would stall the game.
const CAVES: [&str; 3] =
    ["minecraft:deep_dark", "minecraft:dripstone_caves", "minecraft:lush_caves"];

/// Adds the tag `biomes`, of the only biomes allowed or else the denied ones, and `asked`.
pub(super) fn add(files: &mut Files, values: &mut Values, name: &Trigger, rule: &Rule) {
    let lists_the_allowed = rule.allowed_biomes().next().is_some();
    let named = rule.allowed_biomes().chain(rule.denied_biomes());
    let known = vanilla_biomes().map(GameId::parse).chain(named.map(GameId::parse));
    let known = known.flatten().map(|id| id.to_string());
    let mut listed: BTreeSet<_> =
        known.filter(|id| rule.allows_biome(id.as_str()) == lists_the_allowed).collect();
    // The waters of mods are in these tags.
    for water in ["ocean", "river"].into_iter().filter(|_| !lists_the_allowed) {
        if vanilla_biomes().all(|id| !id.ends_with(water) || !rule.allows_biome(id)) {
            listed.insert(format!("#minecraft:is_{water}"));
        }
    }
    let path = |tag| format!("data/{name}/tags/worldgen/biome/{tag}.json");
    files.json(path("biomes"), &files::tag(&listed));
    let own = format!("#{name}:biomes");
    files.json(path("asked"), &files::tag([own.as_str()].into_iter().chain(CAVES)));

    let sense = if lists_the_allowed { "if" } else { "unless" };
    values.set("wanted_answer", u8::from(lists_the_allowed));
    values.set("biome_test", format!("{sense} biome ~ ~ ~ {own}"));
}
