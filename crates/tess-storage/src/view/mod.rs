//! One field of a box of tiles, read and written in slices.

mod part;
mod read;
mod rows;
mod values;
mod write;

pub use read::View;
pub(crate) use rows::{assert_holds, volume};
pub use write::ViewMut;
