//! The kinds of an area's chunks, region by region.

use std::time::Instant;

use rtp_curve::{ChunkPos, Overlap, Rect, RegionPos};
use rtp_survey::{CancelFlag, Outcome, Survey};

use super::cache::Cache;
use super::mosaic::{Mosaic, Piece, blocks_of, hash};
use super::scene::Scene;
use crate::error::Error;
use crate::kind::Kind;
use crate::land::Vote;
use crate::picture::CLEAR;

/// The regions of one scan. Starting one costs as much as a few regions with stored verdicts.
const BATCH: usize = 64;

/// By slot. A chunk that is absent or was not judged has none.
pub(super) type Kinds = [Option<Kind>; RegionPos::CHUNKS];

#[derive(Debug)]
pub(super) struct Verdicts {
    /// By a hash of all that they depend on.
    kinds: Cache<u64, Kinds>,
    /// [`Scene::limits_in`] a region, by a hash of that and the scene's revision.
    limits: Cache<u64, u64>,
}

impl Verdicts {
    pub(super) fn new(budget: usize) -> Self {
        Self { kinds: Cache::new(budget / 8 * 7), limits: Cache::new(budget / 8) }
    }

    pub(super) fn bytes(&self) -> usize {
        self.kinds.bytes() + self.limits.bytes()
    }

    /// Visits the pieces that are known, and those that can be scanned until the deadline: at least one.
    pub(super) fn visit(
        &mut self,
        scene: &Scene,
        pieces: &[Piece],
        deadline: Instant,
        mut visit: impl FnMut(&Piece, &Kinds),
    ) -> Result<(), Error> {
        let mut visit = |piece: &Piece, mut kinds: Kinds| {
            for chunk in scene.given.in_region(piece.region) {
                kinds[chunk.slot()] = kinds[chunk.slot()].and(Some(Kind::Given));
            }
            visit(piece, &kinds);
        };
        let judge = hash((scene.dimension.region_dir(), scene.site.rule().fingerprint()));
        let mut has_time = true;
        for batch in pieces.chunks(BATCH) {
            let mut unknown = Vec::new();
            for piece in batch {
                let Some(limits) = self.limits(scene, piece.region, has_time) else { continue };
                let key = hash((judge, piece.region, piece.file, limits));
                match self.kinds.get(&key) {
                    Some(kinds) => visit(piece, *kinds),
                    None => unknown.push((piece, key)),
                }
            }
            if has_time && !unknown.is_empty() {
                self.scan(scene, unknown, deadline, &mut visit)?;
                has_time = Instant::now() < deadline;
            }
        }
        Ok(())
    }

    fn limits(&mut self, scene: &Scene, region: RegionPos, has_time: bool) -> Option<u64> {
        let key = hash((&scene.name, scene.revision, region));
        self.limits.get(&key).copied().or_else(|| {
            let limits = has_time.then(|| scene.limits_in(blocks_of(region)))?;
            self.limits.put(key, limits, 0);
            Some(limits)
        })
    }

    fn scan(
        &mut self,
        scene: &Scene,
        mut unseen: Vec<(&Piece, u64)>,
        deadline: Instant,
        visit: &mut impl FnMut(&Piece, Kinds),
    ) -> Result<(), Error> {
        let regions: Vec<_> = unseen.iter().map(|(piece, _)| piece.region).collect();
        let cancel = CancelFlag::default();
        let mut survey = Survey::new(&scene.site).regions(&regions).cancel_with(&cancel);
        if let Some(area) = &scene.area {
            survey = survey.within(area.clone());
        }
        let scanned = survey.verdicts(scene.store.clone()).scan(|report| {
            let Some(at) = unseen.iter().position(|it| it.0.region == report.region()) else {
                return;
            };
            let (piece, key) = unseen.swap_remove(at);
            let mut kinds = [None; RegionPos::CHUNKS];
            for (kind, (_, outcome)) in kinds.iter_mut().zip(report.chunks()) {
                *kind = match outcome {
                    Outcome::Absent | Outcome::Outside => None,
                    judged => Some(Kind::of(judged)).filter(|kind| *kind != Kind::Outside),
                };
            }
            visit(piece, kinds);
            self.kinds.put(key, kinds, 0);
            if Instant::now() >= deadline {
                cancel.cancel();
            }
        });
        match scanned {
            // A scan passes over the regions that the site's own limits do not reach.
            Ok(_) => unseen.iter().for_each(|(piece, _)| visit(piece, [None; _])),
            Err(rtp_survey::Error::Cancelled) => {}
            Err(error) => return Err(Error::Reading(error.to_string())),
        }
        Ok(())
    }
}

/// Whether the area reaches into a region, within the borders.
pub(super) fn is_reached(scene: &Scene, region: RegionPos) -> bool {
    scene.in_area(blocks_of(region)).and(scene.in_borders(blocks_of(region))) != Overlap::Outside
}

pub(super) fn draw(mosaic: &mut Mosaic, piece: &Piece, kinds: &Kinds) {
    let (tile, region) = (mosaic.tile, Rect::chunks_of(piece.region));
    mosaic.place(piece, |x, y| {
        let shown = tile.blocks(Rect::cell(x, y)).columns_to_chunks();
        let Some(chunks) = shown.intersection(region) else { return CLEAR };
        let mut vote = Vote::default();
        for z in chunks.min_z()..=chunks.max_z() {
            let row = &kinds[ChunkPos::new(chunks.min_x(), z).slot()..][..chunks.width() as usize];
            row.iter().flatten().for_each(|&kind| vote.cast(kind));
        }
        vote.leader().map_or(CLEAR, |kind| kind.overlay(x, y))
    });
}
