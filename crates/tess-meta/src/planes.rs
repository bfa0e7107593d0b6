//! An index of 32-bit masks: one bitset over the slots for each bit, so that a query reads one bit
//! per slot instead of 32. Each bitset has a summary of its non-zero words, so that a clean stretch
//! of 4,096 slots costs one read.

use alloc::{collections::TryReserveError, vec::Vec};

const PLANES: usize = u32::BITS as usize;

#[derive(Clone)]
pub(crate) struct Planes {
    /// Plane after plane, each of `words_per_plane` words.
    words: Vec<u64>,
    words_per_plane: usize,
    /// For each 64 words of a plane, and each plane: which of these words are not zero.
    summaries: Vec<[u64; PLANES]>,
    /// The planes that were ever set, so that asking for all bits costs only those in use.
    used: u32,
}

impl Planes {
    pub(crate) fn new(slots: usize) -> Result<Self, TryReserveError> {
        let words_per_plane = slots.div_ceil(64);
        Ok(Self {
            words: filled(words_per_plane * PLANES, 0)?,
            words_per_plane,
            summaries: filled(words_per_plane.div_ceil(64), [0; PLANES])?,
            used: 0,
        })
    }

    /// Records that the slot's mask went from `old` to `new`.
    #[inline]
    pub(crate) fn update(&mut self, slot: usize, old: u32, new: u32) {
        self.used |= new;
        let index = slot / 64;
        for plane in Ones((old ^ new).into()) {
            let word = &mut self.words[plane * self.words_per_plane + index];
            *word ^= 1 << (slot % 64);
            let summary = &mut self.summaries[index / 64][plane];
            *summary = *summary & !(1 << (index % 64)) | u64::from(*word != 0) << (index % 64);
        }
    }

    /// The slots that have any bit of `mask`, ascending.
    #[inline]
    pub(crate) fn matching(&self, mask: u32) -> impl Iterator<Item = usize> {
        let planes = Ones((mask & self.used).into());
        let occupied = self.summaries.iter().enumerate().flat_map(move |(block, summaries)| {
            let summary = planes.fold(0, |any, plane| any | summaries[plane]);
            Ones(summary).map(move |bit| block * 64 + bit)
        });
        occupied.flat_map(move |index| {
            let word =
                planes.fold(0, |any, plane| any | self.words[plane * self.words_per_plane + index]);
            Ones(word).map(move |bit| index * 64 + bit)
        })
    }

    pub(crate) fn allocated_bytes(&self) -> usize {
        size_of_val(self.words.as_slice()) + size_of_val(self.summaries.as_slice())
    }
}

fn filled<T: Clone>(len: usize, value: T) -> Result<Vec<T>, TryReserveError> {
    let mut items = Vec::new();
    items.try_reserve_exact(len)?;
    items.resize(len, value);
    Ok(items)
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
