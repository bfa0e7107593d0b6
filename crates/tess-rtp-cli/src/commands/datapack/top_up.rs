//! What a new pack does about the one that is installed.

use std::collections::HashMap;
use std::{panic, thread};

use anyhow::{Context, Result, bail, ensure};
use tess_rtp::curve::{BlockPos, ColumnPos};
use tess_rtp::game::{GameId, InstalledArea};
use tess_rtp::survey::{ColumnVerdict, Error, Survey};

use super::part::{Earlier, Part};
use crate::exit::usage;
use crate::job::Job;
use crate::output::terminal::{self, counted};
use crate::packs;
use crate::state::State;

/// Gives each part the installed area with its trigger, and judges that area's spots again.
pub(super) fn continue_installed(parts: &mut [Part], all_areas: bool) -> Result<()> {
    if !parts[0].job.has_record() {
        return Err(usage("--top-up needs --state, which remembers the spots of earlier packs"));
    }
    let (world, installed) = packs::installed(&parts[0].job)?;
    let found = parts.iter().map(|part| installed.area(&part.trigger));
    let found: Vec<_> = found.collect::<Result<_, _>>().context("cannot top up")?;
    let Some(pack) = found.iter().flatten().map(InstalledArea::path).next() else {
        let others: Vec<_> = installed.triggers().map(|(trigger, _)| trigger.as_str()).collect();
        let hint = match &others[..] {
            [] => "write the first one without --top-up".to_owned(),
            others => {
                format!("the packs there have {}; see --trigger and --all-areas", others.join(", "))
            }
        };
        let folder = world.join("datapacks");
        bail!("{}: no pack has /trigger {} to top up; {hint}", folder.display(), parts[0].trigger);
    };
    for (trigger, path) in installed.triggers() {
        let (is_wanted, shown) =
            (parts.iter().any(|part| part.trigger == *trigger), path.display());
        match (is_wanted, path == pack) {
            (true, false) => {
                terminal::warning(format_args!(
                    "the new pack takes over from {shown} too; remove that"
                ));
            }
            (false, true) if all_areas => {
                terminal::warning(format_args!(
                    "/trigger {trigger} of {shown} is no area any more, and is left out"
                ));
            }
            (false, true) => {
                bail!("{shown} also has /trigger {trigger}, which would be lost; pass --all-areas")
            }
            _ => {}
        }
    }
    for (part, installed) in parts.iter_mut().zip(found) {
        let Some(installed) = installed else { continue };
        let (trigger, shown) = (&part.trigger, installed.path().display());
        ensure!(
            *installed.dimension() == part.target.id,
            "{shown}: /trigger {trigger} leads to {}, not to {}; give the options that it was written with",
            installed.dimension(),
            part.target.id
        );
        packs::warn_if_never_saved(&world, &installed);
        let passed = judge_again(&part.job, &installed.unused().collect::<Vec<_>>())?;
        part.earlier = Some(Earlier { installed, passed });
    }
    Ok(())
}

/// The spots that could be picked today, but for being given out.
fn judge_again(job: &Job, spots: &[BlockPos]) -> Result<HashMap<BlockPos, GameId>> {
    let no_state = State::default();
    let survey = &job.survey(&no_state);
    let shares = spots.chunks(spots.len().div_ceil(job.site.thread_count()).max(1));
    let verdicts = thread::scope(|scope| -> Result<Vec<_>> {
        let start =
            |share| thread::Builder::new().spawn_scoped(scope, move || judge(survey, share));
        let workers: Vec<_> = shares.map(start).collect::<Result<_, _>>()?;
        let joined = workers.into_iter().map(|worker| worker.join());
        Ok(joined.flat_map(|share| share.unwrap_or_else(|it| panic::resume_unwind(it))).collect())
    })?;

    let faults: Vec<_> = verdicts.iter().filter_map(|verdict| verdict.as_ref().err()).collect();
    if let Some(first) = faults.first() {
        // That is a world out of reach, not damage, and no reason to throw the pack away.
        ensure!(
            faults.len() == 1 || faults.len() < spots.len(),
            "no spot can be judged again: {first}"
        );
        let spots = counted(faults.len() as u64, "spot");
        terminal::warning(format_args!(
            "struck out {spots} in chunks that cannot be read: {first}"
        ));
    }
    Ok(verdicts.into_iter().flatten().flatten().collect())
}

/// Each spot that passes, with the block under it.
fn judge(survey: &Survey, spots: &[BlockPos]) -> Vec<Result<Option<(BlockPos, GameId)>, Error>> {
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

/// Without a top-up, the unused spots of an installed area with the same trigger are lost.
pub(super) fn warn_of_replaced(parts: &[Part]) {
    // A fresh pack does not depend on the installed ones, so a fault in them stops nothing.
    let Ok((_, installed)) = packs::installed(&parts[0].job) else { return };
    for part in parts {
        let Ok(Some(area)) = installed.area(&part.trigger) else { continue };
        let (trigger, shown) = (&part.trigger, area.path().display());
        if *area.dimension() != part.target.id
            || area.name() != part.name.as_deref() && area.name().is_some()
        {
            terminal::warning(format_args!(
                "{shown} has /trigger {trigger} for another area, and only one of the two packs can \
                 have it; see --trigger and --all-areas"
            ));
        } else if area.unused().len() > 0 && part.job.has_record() {
            let spots = counted(area.unused().len() as u64, "unused spot");
            terminal::warning(format_args!(
                "replacing {shown} loses its {spots}, which --top-up would keep"
            ));
        }
    }
}
