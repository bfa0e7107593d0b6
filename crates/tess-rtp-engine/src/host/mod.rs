//! What a host and its engine hand each other.

pub(crate) mod approval;
pub(crate) mod clock;
pub(crate) mod spots;
#[cfg(feature = "anvil")]
pub(crate) mod state;
pub(crate) mod stats;
