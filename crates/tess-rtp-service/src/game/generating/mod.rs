//! Having the game make land ahead of demand. It comes in islands: one chunk is forced at a random place, which
//! finishes the 5×5 around it, and forcing the corners of those makes it 9×9 with no second stall. Once they are
//! released and saved, the engine finds them like any other land.

mod builder;
mod demand;
mod generator;
mod growth;
mod island;
mod journal;
mod pace;
mod places;
mod progress;
mod tickets;

pub(super) use generator::Generator;
pub(super) use progress::{GeneratingStatus, Progress};
