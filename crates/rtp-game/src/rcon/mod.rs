//! Running commands on a live server, over RCON.

mod chunks;
mod client;
mod dialect;
mod error;
mod load;
mod login;
mod packet;
mod player;
mod players;
mod storage;
mod teleport;

pub use chunks::Forced;
pub use client::Rcon;
pub use error::RconError;
pub use player::PlayerName;
pub use storage::Arrival;
pub use teleport::PlannedTeleport;
