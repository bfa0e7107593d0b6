//! The threads that speak to the game.

mod arrivals;
mod backoff;
mod commands;
mod console;
mod generating;
mod link;
mod stock;
mod stocks;
mod stop;
mod teleports;

pub(crate) use link::{GameLink, GameOptions, GameStatus};
