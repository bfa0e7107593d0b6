//! Draws the spots of all areas, and records them only once the pack is ready.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use rtp_anvil::DimensionId;
use tess_rtp_engine::{Ledger, Reservation};

use super::part::Part;
use crate::error::{Error, Result};
use crate::report::{Shortage, Warnings};
use crate::settings::Grouping;
use crate::state::{Access, State};

/// What kept a pack from being written.
pub(super) enum Fault<E> {
    /// The caller's step.
    Stage(E),
    Own(Error),
}

impl<E> From<Error> for Fault<E> {
    fn from(error: Error) -> Self {
        Self::Own(error)
    }
}

impl<E> From<tess_rtp_engine::Error> for Fault<E> {
    fn from(error: tess_rtp_engine::Error) -> Self {
        Self::Own(error.into())
    }
}

/// Fills each part to its count, sharing scarce land fairly, and gives what `prepare` made of the
/// parts and their reservations. If another process takes some of the chunks meanwhile, they are
/// replaced and `prepare` runs again.
pub(super) fn fill<T, E>(
    parts: &mut [Part],
    mut prepare: impl FnMut(&[Part], &[Reservation]) -> Result<T, Fault<E>>,
) -> Result<T, Fault<E>> {
    let mut ledgers = open(parts)?;
    let lacking = |part: &Part| Reservation::new(part.trigger().as_str(), part.lacking());
    let mut wanted: Vec<_> = parts.iter().map(lacking).collect();
    let prepared =
        Ledger::share_out(ledgers.values_mut(), &mut wanted, |wanted| prepare(parts, wanted))?;

    for (id, ledger) in &mut ledgers {
        let mut warnings = None;
        let mut unreadable = 0;
        let all = parts.iter_mut().zip(&wanted);
        for (part, got) in all.filter(|(part, _)| part.area.dimension().id() == id) {
            let tally = ledger.area_stats(got.area()).map(|stats| stats.tally).unwrap_or_default();
            unreadable = tally.unreadable.max(unreadable);
            warnings.get_or_insert_with(|| Warnings::new(part.area.dimension()));
            part.target.warn_of_foreign(got.unrecorded_spots());
            part.new_spots = got.unrecorded_spots().len() as u64;
            part.new_places = got.unrecorded_places().len() as u64;
            if got.missing() > 0 {
                let asked = (part.lacking() as u64).try_into().ok();
                let drawn = got.len() as u64;
                let mut shortage =
                    Shortage::new(&part.area, Grouping::default(), asked, drawn, &tally);
                shortage.coverage.take_if(|_| part.generates);
                part.shortage = Some(shortage);
            }
        }
        if let Some(mut warnings) = warnings {
            warnings.extend(ledger.take_warnings());
            warnings.expect_in_all(unreadable);
            warnings.log();
        }
    }
    Ok(prepared)
}

/// A ledger for each dimension, with each part's area under its trigger.
fn open(parts: &[Part]) -> Result<BTreeMap<DimensionId, Ledger>> {
    let mut ledgers = BTreeMap::new();
    for part in parts {
        let dimension = part.area.dimension();
        let ledger = match ledgers.entry(dimension.id().clone()) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                let State { record, verdicts, .. } = dimension.open_state(Access::Give)?;
                entry.insert(Ledger::builder().record(record).verdicts(verdicts).build())
            }
        };
        // The record lacks the installed spots after a reset, or if their pack had no state.
        for installed in part.kept.iter().map(|kept| &kept.installed) {
            ledger.keep(installed.spots().map(|spot| spot.chunk()).chain(installed.places()));
        }
        let area = part.area.engine_area()?.ask_host(part.generates);
        let mut rng = part.area.settings().spread.generator()?;
        ledger.add_area(part.trigger().as_str(), &part.site, area, &mut rng)?;
    }
    for (id, ledger) in ledgers.iter_mut().filter(|(_, ledger)| ledger.keeps_times()) {
        if let Some(part) = parts.iter().find(|part| part.area.dimension().id() == id) {
            ledger.follow_times(&part.area.dimension().waiting()?)?;
        }
    }
    Ok(ledgers)
}
