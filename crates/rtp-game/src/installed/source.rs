//! The files of a datapack, in a zip or a folder.

use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use zip::ZipArchive;
use zip::result::ZipError;

/// The most that is read of one pack or storage file. A million spots take about 32 MiB.
pub(super) const MAX_BYTES: u64 = 128 << 20;

#[derive(Debug)]
pub(super) struct Source {
    files: Files,
    /// What is left of [`MAX_BYTES`].
    budget: u64,
}

#[derive(Debug)]
enum Files {
    Zip(ZipArchive<BufReader<File>>),
    Folder(PathBuf),
}

impl Source {
    /// `None` for what the game does not take for a pack either.
    pub(super) fn open(path: &Path) -> io::Result<Option<Self>> {
        let files = if path.join("pack.mcmeta").is_file() {
            Files::Folder(path.to_owned())
        } else if path.extension().is_some_and(|it| it == "zip") && fs::metadata(path)?.is_file() {
            Files::Zip(ZipArchive::new(BufReader::new(File::open(path)?))?)
        } else {
            return Ok(None);
        };
        Ok(Some(Self { files, budget: MAX_BYTES }))
    }

    /// The text of a file, if the pack has it.
    pub(super) fn text(&mut self, name: &str) -> io::Result<Option<String>> {
        let bytes = match &mut self.files {
            Files::Folder(folder) => read_file(&folder.join(name), self.budget),
            Files::Zip(zip) => match zip.by_name(name) {
                Err(ZipError::FileNotFound) => Ok(None),
                file => read_at_most(file?, self.budget).map(Some),
            },
        };
        let named = |cause: &dyn std::error::Error| io::Error::other(format!("{name}: {cause}"));
        let Some(bytes) = bytes.map_err(|cause| named(&cause))? else { return Ok(None) };
        self.budget -= bytes.len() as u64;
        String::from_utf8(bytes).map(Some).map_err(|cause| named(&cause))
    }
}

/// The bytes of a file, if there is one. Opening a pipe would block, so it looks first.
pub(super) fn read_file(path: &Path, limit: u64) -> io::Result<Option<Vec<u8>>> {
    match fs::metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Ok(metadata) if !metadata.is_file() => Err(io::Error::other("it is not a file")),
        _ => read_at_most(File::open(path)?, limit).map(Some),
    }
}

fn read_at_most(file: impl Read, limit: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if file.take(limit + 1).read_to_end(&mut bytes)? as u64 > limit {
        return Err(io::Error::other(format!("it is over the limit of {} MiB", MAX_BYTES >> 20)));
    }
    Ok(bytes)
}
