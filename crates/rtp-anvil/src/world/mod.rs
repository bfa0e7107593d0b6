//! World folders: finding the dimensions, and what the small files beside the terrain say.

mod border;
mod bukkit;
mod dat;
mod dimension;
mod extra;
mod id;
mod layout;
mod listing;
mod locate;
mod properties;
mod region_files;
mod server;
mod spawn;
mod tickets;

use std::path::{Path, PathBuf};

pub use border::Border;
pub use dimension::Dimension;
pub use id::{DimensionId, ParseDimensionError};
use listing::Contents;
use locate::Location;
pub use server::Server;

use crate::Error;

/// A world of Java Edition, and the dimensions that it had on opening.
///
/// ```
/// use rtp_anvil::{DimensionId, World};
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path();
/// # tess_rtp_demo::DemoWorld::new(7).radius(16).write(path)?;
/// let world = World::open(path)?;
/// assert!(world.dimensions().eq([&DimensionId::OVERWORLD]));
/// assert!(world.dimension(None)?.region_dir().ends_with("region"));
/// assert!(world.dimension(Some(&DimensionId::END)).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct World {
    path: PathBuf,
    dimensions: Vec<Dimension>,
    default: DimensionId,
    lone: bool,
    server: Option<PathBuf>,
}

impl World {
    /// Opens a world folder, a dimension's folder, a `region` folder or a server folder.
    ///
    /// # Errors
    /// If the path is unreadable or none of these. A damaged `level.dat` is no error here.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let Location { world, pointed_at, lone, server } = locate::locate(path.as_ref())?;
        let mut dimensions = layout::dimensions(&world);
        let id = pointed_at.as_ref().map_or(DimensionId::OVERWORLD, |it| it.id.clone());
        let mut place = dimensions.iter().position(|found| found.id == id);
        match (pointed_at, place) {
            (Some(pointed_at), Some(place)) => dimensions[place] = pointed_at,
            (Some(pointed_at), None) => {
                place = Some(dimensions.len());
                dimensions.push(pointed_at);
            }
            (None, _) => {}
        }
        let server = server.or_else(|| server::above(&world));
        if let Some(server) = &server {
            extra::apply(&mut dimensions, &world, server);
        }
        dimensions.iter_mut().for_each(|dimension| dimension.server.clone_from(&server));
        let default = place.map_or(id, |place| dimensions[place].id.clone());
        Ok(Self { path: world, dimensions, default, lone, server })
    }

    /// The server that the world belongs to: the folder that was opened, or one above the world.
    ///
    /// # Errors
    /// If the server's settings are unreadable.
    pub fn server(&self) -> Result<Option<Server>, Error> {
        self.server.as_ref().map_or(Ok(None), Server::open)
    }

    /// The world folder, as an absolute path. It may lie above or below the path that was opened.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Every folder of the world, sorted: its own, and those that Bukkit keeps beside it.
    pub fn folders(&self) -> Vec<&Path> {
        let others = self.dimensions.iter().map(|dimension| &*dimension.world);
        let mut folders: Vec<_> = others.chain([&*self.path]).collect();
        folders.sort_unstable();
        folders.dedup();
        folders
    }

    /// The dimensions that have a region folder, the game's own three first. Those of a server's
    /// main world end with the worlds that plugins have added.
    pub fn dimensions(&self) -> impl ExactSizeIterator<Item = &DimensionId> + Clone {
        self.dimensions.iter().map(Dimension::id)
    }

    /// A dimension. `None` means the one that the opened path points at, or else the overworld.
    ///
    /// If the opened path is itself a folder of region files, and nothing around it says of which
    /// dimension, it is taken to be of the one asked for.
    ///
    /// # Errors
    /// If the world has no such dimension, or its region files are all `.mcr`.
    pub fn dimension(&self, id: Option<&DimensionId>) -> Result<Dimension, Error> {
        let wanted = id.unwrap_or(&self.default);
        let Some(found) = self.find(wanted) else {
            let present = self.dimensions().cloned().collect();
            let (path, wanted) = (self.path.clone(), wanted.clone());
            return Err(Error::NoSuchDimension { path, wanted, present });
        };
        if listing::contents(&found.region_dir) == Contents::McRegion {
            return Err(Error::McRegion { path: found.region_dir });
        }
        let has_linear = found.region_files().is_ok_and(|files| files.iter().any(|file| file.1));
        Ok(Dimension { has_linear, ..found })
    }

    /// The same, but a world with a `level.dat` has the game's own three dimensions even before
    /// any of their land is saved.
    ///
    /// # Errors
    /// As [`dimension`](Self::dimension).
    pub fn dimension_or_unvisited(&self, id: Option<&DimensionId>) -> Result<Dimension, Error> {
        let wanted = id.unwrap_or(&self.default);
        match layout::unvisited(&self.path, wanted).filter(|_| self.find(wanted).is_none()) {
            Some(unvisited) => Ok(Dimension { server: self.server.clone(), ..unvisited }),
            None => self.dimension(id),
        }
    }

    fn find(&self, wanted: &DimensionId) -> Option<Dimension> {
        let by_id = |id: &DimensionId| self.dimensions.iter().find(|found| found.id == *id);
        let default = by_id(&self.default);
        if let Some(default) = default.filter(|default| default.layout_id == *wanted) {
            return Some(default.clone());
        }
        if let Some(lone) = default.filter(|default| self.lone && default.id != *wanted) {
            let named = Dimension::new(wanted.clone(), &lone.world, lone.folder.clone());
            let (region_dir, server) = (lone.region_dir.clone(), lone.server.clone());
            return Some(Dimension { region_dir, server, ..named });
        }
        // From within an extra world, `nether` means the Nether that is named after it.
        let is_extra = default.is_some_and(|default| default.id != default.layout_id);
        let by_layout = || self.dimensions.iter().find(|found| found.layout_id == *wanted);
        by_id(wanted).or_else(|| by_layout().filter(|_| is_extra)).cloned()
    }
}
