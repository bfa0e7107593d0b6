//! Servers and clients on loopback, for the tests and benchmarks of the service. They panic on any fault.
#![forbid(unsafe_code)]

mod game;
mod http;
mod land;
mod process;
mod rcon;
mod redis;
mod serve;
mod soak;
mod wait;

pub use game::{Flavour, Game, GameState, Land, Player, Sent, Teleports};
pub use http::{Client, Reply, TOKEN, take};
pub use land::{lake, meadow, square};
pub use rcon::{Quirks, RconServer};
pub use redis::Redis;
pub use serve::{Serve, USER_STATE};
pub use soak::{Report, soak};
pub use wait::eventually;
