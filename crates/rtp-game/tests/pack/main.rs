//! The generated datapack: its files, and what it does when a model of the game runs it.

mod areas;
mod back;
mod cost;
mod files;
mod land;
mod model;
mod new_year;
mod oracle;
mod players;
mod price;
mod setup;
mod spots;
mod stock;
mod top_up;
mod versions;
mod warmup;
mod year;
