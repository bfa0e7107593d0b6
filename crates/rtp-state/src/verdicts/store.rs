//! The files of verdicts: a folder for each rule.

use std::cmp::Reverse;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use rtp_curve::RegionPos;

use super::bad_chunks::BadChunks;
use super::region::RegionVerdicts;
use crate::codec::Decoder;
use crate::envelope::{self, Kind};
use crate::error::StateError;

const RULES: &str = "verdicts";
const BAD_CHUNKS: &str = "known.rtps";
/// Format 1 kept one rule's regions in this folder, and its bad chunks beside it.
const OLD_REGIONS: &str = "surveys";

/// The stored verdicts of one dimension, from [`FileRecord::verdicts`](crate::FileRecord::verdicts). Give it
/// to a survey or a picker, and they skip what has not changed since an earlier run.
///
/// Every file is replaced whole and holds all that its verdicts depend on, so no lock is needed to use them.
#[derive(Clone, Debug)]
pub struct VerdictStore {
    folder: PathBuf,
    writes: bool,
}

impl VerdictStore {
    /// Verdicts are kept for this many rules. A further one replaces the rule that was written to longest ago.
    pub const MAX_RULES: usize = 16;

    pub(crate) fn new(folder: &Path) -> Self {
        Self { folder: folder.to_owned(), writes: true }
    }

    /// The same verdicts, to which nothing is added: a write does nothing.
    #[must_use]
    pub fn read_only(self) -> Self {
        Self { writes: false, ..self }
    }

    pub(crate) fn is_in(folder: &Path) -> bool {
        [RULES, BAD_CHUNKS, OLD_REGIONS].iter().any(|name| folder.join(name).exists())
    }

    /// The bad chunks of a rule as they were stored, with no look at the world.
    ///
    /// # Errors
    /// If their file is damaged.
    pub fn read_bad_chunks(&self, rule: u64) -> Result<BadChunks, StateError> {
        let stored = read_bad_chunks(&self.rule_folder(rule))?;
        Ok(stored.map_or_else(|| BadChunks::new(rule), |stored| stored.under(rule)))
    }

    /// Replaces the bad chunks of their rule.
    ///
    /// # Errors
    /// If their file cannot be written.
    pub fn write_bad_chunks(&self, bad: &BadChunks) -> Result<(), StateError> {
        if !self.writes {
            return Ok(());
        }
        let bytes = envelope::seal(Kind::BadChunks, |out| bad.encode(out));
        envelope::write(&self.make_room(bad.rule)?.join(BAD_CHUNKS), Kind::BadChunks, &bytes)
    }

    /// Returns `None` unless the region was scanned under this rule.
    ///
    /// # Errors
    /// If its file is damaged.
    pub fn read_region(
        &self,
        rule: u64,
        region: RegionPos,
    ) -> Result<Option<RegionVerdicts>, StateError> {
        let path = self.rule_folder(rule).join(region_file(region));
        let stored = envelope::read(&path, Kind::RegionVerdicts, |input, format| {
            match RegionVerdicts::decode(input, format)? {
                verdicts if verdicts.region == region => Ok(verdicts),
                verdicts => Err(format!("it is of region {}", verdicts.region)),
            }
        })?;
        Ok(stored.filter(|verdicts| verdicts.rule == rule))
    }

    /// Replaces the verdicts on one region.
    ///
    /// # Errors
    /// If their file cannot be written.
    pub fn write_region(&self, verdicts: &RegionVerdicts) -> Result<(), StateError> {
        if !self.writes {
            return Ok(());
        }
        let path = self.make_room(verdicts.rule)?.join(region_file(verdicts.region));
        let bytes = envelope::seal(Kind::RegionVerdicts, |out| verdicts.encode(out));
        envelope::write(&path, Kind::RegionVerdicts, &bytes)
    }

    /// Moves each file of format 1 into the folder of its rule.
    pub(crate) fn migrate(&self) -> Result<(), StateError> {
        let old_regions = self.folder.join(OLD_REGIONS);
        let regions = list(&old_regions)?.into_iter().map(|path| (path, Kind::RegionVerdicts));
        let files = regions.chain([(self.folder.join(BAD_CHUNKS), Kind::BadChunks)]);
        let mut moves = Vec::new();
        for (path, kind) in files.filter(|file| file.0.extension().is_some_and(|e| e == "rtps")) {
            // Both kinds begin with the rule.
            let rule = |input: &mut Decoder<'_>, _| Decoder(std::mem::take(&mut input.0)).u64();
            moves.extend(envelope::read(&path, kind, rule)?.map(|rule| (path, rule)));
        }
        for (path, rule) in moves {
            let target = self.make_room(rule)?.join(path.file_name().unwrap_or_default());
            fs::rename(&path, target).map_err(StateError::io(path))?;
        }
        envelope::removed(&old_regions, fs::remove_dir_all(&old_regions))
    }

    /// Fails if a table of bad chunks cannot be read.
    pub(crate) fn verify(&self) -> Result<(), StateError> {
        self.migrate()?;
        let rules = list(&self.folder.join(RULES))?;
        rules
            .iter()
            .filter(|rule| rule.is_dir())
            .try_for_each(|rule| read_bad_chunks(rule).map(drop))
    }

    pub(crate) fn clear(&self) -> Result<(), StateError> {
        let [rules, regions, bad] = [RULES, OLD_REGIONS, BAD_CHUNKS].map(|n| self.folder.join(n));
        envelope::removed(&bad, fs::remove_file(&bad))?;
        envelope::removed(&regions, fs::remove_dir_all(&regions))?;
        envelope::removed(&rules, fs::remove_dir_all(&rules))
    }

    fn rule_folder(&self, rule: u64) -> PathBuf {
        self.folder.join(RULES).join(format!("{rule:016x}"))
    }

    /// The rule's folder, which is made if need be.
    fn make_room(&self, rule: u64) -> Result<PathBuf, StateError> {
        let folder = self.rule_folder(rule);
        if folder.is_dir() {
            return Ok(folder);
        }
        let rules = self.folder.join(RULES);
        let mut others = list(&rules)?;
        others.retain(|other| *other != folder && other.is_dir());
        others.sort_by_cached_key(|rule| Reverse(rule.metadata().and_then(|m| m.modified()).ok()));
        for old in others.iter().skip(Self::MAX_RULES - 1) {
            envelope::removed(old, fs::remove_dir_all(old))?;
        }
        // The dimension's folder is never made here: without a record, it would look like a lost one.
        for path in [&rules, &folder] {
            match fs::create_dir(path) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                made => made.map_err(StateError::io(path))?,
            }
        }
        Ok(folder)
    }
}

fn read_bad_chunks(folder: &Path) -> Result<Option<BadChunks>, StateError> {
    envelope::read(&folder.join(BAD_CHUNKS), Kind::BadChunks, BadChunks::decode)
}

fn region_file(region: RegionPos) -> String {
    format!("r.{}.{}.rtps", region.x, region.z)
}

/// A folder that is absent holds nothing.
fn list(folder: &Path) -> Result<Vec<PathBuf>, StateError> {
    match fs::read_dir(folder).and_then(|entries| entries.map(|e| Ok(e?.path())).collect()) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(Vec::new()),
        listed => listed.map_err(StateError::io(folder)),
    }
}
