//! A dimension's region files, and which one is read where a region has several.

use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;
use std::{fs, io};

use rtp_curve::RegionPos;

use super::listing::{self, EXTENSIONS, MCA};
use crate::files::is_absent;
use crate::{Dimension, Error, Fingerprint};

impl Dimension {
    /// The path of the file that is read for a region, or of the `.mca` file that it would have.
    ///
    /// A converted world often keeps a region in two forms. The one written last is read. Converters
    /// copy a file's time, though not exactly, so within one second a Linear file wins.
    pub fn region_path(&self, pos: RegionPos) -> PathBuf {
        let mca = self.path_with(pos, MCA);
        if !self.has_linear && mca.exists() {
            return mca;
        }
        let dated = EXTENSIONS.into_iter().filter_map(|extension| {
            let path = self.path_with(pos, extension);
            // A link that leads nowhere counts, so that reading it reports the fault.
            let metadata = fs::metadata(&path).or_else(|_| fs::symlink_metadata(&path)).ok()?;
            let age =
                metadata.modified().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok());
            Some((age.map(|age| age.as_secs()), path))
        });
        dated.max_by_key(|&(second, _)| second).map_or(mca, |(_, path)| path)
    }

    /// The regions that have a file, sorted. It reads the folder and touches no file.
    ///
    /// # Errors
    /// If the folder cannot be read.
    pub fn regions(&self) -> Result<Vec<RegionPos>, Error> {
        let mut regions: Vec<_> = self.region_files()?.into_iter().map(|(pos, _)| pos).collect();
        regions.dedup();
        Ok(regions)
    }

    /// The regions that have a file in more than one form, sorted.
    /// [`region_path`](Self::region_path) says which is read.
    ///
    /// # Errors
    /// If the folder cannot be read.
    pub fn converted_regions(&self) -> Result<Vec<RegionPos>, Error> {
        let files = if self.has_linear { self.region_files()? } else { Vec::new() };
        let regions = files.chunk_by(|a, b| a.0 == b.0);
        Ok(regions.filter(|forms| forms.len() > 1).map(|forms| forms[0].0).collect())
    }

    /// The fingerprint of a region's file, or `None` if there is no such file. It opens nothing.
    ///
    /// # Errors
    /// If the operating system refuses.
    pub fn fingerprint(&self, pos: RegionPos) -> Result<Option<Fingerprint>, Error> {
        let found = self.with_region(pos, |path| match fs::metadata(path) {
            Err(cause) if is_absent(&cause) => Ok(None),
            metadata => metadata.map(Some),
        })?;
        Ok(found.map(|(_, metadata)| Fingerprint::of(&metadata)))
    }

    /// Applies `look`, which gives `None` for an absent file, to the file of a region.
    pub(crate) fn with_region<T>(
        &self,
        pos: RegionPos,
        look: impl Fn(&Path) -> io::Result<Option<T>>,
    ) -> Result<Option<(PathBuf, T)>, Error> {
        let at = |path: PathBuf| match look(&path) {
            Ok(found) => Ok(found.map(|found| (path, found))),
            Err(cause) => Err(Error::io(&path, cause)),
        };
        // Where there was no Linear file, an `.mca` file costs no look at the other forms.
        let usual = if self.has_linear { None } else { at(self.path_with(pos, MCA))? };
        usual.map_or_else(|| at(self.region_path(pos)), |found| Ok(Some(found)))
    }

    pub(super) fn region_files(&self) -> Result<Vec<(RegionPos, bool)>, Error> {
        if self.is_unvisited && !self.region_dir.exists() {
            return Ok(Vec::new());
        }
        listing::region_files(&self.region_dir).map_err(|cause| Error::io(&self.region_dir, cause))
    }

    fn path_with(&self, pos: RegionPos, extension: &str) -> PathBuf {
        self.region_dir.join(format!("r.{}.{}.{extension}", pos.x, pos.z))
    }
}
