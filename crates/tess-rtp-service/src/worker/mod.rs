//! The thread that owns one dimension's ledger.

mod area;
mod following;
mod recheck;
mod record;
mod rounds;
mod supply;

use std::collections::{BTreeSet, HashMap, VecDeque};
use std::sync::mpsc::Receiver;
use std::time::Instant;

use rtp_setup::ReadyDimension;
use tess_rtp_engine::{Ledger, Warning};

use self::area::WorkerArea;
use self::record::RecordHealth;
pub(crate) use self::record::open_ledger;
use crate::handle::{Message, SpotRequest};
use crate::metrics::RecordMetrics;
use crate::notice::{FaultLog, Log};
use crate::refusal::Refusal;

pub(crate) struct DimensionWorker {
    inbox: Receiver<Message>,
    ledger: Ledger,
    record: RecordHealth,
    areas: HashMap<String, WorkerArea>,
    /// Of all areas, the oldest first.
    requests: VecDeque<SpotRequest>,
    /// Whether the game generates land for the areas that run low.
    generates: bool,
    /// Set if its areas are those of a server.
    server: Option<Followed>,
    /// The seed of the world that the ledger is for, once one has been read.
    seed: Option<i64>,
    /// Why no spot can be given: another world has taken that one's place, and has no record yet.
    other_world: Option<Refusal>,
    next_follow: Instant,
    next_upkeep: Instant,
    /// Each warning about a chunk is logged once.
    warned: BTreeSet<Warning>,
    file_faults: FaultLog,
    border_faults: FaultLog,
    world_faults: FaultLog,
    upkeep_faults: FaultLog,
    log: Log,
}

/// The claims and borders that the areas have been told.
struct Followed {
    dimension: ReadyDimension,
    version: u64,
    skips_next: bool,
}

impl DimensionWorker {
    /// It has no area yet.
    pub(crate) fn new(
        id: &str,
        inbox: Receiver<Message>,
        ledger: Ledger,
        metrics: RecordMetrics,
        generates: bool,
        log: &Log,
    ) -> Self {
        Self {
            inbox,
            record: RecordHealth::new(id, &ledger, metrics, log),
            ledger,
            areas: HashMap::new(),
            requests: VecDeque::new(),
            generates,
            server: None,
            seed: None,
            other_world: None,
            next_follow: Instant::now(),
            next_upkeep: Instant::now(),
            warned: BTreeSet::new(),
            file_faults: log
                .faults(format!("the region files of {id} can be listed again"))
                .remedy("Let the service read the world's folder."),
            border_faults: log
                .faults(format!("the world border of {id} can be read again"))
                .remedy("The last border holds until the game saves its file again."),
            world_faults: log
                .faults(format!("{id} gives spots again"))
                .remedy("Put the old world back, or start the service with another state."),
            upkeep_faults: log
                .faults(format!("the state of {id} is kept up again"))
                .remedy("Let the service write the state's folder, and check the disk's space."),
            log: log.clone(),
        }
    }
}
