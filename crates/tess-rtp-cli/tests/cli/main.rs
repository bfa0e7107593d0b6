//! Runs the `rtp` binary as a user would.

mod areas;
mod bases;
mod claims;
mod datapack;
mod defaults;
mod embedding;
mod escapes;
mod harness;
mod import;
mod inputs;
mod keys;
mod limits;
mod map;
mod modded;
mod new_land;
mod output;
mod record;
mod serve;
mod servers;
mod signals;
mod spread;
mod state;
mod top_up;
mod way_out;
mod worlds;
