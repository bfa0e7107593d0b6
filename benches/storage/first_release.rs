//! How version 0.1.0 kept dirty bits, as a baseline: an exact summary of each plane, mended for every
//! changed bit, and a sort in every query of a sparse world.

use tess_storage::{ChunkKey, DirtyMask, TileBox};

#[derive(Clone, Default)]
struct Chunk {
    key: ChunkKey,
    dirty: u32,
    bounds: TileBox,
    version: u64,
    /// The fields that a mark does not touch.
    _rest: [u32; 7],
}

pub(crate) struct Table {
    chunks: Vec<Chunk>,
    planes: Vec<u64>,
    summaries: Vec<[u64; 32]>,
    words: usize,
    used: u32,
}

impl Table {
    pub(crate) fn new(keys: impl Iterator<Item = ChunkKey>) -> Self {
        let chunks: Vec<_> = keys.map(|key| Chunk { key, ..Chunk::default() }).collect();
        let words = chunks.len().div_ceil(64);
        let summaries = vec![[0; 32]; words.div_ceil(64)];
        Self { chunks, planes: vec![0; 32 * words], summaries, words, used: 0 }
    }

    /// Too large for the compiler to inline, as it was then.
    #[inline(never)]
    pub(crate) fn mark_dirty(&mut self, slot: usize, mask: DirtyMask, tiles: TileBox) {
        if !mask.is_empty() {
            let chunk = &mut self.chunks[slot];
            chunk.version = chunk.version.strict_add(1);
            chunk.bounds = if chunk.dirty == 0 { tiles } else { chunk.bounds.union(tiles) };
            self.change(slot, |old| old | mask.bits());
        }
    }

    #[inline]
    pub(crate) fn clear_dirty(&mut self, slot: usize, mask: DirtyMask) {
        if self.change(slot, |old| old & !mask.bits()) == 0 {
            self.chunks[slot].bounds = TileBox::EMPTY;
        }
    }

    #[inline]
    fn change(&mut self, slot: usize, new: impl FnOnce(u32) -> u32) -> u32 {
        let (dirty, index) = (&mut self.chunks[slot].dirty, slot / 64);
        let old = std::mem::replace(dirty, new(*dirty));
        self.used |= *dirty;
        ones((old ^ *dirty).into(), |plane| {
            let word = &mut self.planes[plane * self.words + index];
            *word ^= 1 << (slot % 64);
            let summary = &mut self.summaries[index / 64][plane];
            *summary = *summary & !(1 << (index % 64)) | u64::from(*word != 0) << (index % 64);
        });
        *dirty
    }

    pub(crate) fn collect_sorted(&self, plane: usize, out: &mut Vec<ChunkKey>) {
        for (block, summaries) in self.summaries.iter().enumerate() {
            ones(summaries[plane], |word| {
                let index = block * 64 + word;
                let word = self.planes[plane * self.words + index];
                ones(word, |bit| out.push(self.chunks[index * 64 + bit].key));
            });
        }
        out.sort_unstable();
    }
}

#[inline]
fn ones(mut word: u64, mut each: impl FnMut(usize)) {
    while word != 0 {
        each(word.trailing_zeros() as usize);
        word &= word - 1;
    }
}
