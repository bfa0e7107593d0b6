//! The layer of terrain, region by region.

use std::time::Instant;

use super::cache::Cache;
use super::mosaic::{Mosaic, Piece, hash};
use super::scene::Scene;
use crate::picture::Picture;
use crate::terrain::{Painted, Painter};

/// A region's picture at this zoom takes 16 KiB, and serves every zoom above it.
const SMALL: u32 = 3;
/// Above this zoom not every chunk is read.
const WHOLE: u32 = 4;

#[derive(Debug)]
pub(super) struct Relief {
    painter: Painter,
    /// By a hash of all that they depend on.
    small: Cache<u64, Picture>,
}

impl Relief {
    pub(super) fn new(budget: usize) -> Self {
        Self { painter: Painter::default(), small: Cache::new(budget) }
    }

    pub(super) fn bytes(&self) -> usize {
        self.small.bytes()
    }

    /// Draws pieces until the deadline, and at least one.
    pub(super) fn draw(
        &mut self,
        scene: &Scene,
        mosaic: &mut Mosaic,
        pieces: &[Piece],
        deadline: Instant,
    ) {
        for piece in pieces {
            let Painted { picture, may_mend } = self.picture(scene, piece, mosaic.tile.zoom as u32);
            // With another stamp it is drawn anew each time.
            let piece = Piece { stamp: piece.stamp ^ u64::from(may_mend), ..*piece };
            let within = |pixel: i32| pixel as usize & (picture.side() - 1);
            mosaic.place(&piece, |x, y| picture.row(within(y))[within(x)]);
            if Instant::now() >= deadline {
                break;
            }
        }
    }

    fn picture(&mut self, scene: &Scene, piece: &Piece, zoom: u32) -> Painted {
        let roof = scene.site.rule().roof();
        let key = hash((scene.dimension.region_dir(), roof, piece.region, piece.file));
        if zoom >= SMALL
            && let Some(small) = self.small.get(&key)
        {
            return Painted { picture: small.clone().halved(zoom - SMALL), may_mend: false };
        }
        let Painted { picture, may_mend } =
            self.painter.paint(&scene.dimension, roof, piece.region, zoom);
        // At the closest zoom it would add a tenth to the time, for a view that holds few regions.
        if !(1..=WHOLE).contains(&zoom) || may_mend {
            return Painted { picture: picture.halved(zoom), may_mend };
        }
        let closer = zoom.min(SMALL);
        let picture = picture.halved(closer);
        let small = picture.clone().halved(SMALL - closer);
        let bytes = small.bytes();
        self.small.put(key, small, bytes);
        Painted { picture: picture.halved(zoom - closer), may_mend }
    }
}
