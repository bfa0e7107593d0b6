#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod area;
mod builder;
mod epoch;
mod error;
mod lattice;
mod order;
mod permutation;
mod sampler;
mod saved;
mod seed;

pub use area::{EXACT_RADIUS, area_table};
pub use builder::SamplerBuilder;
pub use epoch::Cursor;
pub use error::Error;
pub use order::{Order, Stride, UnknownOrder};
pub use permutation::Permutation;
pub use rand_core;
pub use rtp_curve::{
    BlockPos, CenterOutOfRange, ChunkPos, ColumnPos, Curve, Figure, Grain, Key, Outline, Overlap,
    Rect, RegionPos, Shape, ShapeError, TileEdge,
};
pub use rtp_runtable::{BinConfig, BinError, GoodRuns, RunError, RunTable, Runs, config_hash};
pub use sampler::{Candidate, Draw, Sampler};
pub use saved::ResumeError;
pub use seed::Seed;
