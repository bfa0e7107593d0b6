//! The table of all settings, one file for each group of topics.

mod area;
mod claims;
mod commands;
mod datapack;
mod history;
mod landing;
mod serve;
mod spread;
mod world;

use anyhow::Result;

pub(crate) use self::datapack::DATAPACK;
use crate::key::Command::{self, Check, Datapack, Map, Pick, Scan, Serve, Status};
use crate::key::Topic;

/// The commands that judge land.
const JUDGING: &[Command] = &[Pick, Scan, Check, Map, Datapack, Status, Serve];
/// The commands that give spots out.
const GIVING: &[Command] = &[Pick, Datapack, Serve];

/// Every setting. They are applied, and written into a new file, in this order.
pub static TOPICS: &[&Topic] = &[
    &world::NAMES,
    &world::STATE,
    &world::RUN,
    &area::AREA,
    &claims::CLAIMS,
    &spread::SPREAD,
    &world::TERRAIN,
    &landing::LANDING,
    &landing::STRUCTURES,
    &landing::BIOMES,
    &commands::PICK,
    &commands::SCAN,
    &commands::CHECK,
    &commands::MAP,
    &commands::STATUS,
    &DATAPACK,
    &serve::SERVE,
    &history::HISTORY,
];

/// The body of a setter that only stores its value.
fn set<T>(field: &mut T, value: impl Into<T>) -> Result<()> {
    *field = value.into();
    Ok(())
}

/// The same for a setting that a builder holds.
fn build<B: Default, T>(builder: &mut B, with: impl FnOnce(B, T) -> B, value: T) -> Result<()> {
    *builder = with(std::mem::take(builder), value);
    Ok(())
}
