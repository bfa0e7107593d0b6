//! The edges of the area and of the world border.

use embedded_graphics::prelude::Point;
use rtp_curve::{Figure, Overlap, Rect};

use crate::canvas::{Canvas, Ink};
use crate::view::{INSET, View};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Area,
    Border,
}

impl Role {
    pub(crate) fn label(self) -> &'static str {
        match self {
            Self::Area => "Edge of the area",
            Self::Border => "World border",
        }
    }

    /// The area is a solid line and the border a dashed one.
    pub(crate) fn ink_at(self, along: i32) -> Ink {
        if self == Self::Border && along.rem_euclid(10) >= 6 { Ink::White } else { Ink::Black }
    }
}

pub(crate) struct Outline<'a> {
    pub(crate) role: Role,
    pub(crate) figure: Box<dyn Figure + 'a>,
}

impl Outline<'_> {
    /// Returns whether any of it is in view. It walks the view, as the line may be far longer.
    pub(crate) fn draw(&self, canvas: &mut Canvas, view: &View) -> bool {
        let mut in_view = false;
        let pixels = Rect::new((0, 0), (view.width() - 1, view.height() - 1));
        self.trace(view, pixels, &mut |at, along| {
            canvas.fill(INSET + at - Point::new(1, 1), 2, 2, self.role.ink_at(along));
            in_view = true;
        });
        in_view
    }

    /// Visits each pixel that has the figure's edge on its left or its top, with its place along
    /// that edge.
    fn trace(&self, view: &View, pixels: Rect, visit: &mut impl FnMut(Point, i32)) {
        let (x, y) = (pixels.min_x(), pixels.min_z());
        let with_neighbours = pixels.hull(Rect::cell(x - 1, y - 1));
        if self.figure.overlap(view.blocks(with_neighbours)) != Overlap::Partly {
            return;
        }
        if pixels != Rect::cell(x, y) {
            return halves(pixels).for_each(|half| self.trace(view, half, visit));
        }
        let touches = |x, y| self.figure.overlap(view.blocks(Rect::cell(x, y))) != Overlap::Outside;
        if touches(x, y) != touches(x - 1, y) {
            visit(Point::new(x, y), y);
        } else if touches(x, y) != touches(x, y - 1) {
            visit(Point::new(x, y), x);
        }
    }
}

/// The rectangle cut across its longer side. One cell has no halves.
pub(crate) fn halves(rect: Rect) -> impl Iterator<Item = Rect> {
    let (min, max) = ((rect.min_x(), rect.min_z()), (rect.max_x(), rect.max_z()));
    let halves = if rect.width() > rect.depth() {
        let cut = min.0 + (rect.width() / 2) as i32;
        [Rect::new(min, (cut - 1, max.1)), Rect::new((cut, min.1), max)]
    } else {
        let cut = min.1 + (rect.depth() / 2) as i32;
        [Rect::new(min, (max.0, cut - 1)), Rect::new((min.0, cut), max)]
    };
    halves.into_iter().filter(move |_| min != max)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::view::Bounds;

    /// The blocks with `x + z <= 300`.
    struct HalfPlane;

    impl Figure for HalfPlane {
        fn bounds(&self) -> Rect {
            Rect::new((i32::MIN, i32::MIN), (i32::MAX, i32::MAX))
        }

        fn overlap(&self, rect: Rect) -> Overlap {
            match (rect.min_x() + rect.min_z() <= 300, rect.max_x() + rect.max_z() <= 300) {
                (_, true) => Overlap::Inside,
                (true, _) => Overlap::Partly,
                _ => Overlap::Outside,
            }
        }
    }

    #[test]
    fn the_edge_of_any_figure_is_an_unbroken_line_at_any_scale() {
        for side in [40, 700, 1_000_000] {
            let land = Rect::new((150 - side, 150 - side), (150 + side, 150 + side));
            let view = View::fit(Bounds::of_blocks(land), 256);
            let outline = Outline { role: Role::Area, figure: Box::new(HalfPlane) };
            let mut rows = Vec::new();
            let pixels = Rect::new((0, 0), (view.width() - 1, view.height() - 1));
            outline.trace(&view, pixels, &mut |at, _| {
                let blocks = view.blocks(Rect::cell(at.x, at.y));
                let off = f64::from(blocks.min_x() + blocks.min_z() - 300);
                assert!(off.abs() <= 2.0 * view.blocks_per_pixel().max(1.0), "{at} of {view:?}");
                rows.push(at.y);
            });
            rows.sort_unstable();
            rows.dedup();
            assert!(rows.len() > 200 && rows.windows(2).all(|two| two[1] == two[0] + 1));
        }
    }
}
