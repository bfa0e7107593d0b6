//! The threads that speak to the game.

mod console;
mod stock;
mod teleports;

pub(crate) use console::Console;
pub(crate) use stock::{StockKeeper, keep_in_stock};
pub(crate) use teleports::{Teleport, run_teleports};
