//! Seeded operations drive each kind of world beside the reference.

use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use tess_storage::{
    ActiveMask, ChunkKey, ChunkMeta, ChunkStatus, DenseWorld, DirtyMask, DirtyObservation, Extent,
    LocalTileId, Page, PagedShape, Residency, ResidencyHandle, Shape, Sparse, TileBox, World,
    shape,
};

use crate::{
    Cost, Galaxy, Ground, Terrain, Twelve, key,
    reference::{Chunk, Meta, Reference},
    sparse,
};

// A directory is direct only at full capacity, so small direct ones need small shapes.
shape! {
    struct One { size: [4, 2], chunk: [4, 2] }
    struct Two { size: [4, 4], chunk: [4, 2] }
    struct Three { size: [12, 2], chunk: [4, 2] }
}

const STEPS: usize = 6000;

#[derive(Clone, Copy)]
enum Op {
    Write,
    Edit,
    ResetPage,
    MarkDirty,
    MarkTopologyDirty,
    MarkTopologyRebuilt,
    MarkContentChanged,
    ClearDirty,
    MarkActive,
    ClearActive,
    SetEntities,
    Observe,
    ClearObserved,
}

use Op::*;

#[rustfmt::skip]
const OPS: [Op; 15] = [
    Write, Edit, ResetPage, MarkDirty, MarkTopologyDirty, MarkTopologyRebuilt, MarkContentChanged,
    ClearDirty, MarkActive, ClearActive, SetEntities, Observe, Observe, ClearObserved, ClearObserved,
];

struct Run<S: PagedShape, R: Residency> {
    world: World<S, Ground, R>,
    reference: Reference,
    rng: Pcg32,
    /// The keys that operations choose from, two of them out of bounds.
    keys: Vec<ChunkKey>,
    /// Each with its chunk, the reference's metadata at the time, and the bits asked for.
    observations: Vec<(DirtyObservation, ChunkKey, Meta, u32)>,
    /// How many observed clears were refused, and how many accepted.
    clears: [usize; 2],
}

fn snapshot<S: PagedShape>(page: Page<'_, S, Ground>, meta: &ChunkMeta) -> Chunk {
    assert_eq!(page.key(), meta.key());
    Chunk {
        terrain: page.column::<Terrain>().try_into().unwrap(),
        cost: page.column::<Cost>().try_into().unwrap(),
        meta: Meta::of(meta),
    }
}

impl<S: PagedShape, R: Residency> Run<S, R> {
    fn new(world: World<S, Ground, R>, reference: Reference) -> Self {
        let count = S::CHUNK_COUNT.min(24);
        let inside = (0..count).map(|n| n * (S::CHUNK_COUNT / count));
        let keys = inside.chain([S::CHUNK_COUNT, u64::MAX]).map(key).collect();
        let rng = Pcg32::seed_from_u64(S::CHUNK_COUNT + 1000 * reference.capacity as u64);
        Self { world, reference, rng, keys, observations: Vec::new(), clears: [0; 2] }
    }

    fn below(&mut self, bound: usize) -> usize {
        self.rng.next_u32() as usize % bound
    }

    /// Often a resident one, or a small world would see little but misses.
    fn key(&mut self) -> ChunkKey {
        let at = self.below(self.keys.len());
        let order = &self.reference.order;
        let resident = order.get(at % order.len().max(1)).filter(|_| self.rng.next_u32() & 1 == 0);
        resident.copied().unwrap_or(self.keys[at])
    }

    fn bits(&mut self) -> u32 {
        self.rng.next_u32() & 0x8000_0003
    }

