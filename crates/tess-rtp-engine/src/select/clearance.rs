//! A least distance from spots to the chunks that were given out.

use rtp_curve::{ChunkPos, ColumnPos};
use rtp_runtable::RunTable;
use rtp_sampler::Nearby;
use rtp_state::keys::CURVE;

/// No column is further than this from the one at (8, 8) in its chunk.
const HALF_DIAGONAL: u32 = 12;

#[derive(Debug)]
pub(crate) struct Clearance {
    blocks: u32,
    pub(crate) chunks: Nearby,
}

impl Clearance {
    /// `None` for a distance of zero.
    pub(crate) fn new(blocks: u32, given: &RunTable) -> Option<Self> {
        (blocks > 0).then(|| Self { blocks, chunks: Nearby::from_table(CURVE, given.clone()) })
    }

    /// Whether the column is too near to some column of a chunk.
    pub(crate) fn shuts_out(&self, column: ColumnPos) -> bool {
        self.is_within(column, self.blocks)
    }

    /// Whether every column of the chunk is sure to be, so that it need not be read.
    pub(crate) fn shuts_out_all(&self, chunk: ChunkPos) -> bool {
        let ColumnPos { x, z } = chunk.origin();
        self.is_within(ColumnPos::new(x + 8, z + 8), self.blocks.saturating_sub(HALF_DIAGONAL))
    }

    fn is_within(&self, column: ColumnPos, blocks: u32) -> bool {
        self.chunks.any(column.chunk(), blocks.div_ceil(16), |chunks| {
            chunks.chunks_to_columns().squared_distance(column.x, column.z)
                < u64::from(blocks).pow(2)
        })
    }
}
