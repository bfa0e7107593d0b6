//! The counts of a scan.

use std::cmp::Reverse;

use hashbrown::HashMap;

use super::report::Outcome;
use crate::tally::Tally;
use crate::verdict::Name;

/// A hostile world must not fill the memory with names.
const MOST_NAMES: usize = 1 << 16;

/// The chunks of one biome.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct BiomeCount {
    /// Chunks whose spot is in the biome.
    pub safe: u64,
    /// Refused chunks that the biome stands for.
    pub refused: u64,
}

/// What a [scan](crate::Survey::scan) found.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    pub(super) tally: Tally,
    pub(super) regions: usize,
    pub(super) chunks_read: u64,
    biomes: HashMap<Name, BiomeCount>,
    unknown_blocks: HashMap<Name, u64>,
}

impl Summary {
    /// The counts by verdict and cause.
    pub fn tally(&self) -> &Tally {
        &self.tally
    }

    /// The number of region files.
    pub fn regions(&self) -> usize {
        self.regions
    }

    /// The chunks that were read and judged, and not taken from the store.
    pub fn chunks_read(&self) -> u64 {
        self.chunks_read
    }

    /// The counts by biome, commonest first.
    pub fn biomes(&self) -> Vec<(Name, BiomeCount)> {
        ranked(&self.biomes, |count| count.safe + count.refused)
    }

    /// The unknown blocks, each with the number of chunks that it cost, commonest first.
    pub fn unknown_blocks(&self) -> Vec<(Name, u64)> {
        ranked(&self.unknown_blocks, |count| count)
    }

    pub(super) fn count(&mut self, outcome: &Outcome) {
        match outcome {
            Outcome::Safe(spot) => {
                self.tally.safe += 1;
                update(&mut self.biomes, spot.biome(), |count| count.safe += 1);
            }
            Outcome::Refused(refusal) => {
                self.tally.refuse(refusal.cause, 1);
                if let Some(biome) = &refusal.biome {
                    update(&mut self.biomes, biome, |count| count.refused += 1);
                }
                if let Some(block) = &refusal.unknown_block {
                    update(&mut self.unknown_blocks, block, |count| *count += 1);
                }
            }
            Outcome::Unfinished => self.tally.unfinished += 1,
            Outcome::Unreadable => self.tally.unreadable += 1,
            Outcome::Outside => self.tally.outside += 1,
            Outcome::Absent => {}
        }
    }

    pub(super) fn add(&mut self, other: &Self) {
        self.tally.add(&other.tally);
        self.regions += other.regions;
        self.chunks_read += other.chunks_read;
        for (biome, more) in &other.biomes {
            update(&mut self.biomes, biome, |count| {
                count.safe += more.safe;
                count.refused += more.refused;
            });
        }
        for (block, more) in &other.unknown_blocks {
            update(&mut self.unknown_blocks, block, |count| *count += more);
        }
    }
}

fn update<V: Default>(map: &mut HashMap<Name, V>, name: &Name, change: impl FnOnce(&mut V)) {
    if let Some(value) = map.get_mut(name) {
        change(value);
    } else if map.len() < MOST_NAMES {
        change(map.entry(name.clone()).or_default());
    }
}

fn ranked<V: Copy>(map: &HashMap<Name, V>, weight: impl Fn(V) -> u64) -> Vec<(Name, V)> {
    let mut list: Vec<_> = map.iter().map(|(name, value)| (name.clone(), *value)).collect();
    list.sort_by(|a, b| (Reverse(weight(a.1)), &a.0).cmp(&(Reverse(weight(b.1)), &b.0)));
    list
}
