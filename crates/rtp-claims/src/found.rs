//! The result of a search, and how it is kept up to date.

use std::fmt;
use std::sync::{Arc, OnceLock};
use std::time::Instant;

use crate::borders::Border;
use crate::claims::Claims;
use crate::error::Error;
use crate::feed::Feed;
use crate::scope::Scope;
use crate::search::Search;
use crate::warning::Warning;

/// What a [`Search`] found in one dimension. A clone is cheap, and is refreshed on its own.
#[derive(Clone)]
pub struct Found {
    scope: Arc<Scope>,
    search: Arc<Search>,
    feeds: Arc<[Arc<Feed>]>,
    claims: Claims,
    borders: Vec<Border>,
    /// Put together on demand: there may be many, and a host of many areas asks its `Watch`.
    warnings: OnceLock<Arc<[Warning]>>,
}

impl Found {
    pub(crate) fn new(scope: Arc<Scope>, search: Arc<Search>, feeds: Vec<Arc<Feed>>) -> Self {
        let claims = Claims::new(&feeds, &search);
        let borders = feeds.iter().flat_map(|feed| &feed.borders).cloned().collect();
        Self { scope, search, feeds: feeds.into(), claims, borders, warnings: OnceLock::new() }
    }

    /// Returns whether the claims or the borders differ now.
    pub(crate) fn replace_feeds(&mut self, newer: impl FnMut(&Arc<Feed>) -> Arc<Feed>) -> bool {
        let feeds: Vec<_> = self.feeds.iter().map(newer).collect();
        let differs = feeds.iter().zip(&*self.feeds).any(|(new, old)| !new.has_same_land(old));
        if differs {
            *self = Self::new(self.scope.clone(), self.search.clone(), feeds);
        } else {
            self.feeds = feeds.into();
            self.warnings.take();
        }
        differs
    }

    /// The land to keep out of.
    pub fn claims(&self) -> &Claims {
        &self.claims
    }

    /// The plugins' borders, to keep within all of.
    pub fn borders(&self) -> &[Border] {
        &self.borders
    }

    /// What is not obeyed or is in doubt, as of the last reading.
    pub fn warnings(&self) -> &[Warning] {
        self.warnings.get_or_init(|| {
            let of_feeds = self.feeds.iter().flat_map(|feed| &feed.warnings);
            self.scope.doubt(&self.search).into_iter().chain(of_feeds).cloned().collect()
        })
    }

    /// Takes in changes to the files, and returns whether the claims or the borders differ now.
    ///
    /// It follows them as [`Watch::refresh`](crate::Watch::refresh) does.
    ///
    /// ```
    /// use rtp_claims::{Figure, Search, World};
    ///
    /// # let server = tempfile::tempdir()?;
    /// # std::fs::create_dir_all(server.path().join("world/region"))?;
    /// let world = World::open(&server)?;
    /// let mut found = Search::new().run(&world, &world.dimension(None)?)?;
    /// assert!(!found.refresh()?);
    ///
    /// let teams = world.path().join("ftbchunks");
    /// std::fs::create_dir(&teams)?;
    /// std::fs::write(teams.join("a.snbt"), r#"{chunks: {"minecraft:overworld": [{x: 9, z: 0}]}}"#)?;
    /// assert!(found.refresh()? && found.claims().contains(150, 0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If nothing differs, and a file that was named cannot be read. It keeps the land that it held.
    pub fn refresh(&mut self) -> Result<bool, Error> {
        let scope = self.scope.clone();
        if self.replace_feeds(|feed| feed.refreshed(&scope, Instant::now())) {
            return Ok(true);
        }
        let mut named = self.feeds.iter().filter(|feed| feed.origin.is_named());
        named.find_map(|feed| feed.faults.first()).cloned().map_or(Ok(false), Err)
    }
}

impl fmt::Debug for Found {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut found = f.debug_struct("Found");
        found
            .field("claims", &self.claims)
            .field("borders", &self.borders())
            .finish_non_exhaustive()
    }
}
