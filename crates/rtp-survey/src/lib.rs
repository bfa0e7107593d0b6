#![doc = include_str!("../README.md")]

#[cfg(feature = "anvil")]
mod anvil;
mod cache;
mod check;
mod error;
mod foresight;
mod interner;
mod judge;
mod known_bad;
mod listing;
mod mask;
mod neighbours;
mod packing;
mod pool;
mod probe;
mod scan;
mod site;
mod source;
mod survey;
mod tally;
mod trail;
mod verdict;
mod warning;
mod way_out;
mod worker;
mod zone;

#[cfg(feature = "anvil")]
pub use anvil::{AnvilSource, Census, roof_of, world_id};
pub use check::Check;
pub use error::Error;
pub use judge::ChunkJudge;
pub use listing::Listing;
pub use mask::{ColumnMask, SharedFigure};
pub use probe::Probe;
#[cfg(feature = "anvil")]
pub use rtp_anvil::{Dimension, DimensionId, World};
pub use rtp_curve::{BlockPos, ChunkPos, ColumnPos, Figure, Rect, RegionPos, Shape};
pub use rtp_landing::{Cause, Rule, Terrain};
pub use rtp_state::{ChunkSet, Stamp, StateError, VerdictStore};
pub use scan::{BiomeCount, Outcome, RegionReport, Summary};
pub use site::Site;
pub use source::{RegionReader, Source, SourceError};
pub use survey::{CancelFlag, Survey};
pub use tally::Tally;
pub use trail::Trail;
pub use verdict::{ChunkVerdict, ColumnRefusal, ColumnVerdict, Name, Refusal, Spot};
pub use warning::{Warning, WarningKind};
pub use zone::{Barrier, Zone};

/// The parts from which a scheduler is built, as a scan and the engine are: a [`Pool`](schedule::Pool) of
/// workers that judge a [`Batch`](schedule::Batch) at a time, and a cache of their verdicts.
pub mod schedule {
    pub use crate::cache::{Origin, Overtaken, VerdictCache};
    pub use crate::judge::Answer;
    pub use crate::known_bad::load_bad_chunks;
    pub use crate::pool::{Job, Pool};
    pub use crate::warning::Subject;
    pub use crate::worker::{Batch, Reading, Readings, Task, Walking, Worker};
}
