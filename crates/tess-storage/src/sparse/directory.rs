//! Finds the slot of a resident chunk.
//!
//! General hash maps leave tombstones, and grow or rehash under endless churn. This table closes
//! each gap when it removes a key, so its size and its probe lengths depend only on what it holds.

use alloc::{collections::TryReserveError, vec::Vec};

use crate::{ChunkKey, error::filled};

/// No slot has this number.
const NO_SLOT: u32 = u32::MAX;

#[derive(Clone)]
pub(super) enum Directory {
    /// The slot of every key, when there is a slot for every key.
    Direct(Vec<u32>),
    Hashed(Table),
}

impl Directory {
    pub(super) fn new(slots: usize, chunk_count: u64) -> Result<Self, TryReserveError> {
        Ok(if slots as u64 >= chunk_count {
            Self::Direct(filled(slots, NO_SLOT)?)
        } else {
            Self::Hashed(Table::new(slots)?)
        })
    }

    /// Becomes a copy of `source`, in the memory that it has if both are of one kind and size.
    pub(super) fn copy_from(&mut self, source: &Self) {
        match (self, source) {
            (Self::Direct(slots), Self::Direct(source)) => slots.clone_from(source),
            (Self::Hashed(table), Self::Hashed(source)) => {
                table.buckets.clone_from(&source.buckets);
                table.keys.clone_from(&source.keys);
            }
            (directory, source) => *directory = source.clone(),
        }
    }

    #[inline]
    pub(super) fn get(&self, key: ChunkKey) -> Option<u32> {
        match self {
            Self::Direct(slots) => {
                slots.get(usize::try_from(key.get()).ok()?).copied().filter(|&slot| slot != NO_SLOT)
            }
            Self::Hashed(table) => table.find(key.get()).map(|(_, slot)| slot),
        }
    }

    /// Adds a key that is in bounds and absent.
    #[inline]
    pub(super) fn insert(&mut self, key: ChunkKey, slot: u32) {
        match self {
            Self::Direct(slots) => slots[key.get() as usize] = slot,
            Self::Hashed(table) => table.insert(key.get(), slot),
        }
    }

    /// Removes a key that is present.
    #[inline]
    pub(super) fn remove(&mut self, key: ChunkKey) {
        match self {
            Self::Direct(slots) => slots[key.get() as usize] = NO_SLOT,
            Self::Hashed(table) => table.remove(key.get()),
        }
    }

    pub(super) fn allocated_bytes(&self) -> usize {
        match self {
            Self::Direct(slots) => size_of_val(slots.as_slice()),
            Self::Hashed(table) => {
                size_of_val(table.buckets.as_slice()) + size_of_val(table.keys.as_slice())
            }
        }
    }
}

/// Linear probing with backward-shift deletion.
#[derive(Clone)]
pub(super) struct Table {
    /// A slot or `NO_SLOT` in each of a power of two of buckets.
    buckets: Vec<u32>,
    /// The key in each slot that a bucket names.
    keys: Vec<u64>,
}

impl Table {
    /// A second probe is a mispredicted branch. With this many buckets, about one hit in 32 needs it.
    const BUCKETS_PER_SLOT: usize = 16;

    fn new(slots: usize) -> Result<Self, TryReserveError> {
        let len = slots.saturating_mul(Self::BUCKETS_PER_SLOT).checked_next_power_of_two();
        Ok(Self { buckets: filled(len.unwrap_or(usize::MAX), NO_SLOT)?, keys: filled(slots, 0)? })
    }

    #[inline]
    fn wrap(&self, index: usize) -> usize {
        index & self.buckets.len().wrapping_sub(1)
    }

    #[inline]
    fn home(&self, key: u64) -> usize {
        // After one round, some widths of world still pile a block of chunks into long clusters.
        self.wrap(mix(mix(key)) as usize)
    }

    /// The slot and the key that a bucket names, unless it is empty.
    #[inline]
    fn entry(&self, index: usize) -> Option<(u32, u64)> {
        let slot = *self.buckets.get(index)?;
        // `NO_SLOT` is past the end, so the bounds check is also the test for an empty bucket.
        Some((slot, *self.keys.get(slot as usize)?))
    }

    /// The bucket and the slot of a key.
    #[inline]
    fn find(&self, key: u64) -> Option<(usize, u32)> {
        let mut index = self.home(key);
        loop {
            let (slot, found) = self.entry(index)?;
            if found == key {
                return Some((index, slot));
            }
            index = self.wrap(index + 1);
        }
    }

    #[inline]
    fn insert(&mut self, key: u64, slot: u32) {
        let mut index = self.home(key);
        while self.buckets[index] != NO_SLOT {
            index = self.wrap(index + 1);
        }
        self.buckets[index] = slot;
        self.keys[slot as usize] = key;
    }

    #[inline]
    fn remove(&mut self, key: u64) {
        let Some((mut gap, _)) = self.find(key) else { return };
        let mut index = self.wrap(gap + 1);
        while let Some((slot, key)) = self.entry(index) {
            // A key may move back into the gap unless that would put it before its home.
            if self.distance(self.home(key), index) >= self.distance(gap, index) {
                self.buckets[gap] = slot;
                gap = index;
            }
            index = self.wrap(index + 1);
        }
        self.buckets[gap] = NO_SLOT;
    }

    #[inline]
    fn distance(&self, from: usize, to: usize) -> usize {
        self.wrap(to.wrapping_sub(from))
    }
}

/// Folding the whole product lets high bits count too: a column of chunks differs in no others.
#[inline]
fn mix(value: u64) -> u64 {
    let product = u128::from(value) * 0x9E37_79B9_7F4A_7C15;
    product as u64 ^ (product >> 64) as u64
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Keys whose homes straddle the end of the table make one cluster that wraps around.
    #[test]
    fn removal_from_a_cluster_keeps_the_rest_and_leaves_no_tombstone() {
        let homes = [126, 127, 126, 0, 127, 3, 1, 126];
        let empty = Table::new(homes.len()).unwrap();
        assert_eq!(empty.buckets.len(), 128);
        let mut candidates = 0..;
        let keys = homes.map(|home| candidates.find(|&key| empty.home(key) == home).unwrap());

        for removed in 0..=u8::MAX {
            let stays = |slot: u32| removed >> slot & 1 == 0;
            let mut table = Table::new(keys.len()).unwrap();
            (0..).zip(keys).for_each(|(slot, key)| table.insert(key, slot));
            (0..)
                .zip(keys)
                .filter(|&(slot, _)| !stays(slot))
                .for_each(|(_, key)| table.remove(key));
            for (slot, key) in (0..).zip(keys) {
                assert_eq!(table.find(key).map(|(_, slot)| slot), stays(slot).then_some(slot));
            }
            let used = table.buckets.iter().filter(|&&slot| slot != NO_SLOT).count();
            assert_eq!(used, removed.count_zeros() as usize);
        }
    }

    #[test]
    fn rows_columns_and_squares_of_chunks_do_not_cluster() {
        let widths = (6..=50).map(|bits| 1_u64 << bits).chain([100, 1000, 3 << 20, 1_875_000]);
        for width in widths {
            for row in [1, 8, 64] {
                let keys = (0..1024).map(|n| n / row * width + n % row);
                let mut table = Table::new(1024).unwrap();
                (0..).zip(keys.clone()).for_each(|(slot, key)| table.insert(key, slot));
                let detour = |key| table.distance(table.home(key), table.find(key).unwrap().0);
                let detours: usize = keys.map(detour).sum();
                assert!(detours < 128, "{detours} further probes: rows of {row}, width {width}");
            }
        }
    }
}
