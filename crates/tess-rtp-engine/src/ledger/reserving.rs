//! Setting spots aside, and giving them back.

use hashbrown::HashSet;
use rtp_curve::{ChunkPos, ColumnPos};
use rtp_survey::{ChunkVerdict, Spot};

use super::reservation::Reservation;
use super::{Ledger, Slot};
use crate::engine::files::Looks;
use crate::engine::on_demand::{Next, middle};

/// Whether the files that a spot rests on are looked at before it is reserved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Files {
    Look,
    /// They were read a moment ago.
    Trust,
}

impl Ledger {
    /// Adds the area's ready spots to a reservation, as far as it lacks any, with no waiting. It looks at the
    /// region files of each spot and its way out first. An area that does not exist has no spot.
    pub fn reserve(&mut self, wanted: &mut Reservation) {
        if let Some(&slot) = self.slots.get(wanted.area()) {
            self.reserve_ready(slot, wanted, Files::Look);
        }
    }

    /// Reserves until nothing is missing or the area has no spot left.
    pub(super) fn reserve_all(&mut self, slot: Slot, wanted: &mut Reservation, files: Files) {
        loop {
            self.reserve_ready(slot, wanted, files);
            if wanted.missing() == 0 || self.is_idle(slot) {
                return;
            }
            self.groups[slot.group].engine.work_for(slot.at);
        }
    }

    fn reserve_ready(&mut self, slot: Slot, wanted: &mut Reservation, files: Files) {
        self.expect(slot, wanted.missing());
        let mut looks = (files == Files::Look).then(Looks::default);
        while wanted.missing() > 0 {
            let engine = &mut self.groups[slot.group].engine;
            let Some(next) = engine.claim(slot.at, looks.as_mut()) else { break };
            let column = match next {
                Next::Spot(spot) => {
                    let column = spot.pos().column();
                    match self.queues_mut(slot).selector.teams.remove(&spot.chunk()) {
                        Some(team) => wanted.spots.extend(team),
                        None => wanted.spots.push(spot),
                    }
                    column
                }
                Next::Place(chunk) => {
                    wanted.places.push(chunk);
                    middle(chunk)
                }
            };
            self.tell_of_reserved(column);
        }
        if wanted.missing() > 0 && self.queues(slot).aged.is_some() && self.has_no_fresh(slot) {
            self.reuse(slot, wanted);
        }
    }

    /// The area that has taken the spot in this column knows of it already.
    pub(super) fn tell_of_reserved(&mut self, column: ColumnPos) {
        self.reserved.insert(column.chunk());
        if self.slots.len() > 1 {
            self.engines_mut().for_each(|engine| engine.note_reserved(column.chunk()));
            self.all_queues().for_each(|area| area.selector.spacing.add(column));
        }
        if self.times.is_some() {
            let aged = self.all_queues().filter_map(|area| area.aged.as_mut());
            aged.for_each(|aged| aged.note_given(column.chunk()));
        }
        self.columns.extend((!self.endless).then_some(column));
    }

    /// An area's spot in a chunk that it has not drawn, judged on this thread.
    pub(super) fn read_spot(&self, slot: Slot, chunk: ChunkPos) -> Option<Spot> {
        let found =
            self.survey_at(slot).check(chunk.origin()).ok().filter(|it| !it.chunk_outside)?;
        let ChunkVerdict::Safe(spot) = found.chunk else { return None };
        let is_stale = spot.way_out().chain([chunk]).any(|it| self.unsaved.contains(it));
        (!is_stale).then_some(spot)
    }

    pub(super) fn expect(&mut self, slot: Slot, spots: usize) {
        if let Some(look_ahead) = &mut self.queues_mut(slot).look_ahead {
            look_ahead.expect(spots);
        }
    }

    /// Makes the chunks of a reservation available again, but for those that it has in the record.
    pub fn release(&mut self, mut unwanted: Reservation) {
        self.release_pending(&mut unwanted);
    }

    pub(super) fn release_pending(&mut self, unwanted: &mut Reservation) {
        let columns: HashSet<ColumnPos> = unwanted.pending().collect();
        if columns.is_empty() {
            return;
        }
        self.columns.retain(|column| !columns.contains(column));
        let has_reused = columns.iter().any(|it| self.reused.contains_key(&it.chunk()));
        for area in self.all_queues() {
            if has_reused {
                area.retry_aged();
            }
            columns.iter().for_each(|column| area.selector.spacing.remove(*column));
            area.may_regain |= area.plan.clearance.max(area.plan.min_distance) > 0;
        }
        self.unreserve(unwanted.strike(|_| true));
    }

    /// Gives the areas back those of the chunks that nobody has recorded.
    pub(super) fn unreserve(&mut self, mut chunks: Vec<ChunkPos>) {
        chunks.iter().for_each(|chunk| _ = self.reused.remove(chunk));
        chunks.retain(|chunk| self.reserved.remove(*chunk) && !self.known.contains(*chunk));
        self.engines_mut().for_each(|engine| engine.take_back(chunks.iter().copied()));
    }
}
