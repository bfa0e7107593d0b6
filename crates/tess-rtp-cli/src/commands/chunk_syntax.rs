//! The syntax of commands for a world that has no `level.dat`, told from its chunks.

use tess_rtp::anvil::{ChunkReader, Dimension, RegionFile};
use tess_rtp::game::Syntax;

/// How many region files are looked at. Those near the origin are the likeliest to be recent.
const SAMPLE: usize = 16;

/// An upgraded world keeps its old chunks, so one new chunk decides. With none readable, the world
/// is taken for a new one.
pub(super) fn syntax_of_chunks(dimension: &Dimension) -> Syntax {
    let mut regions = dimension.regions().unwrap_or_default();
    regions.sort_by_key(|region| region.x.unsigned_abs().max(region.z.unsigned_abs()));
    let mut reader = ChunkReader::new();
    let of_last_saved = |region| {
        let file = RegionFile::open(dimension, region).ok()??;
        let (chunk, _) = file.entries().max_by_key(|(_, entry)| entry.timestamp())?;
        Some(Syntax::of(reader.read(&file, chunk).ok()??.data_version()))
    };
    let found = regions.into_iter().take(SAMPLE).filter_map(of_last_saved);
    found.max_by_key(|&syntax| syntax == Syntax::Modern).unwrap_or(Syntax::Modern)
}
