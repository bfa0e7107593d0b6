//! Tests of the storage crates together, through the re-exports of `tess-storage` alone.

mod access;
mod bounds;
mod boxes;
mod clones;
mod compile_fail;
mod deltas;
mod disk;
mod flaky;
mod halos;
mod losses;
mod memory;
mod model;
mod near;
mod pins;
mod protocol;
mod reference;
mod saves;
mod streamed;
mod streamed_model;
mod tile_map;
mod unsaved;
mod upgrades;
mod with_features;

use tess_storage::{ChunkKey, DirtyMask, PagedShape, SparseWorld, fields, schema, shape};

shape! {
    struct Twelve { size: [6, 4, 4], chunk: [2, 2, 2] }
    struct Galaxy { size: [1 << 29, 1 << 29, 2], chunk: [2, 2, 2] }
}
fields! { Terrain: u16 = 7; Cost: f32 = 1.0; }
schema! { struct Ground { terrain: Terrain, cost: Cost } }

const MESH: DirtyMask = DirtyMask::bit(0);

fn key(value: u64) -> ChunkKey {
    ChunkKey::new(value)
}

fn sparse<S: PagedShape>(pages: usize) -> SparseWorld<S, Ground> {
    SparseWorld::with_budget(pages * SparseWorld::<S, Ground>::PAGE_BYTE_SIZE)
}
