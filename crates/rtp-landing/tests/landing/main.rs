//! The rule as its users see it.

mod choice;
mod grid;
mod hazards;
mod laws;
mod settings;
mod twin;
