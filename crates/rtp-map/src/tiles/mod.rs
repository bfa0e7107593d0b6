//! The map in squares, for a viewer that pans and zooms.

mod cache;
mod census;
mod figures;
mod mosaic;
mod position;
mod relief;
mod scene;
mod tileset;
mod verdicts;

pub use census::Census;
pub use position::{Layer, TileId};
pub use scene::Scene;
pub use tileset::{Tile, Tiles};
