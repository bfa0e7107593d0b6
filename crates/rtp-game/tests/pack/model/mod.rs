//! A model of a server, just large enough to run the generated datapack.
//!
//! It follows the game's documented behaviour, and panics on a command, function, tag, objective
//! or macro argument that it does not know.

mod nbt;
mod pack;

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use serde_json::Value;

pub(crate) use self::pack::Pack;

pub(crate) type Block = [i32; 3];
type Chunk = (String, i32, i32);

#[derive(Default)]
pub(crate) struct Game {
    pub(crate) online: BTreeSet<&'static str>,
    pub(crate) dimensions: BTreeSet<&'static str>,
    /// Where the world differs from grass up to height 63 and air above.
    pub(crate) blocks: BTreeMap<Block, &'static str>,
    /// Each forced chunk, and the tick at which it has loaded.
    pub(crate) forced: BTreeMap<Chunk, i32>,
    pub(crate) load_ticks: i32,
    /// Player, dimension and position.
    pub(crate) teleports: Vec<(String, String, String)>,
    pub(crate) chat: Vec<(String, String)>,
    packs: Vec<Rc<Pack>>,
    time: i32,
    objectives: BTreeMap<String, BTreeMap<String, i32>>,
    enabled: BTreeSet<(String, String)>,
    storage: Value,
    tags: BTreeMap<String, Vec<String>>,
}

/// Who runs a command, and where.
#[derive(Clone)]
struct Source {
    pack: Rc<Pack>,
    player: String,
    dimension: String,
    at: Block,
}

/// A command's result (`None` if it failed), and whether it ends its function.
#[derive(Clone, Copy, Default)]
struct Outcome {
    value: Option<i32>,
    returns: bool,
}

impl Game {
    pub(crate) fn new(pack: &Pack, players: &[&'static str]) -> Self {
        let mut game = Self {
            online: players.iter().copied().collect(),
            dimensions: ["minecraft:overworld", "minecraft:the_nether"].into(),
            load_ticks: 3,
            ..Self::default()
        };
        game.reload(&[pack]);
        game
    }

    pub(crate) fn reload(&mut self, packs: &[&Pack]) {
        self.packs = packs.iter().map(|&pack| pack.clone().into()).collect();
        self.tags.clear();
        self.run_hook("minecraft:load");
        self.tick(1);
    }

    pub(crate) fn tick(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.time += 1;
            self.run_hook("minecraft:tick");
        }
    }

    pub(crate) fn trigger(&mut self, player: &str, objective: &str) {
        assert!(self.enabled.remove(&(player.into(), objective.into())), "the trigger is disabled");
        *self.score(player, objective) += 1;
    }

    /// Runs a function of the first pack from the console.
    pub(crate) fn call(&mut self, id: &str) -> Option<i32> {
        self.function(&Self::console(&self.packs[0]), id, &Value::Null)
    }

    fn console(pack: &Rc<Pack>) -> Source {
        let dimension = "minecraft:overworld".into();
        Source { pack: pack.clone(), player: String::new(), dimension, at: [0; 3] }
    }

    fn run_hook(&mut self, hook: &str) {
        for pack in self.packs.clone() {
            for id in pack.tag("function", hook) {
                self.function(&Self::console(&pack), &id, &Value::Null);
            }
        }
    }

    fn function(&mut self, source: &Source, id: &str, arguments: &Value) -> Option<i32> {
        let lines: Vec<_> = source.pack.function(id).map(|line| expand(line, arguments)).collect();
        let mut outcomes =
            lines.iter().map(|line| self.run(source, &line.split(' ').collect::<Vec<_>>()));
        outcomes.find(|outcome| outcome.returns)?.value
    }

    fn run(&mut self, source: &Source, words: &[&str]) -> Outcome {
        match words {
            ["execute", rest @ ..] => self.execute(source, rest),
            ["return", "run", rest @ ..] => Outcome { returns: true, ..self.run(source, rest) },
            ["return", value] => Outcome { value: value.parse().ok(), returns: true },
            _ => Outcome { value: self.command(source, words), returns: false },
        }
    }