    fn step(&mut self) {
        let (op, key, bits, local) =
            (OPS[self.below(OPS.len())], self.key(), self.bits(), self.below(8));
        let (dirty, active) = (DirtyMask::from_bits(bits), ActiveMask::from_bits(bits));
        let value = self.rng.next_u32() as u16;
        let Some(tile) = S::coord(key, LocalTileId::new(local as u32)) else { return };
        let area = TileBox::new(tile, Extent::xy(self.below(3) as u64, 2));
        let Some(chunk) = self.reference.chunks.get_mut(&key) else {
            assert_eq!(self.world.edit::<Cost>(tile, dirty), None);
            assert_eq!(self.world.field_mut::<Terrain>(tile), None);
            assert_eq!(self.world.observe_dirty(key, dirty), None);
            assert!(self.world.meta_mut(key).is_none());
            return;
        };
        let (mut meta, expected) = (self.world.meta_mut(key).unwrap(), &mut chunk.meta);
        match op {
            Write => (self.world[(Terrain, tile)], chunk.terrain[local]) = (value, value),
            Edit => {
                *self.world.edit::<Cost>(tile, dirty).unwrap() = value.into();
                chunk.cost[local] = value.into();
                expected.mark(bits, TileBox::tile(tile));
            }
            ResetPage => {
                self.world.chunk_mut(key).unwrap().reset();
                *chunk = Chunk { meta: expected.clone(), ..Chunk::new(None) };
            }
            MarkDirty => {
                meta.mark_dirty(dirty, area);
                expected.mark(bits, area);
            }
            MarkTopologyDirty => {
                meta.mark_topology_dirty(dirty, area);
                expected.mark(bits, area);
                expected.topology += u64::from(bits != 0);
            }
            MarkTopologyRebuilt => {
                meta.mark_topology_rebuilt();
                expected.topology += 1;
            }
            MarkContentChanged => {
                meta.mark_content_changed();
                expected.content += 1;
            }
            ClearDirty => {
                meta.clear_dirty(dirty);
                expected.clear(bits);
            }
            MarkActive => {
                meta.mark_active(active);
                expected.active |= bits;
            }
            ClearActive => {
                meta.clear_active(active);
                expected.active &= !bits;
            }
            SetEntities => {
                meta.set_entity_count(value.into());
                expected.entities = value.into();
            }
            Observe => {
                let seen = self.world.observe_dirty(key, dirty).unwrap();
                assert_eq!((seen.key(), seen.bounds()), (key, expected.bounds));
                assert_eq!(seen.mask().bits(), expected.dirty & bits);
                self.observations.push((seen, key, expected.clone(), bits));
            }
            ClearObserved => self.clear_observed(local.saturating_sub(4)),
        }
    }

    fn clear_observed(&mut self, age: usize) {
        let Some((seen, key, then, bits)) = self.observations.iter().nth_back(age) else {
            return;
        };
        let now = self.reference.chunks.get_mut(key).map(|chunk| &mut chunk.meta);
        let now =
            now.filter(|now| (now.generation, now.content) == (then.generation, then.content));
        assert_eq!(self.world.clear_dirty_observed(*seen), now.is_some());
        self.clears[usize::from(now.is_some())] += 1;
        if let Some(now) = now {
            now.clear(then.dirty & bits);
        }
    }

    fn validate(&mut self) {
        let bits = self.bits();
        let Self { world, reference, .. } = &*self;
        for &key in &self.keys {
            let found = world.chunk(key).map(|page| snapshot(page, &world.meta(key).unwrap()));
            assert_eq!(found.as_ref(), reference.chunks.get(&key), "chunk {key}");
            assert_eq!(world.is_resident(key), found.is_some());
            assert_eq!(world.meta(key).is_some(), found.is_some());
        }
        let dirty = reference.keys_where(|meta| meta.dirty & bits != 0);
        assert_eq!(world.dirty_chunks(DirtyMask::from_bits(bits)), dirty);
        let active = reference.keys_where(|meta| meta.active & bits != 0);
        assert_eq!(world.active_chunks(ActiveMask::from_bits(bits)), active);
    }

    fn finish(self) {
        assert!(self.clears.iter().all(|&count| count >= 10), "too easy a run: {:?}", self.clears);
    }
}

