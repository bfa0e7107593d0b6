//! What the tiles of an area are drawn from.

use std::fmt;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::num::NonZeroUsize;
use std::sync::Arc;

use rtp_anvil::Dimension;
use rtp_curve::{Figure, Overlap, Rect, RegionPos};
use rtp_survey::{ChunkSet, Site, VerdictStore};

use crate::error::Error;
use crate::outline::halves;

pub(super) type SharedFigure = Arc<dyn Figure + Send + Sync>;

/// One area as it is now. Figures are in blocks. See [`Tiles`](crate::Tiles).
#[derive(Clone)]
#[must_use]
pub struct Scene {
    pub(super) name: String,
    pub(super) revision: u64,
    pub(super) dimension: Dimension,
    pub(super) site: Site,
    pub(super) area: Option<SharedFigure>,
    pub(super) borders: Vec<SharedFigure>,
    pub(super) kept_out: Vec<SharedFigure>,
    pub(super) given: ChunkSet,
    pub(super) store: Option<VerdictStore>,
}

impl Scene {
    /// A dimension as `site` judges it. Scenes of one name are one area at different times.
    pub fn new(name: impl Into<String>, dimension: Dimension, site: Site) -> Self {
        Self {
            name: name.into(),
            revision: 0,
            dimension,
            site: site.threads(NonZeroUsize::MIN),
            area: None,
            borders: Vec::new(),
            kept_out: Vec::new(),
            given: ChunkSet::new(),
            store: None,
        }
    }

    /// Sets a number that differs whenever the figures do. The default is 0.
    pub fn revision(self, revision: u64) -> Self {
        Self { revision, ..self }
    }

    /// Keeps the verdicts to a figure, and draws its edge.
    pub fn area(self, figure: impl Figure + Send + Sync + 'static) -> Self {
        Self { area: Some(Arc::new(figure)), ..self }
    }

    /// Draws a border that the site has. There may be several.
    pub fn border(mut self, figure: impl Figure + Send + Sync + 'static) -> Self {
        self.borders.push(Arc::new(figure));
        self
    }

    /// Draws land that the site keeps out of. There may be several figures.
    pub fn kept_out(mut self, figure: impl Figure + Send + Sync + 'static) -> Self {
        self.kept_out.push(Arc::new(figure));
        self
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
        let area = self.area.as_ref()?.bounds();
        let cut = self.borders.iter().try_fold(area, |it, border| it.intersection(border.bounds()));
        Some(cut.unwrap_or(area))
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
        self.borders.iter().fold(Overlap::Inside, |so_far, it| so_far.and(it.overlap(blocks)))
    }

    /// How much of these blocks is kept out of.
    pub(super) fn in_kept_out(&self, blocks: Rect) -> Overlap {
        self.kept_out.iter().fold(Overlap::Outside, |so_far, it| so_far.or(it.overlap(blocks)))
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
