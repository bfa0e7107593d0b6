//! What to look for.

use std::collections::BTreeSet;
use std::path::PathBuf;

use rtp_anvil::{Dimension, World};

use crate::error::Error;
use crate::found::Found;
use crate::origin::Origin;
use crate::source::{Kind, Source};
use crate::watch::Watch;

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
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Search {
    exclusions: Vec<PathBuf>,
    claims: Vec<PathBuf>,
    finds_claims: bool,
    ignored: BTreeSet<Source>,
    pub(crate) skip: Vec<String>,
    pub(crate) margin: u32,
    pub(crate) home_radius: u32,
}

impl Search {
    /// The default of [`margin`](Self::margin), in blocks.
    pub const DEFAULT_MARGIN: u32 = 32;

    /// The default of [`avoid_homes`](Self::avoid_homes), in blocks.
    pub const DEFAULT_HOME_RADIUS: u32 = 128;

    /// A search with the defaults.
    pub fn new() -> Self {
        Self {
            exclusions: Vec::new(),
            claims: Vec::new(),
            finds_claims: true,
            ignored: BTreeSet::new(),
            skip: Vec::new(),
            margin: Self::DEFAULT_MARGIN,
            home_radius: Self::DEFAULT_HOME_RADIUS,
        }
    }

    /// Adds an exclusion file: a CSV of rectangles or circles, which get no margin.
    pub fn exclusions(mut self, file: impl Into<PathBuf>) -> Self {
        self.exclusions.push(file.into());
        self
    }

    /// Adds a plugin's file or folder, or a selection of MCA Selector. A file's name tells its format.
    pub fn claims(mut self, path: impl Into<PathBuf>) -> Self {
        self.claims.push(path.into());
        self
    }

    /// Sets whether plugins' and mods' claims are found without being named. Homes and borders are
    /// found either way.
    pub fn find_claims(mut self, find: bool) -> Self {
        self.finds_claims = find;
        self
    }

    /// Goes on without the claims, homes or border of a plugin, whether they can be read or not.
    /// Paths that are named still count.
    pub fn ignore(mut self, plugin: Source) -> Self {
        self.ignored.insert(plugin);
        self
    }

    /// The plugins that were [ignored](Self::ignore).
    pub fn ignored(&self) -> impl Iterator<Item = Source> {
        self.ignored.iter().copied()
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

    /// Keeps out of a circle of this radius around each bed and each home. With 0 the players'
    /// files are not read.
    pub fn avoid_homes(self, blocks: u32) -> Self {
        Self { home_radius: blocks, ..self }
    }

    /// Reads the files for one dimension of a world.
    ///
    /// # Errors
    ///
    /// If a file that was named cannot be read, or a plugin keeps claims, homes or a border that
    /// cannot. [`Error::plugin`] then tells which to [`ignore`](Self::ignore).
    pub fn run(&self, world: &World, dimension: &Dimension) -> Result<Found, Error> {
        Watch::new(world, dimension).search(self)
    }

    pub(crate) fn relies_on_server(&self) -> bool {
        self.finds_claims && self.claims.is_empty()
    }

    /// What to read, each once.
    pub(crate) fn origins(&self) -> BTreeSet<Origin> {
        let sources = Source::found().filter(|source| !self.ignored.contains(source));
        let wanted = sources.filter(|source| match source.kind() {
            Kind::Claim => self.finds_claims,
            Kind::Home => self.home_radius > 0,
            Kind::Exclusion | Kind::Border => true,
        });
        let exclusions = self.exclusions.iter().cloned().map(Origin::Exclusions);
        let named = self.claims.iter().cloned().map(Origin::Named);
        exclusions.chain(named).chain(wanted.map(Origin::Found)).collect()
    }
}

impl Default for Search {
    fn default() -> Self {
        Self::new()
    }
}
