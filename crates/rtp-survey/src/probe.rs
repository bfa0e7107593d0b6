//! Questions about single places: whether a spot is still good, and where else a team can stand.

use std::fmt;

use rtp_curve::{BlockPos, ChunkPos, ColumnPos, Rect};
use rtp_state::ChunkSet;

use crate::error::Error;
use crate::judge::ChunkJudge;
use crate::mask::SharedFigure;
use crate::neighbours::Neighbours;
use crate::site::Site;
use crate::verdict::{ColumnVerdict, Spot};
use crate::zone::{Barrier, Zone};

/// How far beyond the radius the walk between two companions may lead.
const DETOUR: i32 = 8;

/// Judges given places, on the calling thread, from the files as they are at each call.
///
/// ```
/// use rtp_survey::{ChunkVerdict, ColumnPos, ColumnVerdict, Rule, Site, Survey, World};
///
/// # let folder = tempfile::tempdir()?;
/// # tess_rtp_demo::DemoWorld::new(1).radius(64).write(folder.path())?;
/// let site = Site::anvil(&World::open(folder.path())?.dimension(None)?, Rule::default())?;
/// let survey = Survey::new(&site);
/// let mut chunks = (-4..4).map(|n| survey.check(ColumnPos::new(16 * n, 0)).unwrap().chunk);
/// let Some(ChunkVerdict::Safe(spot)) = chunks.find(|it| matches!(it, ChunkVerdict::Safe(_))) else { panic!() };
///
/// let mut probe = survey.probe();
/// assert_eq!(probe.companions(spot.pos(), 8, 3)?.len(), 3);
/// assert_eq!(probe.spot(spot.pos())?, ColumnVerdict::Safe(spot));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Probe<'a> {
    site: &'a Site,
    figure: Option<SharedFigure>,
    given: Option<&'a ChunkSet>,
    judge: Box<ChunkJudge>,
    files: Neighbours,
}

impl<'a> Probe<'a> {
    /// The greatest radius of [`companions`](Self::companions), in blocks.
    pub const MAX_RADIUS: u32 = 128;

    pub(crate) fn new(
        site: &'a Site,
        figure: Option<SharedFigure>,
        given: Option<&'a ChunkSet>,
    ) -> Self {
        let judge = Box::new(ChunkJudge::new(site.rule.clone()));
        Self { site, figure, given, judge, files: Neighbours::new(site.source.clone()) }
    }

    /// The border, edge or exclusion that keeps landings out of a column. It reads nothing.
    pub fn barrier(&self, column: ColumnPos) -> Option<Barrier> {
        Zone::new(self.figure.as_ref(), &self.site.mask).barrier(column)
    }

    /// The verdict on feet in this very block, with its way out, whatever [`barrier`](Self::barrier) says.
    ///
    /// # Errors
    /// If its chunk cannot be read.
    pub fn spot(&mut self, feet: BlockPos) -> Result<ColumnVerdict, Error> {
        self.start_afresh();
        let land = &mut |chunk, judge: &mut _| self.files.show(chunk, judge);
        Ok(match self.judge.judge_places(land, feet.chunk(), vec![feet])?.remove(0) {
            ColumnVerdict::Safe(spot) => self.judge.with_way_out(land, spot),
            refused => refused,
        })
    }

    /// Up to `count` other spots within `radius` blocks of `first` on the map, nearest first. A greater radius
    /// than [`MAX_RADIUS`](Self::MAX_RADIUS) counts as that.
    ///
    /// Each is in a column of its own, is safe, has a way out and no barrier, and can be walked to from `first`
    /// and back. It lies in the chunk of `first`, or in one that the survey does not know as given out.
    ///
    /// # Errors
    /// If the chunk of `first` cannot be read. Any other such chunk is passed over.
    pub fn companions(
        &mut self,
        first: BlockPos,
        radius: u32,
        count: usize,
    ) -> Result<Vec<Spot>, Error> {
        self.start_afresh();
        let places = self.places_in_reach(first, radius.min(Self::MAX_RADIUS) as i32);
        let land = &mut |chunk, judge: &mut _| self.files.show(chunk, judge);
        self.judge.judge_places(land, first.chunk(), Vec::new())?;

        // A chunk is judged when its first place comes up, so that a small team reads few.
        let (mut spots, mut verdicts) = (Vec::<Spot>::new(), vec![None; places.len()]);
        for (at, place) in places.iter().enumerate() {
            if spots.len() == count {
                break;
            }
            if verdicts[at].is_none() {
                let same_chunk =
                    (at..places.len()).filter(|&it| places[it].chunk() == place.chunk());
                let next: Vec<_> =
                    same_chunk.take((count - spots.len()).saturating_mul(4)).collect();
                let asked = next.iter().map(|&it| places[it]).collect();
                let judged =
                    self.judge.judge_places(land, place.chunk(), asked).unwrap_or_default();
                next.into_iter().zip(judged).for_each(|(it, verdict)| verdicts[it] = Some(verdict));
            }
            if let Some(ColumnVerdict::Safe(spot)) = verdicts[at].take()
                && spots.iter().all(|other| other.pos.column() != place.column())
                && let ColumnVerdict::Safe(spot) = self.judge.with_way_out(land, spot)
            {
                spots.push(spot);
            }
        }
        Ok(spots)
    }

    /// The places within the radius that a companion may have, whether they are safe or not, nearest first.
    fn places_in_reach(&mut self, first: BlockPos, radius: i32) -> Vec<BlockPos> {
        let corner = |by: i32| (first.x.saturating_add(by), first.z.saturating_add(by));
        let square = Rect::new(corner(-radius - DETOUR), corner(radius + DETOUR));
        let Some(bounds) = self.site.mask.border.and_then(|border| border.intersection(square))
        else {
            return Vec::new();
        };
        self.judge.walk().start_round_trips(first, bounds);
        self.judge.finish_walk(&mut |chunk, judge| self.files.show(chunk, judge));

        let (walk, zone) = (self.judge.walk(), Zone::new(self.figure.as_ref(), &self.site.mask));
        let is_given = |chunk: ChunkPos| self.given.is_some_and(|given| given.contains(chunk));
        let distance = |at: &BlockPos| (at.x - first.x).pow(2) + (at.z - first.z).pow(2);
        let mut places = Vec::new();
        for chunk in walk.chunks().filter(|&chunk| chunk == first.chunk() || !is_given(chunk)) {
            let (origin, allowed) = (chunk.origin(), zone.columns(chunk));
            for (y, columns) in walk.reached(chunk) {
                let inside = (0..=u8::MAX).filter(|n| (columns & allowed).contains(n & 15, n >> 4));
                let place = |n| {
                    BlockPos::new(origin.x + i32::from(n & 15), y, origin.z + i32::from(n >> 4))
                };
                places.extend(
                    inside.map(place).filter(|at| (1..=radius * radius).contains(&distance(at))),
                );
            }
        }
        places
            .sort_unstable_by_key(|at| (distance(at) + (at.y - first.y).pow(2), at.z, at.x, at.y));
        places
    }

    fn start_afresh(&mut self) {
        self.files.start_afresh();
        self.judge.begin_walks(self.site.walking_border());
    }
}

impl fmt::Debug for Probe<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Probe").field("site", self.site).finish_non_exhaustive()
    }
}
