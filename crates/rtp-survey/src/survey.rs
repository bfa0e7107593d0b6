//! The options of a scan or a check.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use rtp_curve::{ColumnPos, Figure, RegionPos};
use rtp_state::{ChunkSet, VerdictStore};

use crate::check::{Check, check};
use crate::error::Error;
use crate::mask::SharedFigure;
use crate::probe::Probe;
use crate::scan::{RegionReport, Scope, Summary, scan};
use crate::site::Site;
use crate::zone::Zone;

/// A look at a site's chunks: all of them, or one.
///
/// ```
/// use rtp_survey::{ChunkVerdict, ColumnPos, Rule, Shape, Site, Survey, World};
///
/// # let folder = tempfile::tempdir()?;
/// # tess_rtp_demo::DemoWorld::new(1).radius(32).write(folder.path())?;
/// let site = Site::anvil(&World::open(folder.path())?.dimension(None)?, Rule::default())?;
/// let survey = Survey::new(&site).within(Shape::circle((0, 0), 20)?);
///
/// assert_eq!(survey.scan(|_| ())?.regions(), 4);
/// assert!(survey.check(ColumnPos::new(30, 30))?.barrier.is_some());
/// assert_eq!(survey.check(ColumnPos::new(900, 0))?.chunk, ChunkVerdict::Ungenerated);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Survey<'a> {
    site: &'a Site,
    figure: Option<SharedFigure>,
    given: Option<&'a ChunkSet>,
    store: Option<VerdictStore>,
    cancel: CancelFlag,
    regions: Option<&'a [RegionPos]>,
}

impl<'a> Survey<'a> {
    /// A survey of everything inside the site's border.
    pub fn new(site: &'a Site) -> Self {
        let cancel = CancelFlag::default();
        Self { site, figure: None, given: None, store: None, cancel, regions: None }
    }

    /// Keeps to the columns of a figure, which is measured in blocks.
    pub fn within(self, figure: impl Figure + Send + Sync + 'static) -> Self {
        Self { figure: Some(Arc::new(figure)), ..self }
    }

    /// Has a scan keep to these regions, which spares it listing them all.
    pub fn regions(self, regions: &'a [RegionPos]) -> Self {
        Self { regions: Some(regions), ..self }
    }

    /// Reports these chunks as given out. They are judged like any other.
    pub fn given(self, given: impl Into<Option<&'a ChunkSet>>) -> Self {
        Self { given: given.into(), ..self }
    }

    /// Has a scan skip the chunks that have not changed since an earlier one, and store each region's
    /// verdicts as it finishes them. So a scan that is cut off goes on where it was.
    pub fn verdicts(self, store: impl Into<Option<VerdictStore>>) -> Self {
        Self { store: store.into(), ..self }
    }

    /// Lets a scan be stopped through this flag.
    pub fn cancel_with(self, flag: &CancelFlag) -> Self {
        Self { cancel: flag.clone(), ..self }
    }

    /// Judges every chunk, on the site's threads, and sums up. It judges each chunk alone, so a safe one may
    /// have no way out. With one thread or one region, it all runs on the calling thread.
    ///
    /// `visit` sees each region file that the area reaches, on the calling thread and in no fixed order.
    ///
    /// # Errors
    /// If the regions cannot be listed, the verdicts cannot be read or stored, the system refuses a thread,
    /// or the scan is cancelled.
    pub fn scan(&self, visit: impl FnMut(&RegionReport)) -> Result<Summary, Error> {
        let scope = Scope {
            site: self.site.clone(),
            figure: self.figure.clone(),
            store: self.store.clone(),
        };
        scan(scope, self.regions, self.given, || self.cancel.is_cancelled(), visit)
    }

    /// Reads a column's chunk and explains the verdict on both, with their ways out.
    ///
    /// # Errors
    /// If the chunk cannot be read.
    pub fn check(&self, column: ColumnPos) -> Result<Check, Error> {
        let mut found = check(self.site, Zone::new(self.figure.as_ref(), &self.site.mask), column)?;
        found.given = self.given.is_some_and(|given| given.contains(column.chunk()));
        Ok(found)
    }

    /// A rectangle around the columns that the figure and the borders leave, if they leave any.
    pub fn bounds(&self) -> Option<rtp_curve::Rect> {
        Zone::new(self.figure.as_ref(), &self.site.mask).bounds()
    }

    /// A tool for judging given places.
    pub fn probe(&self) -> Probe<'a> {
        Probe::new(self.site, self.figure.clone(), self.given)
    }
}

impl fmt::Debug for Survey<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Survey").field("site", self.site).finish_non_exhaustive()
    }
}

/// Stops a scan, from its visitor or from another thread. Clones are the same flag.
///
/// ```
/// use rtp_survey::{CancelFlag, Error, Rule, Site, Survey, World};
///
/// # let folder = tempfile::tempdir()?;
/// # tess_rtp_demo::DemoWorld::new(1).radius(32).write(folder.path())?;
/// let site = Site::anvil(&World::open(folder.path())?.dimension(None)?, Rule::default())?;
/// let flag = CancelFlag::default();
/// let ended = Survey::new(&site).cancel_with(&flag).scan(|_| flag.cancel());
/// assert!(matches!(ended, Err(Error::Cancelled)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct CancelFlag(Arc<AtomicBool>);

impl CancelFlag {
    /// The scan ends once the regions being read are finished.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) was called.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}
