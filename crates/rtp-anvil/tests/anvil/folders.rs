//! Folders of worlds and servers, with their small files.

use std::path::Path;

use rtp_anvil::{Compression, DimensionId};
use tempfile::TempDir;

use crate::write::{self, Tag, compound, compress};

/// A folder with these empty files, where a path that ends in `region` stands for a file in it.
pub(crate) fn tree(paths: &[&str]) -> TempDir {
    let root = tempfile::tempdir_in(dunce::canonicalize(std::env::temp_dir()).unwrap()).unwrap();
    for path in paths {
        let file = if path.ends_with("region") { "/r.0.0.mca" } else { "" };
        write::file(root.path().join(format!("{path}{file}")), []);
    }
    root
}

pub(crate) fn id(text: &str) -> DimensionId {
    text.parse().unwrap()
}

pub(crate) fn write_level(world: &Path, data: Tag) {
    write_dat(&world.join("level.dat"), "Data", data);
}

pub(crate) fn write_dat(path: &Path, top: &str, data: Tag) {
    write::file(path, compress(Compression::Gzip, &compound([(top, data)]).to_bytes()));
}
