//! The laws of the curve and of the figures on it.

mod curve;
mod figures;
mod outlines;
#[cfg(feature = "serde")]
mod serialized;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rtp_curve::{ChunkPos, Curve, TileEdge};

const EDGES: [TileEdge; 3] = [TileEdge::P8, TileEdge::P16, TileEdge::P32];
const BORDER: i32 = 1_875_000;

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

fn curves(spread: i32) -> impl Strategy<Value = Curve> {
    (-spread..=spread, -spread..=spread, prop::sample::select(&EDGES[..]))
        .prop_map(|(x, z, edge)| Curve::new(ChunkPos::new(x, z), edge).unwrap())
}
