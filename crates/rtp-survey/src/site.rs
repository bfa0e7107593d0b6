//! One dimension as the engine, a scan and a check all see it.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::{fmt, thread};

use rtp_curve::{Figure, Rect, RegionPos};
use rtp_landing::Rule;
use rtp_state::keys;

use crate::mask::ColumnMask;
use crate::source::{NoFiles, Source, SourceError};

/// More threads than this only cost memory.
const MOST_THREADS: usize = 256;

/// A dimension's chunks, the rule that judges them, and the limits that hold for all its areas.
///
/// ```
/// use rtp_survey::{Rect, Rule, Shape, Site, World};
///
/// # let folder = tempfile::tempdir()?;
/// # tess_rtp_demo::DemoWorld::new(1).radius(16).write(folder.path())?;
/// let overworld = World::open(folder.path())?.dimension(None)?;
/// let site = Site::anvil(&overworld, Rule::default())?
///     .exclusions([Rect::new((-200, -200), (200, 200))])
///     .keep_out(Shape::circle((1500, -90), 128)?);
/// assert_eq!(site.rule().roof(), None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Site {
    pub(crate) source: Arc<dyn Source>,
    pub(crate) rule: Arc<Rule>,
    pub(crate) mask: ColumnMask,
    threads: Option<NonZeroUsize>,
}

impl Site {
    /// Chunks from a source of any format.
    pub fn new(source: impl Source, rule: Rule) -> Self {
        Self {
            source: Arc::new(source),
            rule: Arc::new(rule),
            mask: ColumnMask::default(),
            threads: None,
        }
    }

    /// No files: every verdict comes from the host of an engine.
    pub fn without_files(rule: Rule) -> Self {
        Self::new(NoFiles, rule).threads(NonZeroUsize::MIN)
    }

    /// The same chunks and limits under another rule. A clone of a site shares its source, and so its open files.
    pub fn with_rule(self, rule: impl Into<Arc<Rule>>) -> Self {
        Self { rule: rule.into(), ..self }
    }

    /// Sets the columns inside the world border. `None`, the default, is the widest border of the game.
    pub fn border(mut self, border: impl Into<Option<Rect>>) -> Self {
        self.mask.set_border(border.into());
        self
    }

    /// Adds rectangles of columns in which nobody lands.
    pub fn exclusions(mut self, rects: impl IntoIterator<Item = Rect>) -> Self {
        self.mask.exclude(rects);
        self
    }

    /// Adds a figure of columns in which nobody lands, such as the claims of a server.
    pub fn keep_out(mut self, figure: impl Figure + Send + Sync + 'static) -> Self {
        self.mask.kept_out.push(Arc::new(figure));
        self
    }

    /// Adds a figure of columns outside which nobody lands, such as a plugin's round border.
    pub fn keep_within(mut self, figure: impl Figure + Send + Sync + 'static) -> Self {
        self.mask.within.push(Arc::new(figure));
        self
    }

    /// Sets the number of threads that read and judge, up to 256. The default is one for each core.
    pub fn threads(self, threads: NonZeroUsize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// The rule that judges the chunks.
    pub fn rule(&self) -> &Arc<Rule> {
        &self.rule
    }

    /// Where the chunks come from.
    pub fn source(&self) -> &Arc<dyn Source> {
        &self.source
    }

    /// The border, the exclusions and the figures that landings keep to.
    pub fn mask(&self) -> &ColumnMask {
        &self.mask
    }

    /// The same, for changing them.
    pub fn mask_mut(&mut self) -> &mut ColumnMask {
        &mut self.mask
    }

    /// The columns that a way out must keep to, or `None` if none is looked for.
    pub fn walking_border(&self) -> Option<Rect> {
        self.mask.border.filter(|_| self.rule.way_out() > 0)
    }

    /// The number of threads that read and judge.
    pub fn thread_count(&self) -> usize {
        let threads = self.threads.or_else(|| thread::available_parallelism().ok());
        threads.map_or(1, NonZeroUsize::get).min(MOST_THREADS)
    }

    /// The source's regions that have keys, sorted and each once.
    ///
    /// # Errors
    /// If they cannot be listed.
    pub fn regions(&self) -> Result<Vec<RegionPos>, SourceError> {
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
        site.field("border", &self.mask.border)
            .field("threads", &self.threads)
            .finish_non_exhaustive()
    }
}
