//! Giving chunks again that were given out long ago.
//!
//! Such a chunk stays in the record. What makes it one reservation's alone is that its time is renewed.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use rtp_curve::{ChunkPos, Rect};
use rtp_state::{ChunkSet, Commit, StateError, TimeTable};

use super::reservation::Reservation;
use super::{Ledger, Slot};
use crate::error::Error;
use crate::select::aged::Aged;

/// The old chunks that one call reads, on the caller's thread.
const MOST_TRIES: usize = 64;

impl Ledger {
    /// For areas that [reuse](crate::Area::reuse_after) chunks. It dates the chunks from now that were given out
    /// with no such area, and keeps those in `waiting` from aging: their spots still wait for a player, as in a
    /// datapack. Call it before the first spot is taken, and then every few minutes.
    ///
    /// # Errors
    /// If the record's times cannot be read or written.
    pub fn follow_times(&mut self, waiting: &ChunkSet) -> Result<(), Error> {
        let Some(times) = &mut self.times else { return Ok(()) };
        times.fill(self.record.given(), SystemTime::now())?;
        Ok(times.set_waiting(waiting, SystemTime::now())?)
    }

    /// Whether an area [reuses](crate::Area::reuse_after) chunks, or has.
    pub fn keeps_times(&self) -> bool {
        self.times.is_some()
    }

    pub(super) fn start_reusing(&mut self, slot: Slot) {
        self.queues_mut(slot).aged = Some(Aged::default());
        let in_memory = || Box::new(TimeTable::default()) as _;
        self.times.get_or_insert_with(|| self.record.times().unwrap_or_else(in_memory));
    }

    /// For an area that has no fresh chunk left.
    pub(super) fn reuse(&mut self, slot: Slot, wanted: &mut Reservation) {
        if let Err(error) = self.take_in_aged(slot) {
            self.times_error = Some(error);
        }
        for _ in 0..MOST_TRIES {
            let aged = self.queues_mut(slot).aged.as_mut().filter(|_| wanted.missing() > 0);
            let Some((chunk, until)) =
                aged.and_then(|it| Some((it.untried.pop_front()?, it.until)))
            else {
                return;
            };
            if !self.known.contains(chunk) || self.reserved.contains(chunk) {
                continue;
            }
            let Some(spot) = self.read_spot(slot, chunk) else { continue };
            let (area, column) = (self.queues_mut(slot), spot.pos().column());
            if area.selector.spacing.shuts_out(column)
                || !area.aged.iter().all(|it| it.is_clear(column))
            {
                continue;
            }
            area.tally.safe += 1;
            area.selector.spacing.add(column);
            wanted.spots.push(spot);
            self.reused.insert(chunk, Some(until));
            self.tell_of_reserved(column);
        }
    }

    /// Looks for the chunks that have grown old, once the area has tried those that it knew of.
    pub(super) fn take_in_aged(&mut self, slot: Slot) -> Result<(), StateError> {
        // A run that ends gives no chunk twice, however short the age.
        let now = if self.endless { SystemTime::now() } else { self.started };
        let area = &mut self.groups[slot.group].engine.queues_mut()[slot.at];
        let aged = area.aged.as_mut().filter(|aged| aged.untried.is_empty());
        let (Some(aged), Some(times), Some(site)) = (aged, &mut self.times, &area.plan.limits)
        else {
            return Ok(());
        };
        let until =
            now.checked_sub(area.plan.reuse_after.unwrap_or(Duration::MAX)).unwrap_or(UNIX_EPOCH);
        let old = times.between(aged.until, until)?;
        aged.until = until.max(aged.until);
        aged.note_old(&old, self.record.given(), area.plan.clearance);
        self.reserved.iter().for_each(|chunk| aged.note_given(chunk));
        let zone = area.plan.zone(site.mask());
        aged.untried.extend(old.into_iter().filter(|it| zone.reaches(Rect::cell(it.x, it.z))));
        Ok(())
    }

    /// Commits the reused ones among the chunks to the record's times, and the others to the record.
    pub(super) fn record_chunks(&mut self, chunks: &[ChunkPos]) -> Result<Commit, StateError> {
        let Some(times) = &mut self.times else { return self.record.commit(chunks) };
        if let Some(error) = self.times_error.take() {
            return Err(error);
        }
        let due = chunks.iter().filter_map(|chunk| Some(((*self.reused.get(chunk)?)?, *chunk)));
        let mut due: Vec<_> = due.collect();
        due.sort_unstable();
        for same in due.chunk_by(|a, b| a.0 == b.0) {
            let renewed: Vec<_> = same.iter().map(|it| it.1).collect();
            if let taken @ Commit::Taken(_) = times.renew(&renewed, same[0].0, SystemTime::now())? {
                return Ok(taken);
            }
            self.reused.extend(renewed.into_iter().map(|chunk| (chunk, None)));
        }
        let fresh: Vec<_> =
            chunks.iter().copied().filter(|it| !self.reused.contains_key(it)).collect();
        // The time goes first, so that no chunk in the record has one from before a reset.
        times.set(&fresh, SystemTime::now())?;
        self.record.commit(&fresh)
    }
}
