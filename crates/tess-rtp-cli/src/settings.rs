//! The settings that flags, a named area and the config file can each give.

use std::path::PathBuf;

use anyhow::Context;
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use tess_rtp::anvil::DimensionId;
use tess_rtp::curve::{ColumnPos, Outline, Shape, ShapeError};
use tess_rtp::landing::{Rule, RuleBuilder, RuleError};

use crate::input::names::Registry;
use crate::input::values::{self, TICKS_PER_SECOND};
use crate::output::game::GameId;
use crate::output::terminal::short_name;

/// From any centre in the world, this reaches its farthest corner.
pub(crate) const WHOLE_WORLD: u32 = 85_000_000;

/// Where spots may be.
#[derive(Args, Clone, Debug, Default)]
#[command(next_help_heading = "Area (in blocks)")]
pub(crate) struct Place {
    /// overworld, nether, end or NAMESPACE:NAME [default: the one that WORLD names, or overworld]
    #[arg(long, value_name = "NAME", value_parser = values::dimension)]
    pub(crate) dimension: Option<DimensionId>,
    /// Stay within this distance of the centre [default: all generated land inside the border]
    #[arg(long, value_name = "BLOCKS", value_parser = values::distance, allow_negative_numbers = true)]
    pub(crate) radius: Option<u32>,
    /// Stay at least this far from the centre
    #[arg(long, value_name = "BLOCKS", value_parser = values::distance, allow_negative_numbers = true)]
    pub(crate) min_radius: Option<u32>,
    /// The centre of the area [default: 0,0]
    #[arg(long, alias = "centre", value_name = "X,Z", value_parser = values::column, allow_hyphen_values = true)]
    pub(crate) center: Option<ColumnPos>,
    /// The shape of the area [default: circle]
    #[arg(long, ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(["circle", "square"]).try_map(|name| values::outline(&name)))]
    pub(crate) shape: Option<Outline>,
    /// Keep out of the rectangles in this CSV file (x1,z1,x2,z2); may be repeated
    #[arg(long, value_name = "FILE")]
    pub(crate) exclude: Vec<PathBuf>,
}

impl Place {
    /// These settings, with `weaker` filling the gaps. Exclusions add up: none is ever dropped.
    pub(crate) fn over(self, weaker: Self) -> Self {
        Self {
            dimension: self.dimension.or(weaker.dimension),
            radius: self.radius.or(weaker.radius),
            min_radius: self.min_radius.or(weaker.min_radius),
            center: self.center.or(weaker.center),
            shape: self.shape.or(weaker.shape),
            exclude: [weaker.exclude, self.exclude].concat(),
        }
    }

    /// `None` is the whole world.
    pub(crate) fn to_shape(&self) -> Result<Option<Shape>, ShapeError> {
        if self.radius.is_none() && self.min_radius.is_none() {
            return Ok(None);
        }
        let ColumnPos { x, z } = self.center.unwrap_or_default();
        let radius = self.radius.unwrap_or(WHOLE_WORLD).min(WHOLE_WORLD);
        let shape = Shape::new(self.shape.unwrap_or_default(), (x, z), radius)?;
        shape.with_hole(self.min_radius.unwrap_or(0)).map(Some)
    }
}

/// Changes to the landing rule.
#[derive(Args, Clone, Debug, Default)]
#[command(next_help_heading = "Landing rule")]
pub(crate) struct Landing {
    /// Refuse these biomes too, besides oceans, rivers, the void and small End islands
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = values::biome)]
    pub(crate) deny_biome: Vec<GameId>,
    /// Take these biomes off the denied list
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = values::biome)]
    pub(crate) allow_biome: Vec<GameId>,
    /// Refuse every biome but these
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = values::biome)]
    pub(crate) only_biome: Vec<GameId>,
    /// The least height of the feet
    #[arg(long, value_name = "Y", allow_negative_numbers = true)]
    pub(crate) min_y: Option<i32>,
    /// The greatest height of the feet
    #[arg(long, value_name = "Y", allow_negative_numbers = true)]
    pub(crate) max_y: Option<i32>,
    /// Refuse chunks that players have been near for longer than this, such as 90s, 15m or 2h
    #[arg(long, value_name = "TIME", value_parser = values::seconds, allow_negative_numbers = true)]
    pub(crate) max_inhabited: Option<u32>,
    #[arg(skip)]
    pub(crate) safety_radius: Option<u8>,
    #[arg(skip)]
    pub(crate) max_drop: Option<u8>,
    #[arg(skip)]
    pub(crate) min_room: Option<u16>,
}

impl Landing {
    /// Fails if a flag names a vanilla biome that is neither known nor among `newer`.
    pub(crate) fn check_biome_flags(&self, newer: &[GameId]) -> anyhow::Result<()> {
        for (flag, biomes) in [
            ("--deny-biome", &self.deny_biome),
            ("--allow-biome", &self.allow_biome),
            ("--only-biome", &self.only_biome),
        ] {
            for biome in biomes {
                Registry::Biomes.check(&short_name(biome.as_str()), newer).context(flag)?;
            }
        }
        Ok(())
    }

    /// The rule that these layers make of `base`; a later layer wins.
    pub(crate) fn build(base: RuleBuilder, layers: &[&Self]) -> Result<Rule, RuleError> {
        let mut denied: Vec<String> = Rule::default().denied_biomes().map(Into::into).collect();
        let mut only: Vec<&str> = Vec::new();
        for layer in layers {
            if !layer.only_biome.is_empty() {
                only = layer.only_biome.iter().map(GameId::as_str).collect();
            }
            if !only.is_empty() {
                only.extend(layer.allow_biome.iter().map(GameId::as_str));
            }
            let allowed = || layer.allow_biome.iter().chain(&layer.only_biome);
            denied.retain(|name| allowed().all(|id| id.as_str() != name));
            denied.extend(layer.deny_biome.iter().map(GameId::to_string));
        }
        let rule = layers.iter().fold(base, |rule, layer| layer.apply_limits(rule));
        rule.allowed_biomes(only).denied_biomes(denied).build()
    }

    fn apply_limits(&self, rule: RuleBuilder) -> RuleBuilder {
        let ticks = self.max_inhabited.map(|seconds| u64::from(seconds * TICKS_PER_SECOND));
        let rule = ticks.into_iter().fold(rule, RuleBuilder::max_inhabited_ticks);
        let rule = self.min_y.into_iter().fold(rule, RuleBuilder::min_y);
        let rule = self.max_y.into_iter().fold(rule, RuleBuilder::max_y);
        let rule = self.safety_radius.into_iter().fold(rule, RuleBuilder::safety_radius);
        let rule = self.max_drop.into_iter().fold(rule, RuleBuilder::max_drop);
        self.min_room.into_iter().fold(rule, RuleBuilder::min_room)
    }
}

/// How spots are spread.
#[derive(Args, Clone, Copy, Debug, Default)]
pub(crate) struct Spread {
    /// Keep the spots of this run at least this far apart
    #[arg(long, value_name = "BLOCKS", value_parser = values::distance, allow_negative_numbers = true)]
    pub(crate) min_distance: Option<u32>,
    /// The order of the draws; lattice keeps those in a row far apart [default: accumulate]
    #[arg(long, ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(["accumulate", "reject", "lattice"]).try_map(|name| values::order(&name)))]
    pub(crate) order: Option<tess_rtp::sampler::Order>,
}

impl Spread {
    pub(crate) fn over(self, weaker: Self) -> Self {
        Self {
            min_distance: self.min_distance.or(weaker.min_distance),
            order: self.order.or(weaker.order),
        }
    }
}
