//! The packs in a world's `datapacks` folder, and how far the game has got with them.

mod lists;
mod source;
mod storage;

use std::path::{Path, PathBuf};
use std::{fs, io};

use rtp_curve::BlockPos;

use self::source::Source;
use self::storage::Saved;
use crate::error::InstalledError;
use crate::id::GameId;
use crate::list::{Numbered, SpotList};
use crate::trigger::Trigger;

/// The packs of this crate that a world holds, as zips or folders. The world is only read.
///
/// ```
/// use rtp_game::{Installed, Trigger};
///
/// # let folder = tempfile::tempdir()?;
/// # let world = folder.path();
/// match Installed::read(world)?.area(&Trigger::default())? {
///     Some(area) => println!("{} has {} spots left", area.path().display(), area.unused().len()),
///     None => println!("no pack has /trigger rtp"),
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Installed {
    world: PathBuf,
    areas: Vec<InstalledArea>,
    /// The first pack that could not be read. It may be anybody's.
    unreadable: Option<InstalledError>,
}

/// One area of an [`Installed`] pack, as of the game's last save, which may be minutes old.
#[derive(Clone, Debug)]
pub struct InstalledArea {
    path: PathBuf,
    trigger: Trigger,
    dimension: GameId,
    list: SpotList,
    saved: Option<Saved>,
}

impl Installed {
    /// Reads the packs of a server's main world, the folder that holds `datapacks`.
    ///
    /// # Errors
    ///
    /// If `datapacks` is there and cannot be listed.
    pub fn read(world: impl AsRef<Path>) -> Result<Self, InstalledError> {
        let unreadable = |path: &Path, cause: io::Error| InstalledError::Unreadable {
            path: path.to_owned(),
            cause: cause.to_string(),
        };
        let folder = world.as_ref().join("datapacks");
        let listed = fs::read_dir(&folder).and_then(|all| all.map(|it| Ok(it?.path())).collect());
        let mut paths: Vec<PathBuf> = match listed {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
            listed => listed.map_err(|cause| unreadable(&folder, cause))?,
        };
        paths.sort();
        let mut found =
            Self { world: world.as_ref().to_owned(), areas: Vec::new(), unreadable: None };
        for path in paths {
            match areas_of(&path) {
                Ok(areas) => found.areas.extend(areas),
                Err(cause) => drop(found.unreadable.get_or_insert(unreadable(&path, cause))),
            }
        }
        Ok(found)
    }

    /// The trigger of every area, with the path of its pack.
    pub fn triggers(&self) -> impl Iterator<Item = (&Trigger, &Path)> {
        self.areas.iter().map(|area| (&area.trigger, area.path()))
    }

    /// The trigger of the area that was given this [name](crate::PackArea::name).
    pub fn trigger_of(&self, name: &str) -> Option<&Trigger> {
        self.areas.iter().find(|area| area.name() == Some(name)).map(InstalledArea::trigger)
    }

    /// The area with this trigger, and what the game has saved of it.
    ///
    /// # Errors
    ///
    /// If its storage is unreadable, two packs have the trigger, or none has and one is unreadable.
    pub fn area(&self, trigger: &Trigger) -> Result<Option<InstalledArea>, InstalledError> {
        let mut found = self.areas.iter().filter(|area| area.trigger == *trigger);
        match (found.next(), found.next()) {
            (None, _) => self.unreadable.clone().map_or(Ok(None), Err),
            (Some(area), None) => {
                let saved = storage::read(&self.world, &area.list)?;
                Ok(Some(InstalledArea { saved, ..area.clone() }))
            }
            (Some(first), Some(second)) => Err(InstalledError::SameTrigger {
                trigger: trigger.to_string(),
                paths: [first.path.clone(), second.path.clone()],
            }),
        }
    }
}

fn areas_of(path: &Path) -> io::Result<Vec<InstalledArea>> {
    let Some(mut pack) = Source::open(path)? else { return Ok(Vec::new()) };
    let area = |list: SpotList| {
        let trigger = Trigger::parse(&list.trigger).map_err(io::Error::other)?;
        let dimension = GameId::parse(&list.dimension).map_err(io::Error::other)?;
        Ok(InstalledArea { path: path.to_owned(), trigger, dimension, list, saved: None })
    };
    lists::read(&mut pack)?.into_iter().map(area).collect()
}

impl InstalledArea {
    /// The zip or folder of its pack.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Its trigger.
    pub fn trigger(&self) -> &Trigger {
        &self.trigger
    }

    /// The name that it was given, if any.
    pub fn name(&self) -> Option<&str> {
        self.list.name.as_deref()
    }

    /// Where it sends players.
    pub fn dimension(&self) -> &GameId {
        &self.dimension
    }

    /// Whether the game has saved any storage for the trigger. If not, no spot counts as used.
    pub fn is_saved(&self) -> bool {
        self.saved.is_some()
    }

    /// Every spot that the pack lists, used or not.
    pub fn spots(&self) -> impl ExactSizeIterator<Item = BlockPos> + '_ {
        self.list.spots.iter().map(Numbered::pos)
    }

    /// The spots that are left, the next one first.
    pub fn unused(&self) -> impl ExactSizeIterator<Item = BlockPos> + '_ {
        self.unused_spots().iter().map(Numbered::pos)
    }

    /// The number of spots in its [`Stock`](crate::Stock).
    pub fn stocked(&self) -> usize {
        self.saved.unwrap_or_default().stocked
    }

    /// The list without its used spots.
    pub(crate) fn unused_list(&self) -> SpotList {
        // The counter is past the last number if a later top-up was installed for a while.
        let last = self.list.last.max(self.saved.unwrap_or_default().used);
        SpotList { last, spots: self.unused_spots().to_vec(), ..self.list.clone() }
    }

    fn unused_spots(&self) -> &[Numbered] {
        let used = self.saved.unwrap_or_default().used;
        &self.list.spots[self.list.spots.partition_point(|spot| spot.0 <= used)..]
    }
}
