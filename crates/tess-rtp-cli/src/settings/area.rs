//! The area: its dimension, its outline and its size.

use std::fmt;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde::de::{self, Error, IgnoredAny, SeqAccess};
use serde::{Deserialize, Deserializer};
use tess_rtp::anvil::DimensionId;
use tess_rtp::curve::{ColumnPos, Outline, Shape, ShapeError};
use tess_rtp::game::GameId;

use crate::input::values::{self, WORLD_LIMIT};
use crate::keys::value::{self, Between, FromText};
use crate::keys::{KeyError, Section};

/// From any centre in the world, this reaches its farthest corner.
const WHOLE_WORLD: u32 = 85_000_000;

/// Where spots may be.
#[derive(Args, Clone, Debug, Default, Deserialize)]
#[serde(default)]
#[command(next_help_heading = "Area (in blocks)")]
pub(crate) struct Place {
    /// overworld, nether, end or NAMESPACE:NAME [default: the one that WORLD names, or overworld]
    #[arg(long, value_name = "NAME", value_parser = values::dimension)]
    #[serde(deserialize_with = "value::text")]
    pub(crate) dimension: Option<DimensionId>,
    /// Stay within this distance of the centre [default: all generated land inside the border]
    #[arg(long, value_name = "BLOCKS", value_parser = values::distance, allow_negative_numbers = true)]
    pub(crate) radius: Option<u32>,
    /// Stay at least this far from the centre
    #[arg(long, value_name = "BLOCKS", value_parser = values::distance, allow_negative_numbers = true)]
    pub(crate) min_radius: Option<u32>,
    /// The centre of the area [default: 0,0]
    #[arg(long, alias = "centre", value_name = "X,Z", value_parser = values::column, allow_hyphen_values = true)]
    #[serde(deserialize_with = "column")]
    pub(crate) center: Option<ColumnPos>,
    /// The shape of the area [default: circle]
    #[arg(long, ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(["circle", "square"]).try_map(|name| Outline::from_text(&name)))]
    #[serde(deserialize_with = "value::text")]
    pub(crate) shape: Option<Outline>,
    /// Its flag is in `Draw`, since only the commands that give spots out take it.
    #[arg(skip)]
    #[serde(deserialize_with = "value::text")]
    pub(crate) game_dimension: Option<GameId>,
}

impl Place {
    /// Reads the keys, and checks that they make sense on top of `below`.
    pub(super) fn read(section: &mut Section, below: &Self) -> Result<Self, KeyError> {
        let place: Self = section.fields()?;
        section
            .check(&["radius", "min_radius"], || place.clone().over(below.clone()).to_shape())?;
        Ok(place)
    }

    /// These settings, with `weaker` filling the gaps.
    pub(crate) fn over(self, weaker: Self) -> Self {
        // An id that was given for one dimension would send players astray in another.
        let is_same = self.dimension.is_none() || self.dimension == weaker.dimension;
        Self {
            game_dimension: self.game_dimension.or(weaker.game_dimension.filter(|_| is_same)),
            dimension: self.dimension.or(weaker.dimension),
            radius: self.radius.or(weaker.radius),
            min_radius: self.min_radius.or(weaker.min_radius),
            center: self.center.or(weaker.center),
            shape: self.shape.or(weaker.shape),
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

impl FromText for Outline {
    fn from_text(text: &str) -> anyhow::Result<Self> {
        match text.trim().to_ascii_lowercase().as_str() {
            "circle" => Ok(Self::Circle),
            "square" => Ok(Self::Square),
            _ => anyhow::bail!("expected circle or square"),
        }
    }
}

/// `[X, Z]` or `"X,Z"`.
fn column<'de, D: Deserializer<'de>>(column: D) -> Result<Option<ColumnPos>, D::Error> {
    type Block = Between<{ -WORLD_LIMIT as i64 }, { WORLD_LIMIT as i64 }, i32>;
    struct Column;
    impl<'de> de::Visitor<'de> for Column {
        type Value = ColumnPos;

        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("[X, Z] in blocks")
        }
        fn visit_str<E: Error>(self, text: &str) -> Result<ColumnPos, E> {
            value::parse(text, values::column)
        }
        fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<ColumnPos, A::Error> {
            let (x, z) = (list.next_element::<Block>()?, list.next_element::<Block>()?);
            match (x, z, list.next_element::<IgnoredAny>()?) {
                (Some(x), Some(z), None) => Ok(ColumnPos::new(x.0, z.0)),
                _ => Err(Error::custom("expected [X, Z] in blocks")),
            }
        }
    }
    column.deserialize_any(Column).map(Some)
}
