//! The edges of the area and of the world border.

use embedded_graphics::prelude::Point;
use tess_rtp::curve::{ColumnPos, Rect};

use super::canvas::{Canvas, Ink};
use super::margins::INSET;
use super::view::{Bounds, View};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Area,
    Border,
}

impl Role {
    pub(super) fn label(self) -> &'static str {
        match self {
            Self::Area => "Edge of the area",
            Self::Border => "World border",
        }
    }

    /// The area is a solid line and the border a dashed one.
    pub(super) fn ink_at(self, along: i32) -> Ink {
        if self == Self::Border && along.rem_euclid(10) >= 6 { Ink::White } else { Ink::Black }
    }
}

/// A box of blocks, or the circle that fills it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Outline {
    pub(crate) role: Role,
    pub(crate) round: bool,
    pub(crate) blocks: Rect,
}

impl Outline {
    pub(super) fn bounds(&self) -> Bounds {
        let min = ColumnPos::new(self.blocks.min_x(), self.blocks.min_z()).chunk();
        Bounds { min, max: ColumnPos::new(self.blocks.max_x(), self.blocks.max_z()).chunk() }
    }

    /// Returns whether any of it is in view. It walks the view, as the line may be far longer.
    pub(super) fn draw(&self, canvas: &mut Canvas, view: &View) -> bool {
        let edges = |axis, min: i32, max: i32| {
            let (low, high) =
                (view.pixel(axis, min.into()), view.pixel(axis, f64::from(max) + 1.0));
            ((low + high) / 2.0, (high - low) / 2.0)
        };
        let blocks = self.blocks;
        let extents =
            [edges(0, blocks.min_x(), blocks.max_x()), edges(1, blocks.min_z(), blocks.max_z())];
        let lengths = [view.width(), view.height()];
        let mut in_view = false;
        for (axis, other) in [(0, 1), (1, 0)] {
            let ((middle, half), (other_middle, other_half)) = (extents[axis], extents[other]);
            for along in 0..lengths[axis] {
                let offset = (f64::from(along) - middle).abs();
                if offset > half {
                    continue;
                }
                let reach =
                    if self.round { (half * half - offset * offset).sqrt() } else { other_half };
                for across in [other_middle - reach, other_middle + reach] {
                    if (0.0..f64::from(lengths[other])).contains(&across) {
                        let mut pixel = [along; 2];
                        pixel[other] = across.round() as i32;
                        let corner = INSET + Point::from(pixel) - Point::new(1, 1);
                        canvas.fill(corner, 2, 2, self.role.ink_at(along));
                        in_view = true;
                    }
                }
            }
        }
        in_view
    }
}
