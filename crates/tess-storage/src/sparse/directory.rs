//! Finds the slot of a resident chunk.
//!
//! General hash maps leave tombstones, and grow or rehash under endless churn. This table closes
//! each gap when it removes a key, so its size and its probe lengths depend only on what it holds.

use alloc::{collections::TryReserveError, vec::Vec};

use crate::{ChunkKey, error::filled};

/// No slot has this number.
const NO_SLOT: u32 = u32::MAX;

/// All keys given to a directory are in bounds.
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

    #[inline]
    pub(super) fn get(&self, key: ChunkKey) -> Option<u32> {
        match self {
            Self::Direct(slots) => slots.get(key.get() as usize).copied().filter(|&s| s != NO_SLOT),
            Self::Hashed(table) => table.get(key.get()),
        }
    }

    /// Adds a key that is absent.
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
            Self::Hashed(table) => size_of_val(table.buckets.as_slice()),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Bucket {
    key: u64,
    slot: u32,
}

/// A world has fewer than 2^64 chunks, so no chunk has this key.
const EMPTY: Bucket = Bucket { key: u64::MAX, slot: NO_SLOT };

/// Linear probing with backward-shift deletion, over a power of two of buckets.
pub(super) struct Table {
    buckets: Vec<Bucket>,
}

impl Table {
    /// Each further probe is a mispredicted branch, and a bucket is tiny beside a page.
    const BUCKETS_PER_SLOT: usize = 4;

    fn new(slots: usize) -> Result<Self, TryReserveError> {
        let len = slots.saturating_mul(Self::BUCKETS_PER_SLOT).checked_next_power_of_two();
        Ok(Self { buckets: filled(len.unwrap_or(usize::MAX), EMPTY)? })
    }

    #[inline]
    fn wrap(&self, index: usize) -> usize {
        index & self.buckets.len().wrapping_sub(1)
    }

    #[inline]
    fn home(&self, key: u64) -> usize {
        // Folding the whole product lets high bits count too: a column of chunks differs in no other.
        let product = u128::from(key) * 0x9E37_79B9_7F4A_7C15;
        self.wrap((product as u64 ^ (product >> 64) as u64) as usize)
    }

    #[inline]
    fn get(&self, key: u64) -> Option<u32> {
        let mut index = self.home(key);
        loop {
            let bucket = self.buckets.get(index)?;
            if bucket.key == key {
                return Some(bucket.slot);
            }
            if bucket.key == EMPTY.key {
                return None;
            }
            index = self.wrap(index + 1);
        }
    }

    /// The first bucket from the home of `key` on that holds `wanted`.
    #[inline]
    fn probe(&self, key: u64, wanted: u64) -> usize {
        let mut index = self.home(key);
        while self.buckets[index].key != wanted {
            index = self.wrap(index + 1);
        }
        index
    }

    #[inline]
    fn insert(&mut self, key: u64, slot: u32) {
        let index = self.probe(key, EMPTY.key);
        self.buckets[index] = Bucket { key, slot };
    }

    #[inline]
    fn remove(&mut self, key: u64) {
        let mut gap = self.probe(key, key);
        let mut index = self.wrap(gap + 1);
        while self.buckets[index].key != EMPTY.key {
            // A key may move back into the gap unless that would put it before its home.
            let from_home = self.wrap(index.wrapping_sub(self.home(self.buckets[index].key)));
            if from_home >= self.wrap(index.wrapping_sub(gap)) {
                self.buckets[gap] = self.buckets[index];
                gap = index;
            }
            index = self.wrap(index + 1);
        }
        self.buckets[gap] = EMPTY;
    }
}
