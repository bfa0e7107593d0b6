//! Which chunks of an area tend to come first.

use std::sync::Arc;

use rtp_curve::ChunkPos;
use rtp_landing::NamePattern;
use rtp_sampler::NormalDistance;

/// The error of [`Weights::biome`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a weight must be a finite number, 0 or more")]
#[non_exhaustive]
pub struct BadWeight;

/// Makes some of an area's chunks come sooner than others. They change the order, and lose no chunk.
///
/// ```
/// use tess_rtp_engine::{Area, NamePattern, NormalDistance, Weights};
///
/// let weights = Weights::new()
///     .distance(NormalDistance::new((0, 0), 2_000.0, 400.0)?)
///     .biome(NamePattern::parse("desert")?, 0.25)?;
/// let area = Area::everywhere().weights(weights);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[must_use]
pub struct Weights {
    pub(crate) distance: Option<NormalDistance>,
    biomes: Arc<Vec<(NamePattern, f64)>>,
    /// The highest weight that was set for a biome.
    heaviest: f64,
}

impl Weights {
    /// The same weight for every chunk.
    pub fn new() -> Self {
        Self::default()
    }

    /// Weighs the chunks by their distance from a centre, in blocks.
    pub fn distance(self, distribution: NormalDistance) -> Self {
        Self { distance: Some(distribution), ..self }
    }

    /// Weighs the spots in these biomes against those in others, which weigh 1. Of several patterns that fit
    /// a biome, the last counts. A weight of 0 comes after all others.
    ///
    /// # Errors
    /// If the weight is negative or not finite.
    pub fn biome(mut self, biomes: NamePattern, weight: f64) -> Result<Self, BadWeight> {
        if !weight.is_finite() || weight < 0.0 {
            return Err(BadWeight);
        }
        Arc::make_mut(&mut self.biomes).push((biomes, weight));
        Ok(Self { heaviest: self.heaviest.max(weight), ..self })
    }

    pub(crate) fn is_uniform(&self) -> bool {
        self.distance.is_none() && self.biomes.iter().all(|(_, weight)| *weight == 1.0)
    }

    /// From 0 to 1, as are the two below.
    pub(crate) fn of_place(&self, chunk: ChunkPos) -> f64 {
        let origin = chunk.origin();
        self.distance.map_or(1.0, |normal| normal.weight(origin.x + 8, origin.z + 8))
    }

    pub(crate) fn of_biome(&self, biome: &str) -> f64 {
        let listed = self.biomes.iter().rev().find(|(pattern, _)| pattern.matches(biome));
        listed.map_or(1.0, |(_, weight)| *weight) / self.heaviest.max(1.0)
    }

    /// A low guess of the mean over the biomes, which is not known before the chunks are read.
    pub(crate) fn of_unread_biome(&self) -> f64 {
        let lightest = self.biomes.iter().fold(1.0_f64, |least, (_, weight)| least.min(*weight));
        lightest.max(1.0 / 16.0) / self.heaviest.max(1.0)
    }
}
