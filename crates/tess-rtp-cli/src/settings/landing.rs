//! The limits of the landing rule: `[landing]` and its flags.

use clap::{Args, value_parser};
use serde::Deserialize;
use tess_rtp::landing::{Rule, RuleBuilder};

use super::readers;
use super::structures::Structures;
use crate::input::values::{self, TICKS_PER_SECOND};
use crate::keys::{KeyError, Section, value};

const MAX_SAFETY_RADIUS: i64 = Rule::MAX_SAFETY_RADIUS as i64;
const MAX_WAY_OUT: i64 = Rule::MAX_WAY_OUT as i64;

#[derive(Args, Clone, Debug, Default, Deserialize)]
#[serde(default)]
#[command(next_help_heading = "Landing rule")]
pub(crate) struct Landing {
    /// The least height of the feet
    #[arg(long, value_name = "Y", allow_negative_numbers = true)]
    #[serde(deserialize_with = "readers::height")]
    pub(crate) min_y: Option<i32>,
    /// The greatest height of the feet
    #[arg(long, value_name = "Y", allow_negative_numbers = true)]
    #[serde(deserialize_with = "readers::height")]
    pub(crate) max_y: Option<i32>,
    /// Refuse chunks that players have been near for longer than this, such as 90s, 15m or 2h
    #[arg(long, value_name = "TIME", value_parser = values::seconds, allow_negative_numbers = true)]
    #[serde(deserialize_with = "readers::seconds")]
    pub(crate) max_inhabited: Option<u32>,
    /// How far a player must be able to walk from a spot: 0 (off) to 256 [default: 32]. Not for scan and map, which judge each chunk alone
    #[arg(long, value_name = "BLOCKS", allow_negative_numbers = true)]
    #[arg(value_parser = value_parser!(u16).range(0..=MAX_WAY_OUT))]
    #[serde(deserialize_with = "value::between::<0, MAX_WAY_OUT, _, _>")]
    pub(crate) way_out: Option<u16>,
    /// Its keys are in a section of their own.
    #[command(flatten)]
    #[serde(skip)]
    structures: Structures,
    #[arg(skip)]
    #[serde(deserialize_with = "value::between::<0, MAX_SAFETY_RADIUS, _, _>")]
    pub(crate) safety_radius: Option<u8>,
    #[arg(skip)]
    pub(crate) max_drop: Option<u8>,
    #[arg(skip)]
    #[serde(deserialize_with = "value::between::<1, 256, _, _>")]
    pub(crate) min_room: Option<u16>,
}

impl Landing {
    /// Reads the keys, and checks that they make sense on top of `below`.
    pub(super) fn read(section: &mut Section, below: &Self) -> Result<Self, KeyError> {
        let landing = section.value("landing")?;
        let landing = Self { structures: section.value("structures")?, ..landing };
        let rule = || landing.clone().over(below.clone()).apply(Rule::builder()).build();
        section.check(&["landing", "structures"], rule)?;
        Ok(landing)
    }

    pub(crate) fn over(self, weaker: Self) -> Self {
        Self {
            min_y: self.min_y.or(weaker.min_y),
            max_y: self.max_y.or(weaker.max_y),
            max_inhabited: self.max_inhabited.or(weaker.max_inhabited),
            way_out: self.way_out.or(weaker.way_out),
            structures: self.structures.over(weaker.structures),
            safety_radius: self.safety_radius.or(weaker.safety_radius),
            max_drop: self.max_drop.or(weaker.max_drop),
            min_room: self.min_room.or(weaker.min_room),
        }
    }

    pub(super) fn apply(&self, rule: RuleBuilder) -> RuleBuilder {
        let ticks = self.max_inhabited.map(|seconds| u64::from(seconds * TICKS_PER_SECOND));
        let rule = ticks.into_iter().fold(rule, RuleBuilder::max_inhabited_ticks);
        let rule = self.way_out.into_iter().fold(self.structures.apply(rule), RuleBuilder::way_out);
        let rule = self.min_y.into_iter().fold(rule, RuleBuilder::min_y);
        let rule = self.max_y.into_iter().fold(rule, RuleBuilder::max_y);
        let rule = self.safety_radius.into_iter().fold(rule, RuleBuilder::safety_radius);
        let rule = self.max_drop.into_iter().fold(rule, RuleBuilder::max_drop);
        self.min_room.into_iter().fold(rule, RuleBuilder::min_room)
    }
}
