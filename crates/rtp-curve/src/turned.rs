//! Ellipses and rectangles at any angle, with an optional hole.

use crate::frame::{Frame, Solid};
use crate::{Figure, Outline, Overlap, Rect, ShapeError};

macro_rules! turned_figure {
    ($(#[$doc:meta])* $name:ident, $outline:expr) => {
        $(#[$doc])*
        ///
        /// The unit is the caller's, and the edge belongs to the figure. An angle is rounded once, by less than
        /// 10⁻¹⁵ radians and not at all if it is a right one. From there the test of a cell is exact in integers.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub struct $name {
            frame: Frame,
            radii: (u32, u32),
            hole: Option<(u32, u32)>,
        }

        impl $name {
            /// The figure that reaches `radius_x` cells from `center` along x, and `radius_z` along z.
            ///
            /// # Errors
            ///
            /// If a radius is zero.
            pub const fn new(
                center: (i32, i32),
                radius_x: u32,
                radius_z: u32,
            ) -> Result<Self, ShapeError> {
                if radius_x == 0 || radius_z == 0 {
                    return Err(ShapeError::ZeroRadius);
                }
                Ok(Self { frame: Frame::new(center), radii: (radius_x, radius_z), hole: None })
            }

            /// Sets the angle of the figure and its hole. A positive one turns its x axis toward +z.
            ///
            /// # Errors
            ///
            /// If the angle is not finite.
            pub fn rotated(self, degrees: f64) -> Result<Self, ShapeError> {
                if !degrees.is_finite() {
                    return Err(ShapeError::Rotation);
                }
                Ok(Self { frame: self.frame.turned(degrees), ..self })
            }

            /// Cuts out a figure of the same kind with these radii, but for its edge. A radius of zero
            /// means no hole. The hole may cut the figure in two.
            ///
            /// # Errors
            ///
            /// If neither radius is less than the figure's own.
            pub const fn with_hole(self, radius_x: u32, radius_z: u32) -> Result<Self, ShapeError> {
                let (x, z) = self.radii;
                if radius_x >= x && radius_z >= z {
                    let (inner_radius, radius) = if x >= z { (radius_x, x) } else { (radius_z, z) };
                    return Err(ShapeError::HoleTooWide { inner_radius, radius });
                }
                let hole = if radius_x == 0 || radius_z == 0 { None } else { Some((radius_x, radius_z)) };
                Ok(Self { hole, ..self })
            }

            /// The centre, as `(x, z)`.
            pub const fn center(self) -> (i32, i32) {
                self.frame.center
            }

            /// The radii along the figure's own x and z axes.
            pub const fn radii(self) -> (u32, u32) {
                self.radii
            }

            fn outer(self) -> Solid {
                Solid { frame: self.frame, outline: $outline, radii: self.radii, closed: true }
            }

            fn inner(self) -> Option<Solid> {
                self.hole.map(|radii| Solid { radii, closed: false, ..self.outer() })
            }
        }

        impl Figure for $name {
            fn bounds(&self) -> Rect {
                self.outer().bounds()
            }

            fn overlap(&self, rect: Rect) -> Overlap {
                match (self.outer().overlap(rect), self.inner()) {
                    (Overlap::Outside, _) => Overlap::Outside,
                    (outer, None) => outer,
                    (outer, Some(hole)) => outer.and(!hole.overlap(rect)),
                }
            }

            fn contains(&self, x: i32, z: i32) -> bool {
                self.outer().contains(x, z) && !self.inner().is_some_and(|hole| hole.contains(x, z))
            }
        }
    };
}

turned_figure! {
    /// An ellipse at any angle, with an optional hole.
    ///
    /// ```
    /// use rtp_curve::{Ellipse, Figure};
    ///
    /// let lane = Ellipse::new((0, 0), 800, 200)?.rotated(90.0)?.with_hole(50, 50)?;
    /// assert!(lane.contains(0, 800) && lane.contains(30, 40));
    /// assert!(!lane.contains(800, 0) && !lane.contains(0, 49));
    /// # Ok::<(), rtp_curve::ShapeError>(())
    /// ```
    Ellipse, Outline::Circle
}

turned_figure! {
    /// A rectangle around a centre, at any angle and with an optional hole. A [`Rect`] is the plain kind,
    /// between two corners.
    ///
    /// ```
    /// use rtp_curve::{Figure, Rectangle};
    ///
    /// let diagonal = Rectangle::new((0, 0), 1_000, 10)?.rotated(45.0)?;
    /// assert!(diagonal.contains(700, 700) && !diagonal.contains(700, -700));
    /// # Ok::<(), rtp_curve::ShapeError>(())
    /// ```
    Rectangle, Outline::Square
}
