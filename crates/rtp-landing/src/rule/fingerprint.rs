//! A hash of everything that a verdict depends on.

use core::hash::{Hash, Hasher};

use twox_hash::XxHash64;

use super::RuleBuilder;
use crate::facts::{biomes, blocks};
use crate::tags;

/// Raise this with any change to the code that could alter a verdict, a cause or a chosen spot.
const ALGORITHM: u8 = 4;

/// Every setting counts unless it is taken out here, so a new one cannot be forgotten.
pub(super) fn of(settings: &RuleBuilder) -> u64 {
    let mut hasher = Portable(XxHash64::with_seed(0));
    // No stored verdict depends on the way out.
    (ALGORITHM, settings.clone().way_out(0)).hash(&mut hasher);
    let RuleBuilder { denied, excepted, allowed, classes, .. } = settings;
    for name in [denied, excepted, allowed].into_iter().flatten().chain(classes.keys()) {
        tags::members(name).hash(&mut hasher);
    }
    (blocks::BLOCKS, blocks::BY_ID, blocks::BY_ID_AND_DATA, biomes::SUCCESSORS).hash(&mut hasher);
    hasher.finish()
}

/// Writes numbers alike on every platform. The signed ones come through the unsigned.
struct Portable(XxHash64);

impl Hasher for Portable {
    fn finish(&self) -> u64 {
        self.0.finish()
    }

    fn write(&mut self, bytes: &[u8]) {
        self.0.write(bytes);
    }

    fn write_u16(&mut self, number: u16) {
        self.write(&number.to_le_bytes());
    }

    fn write_u32(&mut self, number: u32) {
        self.write(&number.to_le_bytes());
    }

    fn write_u64(&mut self, number: u64) {
        self.write(&number.to_le_bytes());
    }

    fn write_usize(&mut self, number: usize) {
        self.write_u64(number as u64);
    }
}
