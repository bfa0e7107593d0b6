//! Which picture a tile is, and of which blocks.

use std::ops::RangeInclusive;

use rtp_curve::Rect;

/// No world reaches further from the origin, in blocks.
const WORLD: i64 = 30_000_000;

/// What a tile shows. Each is drawn to lie over those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Layer {
    /// The top blocks, shaded by height. Under a roof, the floor below the ceiling.
    Terrain,
    /// The [`Kind`](crate::Kind) of each chunk that is open to landings.
    Verdicts,
    /// The land that is kept out of, with its margins.
    Claims,
    /// The borders, as dashed lines with a veil beyond them.
    Borders,
    /// The area, as a solid line with a veil outside it.
    Area,
}

impl Layer {
    /// Every layer, from the bottom up.
    pub const ALL: &[Self] =
        &[Self::Terrain, Self::Verdicts, Self::Claims, Self::Borders, Self::Area];

    /// Its name in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Terrain => "terrain",
            Self::Verdicts => "verdicts",
            Self::Claims => "claims",
            Self::Borders => "borders",
            Self::Area => "area",
        }
    }

    /// The zooms at which it has tiles. Terrain has nothing to show below a pixel a block, and a
    /// claim cannot be seen where a region is less than a pixel.
    pub fn zooms(self) -> RangeInclusive<i32> {
        match self {
            Self::Terrain => 0..=16,
            Self::Claims => -4..=9,
            Self::Verdicts | Self::Borders | Self::Area => -4..=16,
        }
    }
}

/// One tile of one layer. A pixel is `2^zoom` blocks wide, and the tile `0, 0` begins at the block
/// `0, 0`, so at zoom 0 a tile is the region of the same numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TileId {
    pub(super) layer: Layer,
    pub(super) zoom: i32,
    x: i32,
    z: i32,
}

impl TileId {
    /// The side of a tile, in pixels.
    pub const SIDE: usize = 512;

    /// Returns `None` if the layer has no such zoom, or the tile lies beyond the widest world.
    pub fn new(layer: Layer, zoom: i32, x: i32, z: i32) -> Option<Self> {
        let in_world = |at: i32| {
            let side = 1_i64 << (9 + zoom);
            i64::from(at) * side < WORLD && (i64::from(at) + 1) * side > -WORLD
        };
        (layer.zooms().contains(&zoom) && in_world(x) && in_world(z)).then_some(Self {
            layer,
            zoom,
            x,
            z,
        })
    }

    /// Its layer.
    pub fn layer(self) -> Layer {
        self.layer
    }

    /// The blocks that these pixels show. They may lie a little outside the tile.
    #[inline]
    pub(super) fn blocks(self, pixels: Rect) -> Rect {
        let first = |tile: i32, pixel: i32| scaled(512 * tile + pixel, self.zoom);
        let last = |tile, pixel| first(tile, pixel).max(first(tile, pixel + 1) - 1);
        let min = (first(self.x, pixels.min_x()), first(self.z, pixels.min_z()));
        Rect::new(min, (last(self.x, pixels.max_x()), last(self.z, pixels.max_z())))
    }

    /// The pixels that show any of these blocks.
    pub(super) fn pixels(self, blocks: Rect) -> Option<Rect> {
        let blocks = blocks.intersection(self.all_blocks())?;
        let first = |tile: i32, block: i32| scaled(block, -self.zoom) - 512 * tile;
        let last = |tile, block| first(tile, block).max(first(tile, block + 1) - 1);
        let min = (first(self.x, blocks.min_x()), first(self.z, blocks.min_z()));
        Some(Rect::new(min, (last(self.x, blocks.max_x()), last(self.z, blocks.max_z()))))
    }

    pub(super) fn all_blocks(self) -> Rect {
        self.blocks(Rect::new((0, 0), (511, 511)))
    }
}

/// `value * 2^power`, rounded down.
#[inline]
fn scaled(value: i32, power: i32) -> i32 {
    if power < 0 { value >> -power } else { value << power }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_block_is_in_the_pixels_that_show_it() {
        for zoom in Layer::Area.zooms() {
            for (x, z) in [(-1, 0), (777, -29_999_999), (29_999_999, -4097)] {
                let at = |block: i32| block >> (9 + zoom);
                let tile = TileId::new(Layer::Area, zoom, at(x), at(z)).unwrap();
                let pixels = tile.pixels(Rect::cell(x, z)).unwrap();
                assert_eq!(pixels.width(), 1 << (-zoom).max(0));
                assert!(tile.blocks(pixels).contains(x, z));
                assert_eq!(tile.blocks(pixels).depth(), 1 << zoom.max(0));
            }
        }
    }

    #[test]
    fn no_tile_lies_beyond_the_world_or_the_zooms() {
        for (zoom, x) in [(-1, 0), (17, 0), (i32::MAX, 0), (16, 1), (0, 58_594), (0, i32::MIN)] {
            assert_eq!(TileId::new(Layer::Terrain, zoom, x, 0), None);
        }
        assert!(TileId::new(Layer::Terrain, 0, 58_593, -58_594).is_some());
    }
}
