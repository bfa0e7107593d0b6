//! Durable state: what was given out, what is known bad, and what a scan need not read again.

mod codec;
mod error;
mod file;
mod folder;
mod identity;
#[cfg(test)]
mod pinned;
mod snapshot;
mod survey;

use std::fs;
use std::path::Path;

use rtp_anvil::{Dimension, DimensionId};
use rtp_curve::RegionPos;
use rtp_runtable::RunTable;

pub use self::error::StateError;
use self::folder::Folder;
use self::identity::Identity;
pub(crate) use self::snapshot::Known;
pub use self::snapshot::Snapshot;
pub(crate) use self::survey::RegionSurvey;
use crate::source::{Change, Version};
use crate::{Site, anvil_source, keys};

/// How to open a [`State`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct StateOptions {
    adopt: bool,
    wait: bool,
}

impl Default for StateOptions {
    fn default() -> Self {
        Self { adopt: false, wait: true }
    }
}

impl StateOptions {
    /// Takes over the state of another world. Its chunks given out stay so, and its verdicts are dropped.
    pub fn adopt(self, adopt: bool) -> Self {
        Self { adopt, ..self }
    }

    /// Whether to wait while another process holds the state, as is the default, or fail with
    /// [`StateError::Busy`].
    pub fn wait(self, wait: bool) -> Self {
        Self { wait, ..self }
    }
}

/// One dimension's durable state, locked against other processes until it is dropped.
#[derive(Debug)]
pub struct State {
    folder: Folder,
    dimension: Dimension,
    identity: Identity,
    /// As on disk.
    stored: Snapshot,
}

impl State {
    /// Opens the dimension's state within `folder`, or starts one. Keep the folder outside the world.
    ///
    /// # Errors
    /// If the state is damaged, of a later release or of another world. It is then left as it is.
    pub fn open(
        folder: impl AsRef<Path>,
        dimension: &Dimension,
        options: StateOptions,
    ) -> Result<Self, StateError> {
        let folder =
            Folder::lock(folder.as_ref().join(Folder::name(dimension.id())), options.wait)?;
        let ((owner, given), mut known) = (folder.read_given()?.unzip(), folder.read_known()?);
        let (present, given) = (Identity::of(dimension), given.unwrap_or_else(keys::empty_table));
        let identity = match owner.map_or(Some(present), |owner| present.matching(owner)) {
            Some(identity) => identity,
            None if options.adopt => {
                folder.remove_verdicts()?;
                known = None;
                present
            }
            None => return Err(StateError::OtherWorld { path: folder.path }),
        };
        if owner != Some(identity) {
            folder.write_given(identity, &given)?;
        }
        let stored = Snapshot { given, known: known.unwrap_or_else(|| Known::new(0)) };
        Ok(Self { folder, dimension: dimension.clone(), identity, stored })
    }

    /// Makes the chunks given out available again, in one dimension or in all, and returns how many they were.
    /// If the record or the table of bad chunks is damaged, the verdicts go too.
    ///
    /// # Errors
    /// If there is no such state, it is of a later release, or it cannot be written.
    pub fn reset(
        folder: impl AsRef<Path>,
        dimension: Option<&DimensionId>,
    ) -> Result<u64, StateError> {
        let root = folder.as_ref();
        let mut paths = match dimension {
            Some(dimension) => vec![root.join(Folder::name(dimension))],
            None => fs::read_dir(root)
                .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect())
                .map_err(StateError::io(root))?,
        };
        paths.retain(|path| Folder::holds_state(path));
        paths.sort();
        if paths.is_empty() {
            return Err(StateError::Absent { path: root.to_owned() });
        }
        paths.into_iter().map(|path| reset_folder(&Folder::lock(path, true)?)).sum()
    }

    /// The number of chunks given out.
    pub fn given_count(&self) -> u64 {
        self.stored.given_count()
    }

    /// What is stored, less the verdicts that the site's rule or a changed chunk has outdated.
    /// It costs one look at each known region file, and the header of those that have changed.
    ///
    /// # Errors
    /// If a file of the state is damaged.
    pub fn load(&self, site: &Site) -> Result<Snapshot, StateError> {
        let rule = site.rule.fingerprint();
        let mut known = self.stored.known.clone().under(rule);
        let mut suspects = known.versions.clone();
        suspects.retain(|region, version| !self.is_untouched(*region, *version));
        let mut reader = site.source.reader();
        for (region, version) in suspects {
            let Ok(listing) = reader.open(region) else {
                known.forget(region);
                continue;
            };
            if listing.version.since(version) == Change::None {
                known.versions.insert(region, listing.version);
            } else if let Some(mut survey) = self.read_survey(region, rule)? {
                survey.catch_up(&listing);
                known.learn(region, listing.version, survey.bad_runs());
            } else {
                known.forget(region);
            }
        }
        Ok(Snapshot { given: self.stored.given.clone(), known })
    }

    /// Adds the snapshot's chunks given out to the record, and replaces the verdicts. When this returns, the
    /// record is synced to disk.
    ///
    /// # Errors
    /// If a file cannot be written. Every chunk that was on record then still is.
    pub fn store(&mut self, snapshot: Snapshot) -> Result<(), StateError> {
        let Snapshot { mut given, known } = snapshot;
        // The record goes last, so that a full disk never uses up chunks that nobody got.
        if known != self.stored.known {
            self.folder.write_known(&known)?;
            self.stored.known = known;
        }
        given.union_with(&self.stored.given);
        if given.covered_count() != self.stored.given.covered_count() {
            self.folder.write_given(self.identity, &given)?;
            self.stored.given = given;
        }
        Ok(())
    }

    pub(crate) fn given(&self) -> &RunTable {
        &self.stored.given
    }

    /// As stored, with no look at the world.
    pub(crate) fn known(&self) -> &Known {
        &self.stored.known
    }

    /// `None` unless the region was scanned under this rule.
    pub(crate) fn read_survey(
        &self,
        region: RegionPos,
        rule: u64,
    ) -> Result<Option<RegionSurvey>, StateError> {
        Ok(self.folder.read_survey(region)?.filter(|survey| survey.rule == rule))
    }

    pub(crate) fn write_survey(&self, survey: &RegionSurvey) -> Result<(), StateError> {
        if survey.changed { self.folder.write_survey(survey) } else { Ok(()) }
    }

    fn is_untouched(&self, region: RegionPos, version: Version) -> bool {
        let revision =
            || self.dimension.fingerprint(region).ok().flatten().map(anvil_source::revision);
        version.settled && revision() == Some(version.revision)
    }
}

fn reset_folder(folder: &Folder) -> Result<u64, StateError> {
    let record = match folder.read_given() {
        Err(StateError::DamagedRecord { .. }) => None,
        other => other?,
    };
    let verdicts_hold = match folder.read_known() {
        Err(StateError::DamagedVerdicts { .. }) => false,
        other => other.map(|_| true)?,
    };
    if record.is_none() || !verdicts_hold {
        folder.remove_verdicts()?;
    }
    match record {
        Some((identity, given)) => {
            folder.write_given(identity, &keys::empty_table()).map(|()| given.covered_count())
        }
        None => folder.remove_given().map(|()| 0),
    }
}
