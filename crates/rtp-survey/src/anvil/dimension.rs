//! What a site and a record take from a dimension on disk.

use rtp_anvil::{Dimension, Error};
use rtp_curve::Rect;
use rtp_landing::Rule;
use rtp_state::WorldId;

use super::source::AnvilSource;
use crate::site::Site;

impl Site {
    /// Chunks from a dimension's region files, inside its world border and under its roof.
    ///
    /// A rule that has a roof keeps it, and so does one whose least height is above the dimension's roof.
    /// To use a rule or a border exactly as it is, give an [`AnvilSource`] to [`new`](Self::new).
    ///
    /// # Errors
    /// If the border or the dimension's type is unreadable.
    pub fn anvil(dimension: &Dimension, mut rule: Rule) -> Result<Self, Error> {
        if rule.roof().is_none()
            && let Some(height) = roof_of(dimension)?
        {
            rule = rule.to_builder().roof(height).build().unwrap_or(rule);
        }
        let border = dimension.border()?;
        let (min, max) = (border.min(), border.max());
        let mut site = Self::new(AnvilSource::new(dimension), rule)
            .border(Rect::new((min.x, min.z), (max.x, max.z)));
        site.mask.border.take_if(|_| border.is_empty());
        Ok(site)
    }
}

/// The height of a dimension's roof, or `None` if it lies under a sky: see [`Dimension::roof`].
///
/// # Errors
/// If the dimension's type is unreadable.
pub fn roof_of(dimension: &Dimension) -> Result<Option<i32>, Error> {
    dimension.roof()
}

/// What tells a dimension's record from another world's. With an unreadable `level.dat`, the folder decides.
pub fn world_id(dimension: &Dimension) -> WorldId {
    // A folder that tells no id shares its seed with the Overworld, and must not pass for it.
    let seed = dimension
        .seed()
        .ok()
        .flatten()
        .filter(|_| !dimension.id().as_str().starts_with("unnamed:"));
    WorldId::new(seed, dimension.region_dir())
}
