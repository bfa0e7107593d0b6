//! What the engine remembers of its walks, beyond the trail that each spot carries.

use hashbrown::HashMap;
use rtp_curve::ChunkPos;
use rtp_runtable::RunTable;
use rtp_state::keys;
use rtp_survey::Trail;

#[derive(Debug)]
pub(crate) struct WaysOut {
    /// Chunks that an area has drawn and found no way out of.
    pub(crate) dead_ends: RunTable,
    /// The trails of the host's cached verdicts that rest on its other chunks. A dead end has `None`.
    pub(crate) hosts: HashMap<ChunkPos, Option<Trail>>,
}

impl Default for WaysOut {
    fn default() -> Self {
        Self { dead_ends: keys::empty_table(), hosts: HashMap::new() }
    }
}
