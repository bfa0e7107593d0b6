//! What a world should do, written as plainly as possible.

use std::collections::BTreeMap;

use tess_storage::{ChunkActivity, ChunkKey, ChunkMeta, TileBox};

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Meta {
    pub(crate) generation: Option<u64>,
    pub(crate) dirty: u32,
    pub(crate) active: u32,
    pub(crate) bounds: TileBox,
    pub(crate) content: u64,
    pub(crate) topology: u64,
    pub(crate) entities: u32,
}

impl Meta {
    pub(crate) fn of(meta: &ChunkMeta) -> Self {
        let active = meta.active_mask().bits();
        assert_eq!(meta.active_category_count(), active.count_ones());
        assert_eq!(meta.activity() == ChunkActivity::Sleeping, active == 0);
        Self {
            generation: meta.generation().map(|generation| generation.get()),
            dirty: meta.dirty_mask().bits(),
            active,
            bounds: meta.dirty_bounds(),
            content: meta.content_version().get(),
            topology: meta.topology_version().get(),
            entities: meta.entity_count(),
        }
    }

    pub(crate) fn mark(&mut self, bits: u32, bounds: TileBox) {
        if bits != 0 {
            self.bounds = if self.dirty == 0 { bounds } else { self.bounds.union(bounds) };
            self.dirty |= bits;
            self.content += 1;
        }
    }

    pub(crate) fn clear(&mut self, bits: u32) {
        self.dirty &= !bits;
        if self.dirty == 0 {
            self.bounds = TileBox::EMPTY;
        }
    }
}

/// A chunk of eight tiles.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Chunk {
    pub(crate) terrain: [u16; 8],
    pub(crate) cost: [f32; 8],
    pub(crate) meta: Meta,
}

impl Chunk {
    pub(crate) fn new(generation: Option<u64>) -> Self {
        Self { terrain: [7; 8], cost: [1.0; 8], meta: Meta { generation, ..Meta::default() } }
    }
}

#[derive(Default)]
pub(crate) struct Reference {
    pub(crate) chunks: BTreeMap<ChunkKey, Chunk>,
    /// Least recently used first.
    pub(crate) order: Vec<ChunkKey>,
    pub(crate) capacity: usize,
    pub(crate) generations: u64,
}

impl Reference {
    pub(crate) fn touch(&mut self, key: ChunkKey) -> bool {
        let resident = self.chunks.contains_key(&key);
        if resident {
            self.order.retain(|&other| other != key);
            self.order.push(key);
        }
        resident
    }

    pub(crate) fn evict(&mut self, key: ChunkKey) -> Option<Chunk> {
        self.order.retain(|&other| other != key);
        self.chunks.remove(&key)
    }

    /// Returns what was evicted.
    pub(crate) fn ensure(&mut self, key: ChunkKey) -> Option<(ChunkKey, Chunk)> {
        if self.touch(key) {
            return None;
        }
        let victim = (self.order.len() == self.capacity).then(|| self.order[0]);
        let evicted = victim.map(|victim| (victim, self.evict(victim).unwrap()));
        self.generations += 1;
        self.chunks.insert(key, Chunk::new(Some(self.generations)));
        self.order.push(key);
        evicted
    }

    pub(crate) fn keys_where(&self, test: impl Fn(&Meta) -> bool) -> Vec<ChunkKey> {
        self.chunks.iter().filter(|(_, chunk)| test(&chunk.meta)).map(|(&key, _)| key).collect()
    }
}
