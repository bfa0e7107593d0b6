//! Four services on one Redis, and a game that generates land and teleports for one of them. All are killed and
//! restarted at random, while a writer floods chunks, for good, and adds land of its own.
//!
//! A spot is unsafe if its chunk was never land, or was flooded before the spot was asked for.

mod game;
mod report;
mod run;

pub use report::Report;
pub use run::soak;
