//! How spots are drawn and spread.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use clap::{Args, ValueEnum};
use serde::{Deserialize, Deserializer};
use tess_rtp::engine::{Area, Weights};
use tess_rtp::game::GameId;
use tess_rtp::landing::NamePattern;
use tess_rtp::sampler::{NormalDistance, Order, Stride};

use super::area::Place;
use crate::input::names::Registry;
use crate::input::values;
use crate::keys::value::{self, FromText};
use crate::keys::{KeyError, Section};

/// More biomes than any modpack has. Each is a pattern that every spot may be held against.
const MOST_WEIGHTS: usize = 4096;

#[derive(Args, Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub(crate) struct Spread {
    /// The same seed, world and options give the same spots [default: a random one]
    #[arg(long, value_name = "N", value_parser = values::seed, allow_negative_numbers = true)]
    #[serde(deserialize_with = "seed_key")]
    pub(crate) seed: Option<u64>,
    /// Keep the spots of this run at least this far apart
    #[arg(long, value_name = "BLOCKS", value_parser = values::distance, allow_negative_numbers = true)]
    pub(crate) min_distance: Option<u32>,
    /// Stay at least this far from every chunk in the record
    #[arg(long, value_name = "BLOCKS", value_parser = values::distance, allow_negative_numbers = true)]
    pub(crate) clearance: Option<u32>,
    /// The order of the draws; even keeps each spot far from all before it [default: even]
    #[arg(long, ignore_case = true)]
    #[serde(deserialize_with = "value::text")]
    order: Option<OrderName>,
    /// For --order accumulate: take every Nth chunk at a time, from 1 (no grid) to 1024 [default: up to 256]
    #[arg(long, value_name = "N", value_parser = stride, allow_negative_numbers = true)]
    #[serde(deserialize_with = "stride_key")]
    stride: Option<Stride>,
    /// Of the distance from the centre; uniform is the same density everywhere [default: uniform]
    #[arg(long, ignore_case = true)]
    distribution: Option<Distribution>,
    /// The mean of a normal distribution [default: half way from --min-radius to --radius]
    #[arg(long, value_name = "BLOCKS", value_parser = mean, allow_negative_numbers = true)]
    #[serde(deserialize_with = "mean_key")]
    mean: Option<f64>,
    /// Its standard deviation [default: a sixth of that way]
    #[arg(long, value_name = "BLOCKS", value_parser = deviation, allow_negative_numbers = true)]
    #[serde(deserialize_with = "deviation_key")]
    deviation: Option<f64>,
    /// Make spots in a biome W times as likely as in others; with 0 they come last
    #[arg(long = "biome-weight", value_name = "NAME=W", value_delimiter = ',', value_parser = biome_weight)]
    #[serde(deserialize_with = "weights_key")]
    biome_weights: Vec<(String, f64)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum OrderName {
    Even,
    Accumulate,
    Reject,
    Lattice,
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq, ValueEnum)]
#[serde(rename_all = "lowercase")]
enum Distribution {
    Uniform,
    Normal,
}

impl Spread {
    /// Reads the keys. `newer` holds the vanilla names that are taken on trust.
    pub(super) fn read(section: &mut Section, newer: &[GameId]) -> Result<Self, KeyError> {
        let spread: Self = section.fields()?;
        section.check(&["biome_weights"], || spread.biomes(newer))?;
        Ok(spread)
    }

    pub(crate) fn over(self, weaker: Self) -> Self {
        // What belongs to an order or a distribution does not outlast it.
        let is_normal = self.distribution != Some(Distribution::Uniform);
        let accumulates = self.order.is_none_or(|order| order == OrderName::Accumulate);
        Self {
            seed: self.seed.or(weaker.seed),
            min_distance: self.min_distance.or(weaker.min_distance),
            clearance: self.clearance.or(weaker.clearance),
            order: self.order.or(weaker.order),
            stride: self.stride.or(weaker.stride.filter(|_| accumulates)),
            distribution: self.distribution.or(weaker.distribution),
            mean: self.mean.or(weaker.mean.filter(|_| is_normal)),
            deviation: self.deviation.or(weaker.deviation.filter(|_| is_normal)),
            biome_weights: [weaker.biome_weights, self.biome_weights].concat(),
        }
    }

    /// All that the engine needs to know of an area. It fails only on settings that do not fit together.
    pub(crate) fn area(&self, place: &Place, newer: &[GameId]) -> Result<Area> {
        let area = Area::new(place.to_figure()?).clearance(self.clearance.unwrap_or(0));
        // A stride says which order is meant.
        let order = self.order.or(self.stride.map(|_| OrderName::Accumulate));
        ensure!(
            self.stride.is_none() || order == Some(OrderName::Accumulate),
            "--stride fits only --order accumulate"
        );
        let area = match order.unwrap_or(OrderName::Even) {
            OrderName::Even => area.even(),
            OrderName::Accumulate => {
                area.order(Order::Accumulate).stride(self.stride.unwrap_or_default())
            }
            OrderName::Reject => area.order(Order::Reject),
            OrderName::Lattice => area.order(Order::Lattice),
        };
        let weights = self.biomes(newer).context("--biome-weight")?;
        Ok(area.weights(self.normal(place)?.into_iter().fold(weights, Weights::distance)))
    }

