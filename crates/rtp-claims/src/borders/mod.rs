//! The borders that plugins and mods keep players within.

mod border;
mod chunky;
mod world_border;
mod world_border_mod;

pub use self::border::Border;
use crate::format::Format;

pub(crate) const BORDERS: &[&dyn Format] =
    &[&chunky::Chunky, &world_border::WorldBorder, &world_border_mod::WorldBorderMod];
