//! Turned axes in fixed point, and the exact test of a cell against an ellipse or a rectangle in them.

use crate::{Outline, Overlap, Rect};

/// The length of a unit vector. With 60 bits, a product of it and two lengths fits in 128.
const ONE: i128 = 1 << 60;

/// A centre and a direction for the x axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Frame {
    pub(crate) center: (i32, i32),
    cos: i64,
    sin: i64,
}

/// A solid ellipse or rectangle around a frame's centre.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Solid {
    pub(crate) frame: Frame,
    pub(crate) outline: Outline,
    pub(crate) radii: (u32, u32),
    /// Whether the cells exactly on its edge belong to it.
    pub(crate) closed: bool,
}

impl Frame {
    pub(crate) const fn new(center: (i32, i32)) -> Self {
        Self { center, cos: ONE as i64, sin: 0 }
    }

    /// Right angles come out exact, and each quarter is the mirror image of its neighbours.
    pub(crate) fn turned(self, degrees: f64) -> Self {
        // Both figures look the same after half a turn.
        let degrees = libm::remainder(degrees, 180.0);
        let sine = |degrees: f64| (libm::sin(degrees.to_radians()) * ONE as f64) as i64;
        Self { cos: sine(90.0 - degrees.abs()), sin: sine(degrees), ..self }
    }

    /// The cell along the frame's two axes, times [`ONE`].
    #[inline]
    fn local(self, (x, z): (i32, i32)) -> [i128; 2] {
        let x = i128::from(i64::from(x) - i64::from(self.center.0));
        let z = i128::from(i64::from(z) - i64::from(self.center.1));
        let (cos, sin) = (i128::from(self.cos), i128::from(self.sin));
        [x * cos + z * sin, z * cos - x * sin]
    }
}

impl Solid {
    pub(crate) fn bounds(self) -> Rect {
        let [cos, sin] = [self.frame.cos, self.frame.sin].map(|it| it.abs() as f64 / ONE as f64);
        let (a, b) = (f64::from(self.radii.0), f64::from(self.radii.1));
        let reach = |first: f64, second: f64| {
            let length = match self.outline {
                Outline::Circle => libm::hypot(first, second),
                Outline::Square => first + second,
            };
            // Rounding costs under a hundred-thousandth of a cell.
            (length + 1e-3) as u32
        };
        let ((x, z), dx, dz) =
            (self.frame.center, reach(a * cos, b * sin), reach(a * sin, b * cos));
        Rect::new(
            (x.saturating_sub_unsigned(dx), z.saturating_sub_unsigned(dz)),
            (x.saturating_add_unsigned(dx), z.saturating_add_unsigned(dz)),
        )
    }

    #[inline]
    pub(crate) fn contains(self, x: i32, z: i32) -> bool {
        self.holds(self.frame.local((x, z)))
    }

    pub(crate) fn overlap(self, rect: Rect) -> Overlap {
        let (west, east, north, south) = (rect.min_x(), rect.max_x(), rect.min_z(), rect.max_z());
        let corners = [(west, north), (east, north), (east, south), (west, south)];
        let corners = corners.map(|corner| self.frame.local(corner));
        // The figure is convex, so it holds what lies between cells that it holds.
        match corners.iter().filter(|corner| self.holds(**corner)).count() {
            4 => Overlap::Inside,
            0 if rect == Rect::cell(west, north) || self.misses(rect, corners) => Overlap::Outside,
            _ => Overlap::Partly,
        }
    }

    #[inline]
    fn holds(self, local: [i128; 2]) -> bool {
        let [u, v] = local.map(i128::unsigned_abs);
        let (a, b) = (u128::from(self.radii.0), u128::from(self.radii.1));
        let order = match self.outline {
            Outline::Square => u.cmp(&(a * ONE as u128)).max(v.cmp(&(b * ONE as u128))),
            Outline::Circle => {
                // The rounded direction is not quite of unit length. Dividing by its true length keeps
                // a circle the same however it is turned.
                let [cos, sin] = [self.frame.cos, self.frame.sin].map(i64::unsigned_abs);
                let rim = sum_of_squares(a * b * u128::from(cos), a * b * u128::from(sin));
                sum_of_squares(u * b, v * a).cmp(&rim)
            }
        };
        order.is_lt() || (order.is_eq() && self.closed)
    }

    /// Whether a rectangle with no corner inside is sure to share no point with the figure.
    fn misses(self, rect: Rect, corners: [[i128; 2]; 4]) -> bool {
        let radii = [self.radii.0, self.radii.1].map(|radius| i128::from(radius) * ONE);
        let beyond = |axis: usize, sign: i128| {
            corners
                .iter()
                .all(|corner| sign * corner[axis] >= radii[axis] + i128::from(self.closed))
        };
        if beyond(0, 1) || beyond(0, -1) || beyond(1, 1) || beyond(1, -1) {
            return true;
        }
        if self.bounds().intersection(rect).is_none() {
            return true;
        }
        if self.outline == Outline::Square
            || rect.contains(self.frame.center.0, self.frame.center.1)
        {
            return false;
        }
        // Scaled so that the ellipse is the unit circle, every side must stay clear of it by more than
        // rounding could account for.
        let points = corners.map(|[u, v]| [u as f64 / radii[0] as f64, v as f64 / radii[1] as f64]);
        let largest = points.as_flattened().iter().fold(1.0, |most: f64, it| most.max(it.abs()));
        let rim = 1.0 + largest * 64.0 * f64::EPSILON;
        (0..4).all(|side| squared_distance(points[side], points[(side + 1) % 4]) > rim * rim)
    }
}

/// `a² + b²` in 256 bits, the high half first. Both must be below 2¹²⁷.
#[inline]
fn sum_of_squares(a: u128, b: u128) -> (u128, u128) {
    let (low, high) = a.carrying_mul(a, 0);
    let (low, carried) = b.carrying_mul(b, low);
    (high + carried, low)
}

/// From the origin to the nearest point of a line segment.
fn squared_distance([x, z]: [f64; 2], end: [f64; 2]) -> f64 {
    let (dx, dz) = (end[0] - x, end[1] - z);
    let length = dx * dx + dz * dz;
    let along = if length > 0.0 { (-(x * dx + z * dz) / length).clamp(0.0, 1.0) } else { 0.0 };
    let (x, z) = (x + along * dx, z + along * dz);
    x * x + z * z
}
