//! Ticks, functions and `execute`.

use std::rc::Rc;

use fastnbt::Value;

use super::game::{Entity, Game, Source};
use super::pack::{Pack, words};

/// The format of 1.20.3. The model allows macros and `return` from there on.
const MACROS: u64 = 26;

/// A command's result (`None` if it failed), and whether it ends its function.
#[derive(Clone, Copy, Default)]
struct Outcome {
    value: Option<i32>,
    returns: bool,
}

impl Game {
    pub(crate) fn new(pack: &Rc<Pack>, players: &[&str]) -> Self {
        let mut game = Self::with_players(players);
        game.reload(&[pack]);
        game
    }

    pub(crate) fn reload(&mut self, packs: &[&Rc<Pack>]) {
        self.packs = packs.iter().copied().cloned().collect();
        self.run_hook("minecraft:load");
        self.tick(1);
    }

    pub(crate) fn tick(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.time += 1;
            let before = self.commands;
            self.run_hook("minecraft:tick");
            self.busiest = self.busiest.max(self.commands - before);
            assert!(self.markers.is_empty(), "a marker outlived its tick");
            self.tick_players();
        }
    }

    /// Runs a command from the console, and gives its result.
    pub(crate) fn call(&mut self, command: &str) -> Option<i32> {
        self.run_line(&Source::console(), &words(command)).value
    }

    /// Runs a command as RCON does, and gives its answer.
    pub(crate) fn ask(&mut self, command: &str) -> String {
        self.call(command);
        std::mem::take(&mut self.answer)
    }

    fn run_hook(&mut self, hook: &str) {
        for pack in self.packs.clone() {
            for id in pack.hooks.get(hook).into_iter().flatten() {
                self.function(&Source::console(), id, None);
            }
        }
    }

    fn function(&mut self, source: &Source, id: &str, arguments: Option<&Value>) -> Option<i32> {
        for line in self.resource(id, |pack| &pack.functions).clone().iter() {
            let outcome = if line[0].starts_with('$') {
                assert!(self.packs[0].format >= MACROS, "a macro in {id}");
                assert!(
                    !(self.essentials && line.join(" ").contains("tp ")),
                    "EssentialsX took {id}"
                );
                self.run_line(source, &words(&expand(&line.join(" ")[1..], arguments.expect(id))))
            } else {
                self.run_line(source, line)
            };
            if outcome.returns {
                return outcome.value;
            }
        }
        None
    }

    fn run_line(&mut self, source: &Source, line: &[String]) -> Outcome {
        self.commands += 1;
        self.run(source, &line.iter().map(String::as_str).collect::<Vec<_>>())
    }

    fn run(&mut self, source: &Source, words: &[&str]) -> Outcome {
        let value = match words {
            ["execute", rest @ ..] => return self.execute(source, rest, false),
            ["return", ..] if self.packs[0].format < MACROS => panic!("{words:?}"),
            ["return", "run", rest @ ..] => {
                return Outcome { returns: true, ..self.run(source, rest) };
            }
            ["return", value] => return Outcome { value: value.parse().ok(), returns: true },
            ["function", tag] if tag.starts_with('#') => {
                let ids = self.resource(&tag[1..], |pack| &pack.hooks).clone();
                let exists =
                    |id: &String| self.packs.iter().any(|it| it.functions.contains_key(id));
                let found: Vec<_> = ids.into_iter().filter(exists).collect();
                found.iter().fold(None, |_, id| self.function(source, id, None))
            }
            ["function", id] => self.function(source, id, None),
            ["function", id, "with", "storage", storage, path] => {
                let arguments = self.read(storage, path).pop();
                self.function(source, id, arguments.as_ref())
            }
            _ => self.command(source, words),
        };
        Outcome { value, returns: false }
    }

    fn execute(&mut self, source: &Source, words: &[&str], stores: bool) -> Outcome {
        let mut next = source.clone();
        let rest = match words {
            ["run", "function", ..] if stores && self.packs[0].format < MACROS => {
                panic!("a function has no result here")
            }
            ["run", rest @ ..] => return self.run(source, rest),
            ["as", selector, rest @ ..] => {
                let mut outcome = Outcome::default();
                for (branch, entity) in self.entities(source, selector).into_iter().enumerate() {
                    next.entity = Some(entity);
                    // A branch costs a command only if it passes the condition on a score.
                    let wanted = Some(usize::from(rest[0] == "if"));
                    if rest[1] != "score" || self.test(&next, &rest[1..]).0 == wanted {
                        self.commands += u64::from(branch > 0);
                        outcome = self.execute(&next, rest, stores);
                    }
                    if outcome.returns {
                        break;
                    }
                }
                return outcome;
            }
            ["on", "passengers", ..] => return Outcome::default(),
            ["in", dimension, ..] if !self.dimensions.contains(dimension) => {
                return Outcome::default();
            }
            ["in", dimension, rest @ ..] => {
                next.place.dimension = (*dimension).into();
                rest
            }
            ["at", "@s", rest @ ..] => {
                next.place = match source.entity.as_ref().unwrap() {
                    Entity::Marker(marker) => self.markers[marker].clone(),
                    Entity::Player(name) => self.players[name].place.clone(),
                };
                rest
            }
            ["positioned", "over", "motion_blocking_no_leaves", rest @ ..] => {
                assert!(
                    self.is_readable(&source.place),
                    "a surface was sought in an unloaded chunk"
                );
                next.place.at[1] = self.surface(source.place.block()).into();
                rest
            }
            ["positioned", x, y, z, rest @ ..] => {
                next.place = source.moved([x, y, z]);
                rest
            }
            ["rotated", yaw, "0", rest @ ..] => {
                next.facing = yaw.parse::<usize>().unwrap() / 90;
                rest
            }
            ["summon", "minecraft:marker", rest @ ..] => {
                next.entity = Some(Entity::Marker(self.markers.len()));
                self.markers.insert(self.markers.len(), source.place.clone());
                rest
            }
            ["store", what, target @ ..] => return self.store(source, *what == "success", target),
            [sense @ ("if" | "unless"), test @ ..] => match self.test(source, test) {
                (_, [_, ..]) if stores => panic!("releases differ on what this stores: {words:?}"),
                (Some(count), rest) if (count > 0) == (*sense == "if") && !rest.is_empty() => rest,
                (Some(count), _) if (count > 0) == (*sense == "if") => {
                    self.answer = format!("Test passed, count: {count}");
                    return Outcome { value: Some(count as i32), returns: false };
                }
                _ => {
                    self.answer = "Test failed".into();
                    return Outcome::default();
                }
            },
            _ => panic!("execute {words:?}"),
        };
        self.execute(&next, rest, stores)
    }

    fn store(&mut self, source: &Source, success: bool, words: &[&str]) -> Outcome {
        let (target, rest) = words.split_at(if words[0] == "score" { 3 } else { 5 });
        let outcome = self.execute(source, rest, true);
        let value = outcome.value.map_or(0, |value| if success { 1 } else { value });
        match target {
            ["score", holder, objective] => {
                *self.score(&self.holders(source, holder)[0], objective) = value;
            }
            ["storage", id, path, "int", scale] => {
                self.write(id, path, "set", (value * scale.parse::<i32>().unwrap()).into());
            }
            ["storage", id, path, "double", "1"] => {
                self.write(id, path, "set", f64::from(value).into());
            }
            _ => panic!("store {target:?}"),
        }
        outcome
    }
}

/// A macro line with its arguments filled in.
fn expand(line: &str, arguments: &Value) -> String {
    let Value::Compound(arguments) = arguments else { panic!("{arguments:?}") };
    assert!(line.contains("$("), "a macro line needs an argument: {line}");
    let line = arguments.iter().fold(line.to_owned(), |line, (key, value)| match value {
        Value::String(text) => line.replace(&format!("$({key})"), text),
        Value::Int(number) => line.replace(&format!("$({key})"), &number.to_string()),
        _ => line,
    });
    assert!(!line.contains("$("), "an argument is missing: {line}");
    line
}
