//! How many chunks of each kind an area has.

use std::collections::BinaryHeap;
use std::time::Instant;

use rtp_curve::{ChunkPos, Overlap, Rect};
use rtp_survey::Zone;

use super::mosaic::{Piece, blocks_of, hash};
use super::scene::Scene;
use super::verdicts::{Verdicts, is_reached};
use crate::error::Error;
use crate::kind::Kind;

/// Of more regions, so many stand for all.
const MOST_REGIONS: usize = 1024;
const SAMPLE: usize = 128;
/// The size of an area is measured at so many points a side.
const GRID: i64 = 96;

/// The chunks of an area that are open to landings, by kind. From [`Tiles::census`](crate::Tiles::census).
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Census {
    chunks: [u64; Kind::LISTED.len()],
    /// Whether some regions stand for all.
    pub is_estimate: bool,
    /// The regions that the time did not suffice for. The next census goes on with them.
    pub regions_left: usize,
    /// A box of blocks around the chunks, if there are any.
    pub land: Option<Rect>,
    /// Which part of the area, within the borders, the finished chunks cover. `None` without an area.
    pub share: Option<f64>,
    /// A fair sample of the safe chunks, or all if they are at most 128.
    pub sample: Vec<ChunkPos>,
}

impl Census {
    /// How many are of this kind. Each was judged alone, so a safe one may have no way out.
    pub fn chunks(&self, kind: Kind) -> u64 {
        self.chunks[kind as usize]
    }

    pub(super) fn take(
        verdicts: &mut Verdicts,
        scene: &Scene,
        deadline: Instant,
    ) -> Result<Self, Error> {
        let mut regions = scene.regions()?;
        regions.retain(|&region| is_reached(scene, region));
        // In this order, those counted so far are a fair sample.
        regions.sort_by_cached_key(|&region| hash(region));
        let pieces = regions.iter().filter_map(|&region| Piece::of(scene, region, 0));
        let pieces: Vec<_> = pieces.take(MOST_REGIONS).collect();

        let (mut census, mut counted, mut sample) = (Self::default(), 0, BinaryHeap::new());
        verdicts.visit(scene, &pieces, deadline, |piece, kinds| {
            counted += 1;
            for (chunk, kind) in piece.region.chunks().zip(kinds) {
                let Some(kind) = *kind else { continue };
                census.chunks[kind as usize] += 1;
                let columns = Rect::columns_of(chunk);
                census.land = Some(census.land.map_or(columns, |land| land.hull(columns)));
                let ticket = (kind == Kind::Safe).then(|| (lot(chunk), chunk));
                if ticket.is_some() && (sample.len() < SAMPLE || ticket.as_ref() < sample.peek()) {
                    sample.extend(ticket);
                    if sample.len() > SAMPLE {
                        sample.pop();
                    }
                }
            }
        })?;
        census.sample = sample.into_iter().map(|(_, chunk)| chunk).collect();
        census.regions_left = pieces.len() - counted;
        census.is_estimate =
            counted > 0 && (census.regions_left > 0 || regions.len() > MOST_REGIONS);
        if census.is_estimate {
            census.chunks = census.chunks.map(|it| it * regions.len() as u64 / counted as u64);
            let all = regions.into_iter().map(blocks_of).reduce(Rect::hull);
            let zone = Zone::new(scene.area.as_ref(), scene.site.mask()).bounds();
            census.land = all.zip(zone).and_then(|(all, zone)| all.intersection(zone));
        }
        let finished = census.chunks.iter().sum::<u64>() - census.chunks(Kind::Unfinished);
        census.share = size(scene).map(|blocks| (256.0 * finished as f64 / blocks).min(1.0));
        Ok(census)
    }
}

/// The chunks with the least lots are the sample, which so stays the same from one census to the next.
fn lot(chunk: ChunkPos) -> u64 {
    let mix = |value: u64| (value ^ value >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    mix(mix(u64::from(chunk.x.cast_unsigned()) << 32 | u64::from(chunk.z.cast_unsigned())))
}

/// About how many columns the area has within the borders.
fn size(scene: &Scene) -> Option<f64> {
    let bounds = scene.area.as_ref().and(scene.bounds())?;
    let at = |min: i32, side: u64, n: i64| {
        (i64::from(min) + side as i64 * (2 * n + 1) / (2 * GRID)) as i32
    };
    let points = (0..GRID * GRID).map(|n| {
        Rect::cell(
            at(bounds.min_x(), bounds.width(), n % GRID),
            at(bounds.min_z(), bounds.depth(), n / GRID),
        )
    });
    let inside =
        points.filter(|&it| scene.in_area(it).and(scene.in_borders(it)) == Overlap::Inside);
    let share = inside.count() as f64 / (GRID * GRID) as f64;
    (share > 0.0).then(|| share * bounds.width() as f64 * bounds.depth() as f64)
}
