//! Running commands on a live server, over RCON.

mod client;
mod error;
mod packet;

pub use client::Rcon;
pub use error::RconError;
