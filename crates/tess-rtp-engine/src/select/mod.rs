//! Which chunks an area tries, and which of the safe ones it gives.

pub(crate) mod aged;
pub(crate) mod area_table;
pub(crate) mod clearance;
pub(crate) mod draws;
pub(crate) mod look_ahead;
pub(crate) mod passes;
pub(crate) mod selector;
pub(crate) mod spacing;
