//! The names of areas and entries.

use rtp_curve::ChunkPos;

/// Names an area of one backlog. Never reused, so the id of a removed area stays dead.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct AreaId(pub(crate) u64);

/// Names an entry of one backlog. Never reused; an older entry's ticket compares as less.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Ticket {
    // First, so that it decides the order.
    pub(crate) serial: u64,
    pub(crate) area: AreaId,
    pub(crate) chunk: ChunkPos,
}

impl Ticket {
    /// The area whose queue holds the entry.
    pub const fn area(self) -> AreaId {
        self.area
    }

    /// The candidate.
    pub const fn chunk(self) -> ChunkPos {
        self.chunk
    }
}
