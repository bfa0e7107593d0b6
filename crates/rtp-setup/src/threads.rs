//! How many threads to run.

use std::num::NonZeroUsize;
use std::{fs, thread};

const MOST: usize = 256;
/// Address space for one thread: the allocator's arena, the stack and the largest chunk.
const SPACE_PER_THREAD: u64 = 256 << 20;

/// As many threads as are wanted, or one for each core, but no more than the address space holds.
pub fn thread_count(wanted: Option<NonZeroUsize>) -> NonZeroUsize {
    let wanted =
        wanted.or_else(|| thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get);
    let room = address_space_limit().and_then(|bytes| (bytes / SPACE_PER_THREAD).try_into().ok());
    NonZeroUsize::new(wanted.min(room.unwrap_or(MOST)).min(MOST)).unwrap_or(NonZeroUsize::MIN)
}

/// What `ulimit -v` set, on Linux.
fn address_space_limit() -> Option<u64> {
    let limits = fs::read_to_string("/proc/self/limits").ok()?;
    let values = limits.lines().find_map(|line| line.strip_prefix("Max address space"))?;
    values.split_whitespace().next()?.parse().ok()
}
