//! One dimension's folder within a state folder: its files, and the lock on them.

use std::fs::{self, File, TryLockError};
use std::path::{self, Path, PathBuf};

use rtp_anvil::DimensionId;
use rtp_curve::RegionPos;
use rtp_runtable::RunTable;

use super::file::{self, Kind};
use super::identity::Identity;
use super::{Known, RegionSurvey, StateError};

const LOCK: &str = "lock";
const GIVEN: &str = "given.rtps";
const KNOWN: &str = "known.rtps";
const SURVEYS: &str = "surveys";

#[derive(Debug)]
pub(super) struct Folder {
    pub(super) path: PathBuf,
    /// The system lifts the lock when this closes, however the process ends.
    _lock: File,
}

impl Folder {
    /// A name that is safe on any file system, and differs for any two ids.
    pub(super) fn name(dimension: &DimensionId) -> String {
        let escape = |byte: u8| match byte {
            b'a'..=b'z' | b'0'..=b'9' | b'_' | b'-' => char::from(byte).to_string(),
            b':' => ".".to_owned(),
            _ => format!("%{byte:02X}"),
        };
        dimension.as_str().bytes().map(escape).collect()
    }

    pub(super) fn holds_state(path: &Path) -> bool {
        let has = |name| path.join(name).exists();
        has(GIVEN) || has(KNOWN) || (has(LOCK) && has(SURVEYS))
    }

    /// Creates the folder if need be, and takes its lock.
    pub(super) fn lock(path: PathBuf, wait: bool) -> Result<Self, StateError> {
        let absolute = path::absolute(&path).map_err(StateError::io(&path))?;
        let new: Vec<_> = absolute.ancestors().take_while(|folder| !folder.exists()).collect();
        fs::create_dir_all(&path).map_err(StateError::io(&path))?;
        new.iter().filter_map(|folder| folder.parent()).try_for_each(file::sync_folder)?;

        let lock_path = path.join(LOCK);
        let lock = File::options().create(true).truncate(false).write(true).open(&lock_path);
        let lock = lock.map_err(StateError::io(&lock_path))?;
        match if wait { lock.lock().map_err(TryLockError::Error) } else { lock.try_lock() } {
            Ok(()) => Ok(Self { path, _lock: lock }),
            Err(TryLockError::WouldBlock) => Err(StateError::Busy { path }),
            Err(TryLockError::Error(cause)) => Err(StateError::io(lock_path)(cause)),
        }
    }

    /// `None` for a state that is new.
    pub(super) fn read_given(&self) -> Result<Option<(Identity, RunTable)>, StateError> {
        let path = self.path.join(GIVEN);
        let given =
            file::read(&path, Kind::Given, |input| Ok((Identity::decode(input)?, input.table()?)))?;
        // It is written before any other, so it can only be missing by an accident.
        if given.is_none() && Self::holds_state(&self.path) {
            return Err(Kind::Given.damaged(&path, "it is missing"));
        }
        Ok(given)
    }

    pub(super) fn write_given(
        &self,
        identity: Identity,
        given: &RunTable,
    ) -> Result<(), StateError> {
        file::write(&self.path.join(GIVEN), Kind::Given, |out| identity.encode(out).table(given))?;
        file::sync_folder(&self.path)
    }

    pub(super) fn remove_given(&self) -> Result<(), StateError> {
        let path = self.path.join(GIVEN);
        file::removed(&path, fs::remove_file(&path))
    }

    pub(super) fn read_known(&self) -> Result<Option<Known>, StateError> {
        file::read(&self.path.join(KNOWN), Kind::Known, Known::decode)
    }

    pub(super) fn write_known(&self, known: &Known) -> Result<(), StateError> {
        file::write(&self.path.join(KNOWN), Kind::Known, |out| known.encode(out))
    }

    pub(super) fn read_survey(
        &self,
        region: RegionPos,
    ) -> Result<Option<RegionSurvey>, StateError> {
        file::read(&self.survey_path(region), Kind::Survey, |input| {
            match RegionSurvey::decode(input)? {
                survey if survey.region == region => Ok(survey),
                survey => Err(format!("it is of region {}", survey.region)),
            }
        })
    }

    pub(super) fn write_survey(&self, survey: &RegionSurvey) -> Result<(), StateError> {
        let Some(version) = survey.version() else { return Ok(()) };
        let folder = self.path.join(SURVEYS);
        fs::create_dir_all(&folder).map_err(StateError::io(folder))?;
        file::write(&self.survey_path(survey.region), Kind::Survey, |out| {
            survey.encode(version, out);
        })
    }

    pub(super) fn remove_verdicts(&self) -> Result<(), StateError> {
        let (known, surveys) = (self.path.join(KNOWN), self.path.join(SURVEYS));
        file::removed(&known, fs::remove_file(&known))?;
        file::removed(&surveys, fs::remove_dir_all(&surveys))
    }

    fn survey_path(&self, region: RegionPos) -> PathBuf {
        self.path.join(SURVEYS).join(format!("r.{}.{}.rtps", region.x, region.z))
    }
}
