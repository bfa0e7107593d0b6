//! The unused spots and places of an installed pack, judged again.

use std::collections::HashMap;
use std::hash::Hash;
use std::{panic, thread};

use log::warn;
use rtp_curve::{BlockPos, ChunkPos};
use rtp_game::{GameId, InstalledArea, PackArea, PlaceFate};
use rtp_survey::{ChunkVerdict, ColumnVerdict, Probe, Survey};

use super::places;
use crate::error::{Error, Result};
use crate::words::counted;

/// What a top-up goes on from.
pub(super) struct Kept {
    pub(super) installed: InstalledArea,
    /// The unused spots that are still good, with the block under each.
    spots: HashMap<BlockPos, GameId>,
    /// The unused places that are not struck out.
    places: HashMap<ChunkPos, PlaceFate>,
}

impl Kept {
    /// Keeps the spots that could be picked today, but for being given out. A place whose land
    /// exists by now is judged as any chunk is, and the others stay if the area `generates`.
    pub(super) fn judge(
        installed: InstalledArea,
        survey: &Survey<'_>,
        threads: usize,
        generates: bool,
    ) -> Result<Self> {
        let unused: Vec<_> = installed.unused().collect();
        let spots = judge_all(survey, threads, &unused, judge_spot)?;
        let unused: Vec<_> = installed.unused_places().collect();
        let mut places =
            judge_all(survey, threads, &unused, |probe, place| judge_place(survey, probe, place))?;
        let lost = places.extract_if(|_, fate| !generates && *fate == PlaceFate::Keep).count();
        if lost > 0 {
            warn!(
                "struck out {} of {} in land that is not generated, which --generate would keep",
                counted(lost as u64, "place"),
                installed.path().display()
            );
        }
        Ok(Self { installed, spots, places })
    }

    pub(super) fn len(&self) -> u64 {
        (self.spots.len() + self.places.len()) as u64
    }

    pub(super) fn struck_out(&self) -> u64 {
        (self.installed.unused().len() + self.installed.unused_places().len()) as u64 - self.len()
    }

    /// Those whose land is still to be generated.
    pub(super) fn places(&self) -> u64 {
        self.places.values().filter(|fate| **fate == PlaceFate::Keep).count() as u64
    }

    /// The spots, with those that places have become.
    pub(super) fn spots(&self) -> impl Iterator<Item = BlockPos> {
        let of_places = self.places.values().filter_map(|fate| match fate {
            PlaceFate::Spot(feet, _) => Some(*feet),
            _ => None,
        });
        self.spots.keys().copied().chain(of_places)
    }

    pub(super) fn to_pack_area(&self) -> PackArea {
        let fate = |place| self.places.get(&place).cloned().unwrap_or(PlaceFate::StrikeOut);
        PackArea::top_up(&self.installed, |spot| self.spots.get(&spot).cloned())
            .keep_places(&self.installed, fate)
    }
}

/// What `judge` gives for each item that passes.
fn judge_all<K: Copy + Eq + Hash + Send + Sync, V: Send>(
    survey: &Survey<'_>,
    threads: usize,
    items: &[K],
    judge: impl Fn(&mut Probe<'_>, K) -> Result<Option<V>> + Sync,
) -> Result<HashMap<K, V>> {
    let judge_share = &|share: &[K]| -> Vec<Result<Option<(K, V)>>> {
        let mut probe = survey.probe();
        share.iter().map(|&item| Ok(judge(&mut probe, item)?.map(|it| (item, it)))).collect()
    };
    let shares = items.chunks(items.len().div_ceil(threads).max(1));
    let verdicts = thread::scope(|scope| -> Result<Vec<_>> {
        let start = |share| thread::Builder::new().spawn_scoped(scope, move || judge_share(share));
        let workers: Vec<_> = shares.map(start).collect::<Result<_, _>>().map_err(Error::Thread)?;
        let joined = workers.into_iter().map(|worker| worker.join());
        Ok(joined.flat_map(|share| share.unwrap_or_else(|it| panic::resume_unwind(it))).collect())
    })?;

    let faults: Vec<_> = verdicts.iter().filter_map(|verdict| verdict.as_ref().err()).collect();
    if let Some(first) = faults.first() {
        // That is a world out of reach, not damage, and no reason to throw the pack away.
        if faults.len() > 1 && faults.len() == items.len() {
            return Err(Error::TopUp(format!("no spot can be judged again: {first}")));
        }
        let spots = counted(faults.len() as u64, "spot");
        warn!("struck out {spots} in chunks that cannot be read: {first}");
    }
    Ok(verdicts.into_iter().flatten().flatten().collect())
}

/// The block under a spot that passes.
fn judge_spot(probe: &mut Probe<'_>, spot: BlockPos) -> Result<Option<GameId>> {
    if probe.barrier(spot.column()).is_some() {
        return Ok(None);
    }
    let ColumnVerdict::Safe(now) = probe.spot(spot)? else { return Ok(None) };
    Ok(GameId::parse(now.ground()).ok())
}

fn judge_place(
    survey: &Survey<'_>,
    probe: &mut Probe<'_>,
    place: ChunkPos,
) -> Result<Option<PlaceFate>> {
    let corner = place.origin();
    if !places::is_open(probe, place) {
        return Ok(None);
    }
    // The probe keeps its files open, so it is the quicker way to ask this.
    if probe.spot(BlockPos::new(corner.x, 0, corner.z))? == ColumnVerdict::Ungenerated {
        return Ok(Some(PlaceFate::Keep));
    }
    let ChunkVerdict::Safe(spot) = survey.check(corner)?.chunk else { return Ok(None) };
    Ok(GameId::parse(spot.ground()).ok().map(|ground| PlaceFate::Spot(spot.pos(), ground)))
}