    /// Whether some chunks are to come sooner than others.
    pub(crate) fn has_weights(&self) -> bool {
        self.has_center() || !self.biome_weights.is_empty()
    }

    /// Whether the centre matters, even with no figure around it.
    pub(crate) fn has_center(&self) -> bool {
        self.distribution == Some(Distribution::Normal)
    }

    fn normal(&self, place: &Place) -> Result<Option<NormalDistance>> {
        if !self.has_center() {
            let has_neither = self.mean.is_none() && self.deviation.is_none();
            ensure!(has_neither, "--mean and --deviation need --distribution normal");
            return Ok(None);
        }
        let inner = f64::from(place.min_radius.unwrap_or(0));
        let width = place.radius.map(|radius| (f64::from(radius) - inner).max(1.0));
        let mean = self.mean.or(width.map(|width| inner + width / 2.0));
        let (mean, deviation) = mean
            .zip(self.deviation.or(width.map(|width| width / 6.0)))
            .context("--distribution normal needs --mean and --deviation, or a --radius to derive them from")?;
        let center = place.center.unwrap_or_default();
        Ok(Some(NormalDistance::new((center.x, center.z), mean, deviation)?))
    }

    fn biomes(&self, newer: &[GameId]) -> Result<Weights> {
        ensure!(
            self.biome_weights.len() <= MOST_WEIGHTS,
            "at most {MOST_WEIGHTS} biomes can have a weight"
        );
        self.biome_weights.iter().try_fold(Weights::new(), |weights, (name, weight)| {
            Ok(weights.biome(Registry::Biomes.check_pattern(name, newer)?, *weight)?)
        })
    }
}

impl FromText for OrderName {
    fn from_text(text: &str) -> Result<Self> {
        Self::from_str(text.trim(), true)
            .ok()
            .context("the order must be even, accumulate, reject or lattice")
    }
}

/// The sampler's strides are powers of four, so any other number is rounded up to one.
fn stride(text: &str) -> Result<Stride> {
    let stride = text.trim().parse().ok().filter(|stride| (1..=1024_u32).contains(stride));
    Ok(Stride::Resolution(
        (stride.context("expected a whole number from 1 to 1024")? - 1).isqrt() + 1,
    ))
}

fn blocks_from(least: f64, text: &str) -> Result<f64> {
    let blocks = text.trim().parse().ok().filter(|blocks| (least..=1e9).contains(blocks));
    blocks.with_context(|| format!("expected a number of blocks from {least} to 1000000000"))
}

fn mean(text: &str) -> Result<f64> {
    blocks_from(0.0, text)
}

fn deviation(text: &str) -> Result<f64> {
    blocks_from(0.1, text)
}

fn weight(text: &str) -> Result<f64> {
    let weight =
        text.trim().parse().ok().filter(|weight: &f64| weight.is_finite() && *weight >= 0.0);
    weight.context("expected a weight that is finite and not negative")
}

fn biome_weight(text: &str) -> Result<(String, f64)> {
    let (name, number) = text.split_once('=').context("expected NAME=W, such as desert=0.25")?;
    Ok((name.trim().to_owned(), weight(number)?))
}

fn seed_key<'de, D: Deserializer<'de>>(key: D) -> Result<Option<u64>, D::Error> {
    value::like_flag(key, values::seed)
}

fn stride_key<'de, D: Deserializer<'de>>(key: D) -> Result<Option<Stride>, D::Error> {
    value::like_flag(key, stride)
}

fn mean_key<'de, D: Deserializer<'de>>(key: D) -> Result<Option<f64>, D::Error> {
    value::like_flag(key, mean)
}

fn deviation_key<'de, D: Deserializer<'de>>(key: D) -> Result<Option<f64>, D::Error> {
    value::like_flag(key, deviation)
}

fn weights_key<'de, D: Deserializer<'de>>(key: D) -> Result<Vec<(String, f64)>, D::Error> {
    struct Weight(f64);
    impl<'de> Deserialize<'de> for Weight {
        fn deserialize<D: Deserializer<'de>>(number: D) -> Result<Self, D::Error> {
            value::like_flag(number, weight).map(|weight| Self(weight.unwrap_or(1.0)))
        }
    }
    let table = BTreeMap::<String, Weight>::deserialize(key)?;
    let mut weights: Vec<_> = table.into_iter().map(|(name, weight)| (name, weight.0)).collect();
    // A table has no order, so a biome's own name wins over a pattern that fits it.
    weights.sort_by_key(|(name, _)| NamePattern::parse(name).is_ok_and(|it| it.is_exact()));
    Ok(weights)
}
