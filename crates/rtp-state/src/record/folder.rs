//! The folder of each dimension within a state folder.

use std::path::{self, Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::{fs, process};

use super::journal::{Journal, RECORD_FILE};
use super::lock::LOCK_FILE;
use crate::chunk_set::ChunkSet;
use crate::envelope;
use crate::error::StateError;
use crate::verdicts::VerdictStore;

/// Its name is safe on any file system, and differs for any two ids.
pub(crate) fn of_dimension(root: &Path, dimension: &str) -> PathBuf {
    let escape = |byte: u8| match byte {
        b'a'..=b'z' | b'0'..=b'9' | b'_' | b'-' => char::from(byte).to_string(),
        b':' => ".".to_owned(),
        _ => format!("%{byte:02X}"),
    };
    root.join(dimension.bytes().map(escape).collect::<String>())
}

/// The reverse of [`of_dimension`].
pub(super) fn dimension(folder: &Path) -> String {
    let name = folder.file_name().unwrap_or_default().to_string_lossy().replace('.', ":");
    let mut parts = name.split('%');
    let mut bytes = Vec::from(parts.next().unwrap_or_default());
    for part in parts {
        let (escape, rest) = part.split_at_checked(2).unwrap_or(("", part));
        bytes.extend(u8::from_str_radix(escape, 16));
        bytes.extend(rest.bytes());
    }
    String::from_utf8_lossy(&bytes).into_owned()
}

/// Whether the folder holds anything of a state. If it does and has no record, the record was lost.
pub(super) fn holds_state(folder: &Path) -> bool {
    let has = |name| folder.join(name).exists();
    has(RECORD_FILE) || has(LOCK_FILE) || VerdictStore::is_in(folder)
}

/// The folders of all dimensions, in order.
pub(super) fn all(root: &Path) -> Result<Vec<PathBuf>, StateError> {
    let mut folders: Vec<PathBuf> = fs::read_dir(root)
        .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect())
        .map_err(StateError::io(root))?;
    // Another program's folder may have a file named `lock`, but hardly a name like ours too.
    let is_ours = |folder: &PathBuf| {
        folder.join(RECORD_FILE).exists() || (folder.extension().is_some() && holds_state(folder))
    };
    folders.retain(is_ours);
    folders.sort();
    Ok(folders)
}

/// Makes the folder, with a record of these chunks. Both appear in one step, so that a folder with no record is
/// never a new one. Another process may be quicker, which is as good.
pub(super) fn create(folder: &Path, given: ChunkSet) -> Result<(), StateError> {
    static DRAFTS: AtomicU64 = AtomicU64::new(0);
    let number = DRAFTS.fetch_add(1, Ordering::Relaxed);
    let absolute = path::absolute(folder).map_err(StateError::io(folder))?;
    let new: Vec<_> = absolute.ancestors().take_while(|folder| !folder.exists()).collect();
    let draft = folder.with_file_name(format!("new-{}-{number}", process::id()));

    fs::create_dir_all(&draft).map_err(StateError::io(folder))?;
    let created = Journal::new(draft.join(RECORD_FILE))
        .rewrite(None, given)
        .and_then(|()| fs::rename(&draft, folder).map_err(StateError::io(folder)));
    if let Err(error) = created {
        // The first error is the one to report.
        let _ = fs::remove_dir_all(&draft);
        if !folder.is_dir() {
            return Err(error);
        }
    }
    new.iter().filter_map(|folder| folder.parent()).try_for_each(envelope::sync_folder)
}
