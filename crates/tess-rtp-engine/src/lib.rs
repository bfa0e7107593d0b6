#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod area;
mod engine;
mod error;
mod host;
mod ledger;
mod schedule;
mod select;
mod teams;

pub use area::order::{Order, UnknownOrder};
pub use area::queues::Queues;
pub use area::settings::Area;
pub use area::weights::{BadWeight, Weights};
pub use engine::Engine;
pub use engine::builder::EngineBuilder;
pub use error::Error;
pub use host::approval::Approval;
pub use host::clock::{Clock, SystemClock};
pub use host::spots::Spots;
#[cfg(feature = "anvil")]
pub use host::state::{State, StateOptions};
pub use host::stats::{AreaStats, Pulse, Stats};
pub use ledger::Ledger;
pub use ledger::builder::LedgerBuilder;
pub use ledger::picker::{Picker, PickerBuilder};
pub use ledger::reservation::Reservation;
pub use rand_core;
#[cfg(feature = "anvil")]
pub use rtp_anvil::{Dimension, DimensionId, World};
pub use rtp_backlog::Depth;
pub use rtp_curve::{BlockPos, ChunkPos, ColumnPos, Figure, Rect, RegionPos, Shape};
pub use rtp_landing::{Block, Cause, Id, NamePattern, Rule, Terrain};
pub use rtp_sampler::{NormalDistance, Seed, Stride};
pub use rtp_state::{ChunkSet, Commit, FileRecord, Record, Snapshot, StateError, VerdictStore};
#[cfg(feature = "anvil")]
pub use rtp_survey::AnvilSource;
pub use rtp_survey::{
    ChunkJudge, ChunkVerdict, ColumnVerdict, Listing, RegionReader, SharedFigure, Site, Source,
    SourceError, Spot, Stamp, Survey, Tally, Warning, WarningKind,
};
pub use teams::finder::Teams;
