//! Which tiles of each chunk have some dirty bits. A chunk's metadata has only a box around them.
//!
//! Marks that are made on the metadata itself pass this list by. They show as a content version
//! that it did not expect, and it then takes in the whole box. So it may list too many tiles, but
//! never too few.

use alloc::{vec, vec::Vec};
use core::ops::Range;

use crate::{ChunkMeta, DirtyMask, MetaTable, ResidencyGeneration, Shape, TileBox};

#[derive(Clone, Default)]
pub(crate) struct DirtyTiles {
    /// Empty while nothing is tracked.
    mask: DirtyMask,
    /// One bit for each tile of each slot.
    words: Vec<u64>,
    slots: Vec<Slot>,
}

#[derive(Clone, Default)]
struct Slot {
    /// The generation and content version after the last mark that was noted.
    expected: Option<(Option<ResidencyGeneration>, u64)>,
    /// The slot's words that may have a bit.
    used: Range<usize>,
}

impl DirtyTiles {
    pub(crate) fn new<S: Shape>(mask: DirtyMask, slots: usize) -> Self {
        let words = vec![0; slots * S::LOCAL_TILE_COUNT.div_ceil(64)];
        Self { mask, words, slots: vec![Slot::default(); slots] }
    }

    pub(crate) fn copy_from(&mut self, source: &Self) {
        self.mask = source.mask;
        self.words.clone_from(&source.words);
        self.slots.clone_from(&source.slots);
        self.slots.iter_mut().for_each(|slot| slot.expected = None);
    }

    #[inline]
    pub(crate) fn mask(&self) -> DirtyMask {
        self.mask
    }

    /// Notes a mark that is about to be made on the slot.
    #[inline(never)]
    pub(crate) fn note<S: Shape>(
        &mut self,
        slot: usize,
        table: &MetaTable,
        mask: DirtyMask,
        tiles: TileBox,
    ) {
        let Some(meta) = &table.get(slot) else { return };
        self.catch_up::<S>(slot, meta);
        if mask.intersects(self.mask) {
            self.add::<S>(slot, meta, tiles);
        }
        self.slots[slot].expected = Some((meta.generation(), meta.content_version().get() + 1));
    }

    /// The local ids of the slot's tiles, ascending.
    pub(crate) fn runs<S: Shape>(&mut self, slot: usize, meta: &ChunkMeta) -> Vec<Range<usize>> {
        self.catch_up::<S>(slot, meta);
        let (used, mut runs) = (self.slots[slot].used.clone(), Vec::<Range<usize>>::new());
        for (at, &(mut word)) in used.clone().zip(&self.words_of::<S>(slot)[used]) {
            while word != 0 {
                let skipped = word.trailing_zeros();
                let start = at * 64 + skipped as usize;
                let end = start + (word >> skipped).trailing_ones() as usize;
                match runs.last_mut() {
                    Some(last) if last.end == start => last.end = end,
                    _ => runs.push(start..end),
                }
                word &= word.wrapping_add(1 << skipped);
            }
        }
        runs
    }

    pub(crate) fn allocated_bytes(&self) -> usize {
        self.words.capacity() * size_of::<u64>() + self.slots.capacity() * size_of::<Slot>()
    }

    fn catch_up<S: Shape>(&mut self, slot: usize, meta: &ChunkMeta) {
        let is_clean = !meta.dirty_mask().intersects(self.mask);
        let now = Some((meta.generation(), meta.content_version().get()));
        if is_clean || self.slots[slot].expected != now {
            let used = core::mem::take(&mut self.slots[slot].used);
            self.words_of::<S>(slot)[used].fill(0);
            if !is_clean {
                self.add::<S>(slot, meta, meta.dirty_bounds());
            }
        }
    }

    fn add<S: Shape>(&mut self, slot: usize, meta: &ChunkMeta, tiles: TileBox) {
        let Some(chunk) = S::chunk_bounds(meta.key()) else { return };
        // A mark that names no tile of its chunk could mean any.
        let tiles = if tiles.intersects(chunk) { tiles.intersection(chunk) } else { chunk };
        for row in local_rows::<S>(tiles) {
            let (span, words) = (row.start / 64..row.end.div_ceil(64), self.words_of::<S>(slot));
            for at in span.clone() {
                let (from, to) = (row.start.max(at * 64), row.end.min(at * 64 + 64));
                words[at] |= u64::MAX >> (64 - (to - from)) << (from % 64);
            }
            let used = &mut self.slots[slot].used;
            let start = if used.end == 0 { span.start } else { used.start.min(span.start) };
            *used = start..used.end.max(span.end);
        }
    }

    fn words_of<S: Shape>(&mut self, slot: usize) -> &mut [u64] {
        let len = S::LOCAL_TILE_COUNT.div_ceil(64);
        &mut self.words[slot * len..][..len]
    }
}

/// The local ids of each row of a box that lies within one chunk, ascending.
pub(crate) fn local_rows<S: Shape>(tiles: TileBox) -> impl Iterator<Item = Range<usize>> {
    let (origin, mut extent) = (tiles.origin(), tiles.extent());
    let width = core::mem::replace(&mut extent.x, 1) as usize;
    let firsts = TileBox::new(origin, extent).tiles().filter_map(S::resolve);
    firsts.map(move |first| first.local.index()..first.local.index() + width)
}
