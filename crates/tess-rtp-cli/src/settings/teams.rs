//! Teams, which only `rtp pick` gives.

use std::num::{NonZeroU64, NonZeroUsize};

use anyhow::{Context, Result, bail, ensure};
use tess_rtp::curve::Outline;
use tess_rtp::engine::Teams;
use tess_rtp::survey::Probe;

use super::area::Place;
use super::figure::AreaFigure;

pub(crate) const MOST_MEMBERS: i64 = 1_000;
pub(crate) const WIDEST_TEAM: i64 = Probe::MAX_RADIUS as i64;
const DEFAULT_RADIUS: u32 = 8;
/// Every turn of the circle that is tried looks for a spot for each of them.
const MOST_EVENLY: u64 = 10_000;

/// What `pick`'s options say about teams.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Grouping {
    pub(crate) size: Option<u32>,
    pub(crate) radius: Option<u32>,
    pub(crate) evenly: bool,
    pub(crate) all_or_nothing: bool,
}

impl Grouping {
    /// The spots that count as one.
    pub(crate) fn members(self) -> NonZeroUsize {
        self.size.and_then(|size| NonZeroUsize::new(size as usize)).unwrap_or(NonZeroUsize::MIN)
    }

    /// Whether all spots must be found before any is given.
    pub(crate) fn is_at_once(self) -> bool {
        self.evenly || self.all_or_nothing
    }

    /// `None` if the spots come one by one. `count` is `None` for all.
    pub(crate) fn teams(self, place: &Place, count: Option<NonZeroU64>) -> Result<Option<Teams>> {
        ensure!(self.size.is_some() || self.radius.is_none(), "--group-radius needs --group");
        ensure!(
            count.is_some() || !self.is_at_once(),
            "--evenly and --all-or-nothing need -n, not --all"
        );
        let radius = self.radius.unwrap_or(DEFAULT_RADIUS);
        let row = |z: u32| 2 * (radius * radius - z * z).isqrt() as usize + 1;
        let columns = row(0) + 2 * (1..=radius).map(row).sum::<usize>();
        ensure!(
            self.members().get() <= columns,
            "a group of {} does not fit in the {columns} columns of --group-radius {radius}",
            self.members()
        );
        let teams = Teams::of(self.members()).radius(radius);
        if !self.evenly {
            return Ok(self.size.map(|_| teams));
        }
        ensure!(
            count.is_some_and(|it| it.get() <= MOST_EVENLY),
            "--evenly takes at most {MOST_EVENLY} groups"
        );
        match place.to_figure()? {
            Some(AreaFigure::Shape(ring)) if ring.outline() == Outline::Circle => {
                place.radius.context("--evenly needs --radius")?;
                Ok(Some(teams.evenly(ring)))
            }
            Some(_) => bail!("--evenly fits only --shape circle"),
            None => bail!(
                "--evenly needs a ring: pass --radius, and --min-radius to choose the circle in it"
            ),
        }
    }
}
