#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod backdrop;
mod canvas;
mod error;
mod kind;
mod land;
mod map;
mod margins;
mod outline;
mod picture;
mod terrain;
mod tiles;
mod view;

pub use error::Error;
pub use kind::Kind;
pub use map::Map;
pub use picture::Rgba;
pub use tiles::{Census, Layer, Scene, Tile, TileId, Tiles};
