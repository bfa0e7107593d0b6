#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod anvil_judge;
mod anvil_source;
mod area;
mod check;
mod engine;
mod error;
mod exam;
mod fence;
mod finding;
mod keys;
mod picker;
mod scan;
mod site;
mod source;
mod spacing;
mod state;
mod tally;
mod verdict;
mod worker;

pub use anvil_source::AnvilSource;
pub use area::{Area, Barrier};
pub use check::{Check, check};
pub use engine::{Approval, AreaStats, Clock, Engine, EngineBuilder, Pulse, Queues, Spots, Stats};
pub use error::{Error, Warning, WarningKind};
pub use exam::Exam;
pub use finding::{ColumnFinding, ColumnRefusal, Finding, Name, Refusal, Spot};
pub use picker::{Picker, PickerBuilder};
pub use rand_core;
pub use rtp_anvil::{self as anvil, Dimension, DimensionId, World};
pub use rtp_backlog::Depth;
pub use rtp_curve::{BlockPos, ChunkPos, ColumnPos, Rect, RegionPos, Shape};
pub use rtp_landing::{Block, Cause, Id, Rule, Terrain};
pub use rtp_sampler::{Order, Seed, Stride};
pub use scan::{BiomeCount, Outcome, RegionReport, Summary, scan};
pub use site::Site;
pub use source::{Listing, RegionReader, Source, SourceError, Stamp};
pub use state::{Snapshot, State, StateError, StateOptions};
pub use tally::Tally;
