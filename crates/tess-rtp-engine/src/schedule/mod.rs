//! The parts that an engine schedules its work with.

pub(crate) mod area_queues;
pub(crate) mod dead_ends;
pub(crate) mod memory;
pub(crate) mod reading;
pub(crate) mod requests;
pub(crate) mod shared_tables;
pub(crate) mod slice;
pub(crate) mod timers;
