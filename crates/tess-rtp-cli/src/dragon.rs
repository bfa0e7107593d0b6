//! The dragon's island in the middle of the End, where nobody lands unless they ask for it.

use tess_rtp::anvil::{Dimension, DimensionId};
use tess_rtp::curve::Rect;

use crate::settings::Place;

const RADIUS: i32 = 200;

pub(crate) const HINT: &str =
    "within 200 blocks of 0,0 in the End, where the dragon is; --min-radius 0 allows it";

/// Spots keep off the island in the End, unless the area has a hole of its own.
pub(crate) fn is_kept_out(dimension: &Dimension, place: &Place) -> bool {
    *dimension.layout_id() == DimensionId::END && place.min_radius.is_none()
}

/// The rows of the disc to keep out of, if any.
pub(crate) fn island(dimension: &Dimension, place: &Place) -> Vec<Rect> {
    if !is_kept_out(dimension, place) {
        return Vec::new();
    }
    let row = |z: i32| {
        let x = (RADIUS * RADIUS - z * z - 1).isqrt();
        Rect::new((-x, z), (x, z))
    };
    (1 - RADIUS..RADIUS).map(row).collect()
}
