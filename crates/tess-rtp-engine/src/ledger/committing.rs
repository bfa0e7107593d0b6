//! From reservations to the record.

use rtp_curve::{ChunkPos, ColumnPos};
use rtp_state::{ChunkSet, Commit};
use rtp_survey::Spot;

use super::reservation::Reservation;
use super::reserving::Files;
use super::{Group, Ledger};
use crate::error::Error;

impl Ledger {
    /// Waits for `count` spots of an area, which are in the record when this returns. They are fewer only if the
    /// area has no more.
    ///
    /// # Errors
    /// If no area has this name, or the record cannot be written.
    pub fn take(&mut self, area: &str, count: usize) -> Result<Vec<Spot>, Error> {
        let slot = self.slot(area)?;
        self.take_with(area, count, |ledger, wanted| ledger.reserve_all(slot, wanted, Files::Look))
    }

    /// [Takes](Self::take) up to `count` of the spots that [pulses](Self::pulse) have made ready. It waits only
    /// for the record.
    ///
    /// # Errors
    /// As [`take`](Self::take).
    pub fn try_take(&mut self, area: &str, count: usize) -> Result<Vec<Spot>, Error> {
        self.slot(area)?;
        self.take_with(area, count, Self::reserve)
    }

    fn take_with(
        &mut self,
        area: &str,
        count: usize,
        reserve: impl Fn(&mut Self, &mut Reservation),
    ) -> Result<Vec<Spot>, Error> {
        let mut wanted = Reservation::new(area, count);
        loop {
            reserve(self, &mut wanted);
            if self.commit([&mut wanted]).inspect_err(|_| self.release_pending(&mut wanted))? {
                return Ok(wanted.into_spots());
            }
        }
    }

    /// Has the next commit record these chunks too, as those of spots that still wait in a datapack. No area
    /// draws them from now on.
    pub fn keep(&mut self, chunks: impl IntoIterator<Item = ChunkPos>) {
        let is_new = |chunk: &ChunkPos| {
            !self.record.given().contains(*chunk) && self.reserved.insert(*chunk)
        };
        let new: ChunkSet = chunks.into_iter().filter(is_new).collect();
        if !new.is_empty() {
            self.kept.union_with(&new);
            self.engines_mut().for_each(|engine| engine.mark_given(&new));
        }
    }

    /// Records the spots of these reservations in one step, and returns whether it did. If not, another process
    /// has given some of their chunks out: those spots are dropped, so reserve and commit again.
    ///
    /// # Errors
    /// If the record cannot be written. The spots stay reserved, and must not be handed out.
    pub fn commit<'a>(
        &mut self,
        reservations: impl IntoIterator<Item = &'a mut Reservation>,
    ) -> Result<bool, Error> {
        let reservations: Vec<_> = reservations.into_iter().collect();
        let pending = reservations.iter().flat_map(|it| it.pending()).map(ColumnPos::chunk);
        let mut chunks: Vec<_> = pending.chain(self.kept.iter()).collect();
        // The members of a team share chunks.
        chunks.sort_unstable();
        chunks.dedup();
        let Commit::Taken(taken) = self.record_chunks(&chunks)? else {
            self.note_recorded(&chunks);
            for it in reservations {
                (it.recorded_spots, it.recorded_places) = (it.spots.len(), it.places.len());
            }
            return Ok(true);
        };
        self.catch_up();
        let taken: ChunkSet = taken.into_iter().collect();
        let kept_by_others = taken.iter().filter(|chunk| self.kept.remove(*chunk)).collect();
        self.unreserve(kept_by_others);
        for reservation in reservations {
            let before = reservation.len();
            self.unreserve(reservation.strike(|chunk| taken.contains(chunk)));
            if let Some(&slot) = self.slots.get(reservation.area()) {
                let (tally, lost) = (&mut self.queues_mut(slot).tally, before - reservation.len());
                tally.safe = tally.safe.saturating_sub(lost as u64);
                tally.given += lost as u64;
            }
        }
        Ok(false)
    }

    fn note_recorded(&mut self, chunks: &[ChunkPos]) {
        for &chunk in chunks {
            self.reserved.remove(chunk);
            self.reused.remove(&chunk);
            self.known.insert(chunk);
        }
        if !self.kept.is_empty() {
            self.kept = ChunkSet::new();
        }
    }

    /// Adds the chunks that were found bad to the [store](crate::LedgerBuilder::verdicts), so that no later run
    /// reads them again.
    ///
    /// # Errors
    /// If the store cannot be written.
    pub fn store_verdicts(&mut self) -> Result<(), Error> {
        for Group { engine, stored } in &mut self.groups {
            let (Some(store), Some(stored)) = (&self.store, stored) else { continue };
            let bad = engine.bad_chunks();
            if bad != *stored {
                store.write_bad_chunks(&bad)?;
                *stored = bad;
            }
        }
        Ok(())
    }
}
