//! Many spots of many areas at once, as for a datapack, with scarce land shared among them.
//!
//! The areas draw one after the other, so that the threads have no say in the spots. An area that comes out short
//! then takes over chunks from those that can draw others, or that have more than it has.

use std::cmp::Reverse;

use hashbrown::HashSet;
use rtp_curve::{ChunkPos, ColumnPos};
use rtp_landing::Columns;

use super::reservation::Reservation;
use super::reserving::Files;
use super::{Ledger, Slot};
use crate::engine::on_demand::{Next, middle};
use crate::error::Error;

/// One reservation while the land is shared.
struct Share<'a> {
    slot: Slot,
    wanted: &'a mut Reservation,
    /// Its area has no chunk left that is free.
    exhausted: bool,
    /// The chunks of others that give it no spot.
    useless: HashSet<ChunkPos>,
}

impl Ledger {
    /// Fills reservations from the ledgers that have their areas, runs `prepare`, and commits them with the
    /// [kept](Self::keep) chunks. Where areas overlap and the land is too little, each gets as many spots as the
    /// others, as far as it wants and reaches them.
    ///
    /// `prepare` is a step such as writing the file that will hold the spots. If it fails, no chunk is used up. It
    /// runs again if another process takes some of the chunks meanwhile, so it must show the spots to nobody.
    ///
    /// # Errors
    /// If no ledger has one of the areas, `prepare` fails, or a record or the verdicts cannot be written.
    pub fn share_out<'a, T, E: From<Error>>(
        ledgers: impl IntoIterator<Item = &'a mut Self>,
        wanted: &mut [Reservation],
        prepare: impl FnMut(&[Reservation]) -> Result<T, E>,
    ) -> Result<T, E> {
        let mut ledgers: Vec<_> = ledgers.into_iter().collect();
        let owner = |it: &Reservation| {
            let owner = ledgers.iter().position(|ledger| ledger.slots.contains_key(it.area()));
            owner.ok_or_else(|| Error::NoSuchArea(it.area.clone()))
        };
        let owners: Vec<_> = wanted.iter().map(owner).collect::<Result<_, _>>()?;
        fill_and_commit(&mut ledgers, wanted, &owners, prepare).inspect_err(|_| {
            wanted.iter_mut().zip(owners).for_each(|(it, at)| ledgers[at].release_pending(it));
        })
    }

    fn share<'a>(&mut self, wanted: impl Iterator<Item = &'a mut Reservation>) {
        let share = |wanted: &'a mut Reservation| {
            let slot = *self.slots.get(wanted.area())?;
            Some(Share { slot, wanted, exhausted: false, useless: HashSet::new() })
        };
        let mut shares: Vec<_> = wanted.filter_map(share).collect();
        // An area that needs much room would find none between the spots of one that needs little.
        shares.sort_by_key(|share| Reverse(self.queues(share.slot).plan.min_distance));
        loop {
            for share in shares.iter_mut().filter(|share| !share.exhausted) {
                let is_late = !self.reserved.is_empty();
                let area = self.queues_mut(share.slot);
                if is_late && area.look_ahead.is_some_and(|it| !it.has_begun()) {
                    area.selector.renew_gap();
                }
                self.reserve_all(share.slot, share.wanted, Files::Trust);
                share.exhausted = share.wanted.missing() > 0;
            }
            if !self.even_out(&mut shares) {
                return;
            }
        }
    }

    /// Returns whether a chunk went from one area to another.
    fn even_out(&mut self, shares: &mut [Share<'_>]) -> bool {
        let mut poorest_first: Vec<_> = (0..shares.len()).collect();
        poorest_first.sort_by_key(|at| shares[*at].wanted.len());
        let mut moved = false;
        for &poor in &poorest_first {
            for &rich in poorest_first.iter().rev() {
                if let Ok([poor, rich]) = shares.get_disjoint_mut([poor, rich]) {
                    moved |= self.hand_over(rich, poor);
                }
            }
        }
        moved
    }

    /// Goes through the chunks of `rich` from the last, which it needs least for an even spread.
    fn hand_over(&mut self, rich: &mut Share<'_>, poor: &mut Share<'_>) -> bool {
        let owes = |rich: &Share<'_>, poor: &Share<'_>| {
            poor.exhausted
                && poor.wanted.missing() > 0
                && (!rich.exhausted || rich.wanted.len() > poor.wanted.len() + 1)
        };
        let before = poor.wanted.len();
        for at in (rich.wanted.recorded_places..rich.wanted.places.len()).rev() {
            if !owes(rich, poor) {
                break;
            }
            if self.take_over(rich.slot, poor, middle(rich.wanted.places[at]), true) {
                rich.wanted.places.swap_remove(at);
            }
        }
        for at in (rich.wanted.recorded_spots..rich.wanted.spots.len()).rev() {
            if !owes(rich, poor) {
                break;
            }
            if self.take_over(rich.slot, poor, rich.wanted.spots[at].pos().column(), false) {
                rich.wanted.spots.swap_remove(at);
            }
        }
        let moved = (poor.wanted.len() - before) as u64;
        let tally = &mut self.queues_mut(rich.slot).tally;
        (tally.safe, tally.given) = (tally.safe.saturating_sub(moved), tally.given + moved);
        let tally = &mut self.queues_mut(poor.slot).tally;
        (tally.safe, tally.given) = (tally.safe + moved, tally.given.saturating_sub(moved));
        moved > 0
    }

    /// Gives `poor` the chunk in which `rich` has a spot or a place at `old`, if its own rule, limits and
    /// distances allow.
    fn take_over(
        &mut self,
        rich: Slot,
        poor: &mut Share<'_>,
        old: ColumnPos,
        is_place: bool,
    ) -> bool {
        let chunk = old.chunk();
        let site = self.groups[poor.slot.group].engine.site();
        let plan = &self.queues(poor.slot).plan;
        let columns = plan.zone(site.mask()).columns(chunk);
        let is_too_young = self.reused.contains_key(&chunk)
            && plan.reuse_after != self.queues(rich).plan.reuse_after;
        if columns.is_empty() || is_too_young || poor.useless.contains(&chunk) {
            return false;
        }
        let found = match is_place {
            true => {
                (plan.asks_host && columns == Columns::ALL).then_some((old, Next::Place(chunk)))
            }
            false => self.read_spot(poor.slot, chunk).map(|it| (it.pos().column(), Next::Spot(it))),
        };
        self.all_queues().for_each(|area| area.selector.spacing.remove(old));
        let found = found.filter(|(column, _)| self.queues(poor.slot).selector.is_clear(*column));
        let column = found.as_ref().map_or(old, |found| found.0);
        self.all_queues().for_each(|area| area.selector.spacing.add(column));
        self.columns.extend((column != old).then_some(column));
        match found {
            Some((_, Next::Spot(spot))) => poor.wanted.spots.push(spot),
            Some((_, Next::Place(chunk))) => poor.wanted.places.push(chunk),
            None => {
                poor.useless.insert(chunk);
                return false;
            }
        }
        true
    }
}

/// `owners` has the place of each reservation's ledger.
fn fill_and_commit<T, E: From<Error>>(
    ledgers: &mut [&mut Ledger],
    wanted: &mut [Reservation],
    owners: &[usize],
    mut prepare: impl FnMut(&[Reservation]) -> Result<T, E>,
) -> Result<T, E> {
    loop {
        for (at, ledger) in ledgers.iter_mut().enumerate() {
            ledger.share(owned_by(at, wanted, owners));
        }
        let prepared = prepare(wanted)?;
        // The records go last, so that a full disk never uses up chunks that nobody got.
        ledgers.iter_mut().try_for_each(|ledger| ledger.store_verdicts())?;
        let mut is_recorded = true;
        for (at, ledger) in ledgers.iter_mut().enumerate() {
            is_recorded &= ledger.commit(owned_by(at, wanted, owners))?;
        }
        if is_recorded {
            return Ok(prepared);
        }
    }
}

fn owned_by<'a>(
    ledger: usize,
    wanted: &'a mut [Reservation],
    owners: &[usize],
) -> impl Iterator<Item = &'a mut Reservation> {
    wanted.iter_mut().zip(owners).filter(move |(_, owner)| **owner == ledger).map(|(it, _)| it)
}
