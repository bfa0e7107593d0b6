//! Which area needs land, and whether making some for it does any good.

use std::time::{Duration, Instant};

use super::places::FIRST_REACH;
use crate::game::backoff::Backoff;
use crate::handle::AreaHandle;
use crate::notice::{FaultLog, Log};

const BARREN_REMEDY: &str =
    "See on the map why the new land is refused, and move the area or loosen its rule.";
/// The spots that each area is to have in hand.
pub(super) const RESERVE: u64 = 128;
/// While players are online, land is made only for an area that has fewer.
pub(super) const LOW: u64 = RESERVE / 4;
/// What an island that is not saved yet counts for.
const SPOTS_PER_ISLAND: u64 = 32;
/// After so many islands in a row with no new spot, ever fewer are tried.
const BARREN_ISLANDS: u32 = 12;
/// How long the engine may take to publish that it has new land to judge.
const NOTICE_TIME: Duration = Duration::from_millis(500);

#[derive(Debug)]
pub(super) struct Demand {
    /// See [`Places::draw`](super::places::Places::draw).
    pub(super) reach: i32,
    /// Whether any island was made for it in this run.
    pub(super) has_island: bool,
    /// Its spots so far, given or left, when its last island was begun.
    supply: u64,
    barren: u32,
    backoff: Backoff,
    not_before: Instant,
    pub(super) fault: Option<String>,
    faults: FaultLog,
}

impl Demand {
    pub(super) fn new(area: &AreaHandle, log: &Log) -> Self {
        Self {
            reach: FIRST_REACH,
            has_island: false,
            supply: 0,
            barren: 0,
            backoff: Backoff::new(5, 6 * 3600),
            not_before: Instant::now(),
            fault: None,
            faults: log
                .faults(format!("{}: land is generated again", area.name))
                .remedy(BARREN_REMEDY),
        }
    }

    /// The spots that the area has or is about to have, if it is short of some and it is its time.
    pub(super) fn shortage(&self, area: &AreaHandle, islands: usize) -> Option<u64> {
        let spots = area.left()? + islands as u64 * SPOTS_PER_ISLAND;
        (spots < RESERVE && self.backoff.is_due() && Instant::now() >= self.not_before)
            .then_some(spots)
    }

    pub(super) fn has_new_land(&mut self) {
        self.not_before = Instant::now() + NOTICE_TIME;
    }

    pub(super) fn has_made_island(&mut self, area: &AreaHandle) {
        let supply = area.left().map_or(u64::MAX, |left| left + area.metrics.given.get());
        self.barren = if supply > self.supply { 0 } else { self.barren + 1 };
        self.supply = if supply == u64::MAX { self.supply } else { supply };
        self.has_island = true;
        if self.barren >= BARREN_ISLANDS {
            return self.fail(area, "new land gives it no spot; `rtp scan` tells why");
        }
        self.backoff.succeed();
        self.fault = None;
        self.faults.note(&Ok::<_, &str>(()));
    }

    pub(super) fn fail(&mut self, area: &AreaHandle, cause: &str) {
        let fault = format!("{}: less and less land is generated, since {cause}", area.name);
        self.backoff.fail();
        self.faults.note(&Err::<(), _>(&fault));
        self.fault = Some(fault);
    }
}
