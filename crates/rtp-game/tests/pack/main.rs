//! The generated datapack: its files, and what it does when a model of the game runs it.

mod areas;
mod cost;
mod files;
mod model;
mod players;
mod setup;
mod spots;
mod stock;
mod top_up;
mod year;
