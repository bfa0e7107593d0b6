// The checked hot accessors of `tess-storage`. This is no module of xtask: the assembly check
// compiles it as a crate of its own, and reads the code of each `pub fn`.
//
// No count of chunks along an axis is a power of two, so that a division would show.

use tess_storage::*;

shape! {
    pub struct Plain { size: [96, 160], chunk: [32, 32] }
    pub struct Space { size: [3 << 28, 5 << 27, 28], chunk: [32, 16, 4] }
}
fields! { pub Terrain: u16 = 0; pub Cost: f32 = 1.0; }
schema! { pub struct Ground { terrain: Terrain, cost: Cost } }

type All = DenseWorld<Plain, Ground>;
type Few = SparseWorld<Space, Ground>;

macro_rules! probes {
    ($($function:item)*) => { $(#[unsafe(no_mangle)] $function)* };
}

probes! {
    pub fn shape_resolve(tile: Coord) -> Option<ResolvedTile> { Space::resolve(tile) }
    pub fn shape_coord(key: ChunkKey, id: LocalTileId) -> Option<Coord> { Space::coord(key, id) }
    pub fn shape_chunk_key(chunk: ChunkCoord) -> Option<ChunkKey> { Space::chunk_key(chunk) }
    pub fn shape_chunk_coord(key: ChunkKey) -> Option<ChunkCoord> { Space::chunk_coord(key) }
    pub fn shape_tile_key(tile: Coord) -> Option<TileKey> { Space::tile_key(tile) }
    pub fn shape_tile_coord(key: TileKey) -> Option<Coord> { Space::tile_coord(key) }

    pub fn page_field(page: Page<'_, Plain, Ground>, id: LocalTileId) -> Option<&f32> { page.field::<Cost>(id) }

    pub fn dense_field(world: &All, tile: Coord) -> Option<&u16> { world.field::<Terrain>(tile) }
    pub fn dense_field_mut(world: &mut All, tile: Coord) -> Option<&mut f32> { world.field_mut::<Cost>(tile) }
    pub fn dense_column(world: &All, key: ChunkKey) -> Option<&[u16]> { world.column::<Terrain>(key) }
    pub fn dense_column_mut(world: &mut All, key: ChunkKey) -> Option<&mut [f32]> { world.column_mut::<Cost>(key) }
    pub fn dense_chunk(world: &All, key: ChunkKey) -> Option<Page<'_, Plain, Ground>> { world.chunk(key) }
    pub fn dense_meta(world: &All, key: ChunkKey) -> Option<&ChunkMeta> { world.meta(key) }
    pub fn dense_observe(world: &All, key: ChunkKey, mask: DirtyMask) -> Option<DirtyObservation> { world.observe_dirty(key, mask) }

    pub fn sparse_field(world: &Few, tile: Coord) -> Option<&u16> { world.field::<Terrain>(tile) }
    pub fn sparse_field_mut(world: &mut Few, tile: Coord) -> Option<&mut f32> { world.field_mut::<Cost>(tile) }
    pub fn sparse_column(world: &Few, key: ChunkKey) -> Option<&[u16]> { world.column::<Terrain>(key) }
    pub fn sparse_column_mut(world: &mut Few, key: ChunkKey) -> Option<&mut [f32]> { world.column_mut::<Cost>(key) }
    pub fn sparse_chunk(world: &Few, key: ChunkKey) -> Option<Page<'_, Space, Ground>> { world.chunk(key) }
    pub fn sparse_meta(world: &Few, key: ChunkKey) -> Option<&ChunkMeta> { world.meta(key) }
    pub fn sparse_observe(world: &Few, key: ChunkKey, mask: DirtyMask) -> Option<DirtyObservation> { world.observe_dirty(key, mask) }
    pub fn sparse_status(world: &Few, key: ChunkKey) -> ChunkStatus { world.status(key) }
    pub fn sparse_is_valid(world: &Few, handle: ResidencyHandle) -> bool { world.is_valid(handle) }
}
