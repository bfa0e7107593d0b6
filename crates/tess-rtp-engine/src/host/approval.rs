//! The host's say on each spot.

use std::time::Duration;

/// The host's answer on a verified spot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Approval {
    /// The spot may be handed out.
    Accept,
    /// Ask again next pulse, as when the chunk is still loading. The area's later spots wait too.
    Later,
    /// No area uses this chunk until it is [pardoned](crate::Engine::pardon).
    Reject,
    /// No area uses this chunk for so long.
    RejectFor(Duration),
}
