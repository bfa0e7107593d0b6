//! An area's edge: its settings, and the figure that they make.

use std::sync::Arc;

use rtp_curve::{ColumnPos, Ellipse, Figure, Overlap, Polygon, Rect, Rectangle, Shape, ShapeError};

use crate::error::{Error, Result, require};

/// From any centre in the world, this reaches its farthest corner.
const WHOLE_WORLD: u32 = 85_000_000;

/// An area's edge, in blocks. The default has none but the world border.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Outline {
    /// `None` is a circle.
    pub shape: Option<ShapeName>,
    /// The centre of the shape and of its hole.
    pub center: ColumnPos,
    /// Takes the world's spawn for the centre. In the Nether that is the place below it, at an
    /// eighth, and in any other dimension with no spawn of its own it is 0,0.
    pub center_on_spawn: bool,
    /// The greatest distance from the centre.
    pub radius: Option<u32>,
    /// The least distance from the centre.
    pub min_radius: Option<u32>,
    /// Half the extent of an ellipse or a rectangle along z. `None` is the radius.
    pub radius_z: Option<u32>,
    /// The same for its hole.
    pub min_radius_z: Option<u32>,
    /// The degrees by which an ellipse or a rectangle is turned, from x toward +z.
    pub rotation: Option<f64>,
    /// Corners, in place of a shape and a radius.
    pub polygon: Option<Arc<Polygon>>,
}

/// The kinds of [`Outline`] that have a centre.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names say all")]
pub enum ShapeName {
    #[default]
    Circle,
    Square,
    Ellipse,
    Rectangle,
}

impl ShapeName {
    /// Whether it has a second radius and an angle.
    pub fn has_axes(self) -> bool {
        matches!(self, Self::Ellipse | Self::Rectangle)
    }
}

impl Outline {
    /// The figure, or `None` for the whole world.
    ///
    /// # Errors
    /// If the settings do not fit each other.
    pub fn figure(&self) -> Result<Option<AreaFigure>> {
        let of_axes = [
            self.radius_z.map(|_| "--radius-z"),
            self.min_radius_z.map(|_| "--min-radius-z"),
            self.rotation.map(|_| "--rotation"),
        ];
        let of_axes = of_axes.into_iter().flatten().next();
        if let Some(polygon) = &self.polygon {
            let misfit = self.shape.map(|_| "--shape").or(self.radius.map(|_| "--radius"));
            if let Some(flag) = misfit.or(of_axes) {
                return Err(Error::settings(format_args!(
                    "{flag} does not fit --polygon, whose corners are the whole outline"
                )));
            }
            let center = (self.center.x, self.center.z);
            let polygon = Polygon::clone(polygon).with_hole(center, self.min_radius.unwrap_or(0));
            return Ok(Some(AreaFigure::Polygon(polygon.into())));
        }
        if let Some(flag) = of_axes {
            let has_axes = self.shape.is_some_and(ShapeName::has_axes);
            require!(has_axes, "{flag} fits only --shape ellipse and --shape rectangle");
            require!(self.radius.is_some(), "{flag} needs --radius");
        }
        require!(
            self.min_radius_z.is_none() || self.min_radius.is_some(),
            "--min-radius-z needs --min-radius"
        );
        if self.radius.is_none() && self.min_radius.is_none() {
            return Ok(None);
        }
        self.around_center().map(Some).map_err(Error::settings)
    }

    fn around_center(&self) -> Result<AreaFigure, ShapeError> {
        let center = (self.center.x, self.center.z);
        let along_x = self.radius.unwrap_or(WHOLE_WORLD);
        let along_z = self.radius_z.unwrap_or(along_x);
        let radius = along_x.min(WHOLE_WORLD);
        let hole = self.min_radius.unwrap_or(0);
        let hole_z = self.min_radius_z.unwrap_or(hole);
        let degrees = self.rotation.unwrap_or(0.0);
        Ok(match self.shape.unwrap_or_default() {
            ShapeName::Circle => AreaFigure::Shape(Shape::circle(center, radius)?.with_hole(hole)?),
            ShapeName::Square => AreaFigure::Shape(Shape::square(center, radius)?.with_hole(hole)?),
            ShapeName::Ellipse => AreaFigure::Ellipse(
                Ellipse::new(center, along_x, along_z)?
                    .rotated(degrees)?
                    .with_hole(hole, hole_z)?,
            ),
            ShapeName::Rectangle => AreaFigure::Rectangle(
                Rectangle::new(center, along_x, along_z)?
                    .rotated(degrees)?
                    .with_hole(hole, hole_z)?,
            ),
        })
    }
}

/// Where an area's spots may be, in blocks.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names say all")]
pub enum AreaFigure {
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
