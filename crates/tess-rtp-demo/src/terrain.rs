//! The generator: [`relief`] shapes the land, [`surface`] clothes it, [`underground`] and
//! [`plants`] add detail. Each chunk is made alone, from the seed and its position.

mod canvas;
mod noise;
mod plants;
mod relief;
mod surface;
mod underground;

use rtp_curve::{BlockPos, ChunkPos};

use self::{canvas::Canvas, noise::Dice, relief::Relief};
use crate::Chunk;

/// Endless terrain: a pure function of a seed and a position.
///
/// The blocks of a seed are the same on every platform, but may change between versions of this
/// crate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Terrain {
    seed: u64,
}

impl Terrain {
    /// The terrain of this seed.
    pub const fn new(seed: u64) -> Self {
        Self { seed }
    }

    /// Generates a chunk. No block in it is waterlogged, and `snow` is always one layer deep, so
    /// that names alone tell what is safe.
    pub fn chunk(&self, pos: ChunkPos) -> Chunk {
        let mut dice = Dice::new(noise::hash(self.seed, pos.x, pos.z));
        let relief = Relief::of_chunk(self.seed, pos);
        let columns = surface::columns(&relief);
        let mut canvas = Canvas::new(columns.iter().map(|column| column.top).max().unwrap_or(0));
        underground::lay_rock(&mut canvas, &columns, &mut dice);
        surface::cover(&mut canvas, &columns, &mut dice);
        plants::grow(&mut canvas, &columns, &mut dice);
        // Each 4×4 cell takes the biome of a column near its middle.
        let biomes = std::array::from_fn(|cell| columns[cell / 4 * 64 + cell % 4 * 4 + 34].biome);
        Chunk {
            states: canvas::STATES.as_slice().into(),
            cells: canvas.into_cells(),
            biomes: biomes.map(|biome| biome.name().into()),
            ..Chunk::new(pos)
        }
    }

    /// The namespaced name of a block, such as `minecraft:grass_block`.
    ///
    /// This generates the block's chunk: for many blocks, keep the [`chunk`](Self::chunk).
    pub fn block(&self, pos: BlockPos) -> &'static str {
        &canvas::STATES[self.chunk(pos.chunk()).state_index(pos.x, pos.y, pos.z)].name
    }
}
