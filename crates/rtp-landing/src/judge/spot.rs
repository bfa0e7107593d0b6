//! A place within a chunk.

use rtp_curve::BlockPos;

/// The place of a block within a chunk.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub(super) x: u8,
    pub(super) y: i32,
    pub(super) z: u8,
}

impl From<BlockPos> for Spot {
    fn from(BlockPos { x, y, z }: BlockPos) -> Self {
        Self { x: x as u8 & 15, y, z: z as u8 & 15 }
    }
}
