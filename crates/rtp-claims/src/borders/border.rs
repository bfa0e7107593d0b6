//! One plugin's border, from the real numbers of its file to whole blocks.

use std::path::{Path, PathBuf};

use rtp_curve::{Ellipse, Figure, Overlap, Rect};

use crate::error::Fault;
use crate::land::Land;
use crate::source::Source;

/// The columns inside a plugin's border, as a [`Figure`] in blocks.
///
/// A rectangle holds every block that is wholly inside. Any other shape ends up to three blocks
/// short of the plugin's line, and never beyond it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Border {
    plugin: Source,
    path: PathBuf,
    inside: Land,
}

impl Border {
    pub(super) fn new(plugin: Source, path: &Path, inside: Option<Land>) -> Result<Self, Fault> {
        let inside =
            inside.ok_or_else(|| Fault::malformed("the border is too small to land in"))?;
        Ok(Self { plugin, path: path.to_owned(), inside })
    }

    /// The name of the plugin, such as `ChunkyBorder`.
    pub fn plugin(&self) -> &str {
        self.plugin.name()
    }

    /// The file that it was read from.
    pub fn path(&self) -> &Path {
        &self.path
    }
}

impl Figure for Border {
    fn bounds(&self) -> Rect {
        self.inside.bounds()
    }

    fn overlap(&self, rect: Rect) -> Overlap {
        self.inside.overlap(rect)
    }
}

/// The centre and the radii of a border. Each shape is `None` if it leaves no room.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    pub(super) center: (f64, f64),
    pub(super) radii: (f64, f64),
}

impl Extent {
    pub(super) fn rectangle(self) -> Option<Land> {
        let span = |center: f64, radius: f64| {
            let (first, last) = ((center - radius).ceil(), (center + radius).floor() - 1.0);
            (first <= last).then_some((first as i32, last as i32))
        };
        let (x, z) = (span(self.center.0, self.radii.0)?, span(self.center.1, self.radii.1)?);
        Some(Land::Rect(Rect::new((x.0, z.0), (x.1, z.1))))
    }

    /// A player stands in the middle of a block, and so does this ellipse's centre. It shrinks by
    /// as much as that moves it.
    pub(super) fn ellipse(self) -> Option<Land> {
        let ((x, z), (radius_x, radius_z)) = (self.center, self.radii);
        let moved = ((x.floor() + 0.5 - x) / radius_x).hypot((z.floor() + 0.5 - z) / radius_z);
        let radius = |radius: f64| (radius * (1.0 - moved)).min(f64::from(1 << 27)) as u32;
        let ellipse = Ellipse::new(block(self.center), radius(radius_x), radius(radius_z));
        Some(Land::Ellipse(Box::new(ellipse.ok().filter(|_| moved < 1.0)?)))
    }

    /// `corners` are measured from the centre, in radii along x. Moving one to the middle of its
    /// block takes it up to 0.71 blocks outward, and the edges of a star are 0.31 radii from the
    /// centre, so 2.3 blocks less of radius keep every edge inside.
    pub(super) fn polygon(self, corners: impl IntoIterator<Item = (f64, f64)>) -> Option<Land> {
        let ((x, z), radius) = (self.center, self.radii.0 - 2.3);
        let corners = corners.into_iter().map(|(dx, dz)| block((x + dx * radius, z + dz * radius)));
        Land::polygon(&corners.collect::<Vec<_>>()).filter(|_| radius > 0.0)
    }
}

fn block((x, z): (f64, f64)) -> (i32, i32) {
    (x.floor() as i32, z.floor() as i32)
}