    fn execute(&mut self, source: &Source, words: &[&str]) -> Outcome {
        let mut next = source.clone();
        match words {
            ["run", rest @ ..] => self.run(source, rest),
            ["as", selector, rest @ ..] => {
                let players = self.holders(source, selector).into_iter();
                players
                    .map(|player| self.execute(&Source { player, ..source.clone() }, rest))
                    .find(|outcome| outcome.returns)
                    .unwrap_or_default()
            }
            ["in", dimension, ..] if !self.dimensions.contains(dimension) => Outcome::default(),
            ["in", dimension, rest @ ..] => {
                next.dimension = (*dimension).into();
                self.execute(&next, rest)
            }
            ["positioned", x, y, z, rest @ ..] => {
                next.at = [x, y, z].map(|number| number.parse::<f64>().unwrap().floor() as i32);
                self.execute(&next, rest)
            }
            ["store", what, "score", holder, objective, rest @ ..] => {
                let outcome = self.execute(source, rest);
                let value =
                    if *what == "success" { outcome.value.map(|_| 1) } else { outcome.value };
                *self.score(holder, objective) = value.unwrap_or(0);
                outcome
            }
            ["store", "result", "storage", id, path, "int", "1", rest @ ..] => {
                let outcome = self.execute(source, rest);
                *nbt::slot(&mut self.storage[id], path) = outcome.value.unwrap_or(0).into();
                outcome
            }
            [sense @ ("if" | "unless"), test @ ..] => match self.test(source, test) {
                (count, _) if (count > 0) != (*sense == "if") => Outcome::default(),
                (count, []) => Outcome { value: Some(count as i32), returns: false },
                (_, rest) => self.execute(source, rest),
            },
            _ => panic!("execute {words:?}"),
        }
    }

