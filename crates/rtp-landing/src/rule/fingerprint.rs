//! A hash of everything that a verdict depends on.

use core::hash::Hasher;

use twox_hash::XxHash64;

use super::RuleBuilder;
use crate::facts::{biomes, blocks};
use crate::tags;

/// Raise this with any change to the code that could alter a verdict, a cause or a chosen spot.
const ALGORITHM: u8 = 2;

pub(super) fn of(settings: &RuleBuilder) -> u64 {
    // No `..`, so that a new setting cannot be forgotten here.
    let RuleBuilder {
        roof,
        safety_radius,
        max_drop,
        min_room,
        // No stored verdict depends on it.
        way_out: _,
        min_y,
        max_y,
        max_inhabited_ticks,
        denied,
        excepted,
        allowed,
        classes,
        structures,
        bad_name: _,
    } = settings;
    let mut hash = Digest(XxHash64::with_seed(0));
    hash.field(&[ALGORITHM, *safety_radius, *max_drop]);
    hash.list(roof, |hash, roof| hash.field(&roof.to_le_bytes()));
    hash.field(&min_room.to_le_bytes());
    hash.field(&min_y.to_le_bytes());
    hash.field(&max_y.to_le_bytes());
    hash.field(&max_inhabited_ticks.to_le_bytes());
    for names in [denied, allowed, structures] {
        hash.list(names, |hash, name| hash.field(name.as_bytes()));
    }
    hash.list(classes, |hash, (name, &class)| hash.pair(name, &[class as u8]));
    excepted.iter().for_each(|name| hash.pair("except", name.as_bytes()));
    for name in [denied, excepted, allowed].into_iter().flatten().chain(classes.keys()) {
        tags::members(name).into_iter().for_each(|members| hash.pair(name, members.as_bytes()));
    }

    hash.list(blocks::BLOCKS, |hash, &(name, class, states)| {
        hash.pair(name, &[class as u8, states as u8]);
    });
    let block = |row: u16| blocks::BLOCKS[usize::from(row)].0;
    hash.list(blocks::BY_ID, |hash, &(id, row)| hash.pair(block(row), &id.to_le_bytes()));
    hash.list(blocks::BY_ID_AND_DATA, |hash, &((id, data), row)| {
        hash.pair(block(row), &(id << 4 | u16::from(data)).to_le_bytes());
    });
    hash.list(biomes::SUCCESSORS, |hash, (old, new)| hash.pair(old, new.as_bytes()));
    hash.0.finish()
}

/// Frames each field and list, so that no two settings give the same bytes.
struct Digest(XxHash64);

impl Digest {
    fn field(&mut self, bytes: &[u8]) {
        self.0.write(&(bytes.len() as u64).to_le_bytes());
        self.0.write(bytes);
    }

    fn pair(&mut self, name: &str, value: &[u8]) {
        self.field(name.as_bytes());
        self.field(value);
    }

    fn list<T>(&mut self, items: impl IntoIterator<Item = T>, write: impl Fn(&mut Self, T)) {
        items.into_iter().for_each(|item| write(self, item));
        self.field(&[]);
    }
}
