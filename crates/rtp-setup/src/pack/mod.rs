//! Writing a datapack whose spots are in the record.

mod fill;
mod kept;
mod part;
mod places;
mod release;
mod rule;
mod top_up;

use std::path::PathBuf;

use log::warn;
use rtp_game::{Pack, Release, Trigger};
use tess_rtp_engine::Reservation;

use self::fill::Fault;
use self::part::Part;
use crate::area::ReadyArea;
use crate::error::{Error, Result, require};
use crate::report::Shortage;
use crate::words::grouped;

/// What holds for a whole datapack. Each area has its own [`PackSettings`](crate::PackSettings).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PackPlan {
    /// The server's release. `None` is the one in `level.dat`.
    pub release: Option<Release>,
    /// What becomes of the installed pack's unused spots.
    pub earlier: Earlier,
    /// For a pack of all the server's areas: the main trigger, which leads to the first of them.
    pub alias: Option<Trigger>,
    /// Whether the main trigger leads to an area of the player's own dimension, where there is one.
    pub own_dimension: bool,
}

impl Default for PackPlan {
    fn default() -> Self {
        Self { release: None, earlier: Earlier::default(), alias: None, own_dimension: true }
    }
}

/// What a new pack does with the unused spots of the installed one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Earlier {
    /// It keeps those that are still good, and adds only what is missing.
    #[default]
    Keep,
    /// The same, but it is an error if there is no such pack.
    Require,
    /// It has new spots only.
    Drop,
}

/// What [`PackPlan::write`] did.
#[derive(Debug)]
#[non_exhaustive]
pub struct WrittenPack<T> {
    /// What was made of the zip, or `None` if there was no spot to write.
    pub staged: Option<T>,
    /// The release that it is for.
    pub release: Release,
    /// Its areas, in the order in which they were given.
    pub areas: Vec<WrittenArea>,
}

/// One area of a [`WrittenPack`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct WrittenArea {
    /// The word after `/trigger`.
    pub trigger: Trigger,
    /// The installed pack that it goes on from.
    pub replaces: Option<PathBuf>,
    /// That pack's unused spots that are still good.
    pub kept: u64,
    /// Those that are not.
    pub struck_out: u64,
    /// The spots that were drawn for it.
    pub new: u64,
    /// Of the kept and the new, those that are places in land that is not generated yet.
    pub places: u64,
    /// Set if they are fewer than were asked for.
    pub shortage: Option<Shortage>,
}

impl PackPlan {
    /// Fills the areas, has `stage` write the zip, and then records the spots. So a full disk costs
    /// no spot, and a pack that is published only after this call has none that is unrecorded.
    /// `stage` runs again if another process takes some of the chunks meanwhile.
    ///
    /// # Errors
    /// If the settings do not fit, the state cannot be used, or `stage` fails.
    pub fn write<T, E: From<Error>>(
        &self,
        areas: &[ReadyArea],
        mut stage: impl FnMut(&[u8]) -> Result<T, E>,
    ) -> Result<WrittenPack<T>, E> {
        let (release, mut parts) = self.start(areas)?;
        let staged = fill::fill(&mut parts, |parts, drawn| {
            // A top-up with no spot is still written, since it withdraws those that were struck out.
            if drawn.iter().all(Reservation::is_empty) && parts.iter().all(|it| it.kept.is_none()) {
                return Ok(None);
            }
            let zip = self.zip(release, parts, drawn)?;
            stage(&zip).map(Some).map_err(Fault::Stage)
        });
        let staged = staged.map_err(|fault| match fault {
            Fault::Stage(error) => error,
            Fault::Own(error) => error.into(),
        })?;
        if staged.is_some() {
            part::note_limits(&parts, release);
            if areas[0].dimension().settings().dry_run {
                warn!("with --dry-run the pack's spots are not recorded, so they can come again");
            }
        }
        let areas = parts.into_iter().map(Part::into_written).collect();
        Ok(WrittenPack { staged, release, areas })
    }

    fn start(&self, areas: &[ReadyArea]) -> Result<(Release, Vec<Part>)> {
        require!(!areas.is_empty(), "a pack needs an area");
        let mut parts =
            areas.iter().map(|it| Part::new(it, areas.len() > 1)).collect::<Result<Vec<_>>>()?;
        let release = self.release.map_or_else(|| release::release_of(areas[0].dimension()), Ok)?;
        let counts = areas.iter().map(|area| area.settings().pack.count.get());
        let asked = counts.fold(0, u64::saturating_add);
        require!(
            asked <= Pack::MAX_SPOTS as u64,
            "a pack holds at most {} spots, and its areas ask for {}",
            grouped(Pack::MAX_SPOTS as u64),
            grouped(asked)
        );
        drop(Pack::new(release, parts.iter().map(Part::to_bare_area))?);
        top_up::continue_installed(&mut parts, self)?;
        Ok((release, parts))
    }

    fn zip(&self, release: Release, parts: &[Part], drawn: &[Reservation]) -> Result<Vec<u8>> {
        let areas = parts.iter().zip(drawn).map(|(part, drawn)| part.to_pack_area(drawn));
        let areas = areas.collect::<Result<Vec<_>>>()?;
        let mut pack = Pack::new(release, areas)?.own_dimension(self.own_dimension);
        if let Some(alias) = &self.alias {
            pack = pack.alias(alias.clone());
        }
        Ok(pack.to_zip()?)
    }
}
