//! What a new pack does about the one that is installed.

use log::warn;
use rtp_game::InstalledArea;

use super::kept::Kept;
use super::part::Part;
use super::{Earlier, PackPlan};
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
            let survey = part.area.survey(&part.site, None);
            part.kept = Some(Kept::judge(area, &survey, part.site.thread_count(), part.generates)?);
        } else if let unused @ 1.. = area.unused().len() + area.unused_places().len() {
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
