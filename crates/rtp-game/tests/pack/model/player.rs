//! A player, and the commands that change only them.

use std::collections::{BTreeMap, BTreeSet};

use fastnbt::{IntArray, Value, nbt};

use super::game::{Block, Place};

#[derive(Clone, Debug, Default)]
pub(crate) struct Player {
    pub(crate) online: bool,
    pub(crate) dead: bool,
    pub(crate) spectator: bool,
    pub(crate) riding: bool,
    /// A plugin cancels their teleports.
    pub(crate) jailed: bool,
    /// The blocks fallen so far, and whether a teleport has put ground under them.
    pub(crate) fallen: u32,
    pub(super) lands: bool,
    pub(crate) tags: BTreeSet<String>,
    /// The amplifier and the ticks left of each effect.
    pub(crate) effects: BTreeMap<String, (u8, u32)>,
    pub(crate) levels: i32,
    pub(crate) items: BTreeMap<String, i32>,
    /// Where they respawn, and whether a command has set it, and not a bed.
    pub(crate) spawn: Option<(Block, bool)>,
    pub(crate) play_time: u64,
    pub(crate) times_left: u64,
    pub(crate) place: Place,
}

impl Player {
    /// As a game of this pack format shows them to `/data`.
    pub(super) fn data(&self, name: &str, format: u64) -> Value {
        let id = IntArray::new(vec![0, 0, 0, crc32fast::hash(name.as_bytes()) as i32]);
        let Value::Compound(mut data) = nbt!({
            "Health": if self.dead { 0.0_f32 } else { 20.0 },
            "Tags": Vec::from_iter(&self.tags),
            "Pos": self.place.at.to_vec(),
        }) else {
            unreachable!()
        };
        data.insert("UUID".into(), Value::IntArray(id));
        match self.spawn.map(|([x, ..], forced)| (x, i8::from(forced))) {
            Some((x, forced)) if format < 71 => {
                data.extend([("SpawnX".into(), x.into()), ("SpawnForced".into(), forced.into())]);
            }
            Some((_, forced)) => drop(data.insert("respawn".into(), nbt!({ "forced": forced }))),
            None => {}
        }
        Value::Compound(data)
    }

    /// The result of a command, whose words lack the selector.
    pub(super) fn obey(&mut self, at: &Place, command: &str, words: &[&str]) -> Option<i32> {
        match (command, words) {
            ("tag", ["add", tag]) => drop(self.tags.insert((*tag).into())),
            ("tag", ["remove", tag]) => drop(self.tags.remove(*tag)),
            ("ride", ["dismount"]) => self.riding = false,
            ("spawnpoint", ["~", "~", "~"]) => self.spawn = Some((at.block(), true)),
            ("give", [effect, seconds, amplifier, "true"]) => {
                let ticks = 20 * seconds.parse::<u32>().unwrap();
                assert!((20..=20_000_000).contains(&ticks));
                self.effects.insert((*effect).into(), (amplifier.parse().unwrap(), ticks));
            }
            ("query", ["levels"]) => return Some(self.levels),
            ("add", [levels, "levels"]) => {
                self.levels += levels.parse::<i32>().unwrap();
                assert!(self.levels >= 0, "a player paid less than the price");
            }
            ("clear", [item, "0"]) => return self.items.get(*item).copied().filter(|&it| it > 0),
            ("clear", [item, count]) => {
                let held = self.items.get_mut(*item).unwrap();
                *held -= count.parse::<i32>().unwrap();
                assert!(*held >= 0, "a player paid less than the price");
            }
            _ => panic!("{command} {words:?}"),
        }
        Some(1)
    }
}
