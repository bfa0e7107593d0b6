//! Starting a ledger.

use std::time::SystemTime;

use hashbrown::HashMap;
use rtp_state::{ChunkSet, Record, VerdictStore};

use super::Ledger;

impl Ledger {
    /// Starts on a ledger with no area yet.
    pub fn builder() -> LedgerBuilder {
        LedgerBuilder { record: Box::new(ChunkSet::new()), store: None, endless: false }
    }
}

/// The options of a [`Ledger`].
#[derive(Debug)]
#[must_use]
pub struct LedgerBuilder {
    record: Box<dyn Record>,
    store: Option<VerdictStore>,
    endless: bool,
}

impl LedgerBuilder {
    /// Skips the chunks that the record has, and commits to it. The default is an empty one in memory.
    pub fn record(self, record: impl Record + 'static) -> Self {
        Self { record: Box::new(record), ..self }
    }

    /// Skips the chunks that the store knows to be bad, and [adds](Ledger::store_verdicts) to them.
    pub fn verdicts(self, store: impl Into<Option<VerdictStore>>) -> Self {
        Self { store: store.into(), ..self }
    }

    /// For a server, whose run has no end: the greater of an area's [least distance](crate::Area::min_distance)
    /// and its [clearance](crate::Area::clearance) holds from every chunk in the record, whoever gave it and
    /// whenever. By default the first holds among this ledger's spots, and the second from all other chunks.
    pub fn endless(self, endless: bool) -> Self {
        Self { endless, ..self }
    }

    /// The ledger. Its threads start with its first area.
    pub fn build(self) -> Ledger {
        let Self { record, store, endless } = self;
        Ledger {
            groups: Vec::new(),
            slots: HashMap::new(),
            known: record.given().clone(),
            record,
            store,
            endless,
            reserved: ChunkSet::new(),
            kept: ChunkSet::new(),
            columns: Vec::new(),
            unsaved: ChunkSet::new(),
            times: None,
            times_error: None,
            reused: HashMap::new(),
            started: SystemTime::now(),
            turn: 0,
        }
    }
}
