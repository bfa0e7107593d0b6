//! What every keeper of times promises.

use std::fmt::Debug;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use rtp_curve::ChunkPos;

use crate::chunk_set::ChunkSet;
use crate::commit::Commit;
use crate::error::StateError;

/// Later than any time, in microseconds, and still exact as a score in Redis.
const NEVER: u64 = 1 << 53;

/// When each chunk of a record was last given out, from [`Record::times`](crate::Record::times). All who share the
/// record share these. A time is never earlier than the true one.
///
/// ```
/// use std::time::{Duration, SystemTime};
///
/// use rtp_state::{ChunkPos, Commit, TimeTable, Times};
///
/// let (chunk, now, day) = ([ChunkPos::new(3, 4)], SystemTime::now(), Duration::from_secs(86_400));
/// let mut times = TimeTable::default();
/// times.set(&chunk, now - 2 * day)?;
/// assert_eq!(times.renew(&chunk, now - day, now)?, Commit::Recorded);
/// assert_eq!(times.renew(&chunk, now - day, now)?, Commit::Taken(chunk.into()));
/// # Ok::<(), rtp_state::StateError>(())
/// ```
#[allow(clippy::missing_errors_doc, reason = "each fails if the times cannot be read or written")]
pub trait Times: Debug + Send + Sync {
    /// Gives these chunks a time.
    fn set(&mut self, chunks: &[ChunkPos], time: SystemTime) -> Result<(), StateError>;

    /// Gives a time to those of the chunks that have none.
    fn fill(&mut self, chunks: &ChunkSet, time: SystemTime) -> Result<(), StateError>;

    /// The chunks whose time is later than `after` and not later than `until`, oldest first.
    fn between(
        &mut self,
        after: SystemTime,
        until: SystemTime,
    ) -> Result<Vec<ChunkPos>, StateError>;

    /// Sets the time of all these chunks to `now`, or of none if one has no time or a later one than `until`. It is
    /// one atomic step, and durable when it returns.
    fn renew(
        &mut self,
        chunks: &[ChunkPos],
        until: SystemTime,
        now: SystemTime,
    ) -> Result<Commit, StateError>;

    /// Names all chunks whose spots still wait for a player. They do not age, and those that waited until now start to.
    fn set_waiting(&mut self, waiting: &ChunkSet, now: SystemTime) -> Result<(), StateError> {
        let [nearly, never] = [NEVER - 1, NEVER].map(|it| UNIX_EPOCH + Duration::from_micros(it));
        let before: ChunkSet = self.between(nearly, never)?.into_iter().collect();
        self.set(&waiting.difference(&before).iter().collect::<Vec<_>>(), never)?;
        self.set(&before.difference(waiting).iter().collect::<Vec<_>>(), now)
    }
}

pub(crate) fn micros(time: SystemTime) -> u64 {
    time.duration_since(UNIX_EPOCH).unwrap_or_default().as_micros().min(NEVER.into()) as u64
}
