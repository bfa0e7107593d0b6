//! Writers of NBT, chunks and region files. The fuzz targets take their seeds from here too.

mod chunk;
mod linear;
mod region;
mod tag;

use std::fs;
use std::path::Path;

pub(crate) use chunk::{Format, Sample, pack};
pub(crate) use linear::Linear;
pub(crate) use region::{SCHEMES, compress, lz4_block, record, region_file};
pub(crate) use tag::{Tag, compound};

/// Writes a file, and the folders above it.
pub(crate) fn file(path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) {
    fs::create_dir_all(path.as_ref().parent().unwrap()).unwrap();
    fs::write(path, bytes).unwrap();
}
