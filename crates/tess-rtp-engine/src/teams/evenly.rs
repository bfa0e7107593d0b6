//! Teams at equal angles in a ring.

use rtp_curve::{Figure, Overlap, Rect, Shape};
use rtp_survey::SharedFigure;
use rtp_survey::{ColumnVerdict, Outcome, Spot, Survey, Tally, Warning};

use crate::error::Error;
use crate::select::clearance::Clearance;
use crate::select::spacing::Spacing;
use crate::teams::circle::{Circle, Fit, GOOD_ENOUGH};
use crate::teams::finder::TeamFinder;

/// Spots count as on a circle within this many blocks of it.
const HALF_BAND: u32 = 50;
/// The circles that are tried in a wide ring, in tenths of the way from its inner edge to its outer.
const TENTHS: [u64; 5] = [5, 7, 3, 9, 1];
/// A place is given up when so many of its nearest spots have no way out, or no room for a team.
const TRIES: usize = 64;

#[derive(Debug)]
pub(crate) struct Evenly {
    pub(crate) ring: Shape,
    pub(crate) finder: TeamFinder,
    pub(crate) clearance: u32,
    pub(crate) min_distance: u32,
    /// Where the search for a turn starts, as a share of a whole one.
    pub(crate) start: f64,
    /// Of the last circle that was read.
    pub(crate) tally: Tally,
    pub(crate) warnings: Vec<Warning>,
}

impl Evenly {
    /// Up to `count` teams in their order round the ring, one after the other. Their chunks stay free.
    pub(crate) fn arrange(&mut self, count: usize) -> Result<Vec<Spot>, Error> {
        let clearance = Clearance::new(self.clearance, self.finder.used.as_table());
        let is_clear =
            |spot: &Spot| !clearance.as_ref().is_some_and(|it| it.shuts_out(spot.pos().column()));
        let (inner, width) =
            (self.ring.inner_radius(), self.ring.radius() - self.ring.inner_radius());
        let circles = if count == 0 {
            0
        } else if width <= 2 * HALF_BAND {
            1
        } else {
            TENTHS.len()
        };
        let mut best: Option<(Fit, Circle)> = None;
        for tenths in &TENTHS[..circles] {
            let radius = inner + (u64::from(width) * tenths / 10) as u32;
            let mut spots = self.spots_along(radius)?;
            spots.retain(|spot| !self.finder.used.contains(spot.chunk()) && is_clear(spot));
            let circle = Circle::new(self.ring.center(), radius, count, spots);
            let Some(fit) = circle.best_fit(self.start) else { continue };
            best = best.filter(|best| best.0 <= fit).or(Some((fit, circle)));
            if fit.missing == 0 && fit.flaw <= 2.0 * GOOD_ENOUGH {
                break;
            }
        }

        let Some((fit, mut circle)) = best else { return Ok(Vec::new()) };
        let (mut finder, mut spacing) = (self.finder.clone(), Spacing::new(self.min_distance));
        let mut spots = Vec::new();
        let survey = Survey::new(&self.finder.site);
        let mut probe = survey.probe();
        for place in 0..count {
            let allowed = |spot: &Spot| is_clear(spot) && !spacing.shuts_out(spot.pos().column());
            let firsts = std::iter::from_fn(|| circle.take_nearest(fit.turn, place)).take(TRIES);
            // The scan judged each chunk alone, so the way out is still to be found.
            let with_way_out = |first: Spot| match probe.spot(first.pos()) {
                Ok(ColumnVerdict::Safe(first)) => Some(first),
                _ => None,
            };
            let team = firsts
                .filter(allowed)
                .filter_map(with_way_out)
                .find_map(|first| finder.find(&first, allowed));
            self.tally.rejected += u64::from(team.is_none());
            team.iter().flatten().for_each(|spot| spacing.add(spot.pos().column()));
            spots.extend(team.into_iter().flatten());
        }
        Ok(spots)
    }

    fn spots_along(&mut self, radius: u32) -> Result<Vec<Spot>, Error> {
        let outer = radius.saturating_add(HALF_BAND).min(self.ring.radius());
        let inner = radius.saturating_sub(HALF_BAND).max(self.ring.inner_radius());
        let band = Shape::circle(self.ring.center(), outer).and_then(|disc| disc.with_hole(inner));
        let band = Band { band: band.unwrap_or(self.ring), area: self.finder.figure.clone() };
        let survey = Survey::new(&self.finder.site).within(band).given(&self.finder.used);
        let mut spots = Vec::new();
        let summary = survey.scan(|report| {
            self.warnings.extend_from_slice(report.warnings());
            spots.extend(report.chunks().filter_map(|(_, outcome)| match outcome {
                Outcome::Safe(spot) => Some(spot.clone()),
                _ => None,
            }));
        })?;
        self.tally = summary.tally().clone();
        Ok(spots)
    }
}

/// What lies in both a thin ring and the area.
struct Band {
    band: Shape,
    area: Option<SharedFigure>,
}

impl Figure for Band {
    fn bounds(&self) -> Rect {
        self.band.bounds()
    }

    fn overlap(&self, rect: Rect) -> Overlap {
        self.area
            .iter()
            .fold(self.band.overlap(rect), |so_far, area| so_far.and(area.overlap(rect)))
    }
}
