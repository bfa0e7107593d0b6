//! The dragon's island in the middle of the End, where nobody lands unless they ask for it.

use tess_rtp::anvil::{Dimension, DimensionId};
use tess_rtp::curve::Rect;

use crate::settings::Place;

const RADIUS: i32 = 200;

pub(crate) const HINT: &str =
    "within 200 blocks of 0,0 in the End, where the dragon is; --min-radius 0 allows it";

/// The rows of the disc to keep out of: none in another dimension, or if the area has a hole of its own.
pub(crate) fn island(dimension: &Dimension, place: &Place) -> Vec<Rect> {
    if *dimension.layout_id() != DimensionId::END || place.min_radius.is_some() {
        return Vec::new();
    }
    let row = |z: i32| {
        let x = (RADIUS * RADIUS - z * z - 1).isqrt();
        Rect::new((-x, z), (x, z))
    };
    (1 - RADIUS..RADIUS).map(row).collect()
}
