//! An index of 32-bit masks: one bitset over the slots for each bit, so that a query reads one bit
//! per slot instead of 32.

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
}

impl Planes {
    pub(crate) fn new(slots: usize) -> Result<Self, TryReserveError> {
        let (mut blocks, len) = (Vec::new(), slots.div_ceil(BLOCK_SLOTS));
        blocks.try_reserve_exact(len)?;
        blocks.resize(len, Block { planes: [[0; WORDS]; PLANES], used: 0 });
        Ok(Self { blocks })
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

    /// The slots that have any bit of `mask`, ascending.
    #[inline]
    pub(crate) fn matching(&self, mask: u32) -> impl Iterator<Item = usize> + Clone {
        self.blocks.iter().enumerate().flat_map(move |(index, block)| {
            let planes = Ones((mask & block.used).into());
            let words = planes.fold([0; WORDS], |any, plane| {
                core::array::from_fn(|at| any[at] | block.planes[plane % PLANES][at])
            });
            (0..WORDS).flat_map(move |at| {
                Ones(words[at]).map(move |bit| index * BLOCK_SLOTS + at * 64 + bit)
            })
        })
    }

    pub(crate) fn allocated_bytes(&self) -> usize {
        self.blocks.capacity() * size_of::<Block>()
    }
}

impl Clone for Planes {
    fn clone(&self) -> Self {
        Self { blocks: self.blocks.clone() }
    }

    fn clone_from(&mut self, source: &Self) {
        self.blocks.clone_from(&source.blocks);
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
