//! Spots on their way from an area to the record.

use rtp_curve::{ChunkPos, ColumnPos};
use rtp_survey::Spot;

use crate::engine::on_demand::middle;

/// A number of spots that are wanted of one area, and those that a [`Ledger`](crate::Ledger) has set aside so far.
///
/// No other reservation can have their chunks until it is [released](crate::Ledger::release).
///
/// ```
/// # use tess_rtp_engine::{Area, Ledger, Reservation, Rule, Seed, Site, SystemClock, World};
/// # let world = tempfile::tempdir()?;
/// # tess_rtp_demo::DemoWorld::new(1).radius(64).write(world.path())?;
/// # let site = Site::anvil(&World::open(world.path())?.dimension(None)?, Rule::default())?;
/// # let mut ledger = Ledger::builder().build();
/// # ledger.add_area("wild", &site, Area::everywhere(), &mut Seed::new(7))?;
/// let mut wanted = Reservation::new("wild", 2);
/// while wanted.missing() > 0 || !ledger.commit([&mut wanted])? {
///     ledger.pulse(&SystemClock, std::time::Duration::from_millis(1));
///     ledger.reserve(&mut wanted);
/// }
/// assert_eq!(wanted.into_spots().len(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
#[must_use = "its chunks stay set aside until it is committed or released"]
pub struct Reservation {
    pub(super) area: String,
    count: usize,
    /// The spots that count as one.
    pub(super) members: usize,
    pub(super) spots: Vec<Spot>,
    pub(super) places: Vec<ChunkPos>,
    /// So many of each, from the first, are in the record.
    pub(super) recorded_spots: usize,
    pub(super) recorded_places: usize,
}

impl Reservation {
    /// It has no spot yet.
    pub fn new(area: impl Into<String>, count: usize) -> Self {
        Self {
            area: area.into(),
            count,
            members: 1,
            spots: Vec::new(),
            places: Vec::new(),
            recorded_spots: 0,
            recorded_places: 0,
        }
    }

    /// The name of its area.
    pub fn area(&self) -> &str {
        &self.area
    }

    /// How many spots and places it has.
    pub fn len(&self) -> usize {
        self.spots.len() / self.members + self.places.len()
    }

    /// Whether it has none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// How many more are wanted.
    pub fn missing(&self) -> usize {
        self.count - self.len()
    }

    /// All its spots, of which some may not be in the record yet: show them to nobody.
    pub fn unrecorded_spots(&self) -> &[Spot] {
        &self.spots
    }

    /// The same for its chunks that are not generated yet, which an area that [asks the host](crate::Area::ask_host)
    /// gives beside spots. Each lies wholly inside the area, and its middle keeps the area's distances.
    pub fn unrecorded_places(&self) -> &[ChunkPos] {
        &self.places
    }

    /// The spots that are in the record.
    pub fn into_spots(mut self) -> Vec<Spot> {
        self.spots.truncate(self.recorded_spots);
        self.spots
    }

    /// Where the spots and places lie that are not in the record yet.
    pub(super) fn pending(&self) -> impl Iterator<Item = ColumnPos> {
        let spots = self.spots[self.recorded_spots..].iter().map(|spot| spot.pos().column());
        spots.chain(self.places[self.recorded_places..].iter().copied().map(middle))
    }

    /// Drops the places and teams that are not recorded and lie in a chunk that `is_taken`. Returns all their chunks.
    pub(super) fn strike(&mut self, is_taken: impl Fn(ChunkPos) -> bool) -> Vec<ChunkPos> {
        let places = self.places.extract_if(self.recorded_places.., |chunk| is_taken(*chunk));
        let mut struck: Vec<_> = places.collect();
        for team in self.spots.split_off(self.recorded_spots).chunks(self.members) {
            match team.iter().map(Spot::chunk).any(&is_taken) {
                true => struck.extend(team.iter().map(Spot::chunk)),
                false => self.spots.extend_from_slice(team),
            }
        }
        struck
    }
}
