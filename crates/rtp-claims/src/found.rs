//! The result of a search, and how it is kept up to date.

use std::fmt;
use std::sync::Arc;

use crate::borders::Border;
use crate::claims::Claims;
use crate::error::Error;
use crate::load::{Loaded, Wanted};
use crate::scope::Scope;
use crate::warning::Warning;

/// A search, fitted to one dimension.
#[derive(Debug)]
pub(crate) struct Plan {
    pub(crate) scope: Scope,
    pub(crate) wanted: Wanted,
    pub(crate) margin: u32,
    pub(crate) skip: Vec<String>,
}

impl Plan {
    fn index(&self, loaded: &Loaded) -> Claims {
        Claims::new(self.scope.dimension.clone(), &loaded.files, self.margin, &self.skip)
    }
}

/// What a [`Search`](crate::Search) found in one dimension. A clone is cheap, and is refreshed
/// on its own.
#[derive(Clone)]
pub struct Found {
    plan: Arc<Plan>,
    loaded: Arc<Loaded>,
    claims: Claims,
}

impl Found {
    pub(crate) fn new(plan: Plan) -> Result<Self, Error> {
        let loaded = Loaded::default().reload(&plan.wanted, &plan.scope)?;
        Ok(Self { claims: plan.index(&loaded), plan: Arc::new(plan), loaded: Arc::new(loaded) })
    }

    /// The land to keep out of.
    pub fn claims(&self) -> &Claims {
        &self.claims
    }

    /// The plugins' borders, to keep within all of.
    pub fn borders(&self) -> &[Border] {
        &self.loaded.borders
    }

    /// What is not obeyed or is in doubt, as of the last reading.
    pub fn warnings(&self) -> &[Warning] {
        &self.loaded.warnings
    }

    /// Takes in changes to the files, and returns whether the claims or the borders differ now.
    ///
    /// While nothing changes it costs one `stat` a file. It reads only files that have changed, and
    /// one that has become unreadable keeps the land that it held.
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
    /// As [`Search::run`](crate::Search::run). Everything then stays as it was.
    pub fn refresh(&mut self) -> Result<bool, Error> {
        if !self.loaded.is_stale() {
            return Ok(false);
        }
        let loaded = self.loaded.reload(&self.plan.wanted, &self.plan.scope)?;
        let claims_differ = !loaded.has_same_claims(&self.loaded);
        if claims_differ {
            self.claims = self.plan.index(&loaded);
        }
        let borders_differ = loaded.borders != self.loaded.borders;
        self.loaded = Arc::new(loaded);
        Ok(claims_differ || borders_differ)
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
