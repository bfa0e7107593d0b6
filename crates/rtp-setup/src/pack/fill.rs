//! Draws the spots of all areas, and records them only once the pack is ready.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::num::NonZeroU64;

use rtp_curve::ChunkPos;
use rtp_state::{ChunkSet, Commit};
use rtp_survey::Spot;

use super::part::Part;
use crate::draw::Drawing;
use crate::error::{Error, Result};
use crate::settings::Grouping;
use crate::state::{Access, State};

/// The state of a dimension, and the chunks of the pack that are not in its record yet.
struct Pending {
    state: State,
    chunks: ChunkSet,
}

/// Fills each part to its count, and gives what `prepare` made of them. If another process takes
/// some of the chunks meanwhile, they are replaced and `prepare` runs again.
pub(super) fn fill<T, E: From<Error>>(
    parts: &mut [Part],
    mut prepare: impl FnMut(&[Part]) -> Result<T, E>,
) -> Result<T, E> {
    let mut dimensions = BTreeMap::new();
    for part in parts.iter() {
        let pending = match dimensions.entry(part.area.dimension().id().clone()) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                let state = part.area.dimension().open_state(Access::Give)?;
                entry.insert(Pending { state, chunks: ChunkSet::new() })
            }
        };
        // The record lacks the installed spots after a reset, or if their pack had no state.
        let given = pending.state.record.given();
        let installed = part.kept.iter().flat_map(|kept| kept.installed.spots());
        let chunks = installed.map(|spot| spot.chunk());
        pending.chunks.extend(chunks.filter(|&chunk| !given.contains(chunk)));
    }
    loop {
        for (dimension, pending) in &mut dimensions {
            for part in parts.iter_mut().filter(|part| part.area.dimension().id() == dimension) {
                pending.draw(part)?;
            }
        }
        let prepared = prepare(parts)?;
        let mut is_recorded = true;
        for (dimension, pending) in &mut dimensions {
            let taken = pending.commit()?;
            is_recorded &= taken.is_empty();
            for part in parts.iter_mut().filter(|part| part.area.dimension().id() == dimension) {
                part.drawn.retain(|spot| taken.binary_search(&spot.chunk()).is_err());
            }
        }
        if is_recorded {
            return Ok(prepared);
        }
    }
}

impl Pending {
    /// Draws what the part lacks, from chunks that neither the record nor the pack has.
    fn draw(&mut self, part: &mut Part) -> Result<()> {
        let lacking =
            NonZeroU64::new(part.area.settings().pack.count.get().saturating_sub(part.len()));
        if lacking.is_none() || part.shortage.is_some() {
            return Ok(());
        }
        let mut given = self.chunks.clone();
        given.union_with(self.state.record.given());
        let state = State { record: Box::new(given), verdicts: self.state.verdicts.clone() };
        let mut drawing = Drawing::start(&part.area, lacking, Grouping::default(), || Ok(state))?;
        let spots = drawing.take(u64::MAX)?;
        part.target.warn_of_foreign(&spots);
        self.chunks.extend(spots.iter().map(Spot::chunk));
        part.drawn.extend(spots);
        part.shortage = drawing.finish();
        Ok(())
    }

    /// Records the chunks, or else forgets those that another process took and gives them, sorted.
    fn commit(&mut self) -> Result<Vec<ChunkPos>> {
        let chunks: Vec<_> = self.chunks.iter().collect();
        let Commit::Taken(mut taken) = self.state.record.commit(&chunks)? else {
            self.chunks = ChunkSet::new();
            return Ok(Vec::new());
        };
        for &chunk in &taken {
            self.chunks.remove(chunk);
        }
        taken.sort_unstable();
        Ok(taken)
    }
}
