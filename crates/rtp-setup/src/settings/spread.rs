//! How spots are drawn and spread.

use std::time::Duration;

use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use rtp_landing::NamePattern;
use rtp_sampler::{NormalDistance, Stride};
use tess_rtp_engine::{Area, Order, Weights};

use super::{AreaFigure, Outline};
use crate::error::{Error, Result, require};

/// How spots are drawn and spread. Distances are in blocks.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Spread {
    /// The same seed, world, record and settings give the same spots. `None` keeps them secret.
    pub seed: Option<u64>,
    /// The least distance between two spots of one run.
    pub min_distance: u32,
    /// The least distance from a spot to any chunk in the record.
    pub clearance: u32,
    /// When no fresh chunk is left, one that was given out so long ago may come again. `None` is never.
    pub reuse_after: Option<Duration>,
    /// `None` is the even order, or with a stride the accumulating one.
    pub order: Option<Order>,
    /// The stride of [`Order::Accumulate`].
    pub stride: Option<Stride>,
    /// How the distance from the centre is distributed.
    pub distribution: Distribution,
    /// The mean of a normal distribution. `None` is half way from the hole to the edge.
    pub mean: Option<f64>,
    /// Its standard deviation. `None` is a sixth of that way.
    pub deviation: Option<f64>,
    /// How many times as likely spots in these biomes are. The last that fits a biome counts.
    pub biome_weights: Vec<(NamePattern, f64)>,
}

/// How the distance of spots from the centre is distributed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Distribution {
    /// The same density everywhere.
    #[default]
    Uniform,
    /// Most spots lie at about the mean distance.
    Normal,
}

impl Spread {
    /// A generator from the seed, or else from the system.
    ///
    /// # Errors
    /// If there is no seed, and the system gives no random numbers.
    pub fn generator(&self) -> Result<impl Rng + Clone + Send + Sync + 'static> {
        if let Some(seed) = self.seed {
            return Ok(Pcg64::seed_from_u64(seed));
        }
        let mut key = [0; 32];
        getrandom::fill(&mut key).map_err(|cause| Error::Random(cause.to_string()))?;
        Ok(Pcg64::from_seed(key))
    }

    pub(crate) fn area(&self, outline: &Outline, figure: Option<AreaFigure>) -> Result<Area> {
        let order = self.order.or(self.stride.map(|_| Order::Accumulate)).unwrap_or_default();
        require!(
            self.stride.is_none() || order == Order::Accumulate,
            "--stride fits only --order accumulate"
        );
        let area = Area::new(figure)
            .order(order)
            .stride(self.stride.unwrap_or_default())
            .clearance(self.clearance)
            .reuse_after(self.reuse_after)
            .min_distance(self.min_distance);
        let mut weights = Weights::new();
        for (biomes, weight) in &self.biome_weights {
            weights = weights.biome(biomes.clone(), *weight).map_err(Error::settings)?;
        }
        if let Some(normal) = self.normal(outline)? {
            weights = weights.distance(normal);
        }
        Ok(area.weights(weights))
    }

    /// Whether some chunks are to come sooner than others.
    pub(crate) fn has_weights(&self) -> bool {
        self.distribution == Distribution::Normal || !self.biome_weights.is_empty()
    }

    fn normal(&self, outline: &Outline) -> Result<Option<NormalDistance>> {
        if self.distribution == Distribution::Uniform {
            let has_neither = self.mean.is_none() && self.deviation.is_none();
            require!(has_neither, "--mean and --deviation need --distribution normal");
            return Ok(None);
        }
        let inner = f64::from(outline.min_radius.unwrap_or(0));
        let width = outline.radius.map(|radius| (f64::from(radius) - inner).max(1.0));
        let mean = self.mean.or(width.map(|width| inner + width / 2.0));
        let deviation = self.deviation.or(width.map(|width| width / 6.0));
        let Some((mean, deviation)) = mean.zip(deviation) else {
            return Err(Error::settings(
                "--distribution normal needs --mean and --deviation, or a --radius to derive them from",
            ));
        };
        let center = (outline.center.x, outline.center.z);
        NormalDistance::new(center, mean, deviation).map(Some).map_err(Error::settings)
    }
}
