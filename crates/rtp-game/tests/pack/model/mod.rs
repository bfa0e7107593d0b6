//! A model of a server, just large enough to run the packs that rtp writes and has written.
//!
//! It follows the game's documented behaviour. It panics on a command, function, tag, objective or
//! macro argument that it does not know, on syntax that the pack's release lacks, and on commands
//! whose meaning differs between releases.

mod commands;
mod data;
mod execute;
mod game;
mod land;
mod nbt;
mod pack;
mod player;
mod select;
mod world;

pub(crate) use self::game::{Block, Game, OVERWORLD};
pub(crate) use self::land::{Land, Landscape};
pub(crate) use self::pack::Pack;
pub(crate) use self::player::Player;
