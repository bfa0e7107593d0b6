//! Draws the spots of all areas, and records them only once the pack is ready.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::num::NonZeroU64;

use anyhow::Result;
use tess_rtp::curve::ChunkPos;
use tess_rtp::engine::Spot;
use tess_rtp::state::{ChunkSet, Commit};

use super::part::Part;
use crate::commands::draw::Drawing;
use crate::exit::Ending;
use crate::output::terminal;
use crate::state::{IfAbsent, State};

/// The state of a dimension, and the chunks of the pack that are not in its record yet.
struct Pending {
    state: State,
    chunks: ChunkSet,
}

/// Fills each part to its count, and gives what `prepare` made of them. If another process takes
/// some of the chunks meanwhile, they are replaced and `prepare` runs again.
pub(super) fn fill<T>(
    parts: &mut [Part],
    mut prepare: impl FnMut(&[Part]) -> Result<T>,
) -> Result<T> {
    let mut dimensions = BTreeMap::new();
    for part in parts.iter() {
        let pending = match dimensions.entry(part.job.dimension.id().clone()) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                let state = part.job.open_state(IfAbsent::Create)?;
                entry.insert(Pending { state, chunks: ChunkSet::new() })
            }
        };
        // The record lacks the installed spots after a reset, or if their pack had no state.
        let given = pending.state.record.as_ref().map(|record| record.given());
        let installed = part.earlier.iter().flat_map(|earlier| earlier.installed.spots());
        let chunks = installed.map(|spot| spot.chunk());
        pending
            .chunks
            .extend(chunks.filter(|&chunk| given.is_none_or(|given| !given.contains(chunk))));
    }
    let is_one_of_many = parts.len() > 1;
    loop {
        for (dimension, pending) in &mut dimensions {
            for part in parts.iter_mut().filter(|part| part.job.dimension.id() == dimension) {
                if pending.draw(part)? == Ending::TooFew && is_one_of_many {
                    terminal::detail(format_args!(
                        "That was the area of /trigger {}.",
                        part.trigger
                    ));
                }
            }
        }
        let prepared = prepare(parts)?;
        let mut is_recorded = true;
        for (dimension, pending) in &mut dimensions {
            let taken = pending.commit()?;
            is_recorded &= taken.is_empty();
            for part in parts.iter_mut().filter(|part| part.job.dimension.id() == dimension) {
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
    fn draw(&mut self, part: &mut Part) -> Result<Ending> {
        let lacking = NonZeroU64::new(part.options.count().get().saturating_sub(part.len()));
        if lacking.is_none() || part.ran_short {
            return Ok(Ending::Done);
        }
        let mut given = self.chunks.clone();
        self.state.record.iter().for_each(|record| given.union_with(record.given()));
        let state = State { record: Some(Box::new(given)), verdicts: self.state.verdicts.clone() };
        let mut drawing = Drawing::with_state(&part.job, &part.draw, lacking, state)?;
        let spots = drawing.take(u64::MAX)?;
        part.target.warn_of_foreign(&spots);
        self.chunks.extend(spots.iter().map(Spot::chunk));
        part.drawn.extend(spots);
        let ending = drawing.finish();
        part.ran_short = ending == Ending::TooFew;
        Ok(ending)
    }

    /// Records the chunks, or else forgets those that another process took and gives them, sorted.
    fn commit(&mut self) -> Result<Vec<ChunkPos>> {
        let chunks: Vec<_> = self.chunks.iter().collect();
        let record = self.state.record.as_mut().filter(|_| !chunks.is_empty());
        let Some(Commit::Taken(mut taken)) = record.map(|it| it.commit(&chunks)).transpose()?
        else {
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
