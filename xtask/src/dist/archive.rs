//! Archives that hold one folder. They keep no time and no owner, so the same files give the same bytes.

use std::{
    fs,
    io::{Cursor, Write},
    path::Path,
};

use anyhow::{Context, Result};
use flate2::{Compression, write::GzEncoder};
use sha2::{Digest, Sha256};
use zip::{DateTime, ZipWriter, write::SimpleFileOptions};

/// 1 January 2020, in seconds. Some programs take 0 for a missing time.
const MODIFIED: u64 = 1_577_836_800;

pub(super) struct Entry {
    /// Within the archive's folder, with `/` between its parts.
    path: String,
    mode: u32,
    bytes: Vec<u8>,
}

impl Entry {
    pub(super) fn file(path: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { path: path.into(), mode: 0o644, bytes: bytes.into() }
    }

    pub(super) fn program(path: &str, bytes: Vec<u8>) -> Self {
        Self { mode: 0o755, ..Self::file(path, bytes) }
    }

    /// The file at `source`, or all that the folder holds, by name.
    pub(super) fn copies(path: &str, source: &Path) -> Result<Vec<Self>> {
        let failure = || format!("cannot read {}", source.display());
        if !source.is_dir() {
            return Ok(vec![Self::file(path, fs::read(source).with_context(failure)?)]);
        }
        let mut entries = Vec::new();
        for child in fs::read_dir(source).with_context(failure)? {
            let child = child.with_context(failure)?;
            let path = format!("{path}/{}", child.file_name().display());
            entries.extend(Self::copies(&path, &child.path())?);
        }
        entries.sort_by(|a, b| a.path.cmp(&b.path));
        Ok(entries)
    }
}

pub(super) fn tar_gz(folder: &str, entries: &[Entry]) -> Result<Vec<u8>> {
    let mut archive = tar::Builder::new(GzEncoder::new(Vec::new(), Compression::default()));
    for Entry { path, mode, bytes } in entries {
        let mut header = tar::Header::new_gnu();
        header.set_size(bytes.len().try_into()?);
        header.set_mode(*mode);
        header.set_uid(0);
        header.set_gid(0);
        header.set_mtime(MODIFIED);
        archive.append_data(&mut header, format!("{folder}/{path}"), bytes.as_slice())?;
    }
    Ok(archive.into_inner()?.finish()?)
}

pub(super) fn zip(folder: &str, entries: &[Entry]) -> Result<Vec<u8>> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default().last_modified_time(DateTime::default());
    for Entry { path, mode, bytes } in entries {
        archive.start_file(format!("{folder}/{path}"), options.unix_permissions(*mode))?;
        archive.write_all(bytes)?;
    }
    Ok(archive.finish()?.into_inner())
}

/// As `sha256sum --check` reads it.
pub(super) fn checksum_line(file_name: &str, bytes: &[u8]) -> String {
    let digits: String = Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect();
    format!("{digits}  {file_name}\n")
}

#[cfg(test)]
mod tests {
    use std::io::{self, Read};

    use super::*;

    fn entries() -> Vec<Entry> {
        let docs = tempfile::tempdir().unwrap();
        fs::create_dir(docs.path().join("admin")).unwrap();
        fs::write(docs.path().join("z.md"), "last").unwrap();
        fs::write(docs.path().join("admin/a.md"), "first").unwrap();
        let mut entries = vec![Entry::program("rtp", b"code".into())];
        entries.extend(Entry::copies("docs", docs.path()).unwrap());
        entries
    }

    fn line(path: &str, mode: u32, file: impl Read) -> String {
        format!("{path} {:o} {}", mode & 0o777, io::read_to_string(file).unwrap())
    }

    const LISTING: [&str; 3] =
        ["top/rtp 755 code", "top/docs/admin/a.md 644 first", "top/docs/z.md 644 last"];

    #[test]
    fn a_tarball_has_one_folder_and_only_the_program_runs() {
        let bytes = tar_gz("top", &entries()).unwrap();
        let mut archive = tar::Archive::new(flate2::read::GzDecoder::new(bytes.as_slice()));
        let listing = archive.entries().unwrap().map(Result::unwrap).map(|file| {
            let path = String::from_utf8(file.path_bytes().into()).unwrap();
            line(&path, file.header().mode().unwrap(), file)
        });
        assert_eq!(listing.collect::<Vec<_>>(), LISTING);
    }

    #[test]
    fn a_zip_holds_the_same() {
        let bytes = zip("top", &entries()).unwrap();
        let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).unwrap();
        let listing = (0..archive.len()).map(|index| {
            let file = archive.by_index(index).unwrap();
            let path = String::from_utf8(file.name_raw().into()).unwrap();
            line(&path, file.unix_mode().unwrap(), file)
        });
        assert_eq!(listing.collect::<Vec<_>>(), LISTING);
    }

    #[test]
    fn the_checksum_is_that_of_the_standards_example() {
        assert_eq!(
            checksum_line("a.zip", b"abc"),
            "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad  a.zip\n"
        );
    }
}
