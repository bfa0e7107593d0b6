//! The area: its dimension, its outline and its size.

use anyhow::{Context, Result, ensure};
use clap::Args;
use serde::Deserialize;
use tess_rtp::anvil::DimensionId;
use tess_rtp::curve::{ColumnPos, Ellipse, Polygon, Rectangle, Shape};
use tess_rtp::game::GameId;

use super::figure::{self, AreaFigure, ShapeName};
use crate::input::values;
use crate::keys::{KeyError, Section, value};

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
    #[serde(deserialize_with = "figure::center_key")]
    pub(crate) center: Option<ColumnPos>,
    /// The shape of the area [default: circle]
    #[arg(long, ignore_case = true)]
    #[serde(deserialize_with = "value::text")]
    pub(crate) shape: Option<ShapeName>,
    /// Half the extent of an ellipse or a rectangle along z, as --radius is along x [default: --radius]
    #[arg(long, value_name = "BLOCKS", value_parser = values::distance, allow_negative_numbers = true)]
    radius_z: Option<u32>,
    /// The same for its hole [default: --min-radius]
    #[arg(long, value_name = "BLOCKS", value_parser = values::distance, allow_negative_numbers = true)]
    min_radius_z: Option<u32>,
    /// Turn an ellipse or a rectangle; a positive angle turns x toward +z
    #[arg(long, value_name = "DEGREES", value_parser = figure::degrees, allow_negative_numbers = true)]
    #[serde(deserialize_with = "figure::rotation_key")]
    rotation: Option<f64>,
    /// Stay inside these corners, edges included, in place of --shape and --radius
    #[arg(long, value_name = "\"X,Z X,Z ...\"", value_parser = figure::polygon, allow_hyphen_values = true)]
    #[serde(deserialize_with = "figure::polygon_key")]
    polygon: Option<Polygon>,
    /// Its flag is in `Draw`, since only the commands that give spots out take it.
    #[arg(skip)]
    #[serde(deserialize_with = "value::text")]
    pub(crate) game_dimension: Option<GameId>,
}

impl Place {
    /// Reads the keys, and checks that they make sense on top of `below`.
    pub(super) fn read(section: &mut Section, below: &Self) -> Result<Self, KeyError> {
        let place: Self = section.fields()?;
        let keys = ["polygon", "radius_z", "min_radius_z", "rotation", "radius", "min_radius"];
        section.check(&keys, || place.clone().over(below.clone()).to_figure())?;
        Ok(place)
    }

    /// These settings, with `weaker` filling the gaps.
    pub(crate) fn over(self, weaker: Self) -> Self {
        // An id that was given for one dimension would send players astray in another.
        let is_same = self.dimension.is_none() || self.dimension == weaker.dimension;
        // A new outline drops what only the old one had a use for.
        let keeps_polygon = self.shape.is_none() && self.radius.is_none();
        let keeps_shape = self.polygon.is_none();
        let keeps_axes = keeps_shape && self.shape.is_none_or(ShapeName::has_axes);
        let keeps_hole = keeps_axes && self.min_radius.is_none();
        Self {
            game_dimension: self.game_dimension.or(weaker.game_dimension.filter(|_| is_same)),
            dimension: self.dimension.or(weaker.dimension),
            radius: self.radius.or(weaker.radius.filter(|_| keeps_shape)),
            min_radius: self.min_radius.or(weaker.min_radius),
            center: self.center.or(weaker.center),
            shape: self.shape.or(weaker.shape.filter(|_| keeps_shape)),
            radius_z: self.radius_z.or(weaker.radius_z.filter(|_| keeps_axes)),
            min_radius_z: self.min_radius_z.or(weaker.min_radius_z.filter(|_| keeps_hole)),
            rotation: self.rotation.or(weaker.rotation.filter(|_| keeps_axes)),
            polygon: self.polygon.or(weaker.polygon.filter(|_| keeps_polygon)),
        }
    }

    /// `None` is the whole world.
    pub(crate) fn to_figure(&self) -> Result<Option<AreaFigure>> {
        let ColumnPos { x, z } = self.center.unwrap_or_default();
        let (shape, hole) = (self.shape.unwrap_or_default(), self.min_radius.unwrap_or(0));
        let of_axes = [
            self.radius_z.map(|_| "--radius-z"),
            self.min_radius_z.map(|_| "--min-radius-z"),
            self.rotation.map(|_| "--rotation"),
        ];
        let of_axes = of_axes.into_iter().flatten().next();
        if let Some(polygon) = &self.polygon {
            let misfit =
                self.shape.map(|_| "--shape").or(self.radius.map(|_| "--radius")).or(of_axes);
            ensure!(
                misfit.is_none(),
                "{} does not fit --polygon, whose corners are the whole outline",
                misfit.unwrap_or_default()
            );
            return Ok(Some(AreaFigure::Polygon(polygon.clone().with_hole((x, z), hole).into())));
        }
        if let Some(flag) = of_axes {
            ensure!(shape.has_axes(), "{flag} fits only --shape ellipse and --shape rectangle");
            self.radius.with_context(|| format!("{flag} needs --radius"))?;
        }
        ensure!(
            self.min_radius_z.is_none() || self.min_radius.is_some(),
            "--min-radius-z needs --min-radius"
        );
        if self.radius.is_none() && self.min_radius.is_none() {
            return Ok(None);
        }
        let radius = self.radius.unwrap_or(WHOLE_WORLD).min(WHOLE_WORLD);
        let (along_x, hole_z) = (self.radius.unwrap_or(radius), self.min_radius_z.unwrap_or(hole));
        let (along_z, degrees) = (self.radius_z.unwrap_or(along_x), self.rotation.unwrap_or(0.0));
        Ok(Some(match shape {
            ShapeName::Circle => AreaFigure::Shape(Shape::circle((x, z), radius)?.with_hole(hole)?),
            ShapeName::Square => AreaFigure::Shape(Shape::square((x, z), radius)?.with_hole(hole)?),
            ShapeName::Ellipse => AreaFigure::Ellipse(
                Ellipse::new((x, z), along_x, along_z)?
                    .rotated(degrees)?
                    .with_hole(hole, hole_z)?,
            ),
            ShapeName::Rectangle => AreaFigure::Rectangle(
                Rectangle::new((x, z), along_x, along_z)?
                    .rotated(degrees)?
                    .with_hole(hole, hole_z)?,
            ),
        }))
    }
}
