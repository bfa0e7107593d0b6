//! The commands that call no other.

use fastnbt::Value;
use serde_json::Value as Json;

use super::data::result_of;
use super::game::{Entity, Game, Objective, Place, Source, Teleport};

impl Game {
    /// The command's result, or `None` if it failed.
    pub(super) fn command(&mut self, source: &Source, words: &[&str]) -> Option<i32> {
        let marker = || match source.entity {
            Some(Entity::Marker(marker)) => marker,
            _ => panic!("only a marker may run {words:?}"),
        };
        match words {
            ["scoreboard", "objectives", "add", name, kind] => {
                let new = Objective { criterion: (*kind).into(), ..Objective::default() };
                self.objectives.entry((*name).into()).or_insert(new);
            }
            ["scoreboard", "players", rest @ ..] => return self.scoreboard(source, rest),
            ["data", verb, "storage", id, path, rest @ ..] => {
                return self.data(source, verb, id, path, rest);
            }
            ["data", "get", "entity", "@s", path] => {
                return self.read_entity(source, path).pop().map(|value| result_of(&value, 1.0));
            }
            ["data", "modify", "entity", "@s", "Pos", "set", "from", "storage", id, path] => {
                let Some(Value::List(pos)) = self.read(id, path).pop() else { panic!("no {path}") };
                let [Value::Double(x), Value::Double(y), Value::Double(z)] = pos[..] else {
                    panic!("Pos takes three doubles, not {pos:?}")
                };
                self.markers.get_mut(&marker()).unwrap().at = [x, y, z];
            }
            ["kill", "@s"] => drop(self.markers.remove(&marker())),
            ["time", "query", "gametime"] => return Some(self.time),
            ["stopwatch", verb, id, scale @ ..] => return self.stopwatch(verb, id, scale),
            ["locate", "biome", tag] => return Some(self.locate(&source.place, tag)),
            ["forceload", "add", "~", "~"] => return self.force(&source.place),
            ["forceload", "remove", "~", "~"] => drop(self.forced.remove(&source.place.chunk())?),
            ["forceload", "remove", x, z] => {
                self.forced.remove(&source.moved([x, "0", z]).chunk())?;
            }
            ["tp", players, "@s"] => {
                self.teleport(source, players, self.markers[&marker()].clone());
            }
            ["tp", players, x, y, z] if !words.concat().contains('~') => {
                self.teleport(source, players, source.moved([x, y, z]));
            }
            ["say", text @ ..] => self.chat.push(("everyone".into(), text.join(" "))),
            ["tellraw", players, json] => {
                let text = self.render(&serde_json::from_str(json).unwrap());
                let told = self.holders(source, players).into_iter();
                self.chat.extend(told.map(|name| (name, text.clone())));
            }
            [command @ ("tag" | "ride" | "clear" | "spawnpoint"), players, rest @ ..]
            | ["effect" | "experience", command, players, rest @ ..] => {
                let mut result = None;
                for name in self.holders(source, players) {
                    result = self.player(&name).obey(&source.place, command, rest);
                }
                return result;
            }
            _ => panic!("{words:?}"),
        }
        Some(1)
    }

    fn stopwatch(&mut self, verb: &str, id: &str, scale: &[&str]) -> Option<i32> {
        assert!(self.packs[0].format >= 94, "this release has no stopwatch");
        let now = self.time + self.paused;
        match (verb, scale) {
            ("create", []) => Some(*self.stopwatches.entry(id.into()).or_insert(now)),
            ("restart", []) => self.stopwatches.insert(id.into(), now),
            ("query", []) => Some((now - self.stopwatches[id]) / 20),
            ("query", ["20"]) => Some(now - self.stopwatches[id]),
            _ => panic!("stopwatch {verb}"),
        }
    }

    fn teleport(&mut self, source: &Source, players: &str, to: Place) {
        assert!(self.is_readable(&to), "a player was sent to an unloaded chunk");
        assert_eq!(to.at.map(|it| it.rem_euclid(1.0)), [0.5, 0.0, 0.5], "not a block's centre");
        for name in self.holders(source, players) {
            let player = self.player(&name);
            assert!(!player.dead && !player.spectator && !player.riding, "{name} was teleported");
            if player.jailed {
                continue;
            }
            (player.place, player.lands) = (to.clone(), true);
            let dimension = to.dimension.clone();
            self.teleports.push(Teleport { player: name, dimension, to: to.block() });
        }
    }

    fn scoreboard(&mut self, source: &Source, words: &[&str]) -> Option<i32> {
        let [verb, holders, objective, rest @ ..] = words else { panic!("{words:?}") };
        let mut result = None;
        for holder in self.holders(source, holders) {
            let board = self.objectives.get_mut(*objective).expect(objective);
            let (operator, operand) = match (*verb, rest) {
                ("get", []) => return board.scores.get(&holder).copied(),
                ("reset", []) => {
                    board.enabled.remove(&holder);
                    return board.scores.remove(&holder);
                }
                ("enable", [])
                    if board.criterion == "trigger" && board.enabled.insert(holder.clone()) =>
                {
                    ("+=", 0)
                }
                ("enable", []) => continue,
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
                ">" => operand.max(*score),
                "<" => operand.min(*score),
                _ => panic!("{words:?}"),
            };
            result = Some(*score);
        }
        result
    }

    fn render(&self, text: &Json) -> String {
        match (text, &text["score"]) {
            (Json::Array(parts), _) => parts.iter().map(|part| self.render(part)).collect(),
            (_, Json::Null) => text["text"].as_str().unwrap().into(),
            (_, score) => {
                let scores = &self.objectives[score["objective"].as_str().unwrap()].scores;
                scores[score["name"].as_str().unwrap()].to_string()
            }
        }
    }
}
