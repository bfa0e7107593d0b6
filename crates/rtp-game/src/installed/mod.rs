//! The packs in a world's `datapacks` folder, and how far the game has got with them.

mod lists;
mod source;
mod storage;
mod version;

use std::path::{Path, PathBuf};
use std::{fs, io};

use rtp_curve::{BlockPos, ChunkPos};

use self::source::Source;
use self::storage::Saved;
use self::version::Version;
use crate::error::InstalledError;
use crate::id::GameId;
use crate::list::{Numbered, NumberedPlace, SpotList};
use crate::release::Release;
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
    version: Version,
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
    let lists = lists::read(&mut pack)?;
    let area = |list: SpotList| {
        let trigger = Trigger::parse(&list.trigger).map_err(io::Error::other)?;
        let dimension = GameId::parse(&list.dimension).map_err(io::Error::other)?;
        let version = Version::read(&mut pack, &trigger)?;
        Ok(InstalledArea { path: path.to_owned(), trigger, dimension, list, version, saved: None })
    };
    lists.into_iter().map(area).collect()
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

    /// Every [place](crate::PackArea::places) that the pack lists, used or not.
    pub fn places(&self) -> impl ExactSizeIterator<Item = ChunkPos> + '_ {
        self.list.places.iter().map(NumberedPlace::chunk)
    }

    /// The places that are left, the next one first. The game may have generated a few already.
    pub fn unused_places(&self) -> impl ExactSizeIterator<Item = ChunkPos> + '_ {
        self.places_left().iter().map(NumberedPlace::chunk)
    }

    /// The number of spots in its [`Stock`](crate::Stock).
    pub fn stocked(&self) -> usize {
        self.stock().len()
    }

    /// The chunks that players may still be sent to: of the unused spots and places, and the stock.
    pub fn waiting(&self) -> impl Iterator<Item = ChunkPos> + '_ {
        let spots = self.unused().chain(self.stock().iter().copied());
        spots.map(BlockPos::chunk).chain(self.unused_places())
    }

    /// The last of the releases that its pack was written for, which share one pack format.
    pub fn release(&self) -> Option<Release> {
        Release::of_format(self.version.format?)
    }

    /// Whether its pack was written for this release.
    pub fn is_for(&self, release: Release) -> bool {
        self.version.format == Some(release.format())
    }

    /// Whether its pack keeps a server of 26.3 or later from starting, as one of rtp 0.2.0 with
    /// `first_join` for 1.21 to 26.2 does.
    pub fn stops_later_games(&self) -> bool {
        self.version.stops_later_games
    }

    /// The list without its used spots and places.
    pub(crate) fn unused_list(&self) -> SpotList {
        SpotList {
            // The counter is past the last number if a later top-up was installed for a while.
            last: self.list.last.max(self.used()),
            spots: self.unused_spots().to_vec(),
            places: self.places_left().to_vec(),
            ..self.list.clone()
        }
    }

    fn used(&self) -> u32 {
        self.saved.as_ref().map_or(0, |saved| saved.used)
    }

    fn stock(&self) -> &[BlockPos] {
        self.saved.as_ref().map_or(&[], |saved| &saved.stock)
    }

    fn unused_spots(&self) -> &[Numbered] {
        &self.list.spots[self.list.spots.partition_point(|spot| spot.0 <= self.used())..]
    }

    fn places_left(&self) -> &[NumberedPlace] {
        &self.list.places[self.list.places.partition_point(|place| place.0 <= self.used())..]
    }
}
