//! One dimension as the engine, a scan and a check all see it.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::{fmt, thread};

use rtp_anvil::Dimension;
use rtp_curve::{Rect, RegionPos};
use rtp_landing::Rule;

use crate::fence::Fence;
use crate::source::NoFiles;
use crate::{AnvilSource, Source, SourceError, keys};

/// More threads than this only cost memory.
const MOST_THREADS: usize = 256;

/// A dimension's chunks, the rule that judges them, and the limits that hold for all its areas.
#[derive(Clone)]
#[must_use]
pub struct Site {
    pub(crate) source: Arc<dyn Source>,
    pub(crate) rule: Arc<Rule>,
    pub(crate) fence: Fence,
    threads: Option<NonZeroUsize>,
}

impl Site {
    /// Chunks from a source of any format.
    pub fn new(source: impl Source, rule: Rule) -> Self {
        Self {
            source: Arc::new(source),
            rule: Arc::new(rule),
            fence: Fence::default(),
            threads: None,
        }
    }

    /// Chunks from a dimension's region files, inside its world border.
    ///
    /// # Errors
    /// If the border is unreadable. To go on without it, give an [`AnvilSource`] to [`new`](Self::new).
    pub fn anvil(dimension: &Dimension, rule: Rule) -> Result<Self, rtp_anvil::Error> {
        let border = dimension.border()?;
        let (min, max) = (border.min(), border.max());
        let mut site = Self::new(AnvilSource::new(dimension), rule)
            .border(Rect::new((min.x, min.z), (max.x, max.z)));
        site.fence.border.take_if(|_| border.is_empty());
        Ok(site)
    }

    /// No files: every verdict comes from [`Engine::judge`](crate::Engine::judge).
    pub fn without_files(rule: Rule) -> Self {
        Self::new(NoFiles, rule).threads(NonZeroUsize::MIN)
    }

    /// Sets the columns inside the world border. `None`, the default, is the widest border of the game.
    pub fn border(mut self, border: impl Into<Option<Rect>>) -> Self {
        self.fence.set_border(border.into());
        self
    }

    /// Adds rectangles of columns in which nobody lands.
    pub fn exclusions(mut self, rects: impl IntoIterator<Item = Rect>) -> Self {
        self.fence.exclusions.extend(rects);
        self
    }

    /// Sets the number of threads that read and judge, up to 256. The default is one for each core.
    pub fn threads(self, threads: NonZeroUsize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    pub(crate) fn thread_count(&self) -> usize {
        let threads = self.threads.or_else(|| thread::available_parallelism().ok());
        threads.map_or(1, NonZeroUsize::get).min(MOST_THREADS)
    }

    /// The source's regions that have keys, sorted and each once.
    pub(crate) fn regions(&self) -> Result<Vec<RegionPos>, SourceError> {
        let mut regions = self.source.regions()?;
        regions.retain(|region| !keys::region_keys(*region).is_empty());
        regions.sort_unstable();
        regions.dedup();
        Ok(regions)
    }
}

impl fmt::Debug for Site {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut site = f.debug_struct("Site");
        site.field("border", &self.fence.border)
            .field("threads", &self.threads)
            .finish_non_exhaustive()
    }
}
