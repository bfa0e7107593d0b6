#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod approval;
mod area;
mod area_queues;
mod area_table;
mod circle;
mod clearance;
mod clock;
mod dead_ends;
mod draws;
mod engine;
mod error;
mod evenly;
mod look_ahead;
mod memory;
mod passes;
mod picker;
mod queues;
mod reading;
mod requests;
mod selector;
mod shared_tables;
mod slice;
mod spacing;
mod spots;
#[cfg(feature = "anvil")]
mod state;
mod stats;
mod teams;
mod timers;
mod weights;

pub use approval::Approval;
pub use area::Area;
pub use clock::{Clock, SystemClock};
pub use engine::Engine;
pub use engine::builder::EngineBuilder;
pub use error::Error;
pub use picker::{Picker, PickerBuilder};
pub use queues::Queues;
pub use rand_core;
#[cfg(feature = "anvil")]
pub use rtp_anvil::{self as anvil, Dimension, DimensionId, World};
pub use rtp_backlog::Depth;
pub use rtp_curve::{BlockPos, ChunkPos, ColumnPos, Figure, Rect, RegionPos, Shape};
pub use rtp_landing::{Block, Cause, Id, NamePattern, Rule, Terrain};
pub use rtp_sampler::{NormalDistance, Order, Seed, Stride};
pub use rtp_state::{ChunkSet, Commit, FileRecord, Record, Snapshot, StateError, VerdictStore};
#[cfg(feature = "anvil")]
pub use rtp_survey::AnvilSource;
pub use rtp_survey::{
    Barrier, BiomeCount, Check, ChunkJudge, ChunkVerdict, ColumnRefusal, ColumnVerdict, Listing,
    Name, Outcome, Refusal, RegionReader, RegionReport, Site, Source, SourceError, Spot, Stamp,
    Summary, Survey, Tally, Warning, WarningKind,
};
// The first names of two enums. A type alias could be deprecated, but its variants could not be imported.
#[doc(hidden)]
pub use rtp_survey::{ChunkVerdict as Finding, ColumnVerdict as ColumnFinding};
pub use spots::Spots;
#[cfg(feature = "anvil")]
pub use state::{State, StateOptions, check, scan};
pub use stats::{AreaStats, Pulse, Stats};
pub use teams::Teams;
pub use weights::{BadWeight, Weights};

/// The first name of [`ChunkJudge`].
#[deprecated = "renamed to `ChunkJudge`"]
pub type Exam = ChunkJudge;
