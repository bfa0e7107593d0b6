//! Circles and squares with an optional hole, exact in integers.

use crate::{Overlap, Rect};

/// How a [`Shape`] measures distance from its centre.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Outline {
    /// In a straight line.
    #[default]
    Circle,
    /// Along the axis on which it is larger.
    Square,
}

/// Why a [`Shape`], an [`Ellipse`](crate::Ellipse) or a [`Rectangle`](crate::Rectangle) makes no sense.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ShapeError {
    /// The radius is zero.
    #[error("the radius must be at least 1")]
    ZeroRadius,
    /// The hole leaves no room.
    #[error("the inner radius {inner_radius} must be less than the radius {radius}")]
    HoleTooWide {
        /// The radius of the hole.
        inner_radius: u32,
        /// The radius of the shape.
        radius: u32,
    },
    /// The angle is infinite or not a number.
    #[error("the rotation must be a finite number of degrees")]
    Rotation,
}

/// The cells whose distance from a centre is at least an inner radius and at most a radius.
///
/// The unit is the caller's: chunks, blocks or anything else.
///
/// ```
/// use rtp_curve::Shape;
///
/// let ring = Shape::circle((0, 0), 5)?.with_hole(2)?;
/// assert!(ring.contains(3, 4) && ring.contains(0, 2));
/// assert!(!ring.contains(4, 4) && !ring.contains(1, 1));
/// # Ok::<(), rtp_curve::ShapeError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Shape {
    outline: Outline,
    center: (i32, i32),
    radius: u32,
    inner_radius: u32,
}

impl Shape {
    /// A shape without a hole around `center`, which is `(x, z)`.
    ///
    /// # Errors
    ///
    /// If the radius is zero.
    pub const fn new(
        outline: Outline,
        center: (i32, i32),
        radius: u32,
    ) -> Result<Self, ShapeError> {
        if radius == 0 {
            return Err(ShapeError::ZeroRadius);
        }
        Ok(Self { outline, center, radius, inner_radius: 0 })
    }

    /// A disc.
    ///
    /// # Errors
    ///
    /// If the radius is zero.
    pub const fn circle(center: (i32, i32), radius: u32) -> Result<Self, ShapeError> {
        Self::new(Outline::Circle, center, radius)
    }

    /// A square of `2 * radius + 1` cells a side.
    ///
    /// # Errors
    ///
    /// If the radius is zero.
    pub const fn square(center: (i32, i32), radius: u32) -> Result<Self, ShapeError> {
        Self::new(Outline::Square, center, radius)
    }

    /// This shape without the cells nearer to the centre than `inner_radius`. Zero means no hole.
    ///
    /// # Errors
    ///
    /// If the inner radius is not less than the radius.
    pub const fn with_hole(self, inner_radius: u32) -> Result<Self, ShapeError> {
        if inner_radius >= self.radius {
            return Err(ShapeError::HoleTooWide { inner_radius, radius: self.radius });
        }
        Ok(Self { inner_radius, ..self })
    }

    /// Circle or square.
    pub const fn outline(self) -> Outline {
        self.outline
    }

    /// The centre, as `(x, z)`.
    pub const fn center(self) -> (i32, i32) {
        self.center
    }

    /// The largest distance inside.
    pub const fn radius(self) -> u32 {
        self.radius
    }

    /// The smallest distance inside.
    pub const fn inner_radius(self) -> u32 {
        self.inner_radius
    }

    /// The square around the shape, cut off at the limits of `i32`.
    pub const fn bounds(self) -> Rect {
        let ((x, z), radius) = (self.center, self.radius);
        Rect::new(
            (x.saturating_sub_unsigned(radius), z.saturating_sub_unsigned(radius)),
            (x.saturating_add_unsigned(radius), z.saturating_add_unsigned(radius)),
        )
    }

    /// Whether the cell lies in the shape.
    #[inline]
    pub const fn contains(self, x: i32, z: i32) -> bool {
        let distance = self.squared(x.abs_diff(self.center.0), z.abs_diff(self.center.1));
        square(self.inner_radius) <= distance && distance <= square(self.radius)
    }

    /// How much of `rect` lies in the shape. `Partly` always means some cells and not all.
    #[inline]
    pub fn overlap(self, rect: Rect) -> Overlap {
        let (near_x, far_x) = distances(self.center.0, rect.min_x(), rect.max_x());
        let (near_z, far_z) = distances(self.center.1, rect.min_z(), rect.max_z());
        let (near, far) = (self.squared(near_x, near_z), self.squared(far_x, far_z));
        let (inner, outer) = (square(self.inner_radius), square(self.radius));
        if near > outer || far < inner {
            Overlap::Outside
        } else if inner <= near && far <= outer {
            Overlap::Inside
        } else {
            // The band is at least a cell wide, so no walk from the nearest cell to the farthest steps over it.
            Overlap::Partly
        }
    }

    /// The squared distance. It saturates only above the square of every radius.
    #[inline]
    const fn squared(self, dx: u32, dz: u32) -> u64 {
        match self.outline {
            Outline::Circle => square(dx).saturating_add(square(dz)),
            Outline::Square => square(if dx > dz { dx } else { dz }),
        }
    }
}

const fn square(length: u32) -> u64 {
    length as u64 * length as u64
}

/// The distances from `center` to the nearest and the farthest of `min..=max`.
#[inline]
fn distances(center: i32, min: i32, max: i32) -> (u32, u32) {
    (center.abs_diff(center.max(min).min(max)), center.abs_diff(min).max(center.abs_diff(max)))
}
