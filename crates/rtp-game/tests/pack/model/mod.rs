//! A model of a server, just large enough to run the packs that rtp writes and has written.
//!
//! It follows the game's documented behaviour. It panics on a command, function, tag, objective or
//! macro argument that it does not know, on syntax that the pack's release lacks, and on commands
//! whose meaning differs between releases.

mod commands;
mod data;
mod execute;
mod game;
mod nbt;
mod pack;
mod select;

pub(crate) use self::game::{Block, Game, OVERWORLD, Player};
pub(crate) use self::pack::Pack;
