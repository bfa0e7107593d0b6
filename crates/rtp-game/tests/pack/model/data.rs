//! `/data` on command storage.

use fastnbt::Value;

use super::game::{Entity, Game, Source};
use super::nbt;

impl Game {
    fn root(&mut self, id: &str) -> &mut Value {
        self.storage.entry(id.into()).or_insert_with(nbt::empty)
    }

    pub(super) fn read(&mut self, id: &str, path: &str) -> Vec<Value> {
        let found = nbt::select(self.root(id), &nbt::path(path), None);
        found.into_iter().map(|value| value.clone()).collect()
    }

    pub(super) fn read_entity(&self, source: &Source, path: &str) -> Vec<Value> {
        let mut data = match source.entity.as_ref().unwrap() {
            Entity::Player(name) => self.players[name].data(name, self.packs[0].format),
            Entity::Marker(marker) => fastnbt::nbt!({ "Pos": self.markers[marker].at.to_vec() }),
        };
        let found = nbt::select(&mut data, &nbt::path(path), None);
        found.into_iter().map(|value| value.clone()).collect()
    }

    pub(super) fn write(&mut self, id: &str, path: &str, how: &str, value: Value) {
        let fresh = if how == "append" { Value::List(Vec::new()) } else { nbt::empty() };
        let slot = nbt::select(self.root(id), &nbt::path(path), Some(&fresh)).pop().expect(path);
        match (how, slot, value) {
            ("set", slot, value) => *slot = value,
            ("merge", Value::Compound(slot), Value::Compound(value)) => slot.extend(value),
            ("append", Value::List(slot), value) => slot.push(value),
            _ => panic!("data modify {path} {how}"),
        }
    }

    pub(super) fn data(
        &mut self,
        source: &Source,
        verb: &str,
        id: &str,
        path: &str,
        rest: &[&str],
    ) -> Option<i32> {
        self.answer = format!("Modified storage {id}");
        match (verb, rest) {
            ("get", scale) => {
                self.answer = format!("Found no elements matching {path}");
                let value = self.read(id, path).pop()?;
                self.answer =
                    format!("Storage {id} has the following contents: {}", nbt::show(&value));
                return Some(result_of(
                    &value,
                    scale.first().map_or(1.0, |it| it.parse().unwrap()),
                ));
            }
            ("remove", []) if nbt::remove(self.root(id), &nbt::path(path)) => {}
            ("remove", []) => {
                self.answer =
                    "Nothing changed. The specified properties already have these values".into();
                return None;
            }
            ("modify", [how, "value", snbt]) => self.write(id, path, how, nbt::parse(snbt)),
            ("modify", [how, "from", "storage", other, from]) => {
                let value = self.read(other, from).pop()?;
                self.write(id, path, how, value);
            }
            ("modify", [how, "from", "entity", "@s", from]) => {
                let value = self.read_entity(source, from).pop()?;
                self.write(id, path, how, value);
            }
            _ => panic!("data {verb} {rest:?}"),
        }
        Some(1)
    }
}

/// What `data get` returns: a number rounded down, or a length.
pub(super) fn result_of(value: &Value, scale: f64) -> i32 {
    match value {
        Value::List(items) => items.len() as i32,
        Value::Compound(fields) => fields.len() as i32,
        number => number.as_f64().map_or(1, |number| (number * scale).floor() as i32),
    }
}
