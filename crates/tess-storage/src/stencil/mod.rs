//! Rules that compute a tile from its neighbours.
//!
//! Each chunk's values are copied, with a margin of its neighbours', into one array. In that array a
//! neighbour is at a constant distance, so a rule has no edge case and the compiler vectorises it.

mod buffer;
mod gather;
mod halo;
mod neighbours;
mod padded;
mod pass;
mod readers;

pub use buffer::Stencil;
pub use gather::Edge;
pub use halo::{Halo, Window};
pub use pass::Pass;
