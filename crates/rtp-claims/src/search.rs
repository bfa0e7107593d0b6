//! What to look for.

use std::path::PathBuf;

use rtp_anvil::{Dimension, World};

use crate::error::Error;
use crate::found::{Found, Plan};
use crate::load::Wanted;
use crate::scope::Scope;

/// The options of a search for land to keep out of.
///
/// By default it finds the claims, homes and borders of the world and of the server that holds it.
///
/// ```
/// use rtp_claims::{Search, World};
///
/// # let server = tempfile::tempdir()?;
/// # std::fs::create_dir_all(server.path().join("world/region"))?;
/// let world = World::open(&server)?;
/// let search = Search::new().margin(64).avoid_homes(0).skip("worldguard:district-*");
/// let found = search.run(&world, &world.dimension(None)?)?;
/// assert!(found.claims().is_empty() && found.warnings().is_empty());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Search {
    wanted: Wanted,
    skip: Vec<String>,
    margin: u32,
    home_radius: u32,
}

impl Search {
    /// The default of [`margin`](Self::margin), in blocks.
    pub const DEFAULT_MARGIN: u32 = 32;

    /// The default of [`avoid_homes`](Self::avoid_homes), in blocks.
    pub const DEFAULT_HOME_RADIUS: u32 = 128;

    /// A search with the defaults.
    pub fn new() -> Self {
        let (margin, home_radius) = (Self::DEFAULT_MARGIN, Self::DEFAULT_HOME_RADIUS);
        Self { wanted: Wanted::default(), skip: Vec::new(), margin, home_radius }
    }

    /// Adds an exclusion file: a CSV of rectangles or circles, which get no margin.
    pub fn exclusions(mut self, file: impl Into<PathBuf>) -> Self {
        self.wanted.exclusions.push(file.into());
        self
    }

    /// Adds a plugin's file or folder, or a selection of MCA Selector. A file's name tells its format.
    pub fn claims(mut self, path: impl Into<PathBuf>) -> Self {
        self.wanted.claims.push(path.into());
        self
    }

    /// Sets whether plugins' and mods' claims are found without being named. Homes and borders are
    /// found either way.
    pub fn find_claims(mut self, find: bool) -> Self {
        self.wanted.only_named = !find;
        self
    }

    /// Leaves out the claims whose [name](crate::Claim::name), alone or after its source and a
    /// colon, matches in any letter case. `*` is any text and `?` one character.
    pub fn skip(mut self, pattern: impl Into<String>) -> Self {
        self.skip.push(pattern.into());
        self
    }

    /// Grows each claim by this many blocks on every side.
    pub fn margin(self, blocks: u32) -> Self {
        Self { margin: blocks, ..self }
    }

    /// Keeps out of a circle of this radius around each player's respawn point. With 0 the players'
    /// files are not read.
    pub fn avoid_homes(self, blocks: u32) -> Self {
        Self { home_radius: blocks, ..self }
    }

    /// Reads the files for one dimension of a world. A file that was found and cannot be read
    /// gives a [warning](Found::warnings).
    ///
    /// # Errors
    ///
    /// If a file that was named cannot be read, or there are more than 8,388,608 claims.
    pub fn run(&self, world: &World, dimension: &Dimension) -> Result<Found, Error> {
        let scope = Scope::new(world, dimension, self.home_radius);
        Found::new(Plan {
            scope,
            wanted: self.wanted.clone(),
            margin: self.margin,
            skip: self.skip.clone(),
        })
    }
}

impl Default for Search {
    fn default() -> Self {
        Self::new()
    }
}
