//! Selectors, and the conditions of `execute if`.

use super::game::{Entity, Game, Source};
use super::nbt;

impl Game {
    pub(super) fn entities(&self, source: &Source, selector: &str) -> Vec<Entity> {
        let online = self.players.iter().filter(|(_, player)| player.online);
        let mut found: Vec<_> = match &selector[..2] {
            "@a" => online.map(|(name, _)| Entity::Player(name.clone())).collect(),
            "@e" => online
                .filter(|(_, it)| !it.dead)
                .map(|(it, _)| Entity::Player(it.clone()))
                .collect(),
            "@s" => source.entity.iter().cloned().collect(),
            _ => panic!("selector {selector}"),
        };
        let options = selector.get(3..selector.len() - 1).unwrap_or_default();
        // The NBT of a tag may hold commas, and stands alone.
        let parts = if options.starts_with("nbt=") { 1 } else { usize::MAX };
        for (key, value) in options.splitn(parts, ',').filter_map(|it| it.split_once('=')) {
            let (wanted, value) = value.strip_prefix('!').map_or((true, value), |it| (false, it));
            found.retain(|entity| match entity {
                Entity::Player(name) => self.has_option(source, name, key, value) == wanted,
                Entity::Marker(_) => false,
            });
        }
        found
    }

    fn has_option(&self, source: &Source, name: &str, key: &str, value: &str) -> bool {
        let player = &self.players[name];
        match (key, value) {
            ("limit", "1") | ("type", "minecraft:player") => true,
            ("gamemode", "spectator") => player.spectator,
            ("tag", _) => player.tags.contains(value),
            ("nbt", _) => nbt::fits(&player.data(name, self.packs[0].format), &nbt::parse(value)),
            ("scores", _) => {
                let (objective, range) = value.trim_matches(['{', '}']).split_once('=').unwrap();
                self.objectives[objective].scores.get(name).is_some_and(|&it| within(it, range))
            }
            ("distance", _) => {
                let gap = |axis: usize| (player.place.at[axis] - source.place.at[axis]).powi(2);
                let distance = (0..3).map(gap).sum::<f64>().sqrt();
                player.place.dimension == source.place.dimension
                    && within(distance.ceil() as i32, value)
            }
            _ => panic!("selector option {key}={value}"),
        }
    }

    /// The names of the players that a selector finds, or a name as it is.
    pub(super) fn holders(&self, source: &Source, selector: &str) -> Vec<String> {
        if !selector.starts_with('@') {
            return vec![selector.into()];
        }
        let name = |entity| match entity {
            Entity::Player(name) => name,
            Entity::Marker(_) => panic!("a marker was taken for a player"),
        };
        self.entities(source, selector).into_iter().map(name).collect()
    }

    /// How many things match (`None` for an error), and the words after the condition.
    pub(super) fn test<'a>(
        &mut self,
        source: &Source,
        words: &'a [&'a str],
    ) -> (Option<usize>, &'a [&'a str]) {
        let score = |holder, objective: &str| {
            self.objectives[objective].scores.get(&self.holders(source, holder)[0]).copied()
        };
        let (holds, rest) = match words {
            ["score", holder, objective, "matches", range, rest @ ..] => {
                (score(holder, objective).is_some_and(|score| within(score, range)), rest)
            }
            ["score", holder, objective, operator, other, from, rest @ ..] => {
                let both = score(holder, objective).zip(score(other, from));
                let sign = |(a, b): (i32, i32)| ['<', '=', '>'][(a.cmp(&b) as i8 + 1) as usize];
                (both.is_some_and(|both| operator.contains(sign(both))), rest)
            }
            ["data", "storage", id, path, rest @ ..] => {
                return (Some(self.read(id, path).len()), rest);
            }
            ["data", "entity", "@s", path, rest @ ..] => {
                return (Some(self.read_entity(source, path).len()), rest);
            }
            ["dimension", id, rest @ ..] if !self.dimensions.contains(id) => return (None, rest),
            ["dimension", id, rest @ ..] => (source.place.dimension == *id, rest),
            ["biome", "~", "~", "~", tag, rest @ ..] => {
                assert!(self.is_readable(&source.place), "a biome was tested in an unloaded chunk");
                (self.has_biome(tag, self.biome_at(source.place.block())), rest)
            }
            ["entity", selector, rest @ ..] => (!self.entities(source, selector).is_empty(), rest),
            ["loaded", "~", "~", "~", rest @ ..] => (self.is_loaded(&source.place), rest),
            ["predicate", id, rest @ ..] if !self.packs[0].predicates.contains_key(*id) => {
                return (None, rest);
            }
            ["predicate", id, rest @ ..] => (self.predicate(source, id), rest),
            ["block", x, y, z, wanted, rest @ ..] => {
                let place = source.moved([x, y, z]);
                if !self.is_readable(&place) || !(-64..320).contains(&place.block()[1]) {
                    return (None, rest);
                }
                let (name, state) = split_state(self.block_at(place.block()));
                let (wanted, wanted_state) = split_state(wanted);
                let named = wanted.strip_prefix('#').map_or(name == wanted, |tag| {
                    let members = self.resource(tag, |pack| &pack.block_tags);
                    members.contains(name)
                        || name.ends_with("_slab") && members.contains("#minecraft:slabs")
                });
                (named && state.contains(wanted_state), rest)
            }
            _ => panic!("if {words:?}"),
        };
        (Some(holds.into()), rest)
    }

    fn predicate(&self, source: &Source, id: &str) -> bool {
        let (predicate, format) =
            (self.resource(id, |pack| &pack.predicates), self.packs[0].format);
        let key = if format < 107 { "type_specific" } else { "minecraft:type_specific/player" };
        let wanted = &predicate["predicate"][key]["stats"][0];
        let player = &self.players[&self.holders(source, "@s")[0]];
        let value = match wanted["stat"].as_str().unwrap() {
            "minecraft:play_time" => player.play_time,
            "minecraft:leave_game" => player.times_left,
            other => panic!("statistic {other}"),
        };
        value >= wanted["value"]["min"].as_u64().unwrap()
    }
}

fn within(value: i32, range: &str) -> bool {
    let (low, high) = range.split_once("..").unwrap_or((range, range));
    let bound = |text: &str, open| if text.is_empty() { open } else { text.parse().expect(range) };
    (bound(low, i32::MIN)..=bound(high, i32::MAX)).contains(&value)
}

fn split_state(block: &str) -> (&str, &str) {
    block.trim_end_matches(']').split_once('[').unwrap_or((block, ""))
}
