//! Spots that are in a record before anyone sees them.

pub(crate) mod picker;
