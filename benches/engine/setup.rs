//! What all rows of the suite share.

use std::alloc::System;
use std::time::Duration;

use rand_core::SeedableRng;
use rand_pcg::Pcg64;
use stats_alloc::{INSTRUMENTED_SYSTEM, StatsAlloc};

#[global_allocator]
pub(crate) static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

pub(crate) const BUDGET: Duration = Duration::from_millis(1);

pub(crate) fn rng() -> Pcg64 {
    Pcg64::seed_from_u64(1)
}
