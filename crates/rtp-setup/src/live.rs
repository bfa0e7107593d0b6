//! The areas of one dimension in a running server.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use log::warn;
use rtp_curve::ChunkPos;
use rtp_survey::Spot;
use tess_rtp_engine::{Ledger, SystemClock};

use crate::area::ReadyArea;
use crate::dimension::ReadyDimension;
use crate::error::{Error, Result, require};
use crate::state::{Access, State};

/// A tick must not wait long for another process that holds the state.
const LOCK_TIMEOUT: Duration = Duration::from_secs(1);
/// The spots that all areas together judge ahead of demand.
const READY_SPOTS: usize = 256;
/// For areas that reuse land: how long a look at which spots wait in the game holds.
const WAITING_HOLDS: Duration = Duration::from_secs(60);

/// The areas of one dimension in a running server: spots that are kept ready, are recorded as they
/// are taken, and keep out of the claims as those change.
///
/// ```
/// use std::time::Duration;
///
/// use rtp_setup::{AreaSettings, Live, Setup};
///
/// # let server = tempfile::tempdir()?;
/// # std::fs::write(server.path().join("server.properties"), "")?;
/// # tess_rtp_demo::DemoWorld::new(1).radius(128).write(&server.path().join("world"))?;
/// let wild = Setup::open(&server)?.area(AreaSettings::default())?;
/// let mut live = Live::start([&wild])?;
/// live.pulse(Duration::from_millis(1)); // once a tick
///
/// let spot = live.take(&wild)?.expect("there is land left");
/// assert!(live.ledger().given().contains(spot.chunk()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Live {
    ledger: Ledger,
    areas: Vec<ReadyArea>,
    /// Of the limits that the ledger has.
    version: u64,
    looked_at_waiting: Option<Instant>,
    /// Dropping it ends the thread that follows the claims.
    _following: Sender<()>,
}

impl Live {
    /// How often the files of claims, homes and borders are looked at, on a thread of their own.
    pub const FOLLOW_EVERY: Duration = Duration::from_secs(4);

    /// Opens the record and starts the workers. Each area needs a name of its own.
    ///
    /// # Errors
    /// If the areas are not of one dimension of one [`Setup`](crate::Setup), their settings do not
    /// fit, or the state cannot be used.
    pub fn start<'a>(areas: impl IntoIterator<Item = &'a ReadyArea>) -> Result<Self> {
        let areas: Vec<_> = areas.into_iter().cloned().collect();
        require!(!areas.is_empty(), "there is no area to start");
        let dimension = areas[0].dimension().clone();
        require!(
            areas.iter().all(|area| area.dimension().is(&dimension)),
            "the areas are of several dimensions; start those of each by themselves"
        );
        let drawn = areas.iter().map(ReadyArea::engine_area).collect::<Result<Vec<_>>>()?;

        let version = dimension.version();
        let State { record, verdicts, .. } =
            dimension.open_state(Access::Serve { lock_timeout: LOCK_TIMEOUT })?;
        let mut ledger = Ledger::builder().record(record).verdicts(verdicts).endless(true).build();
        for (area, drawn) in areas.iter().zip(drawn) {
            let mut rng = area.settings().spread.generator()?;
            ledger.add_area(key(area), &area.site(), drawn, &mut rng)?;
            ledger.keep_ready(key(area), READY_SPOTS / areas.len())?;
        }
        let (following, ended) = mpsc::channel();
        let follower = thread::Builder::new().name("rtp-claims".into());
        follower.spawn(move || follow(&dimension, &ended)).map_err(Error::Thread)?;
        Ok(Self { ledger, areas, version, looked_at_waiting: None, _following: following })
    }

    /// Does up to `budget` of work towards ready spots. Call it once a tick.
    pub fn pulse(&mut self, budget: Duration) {
        self.take_in_limits();
        self.ledger.pulse(&SystemClock, budget);
        for warning in self.ledger.take_warnings() {
            warn!("{warning}");
        }
    }

    /// A spot that the pulses have made ready, if there is one. It is in the record when this
    /// returns, which costs one write to disk.
    ///
    /// # Errors
    /// If the record cannot be written, or the area was not started here.
    pub fn try_take(&mut self, area: &ReadyArea) -> Result<Option<Spot>> {
        self.take_in_limits();
        self.follow_times()?;
        Ok(self.ledger.try_take(self.own_key(area)?, 1)?.pop())
    }

    /// The same, but it waits for chunks to be read. `None` means that the area has no land left.
    ///
    /// # Errors
    /// As [`try_take`](Self::try_take).
    pub fn take(&mut self, area: &ReadyArea) -> Result<Option<Spot>> {
        self.take_in_limits();
        self.follow_times()?;
        Ok(self.ledger.take(self.own_key(area)?, 1)?.pop())
    }

    /// Says that blocks of a chunk have changed in memory. Call it before the next spot is taken.
    pub fn edited(&mut self, chunk: ChunkPos) {
        self.ledger.edited(chunk);
    }

    /// Says that a chunk's file now holds every edit.
    pub fn saved(&mut self, chunk: ChunkPos) {
        self.ledger.saved(chunk);
    }

    /// The ledger, for its counters and for what is rarely needed. An area with no name is `""`.
    pub fn ledger(&mut self) -> &mut Ledger {
        &mut self.ledger
    }

    /// An area of another dimension may have the same name, and would get this one's spots.
    fn own_key<'a>(&self, area: &'a ReadyArea) -> Result<&'a str> {
        let dimension = self.areas[0].dimension();
        require!(area.dimension().is(dimension), "the area is not of {}", dimension.id());
        Ok(key(area))
    }

    fn follow_times(&mut self) -> Result<()> {
        let is_due = self.looked_at_waiting.is_none_or(|then| then.elapsed() > WAITING_HOLDS);
        if is_due && self.ledger.keeps_times() {
            self.ledger.follow_times(&self.areas[0].dimension().waiting()?)?;
            self.looked_at_waiting = Some(Instant::now());
        }
        Ok(())
    }

    fn take_in_limits(&mut self) {
        let version = self.areas[0].dimension().version();
        if std::mem::replace(&mut self.version, version) != version {
            for area in &self.areas {
                // The host may have removed the area from the ledger.
                let _ = self.ledger.set_limits(key(area), &area.site());
            }
        }
    }
}

fn key(area: &ReadyArea) -> &str {
    area.name().unwrap_or_default()
}

fn follow(dimension: &ReadyDimension, ended: &Receiver<()>) {
    let mut last_fault = None;
    while ended.recv_timeout(Live::FOLLOW_EVERY) == Err(RecvTimeoutError::Timeout) {
        let fault = dimension.refresh().err().map(|error| error.to_string());
        if let Some(fault) = fault.as_ref().filter(|_| fault != last_fault) {
            warn!("cannot read the world border, so the last one holds: {fault}");
        }
        last_fault = fault;
    }
}
