//! Spots that come in groups.

use std::num::{NonZeroU64, NonZeroUsize};

use rtp_survey::Probe;
use tess_rtp_engine::Teams;

use super::{AreaFigure, Outline};
use crate::error::{Error, Result, require};

/// Every turn of the circle that is tried looks for a spot for each of them.
const MOST_EVENLY: u64 = 10_000;

/// How a [`Drawing`](crate::Drawing) groups its spots. By default they come one by one.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Grouping {
    /// The spots in a group, which can walk to each other.
    pub size: Option<u32>,
    /// How far the members may be from the first. `None` is [`DEFAULT_RADIUS`](Self::DEFAULT_RADIUS).
    pub radius: Option<u32>,
    /// Sets the groups at equal angles in the area's ring.
    pub evenly: bool,
    /// Gives and records nothing unless there are as many as asked for.
    pub all_or_nothing: bool,
}

impl Grouping {
    /// The default of [`radius`](Self::radius), in blocks.
    pub const DEFAULT_RADIUS: u32 = 8;
    /// The greatest [`radius`](Self::radius).
    pub const MAX_RADIUS: u32 = Probe::MAX_RADIUS;

    /// The spots that count as one.
    pub fn members(self) -> NonZeroUsize {
        self.size.and_then(|size| NonZeroUsize::new(size as usize)).unwrap_or(NonZeroUsize::MIN)
    }

    /// Whether all spots must be taken in one call.
    pub fn is_at_once(self) -> bool {
        self.evenly || self.all_or_nothing
    }

    /// `None` if the spots come one by one. `count` is `None` for all.
    pub(crate) fn teams(
        self,
        outline: &Outline,
        count: Option<NonZeroU64>,
    ) -> Result<Option<Teams>> {
        require!(self.size.is_some() || self.radius.is_none(), "--group-radius needs --group");
        require!(
            count.is_some() || !self.is_at_once(),
            "--evenly and --all-or-nothing need -n, not --all"
        );
        let radius = self.radius.unwrap_or(Self::DEFAULT_RADIUS);
        require!(radius <= Self::MAX_RADIUS, "--group-radius is at most {}", Self::MAX_RADIUS);
        let row = |z: u32| 2 * (radius * radius - z * z).isqrt() as usize + 1;
        let columns = row(0) + 2 * (1..=radius).map(row).sum::<usize>();
        require!(
            self.members().get() <= columns,
            "a group of {} does not fit in the {columns} columns of --group-radius {radius}",
            self.members()
        );
        let teams = Teams::of(self.members()).radius(radius);
        if !self.evenly {
            return Ok(self.size.map(|_| teams));
        }
        require!(
            count.is_some_and(|it| it.get() <= MOST_EVENLY),
            "--evenly takes at most {MOST_EVENLY} groups"
        );
        match outline.figure()? {
            Some(AreaFigure::Shape(ring)) if ring.outline() == rtp_curve::Outline::Circle => {
                require!(outline.radius.is_some(), "--evenly needs --radius");
                Ok(Some(teams.evenly(ring)))
            }
            Some(_) => Err(Error::settings("--evenly fits only --shape circle")),
            None => Err(Error::settings(
                "--evenly needs a ring: pass --radius, and --min-radius to choose the circle in it",
            )),
        }
    }
}
