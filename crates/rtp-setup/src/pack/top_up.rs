//! What a new pack does about the one that is installed.

use std::collections::HashMap;
use std::{panic, thread};

use log::warn;
use rtp_curve::{BlockPos, ColumnPos};
use rtp_game::{GameId, InstalledArea};
use rtp_survey::{ColumnVerdict, Survey};

use super::part::{Kept, Part};
use super::{Earlier, PackPlan};
use crate::area::ReadyArea;
use crate::error::{Error, Result};
use crate::game::InstalledPacks;
use crate::words::counted;

/// Gives each part the installed area with its trigger, and judges that area's spots again.
pub(super) fn continue_installed(parts: &mut [Part], plan: &PackPlan) -> Result<()> {
    let insists = plan.earlier == Earlier::Require;
    let (installed, found) = match find(parts) {
        Ok(found) => found,
        Err(error) if insists => return Err(error),
        // A new pack does not depend on the installed ones, so a fault in them stops nothing.
        Err(error) => {
            if plan.earlier == Earlier::Keep {
                warn!("{error}; the new pack keeps no spot of it");
            }
            return Ok(());
        }
    };
    match found.iter().flatten().next() {
        Some(first) => check_others(parts, plan, &installed, first)?,
        None if insists => return Err(nothing_to_top_up(&parts[0], &installed)),
        None => {}
    }
    for (part, area) in parts.iter_mut().zip(found) {
        let Some(area) = area else { continue };
        let (trigger, shown) = (area.trigger(), area.path().display());
        let leads_elsewhere = area.dimension() != part.target.id();
        if leads_elsewhere && insists {
            return Err(Error::TopUp(format!(
                "{shown}: /trigger {trigger} leads to {}, not to {}; give the options that it was written with",
                area.dimension(),
                part.target.id()
            )));
        }
        if !insists
            && (leads_elsewhere || area.name().is_some_and(|it| Some(it) != part.area.name()))
        {
            warn!(
                "{shown} has /trigger {trigger} for another area, and only one of the two packs can \
                 have it; see --trigger and --all-areas"
            );
        } else if plan.earlier != Earlier::Drop {
            installed.warn_if_never_saved(&area);
            let passed = judge_again(&part.area, &area.unused().collect::<Vec<_>>())?;
            part.kept = Some(Kept { installed: area, passed });
        } else if let unused @ 1.. = area.unused().len() {
            warn!("replacing {shown} loses its {}", counted(unused as u64, "unused spot"));
        }
    }
    Ok(())
}

/// The installed packs, and their area for each part.
fn find(parts: &[Part]) -> Result<(InstalledPacks, Vec<Option<InstalledArea>>)> {
    let installed = InstalledPacks::read(parts[0].area.dimension().world())?;
    let found = parts.iter().map(|part| installed.packs().area(part.trigger()));
    let found = found.collect::<Result<_, _>>()?;
    Ok((installed, found))
}

fn nothing_to_top_up(part: &Part, installed: &InstalledPacks) -> Error {
    let others: Vec<_> =
        installed.packs().triggers().map(|(trigger, _)| trigger.as_str()).collect();
    let hint = match &others[..] {
        [] => "write the first one without --top-up".to_owned(),
        others => {
            format!("the packs there have {}; see --trigger and --all-areas", others.join(", "))
        }
    };
    let folder = installed.world().join("datapacks");
    let trigger = part.trigger();
    Error::TopUp(format!("{}: no pack has /trigger {trigger} to top up; {hint}", folder.display()))
}

/// Speaks of the triggers that replacing the pack of `first` would lose, or would leave twice.
fn check_others(
    parts: &[Part],
    plan: &PackPlan,
    installed: &InstalledPacks,
    first: &InstalledArea,
) -> Result<()> {
    for (trigger, path) in installed.packs().triggers() {
        let is_wanted = parts.iter().any(|part| part.trigger() == trigger);
        let shown = path.display();
        match (is_wanted, path == first.path()) {
            (true, false) => warn!("the new pack takes over from {shown} too; remove that"),
            (false, true) if plan.alias.is_some() => {
                warn!("/trigger {trigger} of {shown} is no area any more, and is left out");
            }
            (false, true) => {
                let loss = format!(
                    "{shown} also has /trigger {trigger}, which would be lost; pass --all-areas"
                );
                if plan.earlier == Earlier::Require {
                    return Err(Error::TopUp(loss));
                }
                warn!("{loss}");
            }
            _ => {}
        }
    }
    Ok(())
}

/// The spots that could be picked today, but for being given out.
fn judge_again(area: &ReadyArea, spots: &[BlockPos]) -> Result<HashMap<BlockPos, GameId>> {
    let site = area.site();
    let survey = &area.survey(&site, None);
    let shares = spots.chunks(spots.len().div_ceil(site.thread_count()).max(1));
    let verdicts = thread::scope(|scope| -> Result<Vec<_>> {
        let start =
            |share| thread::Builder::new().spawn_scoped(scope, move || judge(survey, share));
        let workers: Vec<_> = shares.map(start).collect::<Result<_, _>>().map_err(Error::Thread)?;
        let joined = workers.into_iter().map(|worker| worker.join());
        Ok(joined.flat_map(|share| share.unwrap_or_else(|it| panic::resume_unwind(it))).collect())
    })?;

    let faults: Vec<_> = verdicts.iter().filter_map(|verdict| verdict.as_ref().err()).collect();
    if let Some(first) = faults.first() {
        // That is a world out of reach, not damage, and no reason to throw the pack away.
        if faults.len() > 1 && faults.len() == spots.len() {
            return Err(Error::TopUp(format!("no spot can be judged again: {first}")));
        }
        let spots = counted(faults.len() as u64, "spot");
        warn!("struck out {spots} in chunks that cannot be read: {first}");
    }
    Ok(verdicts.into_iter().flatten().flatten().collect())
}

/// Each spot that passes, with the block under it.
fn judge(survey: &Survey, spots: &[BlockPos]) -> Vec<Result<Option<(BlockPos, GameId)>>> {
    let mut probe = survey.probe();
    let verdict = |&spot: &BlockPos| {
        if probe.barrier(ColumnPos::new(spot.x, spot.z)).is_some() {
            return Ok(None);
        }
        let ColumnVerdict::Safe(now) = probe.spot(spot)? else { return Ok(None) };
        Ok(GameId::parse(now.ground()).ok().map(|ground| (spot, ground)))
    };
    spots.iter().map(verdict).collect()
}
