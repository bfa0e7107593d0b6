//! How spots are drawn and spread.

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde::{Deserialize, Deserializer};
use tess_rtp::sampler::Order;

use crate::input::values;
use crate::keys::value::{self, FromText};

#[derive(Args, Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub(crate) struct Spread {
    /// The same seed, world and options give the same spots [default: a random one]
    #[arg(long, value_name = "N", value_parser = values::seed, allow_negative_numbers = true)]
    #[serde(deserialize_with = "seed")]
    pub(crate) seed: Option<u64>,
    /// Keep the spots of this run at least this far apart
    #[arg(long, value_name = "BLOCKS", value_parser = values::distance, allow_negative_numbers = true)]
    pub(crate) min_distance: Option<u32>,
    /// The order of the draws; lattice keeps those in a row far apart [default: accumulate]
    #[arg(long, ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(["accumulate", "reject", "lattice"]).try_map(|name| Order::from_text(&name)))]
    #[serde(deserialize_with = "value::text")]
    pub(crate) order: Option<Order>,
}

impl Spread {
    pub(crate) fn over(self, weaker: Self) -> Self {
        Self {
            seed: self.seed.or(weaker.seed),
            min_distance: self.min_distance.or(weaker.min_distance),
            order: self.order.or(weaker.order),
        }
    }
}

impl FromText for Order {
    fn from_text(text: &str) -> anyhow::Result<Self> {
        Ok(text.trim().to_ascii_lowercase().parse()?)
    }
}

fn seed<'de, D: Deserializer<'de>>(seed: D) -> Result<Option<u64>, D::Error> {
    value::like_flag(seed, values::seed)
}