    /// How many things match, and the words after the test.
    fn test<'a>(&mut self, source: &Source, words: &'a [&'a str]) -> (usize, &'a [&'a str]) {
        match words {
            ["score", holder, objective, "matches", range, rest @ ..] => {
                let (low, high) = range.split_once("..").unwrap_or((range, range));
                let range = low.parse().unwrap_or(i32::MIN)..=high.parse().unwrap_or(i32::MAX);
                let score = self.objectives[*objective].get(&self.holders(source, holder)[0]);
                (score.is_some_and(|score| range.contains(score)).into(), rest)
            }
            ["data", "storage", id, path, rest @ ..] => {
                (nbt::select(&self.storage[id], path).len(), rest)
            }
            ["entity", selector, rest @ ..] => (self.holders(source, selector).len(), rest),
            ["loaded", "~", "~", "~", rest @ ..] => (self.is_loaded(source).into(), rest),
            ["block", x, y, z, wanted, rest @ ..] => {
                assert!(self.is_loaded(source), "a block was tested in an unloaded chunk");
                let offset = [x, y, z].map(|word| word[1..].parse().unwrap_or(0));
                let at: Block = std::array::from_fn(|axis| source.at[axis] + offset[axis]);
                let plain = if at[1] < 64 { "minecraft:grass_block" } else { "minecraft:air" };
                let (name, state) = split_state(self.blocks.get(&at).unwrap_or(&plain));
                let (wanted, wanted_state) = split_state(wanted);
                let named = wanted.strip_prefix('#').map_or(name == wanted, |tag| {
                    let blocks = self.tags.entry(tag.into());
                    blocks
                        .or_insert_with(|| source.pack.tag("block", tag))
                        .iter()
                        .any(|id| id == name)
                });
                ((named && state.contains(wanted_state)).into(), rest)
            }
            _ => panic!("if {words:?}"),
        }
    }

    fn command(&mut self, source: &Source, words: &[&str]) -> Option<i32> {
        match words {
            ["function", id] => return self.function(source, id, &Value::Null),
            ["function", id, "with", "storage", storage, path] => {
                let arguments = nbt::select(&self.storage[storage], path).remove(0);
                return self.function(source, id, &arguments);
            }
            ["scoreboard", "objectives", "add", name, _] => {
                self.objectives.entry((*name).into()).or_default();
            }
            ["scoreboard", "players", rest @ ..] => return self.scoreboard(source, rest),
            ["data", verb, "storage", id, path, rest @ ..] => {
                return self.data(verb, id, path, rest);
            }
            ["time", "query", "gametime"] => return Some(self.time),
            ["forceload", "add", "~", "~"] if self.forced.contains_key(&source.chunk()) => {
                return None;
            }
            ["forceload", "add", "~", "~"] => {
                self.forced.insert(source.chunk(), self.time + self.load_ticks);
            }
            ["forceload", "remove", "~", "~"] => {
                return self.forced.remove(&source.chunk()).map(|_| 1);
            }
            ["tp", "@s", to @ ..] => {
                assert!(self.is_loaded(source), "a player was sent to an unloaded chunk");
                self.teleports.push((
                    source.player.clone(),
                    source.dimension.clone(),
                    to.join(" "),
                ));
            }
            ["tellraw", "@s", json @ ..] => {
                let text = self.render(&serde_json::from_str(&json.join(" ")).unwrap());
                self.chat.push((source.player.clone(), text));
            }
            _ => panic!("{words:?}"),
        }
        Some(1)
    }

    fn scoreboard(&mut self, source: &Source, words: &[&str]) -> Option<i32> {
        let [verb, holders, objective, rest @ ..] = words else { panic!("{words:?}") };
        let mut result = None;
        for holder in self.holders(source, holders) {
            let (operator, operand) = match (*verb, rest) {
                ("get", []) => return self.objectives[*objective].get(&holder).copied(),
                ("reset", []) => return self.objectives.get_mut(*objective)?.remove(&holder),
                ("enable", []) => {
                    self.enabled.insert((holder.clone(), (*objective).into()));
                    ("+=", 0)
                }
                ("set", [number]) => ("=", number.parse().unwrap()),
                ("add", [number]) => ("+=", number.parse().unwrap()),
                ("remove", [number]) => ("-=", number.parse().unwrap()),
                ("operation", [operator, other, from]) => {
                    (*operator, *self.score(&self.holders(source, other)[0], from))
                }
                _ => panic!("{words:?}"),
            };
            let score = self.score(&holder, objective);
            *score = match operator {
                "=" => operand,
                "+=" => *score + operand,
                "-=" => *score - operand,
                "/=" => score.div_euclid(operand),
                "%=" => score.rem_euclid(operand),
                _ => panic!("{words:?}"),
            };
            result = Some(*score);
        }
        result
    }

    fn data(&mut self, verb: &str, id: &str, path: &str, rest: &[&str]) -> Option<i32> {
        let (how, value) = match (verb, rest) {
            ("get", []) => {
                return Some(nbt::select(&self.storage[id], path).first()?.as_i64()? as i32);
            }
            ("remove", []) => {
                nbt::remove(&mut self.storage[id], path);
                return Some(1);
            }
            ("modify", [how, "value", snbt @ ..]) => (*how, nbt::parse(&snbt.join(" "))),
            ("modify", [how, "from", "storage", other, from]) => {
                (*how, nbt::select(&self.storage[other], from).remove(0))
            }
            _ => panic!("data {verb} {rest:?}"),
        };
        match (how, nbt::slot(&mut self.storage[id], path), value) {
            ("set", slot, value) => *slot = value,
            ("merge", Value::Object(slot), Value::Object(value)) => slot.extend(value),
            ("append", Value::Array(slot), value) => slot.push(value),
            ("append", slot @ Value::Null, value) => *slot = vec![value].into(),
            _ => panic!("data modify {rest:?}"),
        }
        Some(1)
    }

    fn holders(&self, source: &Source, selector: &str) -> Vec<String> {
        let online = self.online.iter().map(|&player| player.to_owned());
        if let Some(filter) = selector.strip_prefix("@a[scores={") {
            let (objective, value) = filter.split_once('}').unwrap().0.split_once('=').unwrap();
            let wanted = value.parse().unwrap();
            return online
                .filter(|it| self.objectives[objective].get(it) == Some(&wanted))
                .collect();
        }
        match selector {
            "@a" => online.collect(),
            "@s" if !source.player.is_empty() => vec![source.player.clone()],
            _ if selector.starts_with('#') => vec![selector.into()],
            _ => panic!("selector {selector}"),
        }
    }

    fn score(&mut self, holder: &str, objective: &str) -> &mut i32 {
        self.objectives.get_mut(objective).expect(objective).entry(holder.into()).or_default()
    }

    fn is_loaded(&self, source: &Source) -> bool {
        self.forced.get(&source.chunk()).is_some_and(|&ready| ready <= self.time)
    }

    fn render(&self, text: &Value) -> String {
        match (text, &text["score"]) {
            (Value::Array(parts), _) => parts.iter().map(|part| self.render(part)).collect(),
            (_, Value::Null) => text["text"].as_str().unwrap().into(),
            (_, score) => {
                let scores = &self.objectives[score["objective"].as_str().unwrap()];
                scores[score["name"].as_str().unwrap()].to_string()
            }
        }
    }
}

impl Source {
    fn chunk(&self) -> Chunk {
        (self.dimension.clone(), self.at[0] >> 4, self.at[2] >> 4)
    }
}

fn split_state(block: &str) -> (&str, &str) {
    block.trim_end_matches(']').split_once('[').unwrap_or((block, ""))
}

/// A line with its macro arguments filled in.
fn expand(line: &str, arguments: &Value) -> String {
    let Some(line) = line.strip_prefix('$') else { return line.into() };
    assert!(line.contains("$("), "a macro line needs an argument: {line}");
    let fill = |line: String, (key, value): (&String, &Value)| {
        line.replace(&format!("$({key})"), value.to_string().trim_matches('"'))
    };
    let line = arguments.as_object().expect(line).iter().fold(line.to_owned(), fill);
    assert!(!line.contains("$("), "an argument is missing: {line}");
    line
}
