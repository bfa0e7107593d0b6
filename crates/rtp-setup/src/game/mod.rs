//! An area as the game knows it: its id, its commands and its installed packs.

mod console;
mod dimension;
mod installed;
mod syntax;
mod teleports;

pub use self::dimension::GameDimension;
pub use self::installed::InstalledPacks;
pub use self::teleports::{Teleports, Visits};
