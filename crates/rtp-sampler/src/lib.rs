#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod area;
mod builder;
mod epoch;
mod error;
mod even;
mod lattice;
mod nearby;
mod normal;
mod order;
mod permutation;
mod sampler;
mod saved;
mod seed;
mod weights;

pub use area::{EXACT_RADIUS, area_grain, area_table, exact_area_table};
pub use builder::SamplerBuilder;
pub use epoch::Cursor;
pub use error::Error;
pub use even::{EvenBuilder, EvenSampler, Usage};
pub use nearby::Nearby;
pub use normal::NormalDistance;
pub use order::{Order, Stride, UnknownOrder};
pub use permutation::Permutation;
pub use rand_core;
pub use rtp_curve::{
    BlockPos, CenterOutOfRange, ChunkPos, ColumnPos, Curve, Ellipse, Figure, Grain, Key, Outline,
    Overlap, Polygon, PolygonError, Rect, Rectangle, RegionPos, Shape, ShapeError, TileEdge,
};
pub use rtp_runtable::{BinConfig, BinError, GoodRuns, RunError, RunTable, Runs, config_hash};
pub use sampler::{Candidate, Draw, Sampler};
pub use saved::ResumeError;
pub use seed::Seed;
pub use weights::{WeightFilter, Weighted};
