//! An index of 32-bit masks: one bitset over the slots for each bit, so that a query reads one bit
//! per slot instead of 32.
//!
//! One more bitset says which slots count. A slot is hidden and shown again with that one bit, so
//! work that marks and clears the same mask over and over never touches the other planes.

use alloc::{collections::TryReserveError, vec::Vec};

const PLANES: usize = u32::BITS as usize;
/// A block has one cache line of each plane.
const WORDS: usize = 8;
const BLOCK_SLOTS: usize = WORDS * 64;

/// All planes of 512 slots. With fixed sizes, setting a bit takes one instruction and no check.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct Block {
    planes: [[u64; WORDS]; PLANES],
    /// The planes that were ever set, so that asking for all bits costs only those in use.
    used: u32,
}

pub(crate) struct Planes {
    blocks: Vec<Block>,
    /// One bit for each slot of the blocks.
    shown: Vec<u64>,
}

impl Planes {
    pub(crate) fn new(slots: usize) -> Result<Self, TryReserveError> {
        let (mut blocks, len) = (Vec::new(), slots.div_ceil(BLOCK_SLOTS));
        blocks.try_reserve_exact(len)?;
        blocks.resize(len, Block { planes: [[0; WORDS]; PLANES], used: 0 });
        let mut shown = Vec::new();
        shown.try_reserve_exact(len * WORDS)?;
        shown.resize(len * WORDS, 0);
        Ok(Self { blocks, shown })
    }

    /// Sets the slot's bit in each plane of `mask`. For a constant mask, the loop is unrolled.
    #[inline]
    pub(crate) fn set(&mut self, slot: usize, mask: u32) {
        let Some(block) = self.blocks.get_mut(slot / BLOCK_SLOTS) else { return };
        // Nearly always set already, and a store would make the next mark in the block wait.
        if block.used & mask != mask {
            block.used |= mask;
        }
        for plane in Ones(mask.into()) {
            block.planes[plane % PLANES][slot / 64 % WORDS] |= 1 << (slot % 64);
        }
    }

    /// Clears the slot's bit in each plane of `mask`.
    #[inline]
    pub(crate) fn clear(&mut self, slot: usize, mask: u32) {
        let Some(block) = self.blocks.get_mut(slot / BLOCK_SLOTS) else { return };
        for plane in Ones(mask.into()) {
            block.planes[plane % PLANES][slot / 64 % WORDS] &= !(1 << (slot % 64));
        }
    }

    /// Makes queries find the slot.
    #[inline]
    pub(crate) fn show(&mut self, slot: usize) {
        if let Some(word) = self.shown.get_mut(slot / 64) {
            *word |= 1 << (slot % 64);
        }
    }

    /// Keeps queries from finding the slot, whatever its planes say.
    #[inline]
    pub(crate) fn hide(&mut self, slot: usize) {
        if let Some(word) = self.shown.get_mut(slot / 64) {
            *word &= !(1 << (slot % 64));
        }
    }

    /// The shown slots that have any bit of `mask`, ascending.
    #[inline]
    pub(crate) fn matching(&self, mask: u32) -> impl Iterator<Item = usize> + Clone {
        let blocks = self.blocks.iter().zip(self.shown.as_chunks::<WORDS>().0).enumerate();
        blocks.flat_map(move |(index, (block, shown))| {
            // One bit is the usual question, and then a third of the cache lines would be for `used`.
            let words = if mask.is_power_of_two() {
                block.planes[mask.trailing_zeros() as usize % PLANES]
            } else {
                Ones((mask & block.used).into()).fold([0; WORDS], |any, plane| {
                    core::array::from_fn(|at| any[at] | block.planes[plane % PLANES][at])
                })
            };
            let words: [u64; WORDS] = core::array::from_fn(|at| words[at] & shown[at]);
            (0..WORDS).flat_map(move |at| {
                Ones(words[at]).map(move |bit| index * BLOCK_SLOTS + at * 64 + bit)
            })
        })
    }

    pub(crate) fn allocated_bytes(&self) -> usize {
        self.blocks.capacity() * size_of::<Block>() + self.shown.capacity() * size_of::<u64>()
    }
}

impl Clone for Planes {
    fn clone(&self) -> Self {
        Self { blocks: self.blocks.clone(), shown: self.shown.clone() }
    }

    fn clone_from(&mut self, source: &Self) {
        self.blocks.clone_from(&source.blocks);
        self.shown.clone_from(&source.shown);
    }
}

/// The positions of a word's set bits, ascending.
#[derive(Clone, Copy)]
struct Ones(u64);

impl Iterator for Ones {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        let word = core::num::NonZeroU64::new(self.0)?;
        self.0 &= self.0 - 1;
        Some(word.trailing_zeros() as usize)
    }
}
