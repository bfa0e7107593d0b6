//! The thread that owns one dimension's record, and the engines of its areas.

mod area_engine;
mod recheck;
mod record;
mod rounds;

pub(crate) use area_engine::AreaEngine;
pub(crate) use record::TrackedRecord;
pub(crate) use rounds::DimensionWorker;
