// The checked hot accessors of `tess-storage`. This is no module of xtask: the assembly check
// compiles it as a crate of its own, and reads the code of each `pub fn`.
//
// No count of chunks along an axis is a power of two, so that a division would show.
// A function whose name starts with `loop_` must also use vector instructions.

use tess_storage::*;

shape! {
    pub struct Plain { size: [96, 160], chunk: [32, 32] }
    pub struct Space { size: [3 << 28, 5 << 27, 28], chunk: [32, 16, 4] }
    pub struct Large { origin: [-1504, -800], size: [3008, 1600], chunk: [32, 32] }
    pub struct Cave { origin: [-48, -48, -48], size: [96, 96, 96], chunk: [16, 16, 16] }
    pub struct Endless { chunk: [32, 32] }
}
fields! { pub Terrain: u16 = 0; pub Cost: f32 = 1.0; }
schema! { pub struct Ground { terrain: Terrain, cost: Cost } }

type All = DenseWorld<Plain, Ground>;
type Few = SparseWorld<Space, Ground>;
type Level = BoundedWorld<Endless, Ground>;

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
    pub fn dense_meta(world: &All, key: ChunkKey) -> Option<ChunkMeta> { world.meta(key) }
    pub fn dense_observe(world: &All, key: ChunkKey, mask: DirtyMask) -> Option<DirtyObservation> { world.observe_dirty(key, mask) }

    pub fn sparse_field(world: &Few, tile: Coord) -> Option<&u16> { world.field::<Terrain>(tile) }
    pub fn sparse_field_mut(world: &mut Few, tile: Coord) -> Option<&mut f32> { world.field_mut::<Cost>(tile) }
    pub fn sparse_column(world: &Few, key: ChunkKey) -> Option<&[u16]> { world.column::<Terrain>(key) }
    pub fn sparse_column_mut(world: &mut Few, key: ChunkKey) -> Option<&mut [f32]> { world.column_mut::<Cost>(key) }
    pub fn sparse_chunk(world: &Few, key: ChunkKey) -> Option<Page<'_, Space, Ground>> { world.chunk(key) }
    pub fn sparse_meta(world: &Few, key: ChunkKey) -> Option<ChunkMeta> { world.meta(key) }
    pub fn sparse_observe(world: &Few, key: ChunkKey, mask: DirtyMask) -> Option<DirtyObservation> { world.observe_dirty(key, mask) }
    pub fn sparse_status(world: &Few, key: ChunkKey) -> ChunkStatus { world.status(key) }
    pub fn sparse_is_valid(world: &Few, handle: ResidencyHandle) -> bool { world.is_valid(handle) }

    pub fn origin_resolve(tile: Coord) -> Option<ResolvedTile> { Cave::resolve(tile) }
    pub fn origin_field(world: &DenseWorld<Cave, Ground>, tile: Coord) -> Option<&u16> { world.field::<Terrain>(tile) }
    pub fn large_field(world: &DenseWorld<Large, Ground>, tile: Coord) -> Option<&u16> { world.field::<Terrain>(tile) }
    pub fn bounded_field(world: &Level, tile: Coord) -> Option<&u16> { world.field::<Terrain>(tile) }
    pub fn bounded_field_mut(world: &mut Level, tile: Coord) -> Option<&mut f32> { world.field_mut::<Cost>(tile) }
    pub fn bounded_column(world: &Level, key: ChunkKey) -> Option<&[u16]> { world.column::<Terrain>(key) }
    pub fn bounded_meta_at(world: &Level, chunk: ChunkCoord) -> Option<ChunkMeta> { world.meta_at(chunk) }

    pub fn box_tiles(world: &All, tiles: TileBox) -> Option<u16> {
        let mut highest = 0;
        for tile in tiles.tiles() { highest = highest.max(*world.field::<Terrain>(tile)?) }
        Some(highest)
    }
    pub fn box_copy(world: &All, out: &mut [u16; 70 * 40]) {
        world.view::<Terrain>(TileBox::spanning([5, 5], [74, 44])).copy_to_slice(out)
    }
    pub fn halo_get(halo: Halo<'_, Cave, u8>, at: Coord) -> Option<&u8> { halo.get(at) }

    pub fn loop_sum(world: &All, tiles: TileBox) -> u32 { world.view::<Terrain>(tiles).values().map(u32::from).sum() }
    pub fn loop_fill(world: &mut Level, tiles: TileBox, cost: f32) { world.view_mut::<Cost>(tiles).fill(cost) }
    pub fn loop_slices(world: &mut Few, tiles: TileBox) {
        world.view_mut::<Cost>(tiles).for_each_slice(|_, costs| costs.iter_mut().for_each(|cost| *cost *= 2.0))
    }
    pub fn loop_life(halo: Halo<'_, Plain, bool>, out: &mut [bool; 1024]) {
        halo.map_into(out, |cell| {
            let around = cell.neighbours().filter(|&alive| alive).count();
            around == 3 || (around == 2 && cell.value())
        })
    }
    pub fn loop_heat(halo: Halo<'_, Large, f32, 2>, out: &mut [f32; 1024]) {
        halo.map_into(out, |heat| (heat[[-2, 0]] + heat[[2, 0]] + heat[[0, -1]] + heat[[0, 1]]) * 0.25)
    }
    pub fn loop_cave(halo: Halo<'_, Cave, u8>, out: &mut [u8; 4096]) {
        halo.map_into(out, |rock| u8::from(rock.neighbours().sum::<u8>() > 13))
    }
}
