//! The outline of a claim or a border, and how a margin grows it.

use std::collections::HashSet;

use rtp_curve::{Ellipse, Figure, Overlap, Polygon, Rect, RegionPos, Shape};

pub(crate) const EVERYWHERE: Rect = Rect::new((i32::MIN, i32::MIN), (i32::MAX, i32::MAX));

/// Columns of blocks. The rare forms are boxed, since a file may hold millions of the others.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Land {
    Rect(Rect),
    Circle(Shape),
    Ellipse(Box<Ellipse>),
    Polygon(Box<Polygon>),
    AllBut(Box<Selection>),
}

impl Land {
    pub(crate) fn circle(center: (i32, i32), radius: u32) -> Self {
        Shape::circle(center, radius).map_or(Self::Rect(Rect::new(center, center)), Self::Circle)
    }

    /// A home. Each search draws its own circle around it.
    pub(crate) fn column((x, z): (i32, i32)) -> Self {
        Self::Rect(Rect::cell(x, z))
    }

    #[inline]
    pub(crate) fn chunk(x: i32, z: i32) -> Self {
        Self::Rect(Rect::cell(x, z).chunks_to_columns())
    }

    /// Fewer than three corners make the rectangle around them.
    pub(crate) fn polygon(corners: &[(i32, i32)]) -> Option<Self> {
        match Polygon::even_odd(corners.iter().copied()) {
            Ok(polygon) => Some(Self::Polygon(Box::new(polygon))),
            Err(_) => Some(Self::Rect(Rect::new(*corners.first()?, *corners.last()?))),
        }
    }

    /// How much of `rect` is at most `margin` from this land along both x and z.
    pub(crate) fn overlap_with_margin(&self, rect: Rect, margin: u32) -> Overlap {
        if let Self::Rect(land) = self {
            return grow(*land, margin).overlap(rect);
        }
        let bare = self.overlap(rect);
        if margin == 0 || bare == Overlap::Inside {
            return bare;
        }
        let near = self.overlap(grow(rect, margin));
        if near != Overlap::Partly {
            return near;
        }
        // These columns are within the margin of every column of `rect`.
        let corner = |x, z| grow(Rect::cell(x, z), margin);
        let shared =
            corner(rect.min_x(), rect.min_z()).intersection(corner(rect.max_x(), rect.max_z()));
        match shared.map(|shared| self.overlap(shared)) {
            Some(Overlap::Inside | Overlap::Partly) => Overlap::Inside,
            _ => Overlap::Partly,
        }
    }
}

impl Figure for Land {
    fn bounds(&self) -> Rect {
        match self {
            Self::Rect(rect) => *rect,
            Self::Circle(circle) => circle.bounds(),
            Self::Ellipse(ellipse) => ellipse.bounds(),
            Self::Polygon(polygon) => polygon.bounds(),
            Self::AllBut(_) => EVERYWHERE,
        }
    }

    fn overlap(&self, rect: Rect) -> Overlap {
        match self {
            Self::Rect(land) => land.overlap(rect),
            Self::Circle(circle) => circle.overlap(rect),
            Self::Ellipse(ellipse) => ellipse.overlap(rect),
            Self::Polygon(polygon) => polygon.overlap(rect),
            Self::AllBut(selection) => !selection.overlap(rect.columns_to_chunks()),
        }
    }
}

/// The block that holds a coordinate, if that is a number.
pub(crate) fn block(at: f64) -> Option<i32> {
    // `floor` is a call on processors before SSE 4.1.
    let toward_zero = at as i32;
    at.is_finite().then(|| toward_zero.saturating_sub((f64::from(toward_zero) > at).into()))
}

#[inline]
pub(crate) fn grow(rect: Rect, margin: u32) -> Rect {
    Rect::new(
        (
            rect.min_x().saturating_sub_unsigned(margin),
            rect.min_z().saturating_sub_unsigned(margin),
        ),
        (
            rect.max_x().saturating_add_unsigned(margin),
            rect.max_z().saturating_add_unsigned(margin),
        ),
    )
}

/// Whole regions and single chunks, each as `(x, z)`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Selection {
    pub(crate) regions: HashSet<(i32, i32)>,
    pub(crate) chunks: HashSet<(i32, i32)>,
}

impl Selection {
    /// Exact. It walks the rectangle, or the selection if that is smaller.
    fn overlap(&self, chunks: Rect) -> Overlap {
        let selected = self.regions.len() * RegionPos::CHUNKS + self.chunks.len();
        if chunks.width() * chunks.depth() > selected as u64 {
            let regions = self.regions.iter().map(|&(x, z)| Rect::chunks_of(RegionPos::new(x, z)));
            let mut all = regions.chain(self.chunks.iter().map(|&(x, z)| Rect::cell(x, z)));
            let meets = all.any(|part| part.intersection(chunks).is_some());
            return if meets { Overlap::Partly } else { Overlap::Outside };
        }
        let holds =
            |(x, z)| self.regions.contains(&(x >> 5, z >> 5)) || self.chunks.contains(&(x, z));
        let mut all = (chunks.min_z()..=chunks.max_z())
            .flat_map(|z| (chunks.min_x()..=chunks.max_x()).map(move |x| (x, z)))
            .map(holds);
        match all.next() {
            Some(first) if all.any(|held| held != first) => Overlap::Partly,
            Some(true) => Overlap::Inside,
            _ => Overlap::Outside,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_margin_adds_the_columns_that_near_to_the_land() {
        let chunks = [(0, 0), (1, 0), (0, -1), (1, -1), (-1, 0)].into();
        for land in [
            Land::chunk(-1, 0),
            Land::polygon(&[(-20, -20), (20, -20), (-20, 20), (-5, 5), (-5, -5)]).unwrap(),
            Land::AllBut(Box::new(Selection { chunks, ..Selection::default() })),
        ] {
            for margin in [0, 3] {
                let near = |x: i32, z: i32| {
                    (-margin..=margin)
                        .any(|dx| (-margin..=margin).any(|dz| land.contains(x + dx, z + dz)))
                };
                for (n, side) in (0..400).zip([1, 1, 2, 4].into_iter().cycle()) {
                    let (x, z) = (n * 7 % 61 - 30, n * 11 % 59 - 29);
                    let held =
                        (0..side * side).filter(|i| near(x + i % side, z + i / side)).count();
                    let rect = Rect::new((x, z), (x + side - 1, z + side - 1));
                    match land.overlap_with_margin(rect, margin as u32) {
                        Overlap::Inside => {
                            assert_eq!(held as i32, side * side, "{land:?} {rect:?}");
                        }
                        Overlap::Outside => assert_eq!(held, 0, "{land:?} {rect:?}"),
                        Overlap::Partly => assert!(side > 1),
                    }
                }
            }
        }
    }
}
