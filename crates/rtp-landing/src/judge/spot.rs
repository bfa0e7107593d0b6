//! A place within a chunk.

/// The place of the feet within a chunk.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub(super) x: u8,
    pub(super) y: i32,
    pub(super) z: u8,
}
