//! The outline of an area, of whichever kind, and the readers of its settings.

use std::fmt;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use clap::ValueEnum;
use serde::de::{self, Error, IgnoredAny, SeqAccess};
use serde::{Deserialize, Deserializer};
use tess_rtp::curve::{ColumnPos, Ellipse, Figure, Overlap, Polygon, Rect, Rectangle, Shape};

use crate::input::values::{self, WORLD_LIMIT};
use crate::keys::value::{self, Between, FromText};

/// Where an area's spots may be, in blocks.
#[derive(Clone, Debug)]
pub(crate) enum AreaFigure {
    Shape(Shape),
    Ellipse(Ellipse),
    Rectangle(Rectangle),
    Polygon(Arc<Polygon>),
}

impl AreaFigure {
    fn any(&self) -> &dyn Figure {
        match self {
            Self::Shape(shape) => shape,
            Self::Ellipse(ellipse) => ellipse,
            Self::Rectangle(rectangle) => rectangle,
            Self::Polygon(polygon) => polygon,
        }
    }
}

impl Figure for AreaFigure {
    fn bounds(&self) -> Rect {
        self.any().bounds()
    }

    fn overlap(&self, rect: Rect) -> Overlap {
        self.any().overlap(rect)
    }

    fn contains(&self, x: i32, z: i32) -> bool {
        self.any().contains(x, z)
    }
}

/// The value of `--shape`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub(crate) enum ShapeName {
    #[default]
    Circle,
    Square,
    Ellipse,
    Rectangle,
}

impl ShapeName {
    /// Whether it has a second radius and an angle.
    pub(super) fn has_axes(self) -> bool {
        matches!(self, Self::Ellipse | Self::Rectangle)
    }
}

impl FromText for ShapeName {
    fn from_text(text: &str) -> Result<Self> {
        Self::from_str(text.trim(), true)
            .ok()
            .context("expected circle, square, ellipse or rectangle")
    }
}

pub(super) fn degrees(text: &str) -> Result<f64> {
    let degrees = text.trim().trim_end_matches('°').parse().ok().filter(|it: &f64| it.is_finite());
    degrees.context("expected a number of degrees")
}

/// `X,Z X,Z …`. Semicolons and brackets may stand between the corners too, and spaces beside a comma.
pub(super) fn polygon(text: &str) -> Result<Polygon> {
    let joined = text.split(',').map(str::trim).collect::<Vec<_>>().join(",");
    let words = joined.split(|c: char| c.is_whitespace() || ";()[]".contains(c));
    let mut corners = Vec::new();
    for word in words.map(|word| word.trim_matches(',')).filter(|word| !word.is_empty()) {
        let Ok(ColumnPos { x, z }) = values::column(word) else {
            bail!(
                "corner {} is {:?}, not X,Z within ±{WORLD_LIMIT}; write them like \"0,0 600,0 0,400\"",
                corners.len() + 1,
                format!("{word:.40}")
            );
        };
        corners.push((x, z));
    }
    ensure!(!corners.is_empty(), "expected corners, such as \"0,0 600,0 0,400\"");
    Ok(Polygon::new(corners)?)
}

pub(super) fn rotation_key<'de, D: Deserializer<'de>>(key: D) -> Result<Option<f64>, D::Error> {
    value::like_flag(key, degrees)
}

pub(super) fn center_key<'de, D: Deserializer<'de>>(key: D) -> Result<Option<ColumnPos>, D::Error> {
    Column::deserialize(key).map(|column| Some(column.0))
}

/// `[[X, Z], …]` or `"X,Z X,Z …"`.
pub(super) fn polygon_key<'de, D: Deserializer<'de>>(key: D) -> Result<Option<Polygon>, D::Error> {
    struct Corners;
    impl<'de> de::Visitor<'de> for Corners {
        type Value = Polygon;

        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("a list of corners, each [X, Z] in blocks")
        }
        fn visit_str<E: Error>(self, text: &str) -> Result<Polygon, E> {
            value::parse(text, polygon)
        }
        fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Polygon, A::Error> {
            let mut corners = Vec::new();
            while let Some(Column(ColumnPos { x, z })) = list.next_element()? {
                corners.push((x, z));
            }
            Polygon::new(corners).map_err(Error::custom)
        }
    }
    key.deserialize_any(Corners).map(Some)
}

/// `[X, Z]` or `"X,Z"`.
struct Column(ColumnPos);

impl<'de> Deserialize<'de> for Column {
    fn deserialize<D: Deserializer<'de>>(column: D) -> Result<Self, D::Error> {
        type Block = Between<{ -WORLD_LIMIT as i64 }, { WORLD_LIMIT as i64 }, i32>;
        struct Pair;
        impl<'de> de::Visitor<'de> for Pair {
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
        column.deserialize_any(Pair).map(Self)
    }
}
