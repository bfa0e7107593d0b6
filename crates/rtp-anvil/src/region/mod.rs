//! Region files: a header of 1,024 locations and 1,024 timestamps, then sectors of 4,096 bytes.
//!
//! A chunk's record starts on a sector: a 32-bit length, a compression byte and the body. A Linear
//! file is opened and read through the same types, which leave its bytes to `crate::linear`.

mod batch;
mod entry;
mod file;
mod fingerprint;
mod pass;
mod reader;
mod sectors;
mod skim;
mod stored;

pub use batch::Batch;
pub use entry::ChunkEntry;
pub use file::RegionFile;
pub use fingerprint::Fingerprint;
pub use reader::ChunkReader;
pub use sectors::RawChunk;

const SECTOR: usize = 4096;
