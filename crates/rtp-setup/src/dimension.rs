//! What the areas of one dimension share.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use log::warn;
use rtp_anvil::{Dimension, DimensionId, World};
use rtp_claims::{Found, Search};
use rtp_curve::Rect;
use rtp_landing::{Rule, RuleBuilder};
use rtp_survey::{AnvilSource, Site};

use crate::claims::SharedClaims;
use crate::error::{Error, Result};
use crate::settings::{AreaSettings, Settings};
use crate::terrain;
use crate::threads::thread_count;

/// What the areas of one dimension share: its files, border, claims and state. A clone shares
/// them too.
#[derive(Clone, Debug)]
pub struct ReadyDimension(Arc<Shared>);

#[derive(Debug)]
struct Shared {
    world: Arc<World>,
    files: Dimension,
    settings: Arc<Settings>,
    roof: Option<i32>,
    /// A site for each rule, with no limits. All have one source.
    sites: Mutex<Vec<(RuleBuilder, Site)>>,
    limits: Mutex<Limits>,
    /// Of the limits. It is read in every tick, while a refresh may hold their lock.
    version: AtomicU64,
}

/// What can change while a server runs.
#[derive(Debug)]
struct Limits {
    /// `None` while it is unreadable, and the admin has said to go on without it.
    border: Option<Rect>,
    claims: SharedClaims,
}

impl ReadyDimension {
    pub(crate) fn new(
        world: Arc<World>,
        files: Dimension,
        settings: Arc<Settings>,
    ) -> Result<Self> {
        terrain::check_files(&files)?;
        let border = match terrain::inside_border(&files) {
            Ok(None) => return Err(Error::EmptyBorder(files.id().clone())),
            Ok(inside) => inside,
            Err(error) if settings.ignore_unreadable_border => {
                warn!("{error}; going on without the world border");
                None
            }
            Err(error) => return Err(Error::Border(error)),
        };
        let roof = terrain::roof(&files, &settings)?;
        let limits = Limits { border, claims: SharedClaims::new(&world, &files) };
        let sites = Mutex::default();
        Ok(Self(Arc::new(Shared {
            world,
            files,
            settings,
            roof,
            sites,
            limits: limits.into(),
            version: 0.into(),
        })))
    }

    /// Its id, by which its record is kept.
    pub fn id(&self) -> &DimensionId {
        self.0.files.id()
    }

    /// Its files.
    pub fn files(&self) -> &Dimension {
        &self.0.files
    }

    /// The world that it is a part of.
    pub fn world(&self) -> &World {
        &self.0.world
    }

    /// The settings of that world.
    pub fn settings(&self) -> &Settings {
        &self.0.settings
    }

    /// The columns inside the world border, unless that is unreadable and was waived.
    pub fn border(&self) -> Option<Rect> {
        self.limits().border
    }

    /// Takes in changes to the claims, homes and borders. Each area's
    /// [`site`](crate::ReadyArea::site) has them from then on, and the [`version`](Self::version)
    /// says whether there were any.
    ///
    /// # Errors
    /// If the world border cannot be read. It stays as it was, and the other changes still count.
    pub fn refresh(&self) -> Result<(), rtp_anvil::Error> {
        let mut limits = self.limits();
        self.0.version.fetch_add(limits.claims.refresh().into(), Ordering::Relaxed);
        let inside = match terrain::inside_border(self.files()) {
            // No rectangle is empty, but nobody lands in one beyond the edge of the world.
            Ok(inside) => inside.unwrap_or(Rect::cell(i32::MAX, i32::MAX)),
            Err(_) if limits.border.is_none() => return Ok(()),
            Err(error) => return Err(error),
        };
        let has_moved = limits.border.replace(inside) != Some(inside);
        self.0.version.fetch_add(has_moved.into(), Ordering::Relaxed);
        Ok(())
    }

    /// A number that rises whenever a [`refresh`](Self::refresh) finds a change.
    pub fn version(&self) -> u64 {
        self.0.version.load(Ordering::Relaxed)
    }

    pub(crate) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// Reads the area's claims, and gives the site of its rule, which has no limits yet.
    pub(crate) fn prepare(&self, area: &AreaSettings) -> Result<Site> {
        let site = self.site_of(area.biomes.apply(area.rule.clone()))?;
        self.limits().claims.add(&area.claims)?;
        Ok(site)
    }

    /// The border and the claims of a [prepared](Self::prepare) area, as of one moment.
    pub(crate) fn limits_of(&self, search: &Search) -> (Option<Rect>, Found) {
        let limits = self.limits();
        (limits.border, limits.claims.found(search).clone())
    }

    fn site_of(&self, rule: RuleBuilder) -> Result<Site> {
        let mut sites = self.0.sites.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, site)) = sites.iter().find(|(known, _)| *known == rule) {
            return Ok(site.clone());
        }
        let whole = self.complete(rule.clone())?;
        let site = match sites.first() {
            Some((_, other)) => other.clone().with_rule(whole),
            None => Site::new(AnvilSource::new(self.files()), whole)
                .threads(thread_count(self.settings().threads)),
        };
        sites.push((rule, site.clone()));
        Ok(site)
    }

    fn complete(&self, mut rule: RuleBuilder) -> Result<Rule> {
        for (blocks, &class) in self.settings().blocks.iter() {
            rule = rule.block(blocks, class);
        }
        if let Some(height) = self.0.roof {
            rule = rule.roof(height);
        }
        Ok(rule.build()?)
    }

    fn limits(&self) -> MutexGuard<'_, Limits> {
        self.0.limits.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
