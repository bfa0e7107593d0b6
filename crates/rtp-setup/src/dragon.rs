//! The dragon's island in the middle of the End, where nobody lands unless they ask for it.

use rtp_anvil::{Dimension, DimensionId};
use rtp_curve::Rect;

use crate::settings::AreaSettings;

const RADIUS: i32 = 200;

pub(crate) const HINT: &str =
    "within 200 blocks of 0,0 in the End, where the dragon is; --min-radius 0 allows it";

pub(crate) fn is_guarded(dimension: &Dimension, area: &AreaSettings) -> bool {
    *dimension.layout_id() == DimensionId::END && !area.allow_dragon
}

/// The rows of the disc to keep out of.
pub(crate) fn island() -> impl Iterator<Item = Rect> {
    (1 - RADIUS..RADIUS).map(|z| {
        let x = (RADIUS * RADIUS - z * z - 1).isqrt();
        Rect::new((-x, z), (x, z))
    })
}
