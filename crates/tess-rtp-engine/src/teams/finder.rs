//! Several players who land together.

use std::num::NonZeroUsize;

use rtp_curve::Shape;
use rtp_state::ChunkSet;
use rtp_survey::SharedFigure;
use rtp_survey::{Site, Spot, Survey};

/// Makes a [`Picker`](crate::Picker) give teams: safe columns near each other, with a walk between them.
///
/// ```
/// use std::num::NonZeroUsize;
///
/// use tess_rtp_engine::{Area, Picker, Rule, Seed, Site, Teams, World};
///
/// # let world = tempfile::tempdir()?;
/// # tess_rtp_demo::DemoWorld::new(1).radius(64).write(world.path())?;
/// let site = Site::anvil(&World::open(world.path())?.dimension(None)?, Rule::default())?;
/// let pairs = Teams::of(NonZeroUsize::new(2).unwrap()).radius(4);
/// let mut picker = Picker::builder(site, Area::everywhere()).teams(pairs).start(&mut Seed::new(7))?;
/// assert_eq!(picker.next_committed(3)?.chunks(2).count(), 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Teams {
    pub(crate) size: usize,
    radius: u32,
    pub(crate) ring: Option<Shape>,
}

impl Teams {
    /// Teams of this many members.
    pub fn of(size: NonZeroUsize) -> Self {
        Self { size: size.get(), radius: 8, ring: None }
    }

    /// Sets how far a member may be from the first, in blocks on the map. The default is 8, and the most is
    /// [`Probe::MAX_RADIUS`](rtp_survey::Probe::MAX_RADIUS).
    pub fn radius(self, blocks: u32) -> Self {
        Self { radius: blocks, ..self }
    }

    /// Sets the teams of each [`next_committed`](crate::Picker::next_committed) at equal angles on one circle
    /// within this ring, in place of the area's order and weights.
    ///
    /// The circle is turned to where the land fits best, and each team gets the safe spot nearest to its place.
    /// A team whose share of the circle has none is left out. The picker's iterator then yields nothing.
    pub fn evenly(self, ring: Shape) -> Self {
        Self { ring: Some(ring), ..self }
    }
}

/// Finds the other members for a first spot. It reads files on the calling thread.
#[derive(Clone)]
pub(crate) struct TeamFinder {
    pub(crate) teams: Teams,
    pub(crate) site: Site,
    pub(crate) figure: Option<SharedFigure>,
    /// The record, and the chunks of the teams so far.
    pub(crate) used: ChunkSet,
}

impl TeamFinder {
    /// The whole team, whose chunks are then used. `None` if there are too few places, or one is not `allowed`.
    pub(crate) fn find(
        &mut self,
        first: &Spot,
        allowed: impl Fn(&Spot) -> bool,
    ) -> Option<Vec<Spot>> {
        if self.used.contains(first.chunk()) {
            return None;
        }
        let mut team = vec![first.clone()];
        if self.teams.size > 1 {
            let survey = self.figure.iter().cloned().fold(Survey::new(&self.site), Survey::within);
            let survey = survey.given(&self.used);
            // A chunk that can no longer be read has no team. The next look at its file reports it.
            team.extend(
                survey
                    .probe()
                    .companions(first.pos(), self.teams.radius, self.teams.size - 1)
                    .ok()?,
            );
        }
        let team =
            Some(team).filter(|team| team.len() == self.teams.size && team.iter().all(allowed))?;
        self.used.extend(team.iter().map(Spot::chunk));
        Some(team)
    }
}

impl std::fmt::Debug for TeamFinder {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("TeamFinder").field("teams", &self.teams).finish_non_exhaustive()
    }
}
