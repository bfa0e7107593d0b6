//! A tile that is put together from regions, each of which is drawn anew by itself.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::time::Duration;

use rtp_curve::{Rect, RegionPos};

use super::position::TileId;
use super::scene::Scene;
use crate::error::Error;
use crate::picture::{CLEAR, Picture, Rgba};

/// A file younger than this can be written again with no change to its time.
const SETTLES_AFTER: Duration = Duration::from_secs(3);

/// The stamp with which each region of a tile was drawn.
pub(super) type Stamps = BTreeMap<RegionPos, u64>;

/// One region of a tile, as it is now.
#[derive(Clone, Copy, Debug)]
pub(super) struct Piece {
    pub(super) region: RegionPos,
    /// It changes when the region's file does.
    pub(super) file: u64,
    /// It changes when anything does that the piece is drawn from.
    pub(super) stamp: u64,
}

impl Piece {
    /// Returns `None` if the region has no file. `rest` stands for what else it is drawn from.
    pub(super) fn of(scene: &Scene, region: RegionPos, rest: u64) -> Option<Self> {
        let seen = scene.dimension.fingerprint(region).transpose()?.ok();
        let age = seen.and_then(|it| it.modified().elapsed().ok());
        let file = hash((seen, age.is_some_and(|age| age > SETTLES_AFTER)));
        Some(Self { region, file, stamp: hash((file, rest)) })
    }
}

/// The regions that a tile may show.
pub(super) fn regions_in(tile: TileId, scene: &Scene) -> Result<Vec<RegionPos>, Error> {
    let blocks = tile.all_blocks();
    if tile.zoom <= 0 {
        return Ok(vec![RegionPos::new(blocks.min_x() >> 9, blocks.min_z() >> 9)]);
    }
    let mut regions = scene.regions()?;
    regions.retain(|&region| blocks.intersection(blocks_of(region)).is_some());
    Ok(regions)
}

pub(super) struct Mosaic {
    pub(super) tile: TileId,
    pub(super) picture: Picture,
    pub(super) stamps: Stamps,
}

impl Mosaic {
    /// Gives each of the tile's pixels that show the piece the colour that `pixel_at` returns.
    pub(super) fn place(&mut self, piece: &Piece, pixel_at: impl Fn(i32, i32) -> Rgba) {
        self.stamps.insert(piece.region, piece.stamp);
        let Some(pixels) = self.tile.pixels(blocks_of(piece.region)) else { return };
        // From so far above regions share a pixel, and an empty one must not hide the others.
        let is_shared = self.tile.zoom > 9;
        for y in pixels.min_z()..=pixels.max_z() {
            let row = self.picture.row_mut(y as usize);
            for x in pixels.min_x()..=pixels.max_x() {
                match pixel_at(x, y) {
                    CLEAR if is_shared => {}
                    pixel => row[x as usize] = pixel,
                }
            }
        }
    }
}

pub(super) fn blocks_of(region: RegionPos) -> Rect {
    Rect::chunks_of(region).chunks_to_columns()
}

pub(super) fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(value)
}