impl<S: PagedShape> Run<S, Sparse> {
    fn change_residency(&mut self) -> Option<ResidencyHandle> {
        let (key, choice) = (self.key(), self.below(6));
        let Self { world, reference, .. } = self;
        match choice {
            0 => assert_eq!(world.touch(key), reference.touch(key)),
            1 => assert_eq!(
                world.evict(key).map(|gone| (gone.key(), gone.dirty_mask().bits())),
                reference.evict(key).map(|chunk| (key, chunk.meta.dirty))
            ),
            _ if key.get() >= S::CHUNK_COUNT => {
                assert_eq!(world.status(key), ChunkStatus::OutOfBounds);
                assert_eq!((world.victim_for(key), world.ensure_resident(key)), (None, None));
            }
            _ => {
                let missing = !reference.chunks.contains_key(&key);
                let status = if missing { ChunkStatus::Missing } else { ChunkStatus::Resident };
                assert_eq!(world.status(key), status);
                let evicted = reference.ensure(key);
                assert_eq!(world.victim_for(key), evicted.as_ref().map(|&(key, _)| key));

                let mut saved = None;
                let admission = world
                    .ensure_resident_with(key, |page, meta| {
                        saved = Some((page.key(), snapshot(page, meta)));
                    })
                    .unwrap();
                assert_eq!((admission.is_fresh(), &saved), (missing, &evicted));
                assert_eq!(
                    admission.evicted().map(|gone| (gone.key(), gone.was_dirty())),
                    evicted.map(|(key, chunk)| (key, chunk.meta.dirty != 0))
                );
                assert!(world.is_valid(admission.handle()) && admission.handle().key() == key);
                return Some(admission.handle());
            }
        }
        None
    }

    fn validate_residency(&mut self, handles: &[ResidencyHandle]) {
        let Self { world, reference, .. } = self;
        assert_eq!(world.resident_chunk_keys().collect::<Vec<_>>(), reference.order);
        let read: Vec<_> = world.pages().map(|page| page.key()).collect();
        for mut keys in [read, world.pages_mut().map(|page| page.key()).collect()] {
            keys.sort();
            assert_eq!(keys, reference.keys_where(|_| true));
        }
        for &handle in handles.iter().rev().take(16) {
            let stay = reference.chunks.get(&handle.key()).and_then(|chunk| chunk.meta.generation);
            assert_eq!(world.is_valid(handle), stay == Some(handle.generation().get()));
        }
    }
}

fn run_sparse<S: PagedShape>(capacity: usize) {
    let mut run = Run::new(sparse::<S>(capacity), Reference { capacity, ..Reference::default() });
    assert_eq!(run.world.capacity(), capacity);
    let mut handles = Vec::new();
    for _ in 0..STEPS {
        if run.below(4) == 0 {
            handles.extend(run.change_residency());
            run.validate_residency(&handles);
        } else {
            run.step();
        }
        run.validate();
    }
    run.finish();
}

#[test]
fn dense_worlds_match_the_reference() {
    fn run<S: PagedShape>() {
        let chunks = (0..S::CHUNK_COUNT).map(|n| (key(n), Chunk::new(None))).collect();
        let mut run =
            Run::new(DenseWorld::<S, _>::new(), Reference { chunks, ..Reference::default() });
        for _ in 0..STEPS {
            run.step();
            run.validate();
        }
        run.finish();
    }
    run::<One>();
    run::<Two>();
    run::<Three>();
    run::<Twelve>();
}

#[test]
fn sparse_worlds_with_a_direct_directory_match_the_reference() {
    run_sparse::<One>(1);
    run_sparse::<Two>(2);
    run_sparse::<Three>(3);
    run_sparse::<Twelve>(Twelve::CHUNK_COUNT as usize);
}

#[test]
fn sparse_worlds_with_a_hashed_directory_match_the_reference() {
    for capacity in [1, 2, 3, 11] {
        run_sparse::<Twelve>(capacity);
    }
    // The last has room for every key that the run uses.
    for capacity in [1, 2, 3, 16, 24] {
        run_sparse::<Galaxy>(capacity);
    }
}
