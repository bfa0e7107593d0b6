//! Puts slots in the order of their keys, mostly without sorting.
//!
//! The resident chunks change far more slowly than the dirty ones. So queries share one sorted list
//! of resident keys, and sort only the chunks that came in since it was made. The list is made anew
//! once that sorting has cost as much as making it would. Admitting a chunk costs two stores.

use alloc::{collections::TryReserveError, vec::Vec};
use core::panic::RefUnwindSafe;

use spin::mutex::SpinMutex;

use super::directory::Directory;
use crate::{
    ChunkKey, MetaTable,
    error::{filled, reserved},
    residency::key_of,
};

const UNRANKED: u32 = u32::MAX;

/// Queries take `&self`, so the list is behind a lock. Nobody waits for it: who finds it taken, sorts.
pub(super) struct KeyOrder {
    ranking: SpinMutex<Ranking>,
    slots: usize,
}

// A query relies on nothing that one which panicked could have left half done.
impl RefUnwindSafe for KeyOrder {}

struct Ranking {
    /// The keys that were resident when the list was made, ascending.
    keys: Vec<ChunkKey>,
    /// Each slot's place in `keys`, unless it has been given to a chunk since.
    ranks: Vec<u32>,
    /// 1 for each place in `keys` that the present query has found. Bits would be slower to set.
    found: Vec<u8>,
    /// How many keys queries have sorted since the list was made.
    sorted: usize,
    /// Whether every slot has its own number as its rank, as when chunks came in key order.
    slots_ascend: bool,
}

impl KeyOrder {
    pub(super) fn new(slots: usize) -> Result<Self, TryReserveError> {
        let (keys, ranks) = (reserved(slots)?, filled(slots, UNRANKED)?);
        let found = filled(slots.next_multiple_of(64), 0)?;
        let ranking = Ranking { keys, ranks, found, sorted: 0, slots_ascend: false };
        Ok(Self { ranking: SpinMutex::new(ranking), slots })
    }

    /// Records that the slot has another chunk now.
    #[inline]
    pub(super) fn forget(&mut self, slot: usize) {
        let ranking = self.ranking.get_mut();
        ranking.slots_ascend = false;
        if let Some(rank) = ranking.ranks.get_mut(slot) {
            *rank = UNRANKED;
        }
    }

    /// Appends the keys of `slots` in ascending order.
    pub(super) fn append(
        &self,
        slots: impl Iterator<Item = usize> + Clone,
        meta: &MetaTable,
        directory: &Directory,
        out: &mut Vec<ChunkKey>,
    ) {
        let start = out.len();
        // A pass over the list takes about as long as sorting one key for every 64 slots.
        let many = slots.clone().nth(self.slots / 64 + 8).is_some();
        let Some(mut ranking) = many.then(|| self.ranking.try_lock()).flatten() else {
            slots.for_each(|slot| out.push(key_of(slot, meta)));
            return out[start..].sort_unstable();
        };
        if ranking.sorted >= self.slots {
            ranking.renew(meta, directory);
        }

        if ranking.slots_ascend {
            let keys = ranking.keys.as_slice();
            return slots.for_each(|slot| out.push(keys[slot]));
        }

        let Ranking { keys, ranks, found, sorted, .. } = &mut *ranking;
        found.fill(0);
        let (ranks, flags) = (ranks.as_slice(), &mut found[..keys.len()]);
        let mut total = 0;
        slots.for_each(|slot| {
            total += 1;
            // `UNRANKED` is past the end.
            match flags.get_mut(ranks[slot] as usize) {
                Some(flag) => *flag = 1,
                None => out.push(key_of(slot, meta)),
            }
        });
        out[start..].sort_unstable();
        *sorted += out.len() - start;
        let others = out.len() - start;
        out.resize(start + total, ChunkKey::default());
        merge(keys, found, &mut out[start..], others);
    }

    pub(super) fn allocated_bytes(&self) -> usize {
        self.slots * (size_of::<ChunkKey>() + size_of::<u32>()) + self.slots.next_multiple_of(64)
    }
}

impl Ranking {
    fn renew(&mut self, meta: &MetaTable, directory: &Directory) {
        self.keys.clear();
        self.keys
            .extend(meta.iter().filter(|meta| meta.generation().is_some()).map(|meta| meta.key()));
        self.keys.sort_unstable();
        for (rank, &key) in (0..).zip(&self.keys) {
            if let Some(slot) = directory.get(key) {
                self.ranks[slot as usize] = rank;
            }
        }
        self.sorted = 0;
        let mut slots = self.keys.iter().zip(meta.iter());
        self.slots_ascend =
            slots.all(|(&key, meta)| meta.key() == key && meta.generation().is_some());
    }
}

/// Fills `out` with the `keys` that were `found` and its own first `others`, which are sorted.
fn merge(keys: &[ChunkKey], found: &[u8], out: &mut [ChunkKey], others: usize) {
    // With the others at the end, the writing never overtakes the reading.
    let (mut write, mut read) = (0, out.len() - others);
    out.copy_within(..others, read);
    for (keys, flags) in keys.chunks(64).zip(found.as_chunks().0) {
        let mut word = bits(flags);
        while word != 0 {
            let key = keys[word.trailing_zeros() as usize];
            while let Some(&other) = out.get(read).filter(|&&other| other < key) {
                out[write] = other;
                (write, read) = (write + 1, read + 1);
            }
            out[write] = key;
            write += 1;
            word &= word - 1;
        }
    }
}

/// Packs flags of 0 or 1 into bits.
#[inline]
fn bits(flags: &[u8; 64]) -> u64 {
    // The product has the low bit of each of eight bytes in its top byte.
    let pack = |eight: [u8; 8]| {
        (u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
    };
    u64::from_le_bytes(core::array::from_fn(|at| pack(flags.as_chunks().0[at])))
}
