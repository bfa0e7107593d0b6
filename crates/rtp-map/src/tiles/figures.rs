//! The layers that are drawn from figures alone: claims, borders and the area.

use rtp_curve::{Overlap, Rect};

use super::position::TileId;
use crate::kind::Kind;
use crate::outline::halves;
use crate::picture::{CLEAR, Picture, Rgba};

/// How far a line reaches from its edge, in pixels.
const REACH: i32 = 2;
const SIDE: i32 = TileId::SIDE as i32;

const VEIL: Rgba = [8, 11, 16, 120];
const CASING: Rgba = [8, 11, 16, 230];
const AREA_LINE: Rgba = [255, 255, 255, 255];
const BORDER_LINE: Rgba = [255, 112, 96, 255];

/// Which pixels of a tile, and of a rim around it, a figure reaches into.
struct Mask(Vec<bool>);

impl Mask {
    fn of(tile: TileId, overlap: impl Fn(Rect) -> Overlap) -> Self {
        let mut mask = Self(vec![false; Self::place(SIDE + REACH - 1, SIDE + REACH - 1) + 1]);
        let mut parts = vec![Rect::new((-REACH, -REACH), (SIDE + REACH - 1, SIDE + REACH - 1))];
        while let Some(part) = parts.pop() {
            match overlap(tile.blocks(part)) {
                Overlap::Outside => {}
                Overlap::Partly if part.width() * part.depth() > 1 => parts.extend(halves(part)),
                _ => (part.min_z()..=part.max_z()).for_each(|y| {
                    mask.0[Self::place(part.min_x(), y)..=Self::place(part.max_x(), y)].fill(true);
                }),
            }
        }
        mask
    }

    #[inline]
    fn place(x: i32, y: i32) -> usize {
        ((y + REACH) * (SIDE + 2 * REACH) + x + REACH) as usize
    }

    #[inline]
    fn has(&self, x: i32, y: i32) -> bool {
        self.0[Self::place(x, y)]
    }

    /// Whether the edge runs between this pixel and one so far to any side.
    #[inline]
    fn changes_within(&self, x: i32, y: i32, far: i32) -> bool {
        let around = [(x - far, y), (x + far, y), (x, y - far), (x, y + far)];
        around.iter().any(|&(other_x, other_y)| self.has(other_x, other_y) != self.has(x, y))
    }

    fn paint(&self, pixel_at: impl Fn(i32, i32) -> Rgba) -> Picture {
        let mut picture = Picture::clear(TileId::SIDE);
        for y in 0..SIDE {
            let row = picture.row_mut(y as usize);
            (0..).zip(row).for_each(|(x, pixel)| *pixel = pixel_at(x, y));
        }
        picture
    }
}

pub(super) fn kept_out(tile: TileId, overlap: impl Fn(Rect) -> Overlap) -> Picture {
    let mask = Mask::of(tile, overlap);
    mask.paint(|x, y| match mask.has(x, y) {
        false => CLEAR,
        true if mask.changes_within(x, y, 1) => Kind::Claimed.overlay(0, 0),
        true => Kind::Claimed.overlay(x, y),
    })
}

pub(super) fn area(tile: TileId, overlap: impl Fn(Rect) -> Overlap) -> Picture {
    outlined(&Mask::of(tile, overlap), |_, _| AREA_LINE)
}

pub(super) fn borders(tile: TileId, overlap: impl Fn(Rect) -> Overlap) -> Picture {
    outlined(&Mask::of(tile, overlap), |x, y| if (x + y) & 15 < 10 { BORDER_LINE } else { CASING })
}

fn outlined(mask: &Mask, line: impl Fn(i32, i32) -> Rgba) -> Picture {
    mask.paint(|x, y| match mask.has(x, y) {
        _ if mask.changes_within(x, y, 1) => line(x, y),
        _ if mask.changes_within(x, y, REACH) => CASING,
        true => CLEAR,
        false => VEIL,
    })
}
