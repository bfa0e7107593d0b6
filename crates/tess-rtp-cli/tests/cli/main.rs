//! Runs the `rtp` binary as a user would.

mod areas;
mod datapack;
mod harness;
mod inputs;
mod map;
mod output;
mod state;
mod worlds;
