//! What an area's land is like, and how many spots it has left.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use rtp_map::{Census, Kind, Scene};
use serde::Serialize;
use tess_rtp_engine::{ChunkPos, ChunkSet, ChunkVerdict, RegionPos};

use super::look::{Column, Corners, ShownArea};

/// Spots drawn at random, each `d` from all others, fill a plane at so many to `d²`.
const PACKING: f64 = 0.6965;
/// How long it is believed that a chunk has a way out, or has none.
const MEMORY: Duration = Duration::from_secs(300);
const MOST_WARNINGS: usize = 5;

#[derive(Debug, Serialize)]
pub(crate) struct Land {
    left: u64,
    is_estimate: bool,
    regions_left: usize,
    kinds: Vec<KindCount>,
    generated_share: Option<f64>,
    area: Option<Corners>,
    land: Option<Corners>,
    spawn: Option<Column>,
    claim_warnings: Vec<String>,
}

#[derive(Debug, Serialize)]
struct KindCount {
    label: &'static str,
    chunks: u64,
    pattern: Vec<u8>,
}

/// Which of the sampled chunks have a way out, by the serial of their area.
#[derive(Debug, Default)]
pub(super) struct WaysOut(HashMap<(u64, ChunkPos), (Instant, bool)>);

impl WaysOut {
    /// Whether each chunk has one. After the deadline it walks no more but the first, and leaves the others out.
    fn of(&mut self, area: &ShownArea, chunks: &[ChunkPos], deadline: Instant) -> Vec<bool> {
        self.0.retain(|_, (since, _)| since.elapsed() < MEMORY);
        let site = area.ready.site();
        let (survey, mut has_time) = (area.ready.survey(&site, None), true);
        let has_one = |&chunk: &ChunkPos| {
            let key = (area.handle.serial, chunk);
            if has_time && !self.0.contains_key(&key) {
                let check = survey.check(chunk.origin());
                let is_safe = check.is_ok_and(|it| matches!(it.chunk, ChunkVerdict::Safe(_)));
                self.0.insert(key, (Instant::now(), is_safe));
                has_time = Instant::now() < deadline;
            }
            self.0.get(&key).map(|known| known.1)
        };
        chunks.iter().filter_map(has_one).collect()
    }

    /// The land of an area, of whose safe chunks a sample is tried until the deadline.
    pub(super) fn land(
        &mut self,
        area: &ShownArea,
        scene: &Scene,
        census: &Census,
        given: &ChunkSet,
        deadline: Instant,
    ) -> Land {
        let spread = &area.ready.settings().spread;
        let distance = spread.clearance.max(spread.min_distance);
        let mut clear = census.sample.clone();
        clear.retain(|&chunk| is_clear(chunk, distance, given));
        let ways_out = self.of(area, &clear, deadline);

        let share = |part: usize, all: usize| part as f64 / all.max(1) as f64;
        let safe = census.chunks(Kind::Safe);
        let usable = safe as f64
            * share(clear.len(), census.sample.len())
            * share(ways_out.iter().filter(|has_one| **has_one).count(), ways_out.len());
        let spots_in_a_chunk = (PACKING * (16.0 / f64::from(distance)).powi(2)).min(1.0);
        let is_whole = census.sample.len() as u64 == safe && ways_out.len() == clear.len();

        let counted = ((usable * spots_in_a_chunk).round() as u64).max((usable > 0.0).into());
        // Near its end the area knows, unless the spots that it has ready keep each other off.
        let judged = area.handle.left().filter(|_| distance == 0);

        let count = |&kind: &Kind| KindCount {
            label: kind.label(),
            chunks: census.chunks(kind),
            pattern: (0..64).flat_map(|n| kind.overlay(n % 8, n / 8)).collect(),
        };
        // The map does without it, and a `level.dat` that matters is reported elsewhere.
        let spawn = area.ready.dimension().files().spawn().ok().flatten();
        Land {
            left: judged.unwrap_or(counted),
            is_estimate: judged.is_none() && (census.is_estimate || !is_whole || distance > 0),
            regions_left: census.regions_left,
            kinds: Kind::ALL.iter().map(count).filter(|kind| kind.chunks > 0).collect(),
            generated_share: census.share,
            area: scene.bounds().map(Corners::from),
            land: census.land.map(Corners::from),
            spawn: spawn.map(|at| Column { x: at.x, z: at.z }),
            claim_warnings: area
                .ready
                .claims()
                .warnings()
                .iter()
                .take(MOST_WARNINGS)
                .map(ToString::to_string)
                .collect(),
        }
    }
}

/// Whether no chunk that was given out is within `distance` blocks, from middle to middle.
fn is_clear(chunk: ChunkPos, distance: u32, given: &ChunkSet) -> bool {
    let is_near = |other: ChunkPos| {
        16.0 * f64::from(other.x - chunk.x).hypot(f64::from(other.z - chunk.z)) < distance.into()
    };
    let reach = (distance / 16) as i32;
    let corner = |by: i32| ChunkPos::new(chunk.x + by, chunk.z + by).region();
    let (min, max) = (corner(-reach), corner(reach));
    // So great a distance leaves room for few spots, and they are quicker to go through than the regions.
    if reach > 256 {
        return !given.iter().any(is_near);
    }
    let regions = (min.x..=max.x).flat_map(|x| (min.z..=max.z).map(move |z| (x, z)));
    !regions.flat_map(|(x, z)| given.in_region(RegionPos::new(x, z))).any(is_near)
}
