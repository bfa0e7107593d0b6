//! The rule as its users see it.

mod bases;
mod choice;
mod grid;
mod hazards;
mod islands;
mod laws;
mod patterns;
#[cfg(feature = "serde")]
mod serialized;
mod settings;
mod twin;
mod walker;
mod way_out;
