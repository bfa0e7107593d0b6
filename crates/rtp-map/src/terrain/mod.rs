//! A region as it looks from above, at a pixel a block.

mod colours;
mod surface;

use rtp_anvil::{ChunkReader, Damage, Dimension, RegionFile};
use rtp_curve::{ChunkPos, RegionPos};

use self::surface::{SurfaceReader, Top};
use crate::kind::Kind;
use crate::picture::{Picture, blend, with_opacity};

/// The side of a region, in blocks.
pub(crate) const SIDE: usize = 512;

/// The height of a column that is not drawn, or has no relief.
const NO_HEIGHT: i16 = i16::MIN;

pub(crate) struct Painted {
    pub(crate) picture: Picture,
    /// Whether something was drawn as damage that another try may read.
    pub(crate) may_mend: bool,
}

/// The buffers and tables of one thread.
#[derive(Debug, Default)]
pub(crate) struct Painter {
    chunks: ChunkReader,
    surfaces: SurfaceReader,
    heights: Vec<i16>,
    is_wet: Vec<bool>,
}

impl Painter {
    /// Draws a region at a pixel a block. For a picture that will be shrunk until a pixel is `2^zoom`
    /// blocks wide, it reads only one chunk for each such pixel.
    pub(crate) fn paint(
        &mut self,
        dimension: &Dimension,
        roof: Option<i32>,
        region: RegionPos,
        zoom: u32,
    ) -> Painted {
        let mut painted = Painted { picture: Picture::clear(SIDE), may_mend: false };
        let file = match RegionFile::open(dimension, region) {
            Ok(Some(file)) => file,
            Ok(None) => return painted,
            Err(error) => {
                painted.may_mend = matches!(error, rtp_anvil::Error::Io { .. });
                region.chunks().for_each(|chunk| draw_damage(&mut painted.picture, chunk));
                return painted;
            }
        };
        self.heights.clear();
        self.heights.resize(SIDE * SIDE, NO_HEIGHT);
        self.is_wet.resize(SIDE * SIDE, false);

        // Of the chunks that share a pixel, the first that exists stands for all.
        let (shift, mut is_taken) = (zoom.saturating_sub(4).min(5), [false; RegionPos::CHUNKS]);
        let wanted = file.entries().filter(|(chunk, _)| {
            let pixel = (chunk.z & 31) >> shift << 5 | (chunk.x & 31) >> shift;
            !std::mem::replace(&mut is_taken[pixel as usize], true)
        });
        let mut wanted: Vec<_> = wanted.collect();
        wanted.sort_unstable_by_key(|(_, entry)| entry.location());
        for (place, &(pos, _)) in wanted.iter().enumerate() {
            let next = wanted[place + 1..].iter().map(|(chunk, _)| *chunk);
            // Most chunks of a young world are unfinished, and need not be inflated.
            let tops = match self.chunks.skim_ahead(&file, pos, next) {
                Ok(Some(chunk)) if chunk.is_finished() || chunk.awaits_upgrade() => {
                    self.surfaces.read(&chunk, roof)
                }
                Ok(_) => continue,
                Err(error) => Err(error.cause()),
            };
            match tops {
                Ok(tops) => {
                    let (left, top) = corner(pos);
                    for (z, tops) in (top..).zip(tops.as_chunks::<16>().0) {
                        let (row, at) = (&mut painted.picture.row_mut(z)[left..], z * SIDE + left);
                        for (x, &Top { colour, height, is_wet }) in tops.iter().enumerate() {
                            row[x] = with_opacity(colour, 255);
                            self.heights[at + x] = height;
                            self.is_wet[at + x] = is_wet;
                        }
                    }
                }
                Err(damage) => {
                    painted.may_mend |= matches!(damage, Damage::Io { .. });
                    draw_damage(&mut painted.picture, pos);
                }
            }
        }
        for chunk in region.chunks().filter(|&chunk| file.lost_entry(chunk)) {
            draw_damage(&mut painted.picture, chunk);
        }
        self.shade(&mut painted.picture, roof.is_some());
        painted
    }

    /// Lights the land from the north-west, and makes high land a little brighter than low.
    fn shade(&self, picture: &mut Picture, has_roof: bool) {
        // Under a roof one floor lies far above another, and only brightness tells them apart.
        let (per_block, most) = if has_roof { (16, 56) } else { (2, 22) };
        let heights = self.heights.as_chunks::<SIDE>().0;
        for (z, is_wet) in self.is_wet.as_chunks::<SIDE>().0.iter().enumerate() {
            // At the region's edge the slope on the other side stands in, so that no seam shows.
            let (north, south) = (&heights[z.max(1) - 1], &heights[z.max(1)]);
            let (row, pixels) = (&heights[z], picture.row_mut(z));
            for x in (0..SIDE).filter(|&x| row[x] != NO_HEIGHT) {
                let slope = rise(row[x.max(1) - 1], row[x.max(1)]) + rise(north[x], south[x]);
                let light = if is_wet[x] {
                    256 + 4 * slope
                } else {
                    256 + 13 * slope + ((i32::from(row[x]) - 64) * per_block / 8).clamp(-48, most)
                };
                let [red, green, blue, _] = &mut pixels[x];
                for channel in [red, green, blue] {
                    *channel = ((i32::from(*channel) * light) >> 8).min(255) as u8;
                }
            }
        }
    }
}

#[inline]
fn rise(from: i16, to: i16) -> i32 {
    if from == NO_HEIGHT || to == NO_HEIGHT { 0 } else { i32::from(to - from).clamp(-3, 2) }
}

/// A chunk's first pixel in the picture of its region.
fn corner(chunk: ChunkPos) -> (usize, usize) {
    (16 * (chunk.x & 31) as usize, 16 * (chunk.z & 31) as usize)
}

fn draw_damage(picture: &mut Picture, chunk: ChunkPos) {
    let (left, top) = corner(chunk);
    for z in 0..16 {
        for (x, pixel) in (0..16).zip(&mut picture.row_mut(top + z as usize)[left..]) {
            *pixel = with_opacity(blend([0; 3], Kind::Unreadable.overlay(x, z)), 255);
        }
    }
}
