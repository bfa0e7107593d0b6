//! The weights under which the distance from a centre is normally distributed.

use rtp_curve::Shape;

use crate::Error;

/// Beyond this many deviations the weight falls as a power, so that it never rounds to zero and the land
/// nearest to the mean still comes first.
const TAIL: f64 = 8.0;

/// Weights for the cells of a plane, such that a draw's distance from a centre has a normal distribution.
///
/// The unit is the caller's. The distribution is cut to the land that there is.
///
/// ```
/// use rtp_sampler::{NormalDistance, Sampler, Seed};
///
/// let (normal, mut rng) = (NormalDistance::new((0, 0), 60.0, 5.0)?, Seed::new(1));
/// let sampler = Sampler::circle((0, 0), 100, &mut rng)?;
/// let draws = sampler.weighted(|chunk| normal.weight(chunk.x, chunk.z), &mut rng);
/// assert!(draws.take(50).all(|found| (1_600..6_400).contains(&(found.chunk.x.pow(2) + found.chunk.z.pow(2)))));
/// # Ok::<(), rtp_sampler::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NormalDistance {
    center: (i32, i32),
    mean: f64,
    deviation: f64,
    /// The highest density.
    peak: f64,
}

impl NormalDistance {
    /// The weights for this mean and standard deviation of the distance from `center`, which is `(x, z)`.
    ///
    /// # Errors
    ///
    /// Unless the mean is from 0 to 2³², and the deviation from 2⁻¹⁰ to 2³².
    pub fn new(center: (i32, i32), mean: f64, deviation: f64) -> Result<Self, Error> {
        let most = f64::from(u32::MAX) + 1.0;
        if !(0.0..=most).contains(&mean) || !(1.0 / 1024.0..=most).contains(&deviation) {
            return Err(Error::Distribution);
        }
        let normal = Self { center, mean, deviation, peak: 1.0 };
        // The density has a peak a little inside the mean, and may have another beside the centre.
        let inside =
            (mean + libm::sqrt((mean * mean - 4.0 * deviation * deviation).max(0.0))) / 2.0;
        let peaks = [inside, normal.core().min(mean), normal.core()].map(|at| normal.density(at));
        Ok(Self { peak: peaks.into_iter().fold(0.0, f64::max), ..normal })
    }

    /// The weight of a cell, above 0 and at most 1.
    pub fn weight(&self, x: i32, z: i32) -> f64 {
        let [x, z] = [x.abs_diff(self.center.0), z.abs_diff(self.center.1)].map(f64::from);
        (self.density(libm::sqrt(x * x + z * z)) / self.peak).min(1.0)
    }

    /// The ring within five deviations of the mean. Fewer than one draw in a million lies outside it.
    pub fn likely_ring(&self) -> Shape {
        let (inner, outer) = (self.mean - 5.0 * self.deviation, self.mean + 5.0 * self.deviation);
        let radius = (outer as u32).saturating_add(1);
        let ring = Shape::circle(self.center, radius)
            .and_then(|disc| disc.with_hole((inner as u32).min(radius - 1)));
        ring.expect("the radius is above zero and the hole")
    }

    /// A ring has cells in proportion to its radius, so each of them gets that much less.
    fn density(&self, distance: f64) -> f64 {
        let off = (distance - self.mean).abs() / self.deviation;
        let near = off.min(TAIL);
        let bell = libm::exp(-near * near / 2.0);
        let tail = if off > TAIL { libm::pow(TAIL / off, 16.0) } else { 1.0 };
        bell * tail / distance.max(self.core())
    }

    /// Within this distance the density rises no further, or the one cell at the centre would outweigh all.
    fn core(&self) -> f64 {
        self.deviation / 16.0
    }
}
