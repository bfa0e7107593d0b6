//! What the tiles of an area are drawn from.

use std::fmt;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::num::NonZeroUsize;
use std::sync::Arc;

use rtp_anvil::Dimension;
use rtp_curve::{Figure, Overlap, Rect, RegionPos};
use rtp_survey::{ChunkSet, SharedFigure, Site, VerdictStore, Zone};

use crate::error::Error;
use crate::outline::halves;

/// One area as it is now. Figures are in blocks. See [`Tiles`](crate::Tiles).
#[derive(Clone)]
#[must_use]
pub struct Scene {
    pub(super) name: String,
    pub(super) revision: u64,
    pub(super) dimension: Dimension,
    pub(super) site: Site,
    pub(super) area: Option<SharedFigure>,
    pub(super) given: ChunkSet,
    pub(super) store: Option<VerdictStore>,
}

impl Scene {
    /// A dimension as `site` judges and limits it. Scenes of one name are one area at different times.
    pub fn new(name: impl Into<String>, dimension: Dimension, site: Site) -> Self {
        Self {
            name: name.into(),
            revision: 0,
            dimension,
            site: site.threads(NonZeroUsize::MIN),
            area: None,
            given: ChunkSet::new(),
            store: None,
        }
    }

    /// Sets a number that differs whenever the area or the site's limits do. The default is 0.
    pub fn revision(self, revision: u64) -> Self {
        Self { revision, ..self }
    }

    /// Keeps the verdicts to a figure, and draws its edge.
    pub fn area(self, figure: impl Figure + Send + Sync + 'static) -> Self {
        Self { area: Some(Arc::new(figure)), ..self }
    }

    /// Shows these chunks as given out.
    pub fn given(self, given: ChunkSet) -> Self {
        Self { given, ..self }
    }

    /// Spares reading the chunks whose verdicts are stored, as in a [scan](rtp_survey::Survey::verdicts).
    pub fn verdicts(self, store: impl Into<Option<VerdictStore>>) -> Self {
        Self { store: store.into(), ..self }
    }

    /// A box of blocks around what the borders leave of the area, or around the whole area if they
    /// leave nothing. `None` without an area.
    pub fn bounds(&self) -> Option<Rect> {
        let area = self.area.as_ref()?;
        Some(Zone::new(Some(area), self.site.mask()).bounds().unwrap_or(area.bounds()))
    }

    pub(super) fn regions(&self) -> Result<Vec<RegionPos>, Error> {
        self.site.regions().map_err(|error| Error::Reading(error.to_string()))
    }

    /// How much of these blocks is inside the area.
    pub(super) fn in_area(&self, blocks: Rect) -> Overlap {
        self.area.as_ref().map_or(Overlap::Inside, |area| area.overlap(blocks))
    }

    /// How much of these blocks is inside all borders.
    pub(super) fn in_borders(&self, blocks: Rect) -> Overlap {
        Zone::new(None, self.site.mask()).overlap(blocks)
    }

    /// How much of these blocks is kept out of.
    pub(super) fn in_kept_out(&self, blocks: Rect) -> Overlap {
        self.site.mask().barred(blocks)
    }

    /// A hash of which of these blocks are open to landings. By it a new claim costs the verdicts of
    /// its own regions alone.
    pub(super) fn limits_in(&self, blocks: Rect) -> u64 {
        let (mut hasher, mut parts) = (DefaultHasher::new(), vec![blocks]);
        while let Some(part) = parts.pop() {
            let open = self.in_area(part).and(self.in_borders(part)).and(!self.in_kept_out(part));
            (open as u8).hash(&mut hasher);
            if open == Overlap::Partly {
                parts.extend(halves(part));
            }
        }
        hasher.finish()
    }
}

impl fmt::Debug for Scene {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut scene = f.debug_struct("Scene");
        scene.field("name", &self.name).field("revision", &self.revision).finish_non_exhaustive()
    }
}
