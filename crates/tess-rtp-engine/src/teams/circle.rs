//! Places at equal angles on a circle, each moved to the nearest safe spot.

use std::f64::consts::{PI, TAU};

use rtp_survey::Spot;

/// The most turns of the circle that are tried, between one place and the next.
const TURNS: f64 = 256.0;
/// A turn is taken at once if its flaw is no more than this.
pub(crate) const GOOD_ENOUGH: f64 = 0.03;

/// The safe spots along a circle, by their angle.
#[derive(Debug)]
pub(crate) struct Circle {
    center: (f64, f64),
    radius: f64,
    places: usize,
    spots: Vec<(f64, Spot)>,
}

/// How well the land fits one turn of the circle. Less is better.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(crate) struct Fit {
    /// Places with no spot in their share of the circle.
    pub(crate) missing: usize,
    /// How much further the luckiest place is from its nearest rival than the unluckiest, plus half the longest
    /// move to a spot, both as shares of the distance between places.
    pub(crate) flaw: f64,
    pub(crate) turn: f64,
}

impl Circle {
    pub(crate) fn new(
        center: (i32, i32),
        radius: u32,
        places: usize,
        mut spots: Vec<Spot>,
    ) -> Self {
        let center = (f64::from(center.0), f64::from(center.1));
        let mut circle = Self { center, radius: radius.into(), places, spots: Vec::new() };
        spots.sort_unstable_by_key(Spot::pos);
        let angle = |(x, z): (f64, f64)| libm::atan2(z, x).rem_euclid(TAU);
        circle.spots = spots.into_iter().map(|spot| (angle(circle.offset(&spot)), spot)).collect();
        circle.spots.sort_by(|a, b| a.0.total_cmp(&b.0));
        circle
    }

    /// The best turn, or the first good one from `start`, which is a share of a whole turn. `None` if there is
    /// no spot.
    pub(crate) fn best_fit(&self, start: f64) -> Option<Fit> {
        let turns = (self.step() * self.radius / 8.0).clamp(1.0, TURNS) as u32;
        let mut best: Option<Fit> = None;
        for turn in (0..turns).take_while(|_| !self.spots.is_empty()) {
            let fit = self.fit(start * TAU + self.step() * f64::from(turn) / f64::from(turns));
            best = best.filter(|best| *best <= fit).or(Some(fit));
            if fit.missing == 0 && fit.flaw <= GOOD_ENOUGH {
                break;
            }
        }
        best
    }

    /// Takes away the spot that is nearest to a place.
    pub(crate) fn take_nearest(&mut self, turn: f64, place: usize) -> Option<Spot> {
        let (at, _) = self.nearest(turn, place)?;
        Some(self.spots.remove(at).1)
    }

    fn fit(&self, turn: f64) -> Fit {
        let found: Vec<_> =
            (0..self.places).filter_map(|place| self.nearest(turn, place)).collect();
        let point = |n: usize| self.offset(&self.spots[found[n % found.len()].0].1);
        let gap = |n| distance(point(n), point(n + 1));
        let (mut least, mut most) = (f64::INFINITY, 0.0_f64);
        for nearest_rival in (0..found.len()).map(|n| gap(n).min(gap(n + 1))) {
            (least, most) = (least.min(nearest_rival), most.max(nearest_rival));
        }
        let moved = found.iter().fold(0.0_f64, |most, (_, moved)| most.max(*moved));
        let chord = 2.0 * self.radius * libm::sin(self.step().min(PI) / 2.0);
        let flaw = ((most - least).max(0.0) + moved / 2.0) / chord.max(1.0);
        Fit { missing: self.places - found.len(), flaw, turn }
    }

    /// The spot in a place's share of the circle that is nearest to it, with the distance.
    fn nearest(&self, turn: f64, place: usize) -> Option<(usize, f64)> {
        let angle = (turn + self.step() * place as f64).rem_euclid(TAU);
        let target = (self.radius * libm::cos(angle), self.radius * libm::sin(angle));
        let (count, first) = (self.spots.len(), self.spots.partition_point(|spot| spot.0 < angle));
        let mut best: Option<(usize, f64)> = None;
        for onward in [true, false] {
            for steps in 0..count {
                let at = if onward { first + steps } else { first + count - 1 - steps } % count;
                let (spot_angle, spot) = &self.spots[at];
                let off =
                    if onward { spot_angle - angle } else { angle - spot_angle }.rem_euclid(TAU);
                // No spot at this angle or beyond is nearer than the ray at this angle.
                let at_least = self.radius * libm::sin(off.min(PI / 2.0));
                if off >= self.step() / 2.0 || best.is_some_and(|best| best.1 <= at_least) {
                    break;
                }
                let moved = distance(target, self.offset(spot));
                best = best.filter(|best| best.1 <= moved).or(Some((at, moved)));
            }
        }
        best
    }

    fn step(&self) -> f64 {
        TAU / self.places as f64
    }

    fn offset(&self, spot: &Spot) -> (f64, f64) {
        (f64::from(spot.pos().x) - self.center.0, f64::from(spot.pos().z) - self.center.1)
    }
}

fn distance(a: (f64, f64), b: (f64, f64)) -> f64 {
    ((a.0 - b.0).powi(2) + (a.1 - b.1).powi(2)).sqrt()
}
