//! `/data` on command storage.

use fastnbt::Value;

use super::game::Game;
use super::nbt;

impl Game {
    fn root(&mut self, id: &str) -> &mut Value {
        self.storage.entry(id.into()).or_insert_with(nbt::empty)
    }

    pub(super) fn read(&mut self, id: &str, path: &str) -> Vec<Value> {
        let found = nbt::select(self.root(id), &nbt::path(path), None);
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

    pub(super) fn data(&mut self, verb: &str, id: &str, path: &str, rest: &[&str]) -> Option<i32> {
        self.answer = format!("Modified storage {id}");
        match (verb, rest) {
            ("get", []) => {
                self.answer = format!("Found no elements matching {path}");
                let value = self.read(id, path).pop()?;
                self.answer =
                    format!("Storage {id} has the following contents: {}", nbt::show(&value));
                return Some(value.as_i64().unwrap_or(1) as i32);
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
            _ => panic!("data {verb} {rest:?}"),
        }
        Some(1)
    }
}
