//! The commands that call no other.

use fastnbt::Value;
use serde_json::Value as Json;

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
                let new = Objective { is_trigger: *kind == "trigger", ..Objective::default() };
                self.objectives.entry((*name).into()).or_insert(new);
            }
            ["scoreboard", "players", rest @ ..] => return self.scoreboard(source, rest),
            ["data", verb, "storage", id, path, rest @ ..] => {
                return self.data(verb, id, path, rest);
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
            ["forceload", "add", "~", "~"] if self.forced.contains_key(&source.place.chunk()) => {
                return None;
            }
            ["forceload", "add", "~", "~"] => {
                *self.loads.entry(self.time).or_default() += 1;
                self.forced.insert(source.place.chunk(), self.time + self.load_ticks);
            }
            ["forceload", "remove", "~", "~"] => drop(self.forced.remove(&source.place.chunk())?),
            ["forceload", "remove", x, z] => {
                self.forced.remove(&source.place.moved([x, "0", z]).chunk())?;
            }
            ["tp", players, "@s"] => {
                self.teleport(source, players, self.markers[&marker()].clone());
            }
            ["tp", players, x, y, z] if !words.concat().contains('~') => {
                self.teleport(source, players, source.place.moved([x, y, z]));
            }
            ["say", text @ ..] => self.chat.push(("everyone".into(), text.join(" "))),
            ["tellraw" | "tag" | "ride", players, rest @ ..]
            | ["effect", "give", players, rest @ ..] => {
                for player in self.holders(source, players) {
                    self.on_player(player, words[0], rest);
                }
            }
            _ => panic!("{words:?}"),
        }
        Some(1)
    }

    fn on_player(&mut self, name: String, command: &str, words: &[&str]) {
        let player = self.player(&name);
        match (command, words) {
            ("tag", ["add", tag]) => drop(player.tags.insert((*tag).into())),
            ("tag", ["remove", tag]) => drop(player.tags.remove(*tag)),
            ("ride", ["dismount"]) => player.riding = false,
            ("effect", [effect, seconds, amplifier, "true"]) => {
                let ticks = 20 * seconds.parse::<u32>().unwrap();
                assert!((20..=20_000_000).contains(&ticks));
                player.effects.insert((*effect).into(), (amplifier.parse().unwrap(), ticks));
            }
            ("tellraw", [json]) => {
                let text = self.render(&serde_json::from_str(json).unwrap());
                self.chat.push((name, text));
            }
            _ => panic!("{command} {words:?}"),
        }
    }

    fn teleport(&mut self, source: &Source, players: &str, to: Place) {
        assert!(self.is_loaded(&to), "a player was sent to an unloaded chunk");
        assert_eq!(to.at.map(|it| it.rem_euclid(1.0)), [0.5, 0.0, 0.5], "not a block's centre");
        for name in self.holders(source, players) {
            let player = self.player(&name);
            assert!(!player.dead && !player.spectator && !player.riding, "{name} was teleported");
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
                ("enable", []) if board.is_trigger && board.enabled.insert(holder.clone()) => {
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
