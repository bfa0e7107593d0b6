//! Running commands on a live server, over RCON.

mod client;
mod error;
mod packet;
mod player;
mod teleport;

pub use client::Rcon;
pub use error::RconError;
pub use player::PlayerName;
pub use teleport::PlannedTeleport;
