//! The game's own region files, as a source of chunks for the rule.

mod artifacts;
mod census;
mod classes;
mod dimension;
mod inflated;
mod source;
pub(crate) mod terrain;
#[cfg(test)]
mod tests;
mod unpack;

pub use census::Census;
pub use dimension::{roof_of, world_id};
pub use source::AnvilSource;
