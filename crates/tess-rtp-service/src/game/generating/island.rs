//! One piece of new land, from its first forced chunk until it is on disk.

use std::time::{Duration, Instant};

use tess_rtp_engine::{ChunkPos, Rect};

use super::places::Places;
use crate::game::backoff::Backoff;

/// A forced chunk finishes those up to so far from it.
pub(super) const RING: i32 = 2;
/// Land is saved when it is unloaded, which is soon after its release. After so long, nothing is being saved.
const SAVE_TIME: Duration = Duration::from_secs(15);
/// If part of it has come and no more for so long, it was released before the rest was made.
const REST_TIME: Duration = Duration::from_secs(3);

#[derive(Debug)]
pub(super) struct Island {
    pub(super) area: String,
    pub(super) dimension: String,
    pub(super) centre: ChunkPos,
    /// The chunks that were forced for it.
    pub(super) forced: Vec<ChunkPos>,
    /// The connection over which they were last forced.
    pub(super) session: u64,
    /// How often it has come out cut short.
    pub(super) cut_short: u32,
    /// When to force it again while none of it is saved.
    pub(super) retry: Backoff,
    on_disk: usize,
    last_news: Instant,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Saved {
    Whole,
    /// More of it than at the last look.
    More,
    NotYet,
    /// Only a part has come.
    CutShort,
    /// Nothing has come, and it is overdue.
    Nothing,
}

impl Island {
    pub(super) fn new(area: String, dimension: String, centre: ChunkPos) -> Self {
        Self {
            area,
            dimension,
            centre,
            forced: Vec::new(),
            session: 0,
            cut_short: 0,
            retry: Backoff::new(30, 600),
            on_disk: 0,
            last_news: Instant::now(),
        }
    }

    /// For when it has been released.
    pub(super) fn wait_for_save(&mut self) {
        self.last_news = Instant::now();
    }

    pub(super) fn is_overdue(&self) -> bool {
        self.on_disk == 0 && self.last_news.elapsed() > SAVE_TIME
    }

    /// Looks for its centre, and for the chunks that the game finishes last.
    pub(super) fn look(&mut self, places: &mut Places<'_>) -> Saved {
        let mut samples: Vec<_> =
            self.forced.iter().flat_map(|it| corners(*it)).chain([self.centre]).collect();
        samples.sort_unstable();
        samples.dedup();
        let on_disk = samples.iter().filter(|chunk| places.is_generated(**chunk)).count();
        if on_disk == samples.len() {
            Saved::Whole
        } else if on_disk > std::mem::replace(&mut self.on_disk, on_disk) {
            self.last_news = Instant::now();
            Saved::More
        } else if on_disk > 0 && self.last_news.elapsed() > REST_TIME {
            Saved::CutShort
        } else if self.is_overdue() {
            Saved::Nothing
        } else {
            Saved::NotYet
        }
    }

    /// In blocks.
    pub(super) fn bounds(&self) -> Rect {
        let chunks = self.forced.iter().chain([&self.centre]).flat_map(|it| corners(*it));
        chunks.map(Rect::columns_of).fold(Rect::columns_of(self.centre), Rect::hull)
    }
}

/// Of the land that forcing a chunk finishes.
pub(super) fn corners(ChunkPos { x, z }: ChunkPos) -> [ChunkPos; 4] {
    [(-RING, -RING), (RING, -RING), (-RING, RING), (RING, RING)]
        .map(|(dx, dz)| ChunkPos::new(x + dx, z + dz))
}
