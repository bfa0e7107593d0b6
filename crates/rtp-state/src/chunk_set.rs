//! A set of chunks.

use std::fmt;

use rtp_curve::{ChunkPos, Key, RegionPos};
use rtp_runtable::RunTable;

use crate::keys::{self, CURVE};

/// A set of the chunks of one dimension. It takes about a bit for each chunk of the regions that it touches.
///
/// ```
/// use rtp_state::{ChunkPos, ChunkSet};
///
/// let mut set: ChunkSet = [ChunkPos::new(0, 0), ChunkPos::new(-40, 9)].into_iter().collect();
/// assert!(!set.insert(ChunkPos::new(0, 0)));
/// assert!(set.contains(ChunkPos::new(-40, 9)));
/// assert_eq!(set.iter().count(), 2);
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct ChunkSet(pub(crate) RunTable);

impl ChunkSet {
    /// An empty set.
    pub fn new() -> Self {
        Self(keys::empty_table())
    }

    /// The number of chunks.
    pub fn len(&self) -> u64 {
        self.0.covered_count()
    }

    /// Whether there is no chunk.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Whether the chunk is in the set.
    pub fn contains(&self, chunk: ChunkPos) -> bool {
        keys::key(chunk).is_some_and(|key| self.0.contains(key))
    }

    /// Adds a chunk. Returns `false` if it was there, or lies far beyond the widest world border.
    pub fn insert(&mut self, chunk: ChunkPos) -> bool {
        keys::key(chunk).is_some_and(|key| self.0.insert(key))
    }

    /// Removes a chunk. Returns whether it was there.
    pub fn remove(&mut self, chunk: ChunkPos) -> bool {
        keys::key(chunk).is_some_and(|key| self.0.remove(key))
    }

    /// Adds the chunks of another set.
    pub fn union_with(&mut self, other: &Self) {
        self.0.union_with(&other.0);
    }

    /// The chunks that are not in the other set.
    #[must_use]
    pub fn difference(&self, other: &Self) -> Self {
        let mut rest = Self::new();
        let mut theirs = other.0.runs().peekable();
        for mut run in self.0.runs() {
            while let Some(cut) = theirs.peek().filter(|cut| cut.start < run.end).cloned() {
                if run.start < cut.start {
                    rest.0.insert_range(run.start..cut.start);
                }
                run.start = run.start.max(cut.end);
                if theirs.next_if(|_| cut.end <= run.end).is_none() {
                    break;
                }
            }
            if !run.is_empty() {
                rest.0.insert_range(run);
            }
        }
        rest
    }

    /// The chunks, region by region from the origin outward.
    pub fn iter(&self) -> impl Iterator<Item = ChunkPos> + '_ {
        self.0.runs().flatten().filter_map(|key| CURVE.chunk(Key::new(key)))
    }

    /// The chunks that lie in one region.
    pub fn in_region(&self, region: RegionPos) -> impl Iterator<Item = ChunkPos> + '_ {
        let keys = self.0.runs_in(keys::region_keys(region)).flatten();
        keys.filter_map(|key| CURVE.chunk(Key::new(key)))
    }

    /// The set as a table that covers its chunks' keys on [`Curve::REGIONS`](rtp_curve::Curve::REGIONS).
    pub fn as_table(&self) -> &RunTable {
        &self.0
    }

    /// The reverse of [`as_table`](Self::as_table). Returns `None` if the table is not as long as the curve.
    pub fn from_table(table: RunTable) -> Option<Self> {
        (table.len() == CURVE.key_count()).then_some(Self(table))
    }
}

impl Default for ChunkSet {
    fn default() -> Self {
        Self::new()
    }
}

impl From<ChunkSet> for RunTable {
    fn from(set: ChunkSet) -> Self {
        set.0
    }
}

impl Extend<ChunkPos> for ChunkSet {
    fn extend<I: IntoIterator<Item = ChunkPos>>(&mut self, chunks: I) {
        for chunk in chunks {
            self.insert(chunk);
        }
    }
}

impl FromIterator<ChunkPos> for ChunkSet {
    fn from_iter<I: IntoIterator<Item = ChunkPos>>(chunks: I) -> Self {
        let mut set = Self::new();
        set.extend(chunks);
        set
    }
}

impl fmt::Debug for ChunkSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "ChunkSet({} chunks)", self.len())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_difference_holds_the_bits_of_one_mask_that_the_other_lacks() {
        let set = |mask: u64| -> ChunkSet {
            let keys = (0..6).filter(|key| mask >> key & 1 == 1);
            keys.filter_map(|key| CURVE.chunk(Key::new(key))).collect()
        };
        for (ours, theirs) in (0..64).flat_map(|ours| (0..64).map(move |theirs| (ours, theirs))) {
            assert_eq!(set(ours).difference(&set(theirs)), set(ours & !theirs));
        }
    }
}
