#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod artifact;
mod block;
mod cause;
mod class;
mod columns;
mod facts;
mod flood;
mod id;
mod judge;
mod layer;
mod pattern;
mod rule;
mod storeys;
mod tags;
mod terrain;
mod verdict;
mod walk;

pub use artifact::Artifact;
pub use block::Block;
pub use cause::Cause;
pub use class::BlockClass;
pub use columns::Columns;
pub use facts::{vanilla_biomes, vanilla_blocks};
pub use id::{Id, canonical_name};
pub use judge::Judge;
pub use layer::{Layer, Row};
pub use pattern::NamePattern;
pub use rtp_curve::{BlockPos, ChunkPos, ColumnPos, Rect, RegionPos};
pub use rule::{Rule, RuleBuilder, RuleError, vanilla_structures};
pub use tags::{biome_tags, block_tags};
pub use terrain::Terrain;
pub use verdict::{Landing, Refusal, Verdict};
pub use walk::{Progress, Walk};

/// The heights that a chunk can hold, since a section's index is one signed byte.
const WORLD_HEIGHTS: core::ops::Range<i32> = -2048..2048;
