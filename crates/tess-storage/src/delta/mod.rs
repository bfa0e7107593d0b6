//! Changes to a few tiles: sent to another world, or taken back.

mod bytes;
mod exchange;
mod undo;

pub use bytes::Delta;
pub use undo::Undo;
