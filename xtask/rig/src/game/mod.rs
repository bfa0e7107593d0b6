//! A model of a game behind its console, written from the servers' source and docs: players, a datapack's storage,
//! and land that is generated and saved as each kind of server does it.

mod flavour;
mod land;
mod players;
mod server;
mod state;
mod storage;
mod tickets;

pub use flavour::Flavour;
pub use land::Land;
pub use players::{Player, Teleports};
pub use server::Game;
pub use state::GameState;
pub use storage::Sent;
