//! Judging the spots of a stock again, whenever the land around them may have changed.

use std::collections::HashMap;

use tess_rtp_engine::{BlockPos, RegionPos, Source};

/// The revisions of a spot's region file and of the eight around it, which its way out may cross.
type Surroundings = [Option<u64>; 9];

#[derive(Debug, Default)]
pub(super) struct Rechecks {
    /// For each spot that was safe, its surroundings then, and whether it was safe in them twice. The second
    /// look catches a write so soon after the first that the file's time stayed the same.
    safe: HashMap<BlockPos, (Surroundings, bool)>,
}

impl Rechecks {
    /// For when the claims or the borders have changed.
    pub(super) fn forget(&mut self) {
        self.safe.clear();
    }

    /// Returns the spots that are not safe, and forgets those that are not among `spots`.
    pub(super) fn find_unsafe(
        &mut self,
        source: &dyn Source,
        mut spots: Vec<BlockPos>,
        mut is_safe: impl FnMut(BlockPos) -> bool,
    ) -> Vec<BlockPos> {
        let (before, mut revisions) = (std::mem::take(&mut self.safe), HashMap::new());
        spots.retain(|&spot| {
            let RegionPos { x, z } = spot.chunk().region();
            let around: Surroundings = std::array::from_fn(|at| {
                let region = RegionPos::new(x + at as i32 % 3 - 1, z + at as i32 / 3 - 1);
                *revisions.entry(region).or_insert_with(|| source.revision(region))
            });
            // A source that has no revisions cannot tell that nothing changed.
            let same = before.get(&spot).filter(|(then, _)| *then == around && around[4].is_some());
            let is_safe = same.is_some_and(|(_, twice)| *twice) || is_safe(spot);
            self.safe.extend(is_safe.then_some((spot, (around, same.is_some()))));
            !is_safe
        });
        spots
    }
}
