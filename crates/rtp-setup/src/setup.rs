//! A world with its settings, from which areas are made.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::fs;
use std::path::{self, Component, Path, PathBuf};
use std::sync::Arc;

use rtp_anvil::{Dimension, DimensionId, World};

use crate::area::ReadyArea;
use crate::dimension::ReadyDimension;
use crate::error::{Error, Result};
use crate::settings::{AreaSettings, Settings, StatePlace};
use crate::terrain;

/// A world with its settings. Neither making one nor making its areas writes anything.
///
/// ```
/// use rtp_setup::{AreaSettings, Settings, Setup, StatePlace, World};
///
/// # let folder = tempfile::tempdir()?;
/// # tess_rtp_demo::DemoWorld::new(1).radius(64).write(folder.path())?;
/// let mut settings = Settings::default();
/// settings.state = StatePlace::Memory;
/// let mut setup = Setup::new(World::open(&folder)?, settings);
///
/// let mut high = AreaSettings::default();
/// high.rule = high.rule.min_y(64);
/// assert!(setup.area(high)?.pick(5)?.iter().all(|spot| spot.pos().y >= 64));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Setup {
    world: Arc<World>,
    settings: Arc<Settings>,
    dimensions: BTreeMap<DimensionId, ReadyDimension>,
    expects_new_land: bool,
}

impl Setup {
    /// Opens a server's folder, or a world's, with the default settings.
    ///
    /// # Errors
    /// If there is no world of Minecraft Java.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self> {
        Ok(Self::new(World::open(folder)?, Settings::default()))
    }

    /// A world with these settings.
    pub fn new(world: World, settings: Settings) -> Self {
        Self {
            world: world.into(),
            settings: settings.into(),
            dimensions: BTreeMap::new(),
            expects_new_land: false,
        }
    }

    /// The world.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// Its settings.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Says whether the game is going to generate land for the areas, which then need none yet.
    pub fn expect_new_land(&mut self, expects: bool) {
        self.expects_new_land = expects;
    }

    /// Makes an area ready. What an earlier area of its dimension has read is not read again.
    ///
    /// # Errors
    /// If the settings do not fit, or the border, the roof or land to keep out of cannot be read.
    pub fn area(&mut self, mut settings: AreaSettings) -> Result<ReadyArea> {
        let dimension = self.world.dimension_or_unvisited(settings.dimension.as_ref())?;
        settings.find_center(&self.world, &dimension)?;
        let figure = settings.outline.figure()?;
        if !settings.pack.generate && !self.expects_new_land {
            // Of a dimension that is not there, this names those that are.
            if *dimension.id() != DimensionId::OVERWORLD {
                self.world.dimension(settings.dimension.as_ref())?;
            }
            terrain::require_land(&dimension)?;
        }
        let ready = match self.dimensions.entry(dimension.id().clone()) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                if let StatePlace::Folder(state) = &self.settings.state {
                    refuse_inside(&self.world, Some(&dimension), state)?;
                }
                let world = self.world.clone();
                new.insert(ReadyDimension::new(world, dimension, self.settings.clone())?)
            }
        };
        ReadyArea::new(ready.clone(), settings, figure)
    }

    /// Checks a path that is to be written, once the areas are made.
    ///
    /// # Errors
    /// If it lies inside the world, where rtp never writes.
    pub fn check_output(&self, path: &Path) -> Result<()> {
        refuse_inside(&self.world, self.dimensions.values().map(ReadyDimension::files), path)
    }
}

pub(crate) fn refuse_inside<'a>(
    world: &'a World,
    dimensions: impl IntoIterator<Item = &'a Dimension>,
    path: &Path,
) -> Result<()> {
    let resolved = resolve(path);
    // A folder of regions may be a link that leads out of the world's folder.
    let regions = dimensions.into_iter().map(Dimension::region_dir);
    let mut folders = world.folders().into_iter().chain(regions).flat_map(fs::canonicalize);
    match folders.find(|folder| resolved.starts_with(folder)) {
        Some(folder) => Err(Error::settings(format_args!(
            "{} is inside the world {}, where rtp never writes; choose a path outside it",
            path.display(),
            dunce::simplified(&folder).display()
        ))),
        None => Ok(()),
    }
}

/// Where `path` is or would be, with links and `..` followed.
pub(crate) fn resolve(path: &Path) -> PathBuf {
    let absolute = path::absolute(path).unwrap_or_else(|_| path.to_owned());
    absolute.components().fold(PathBuf::new(), |mut resolved, part| {
        if part == Component::ParentDir {
            resolved.pop();
        } else {
            resolved.push(part);
        }
        fs::canonicalize(&resolved).unwrap_or(resolved)
    })
}
