//! The commands that a world's version of the game understands.

use log::warn;
use rtp_anvil::{ChunkReader, Dimension, RegionFile};
use rtp_game::Syntax;

use crate::dimension::ReadyDimension;

/// How many region files are looked at. Those near the origin are the likeliest to be recent.
const SAMPLE: usize = 16;

impl ReadyDimension {
    /// The commands that the world's version of the game understands.
    pub fn syntax(&self) -> Syntax {
        syntax_of(self.files())
    }
}

pub(super) fn syntax_of(files: &Dimension) -> Syntax {
    // Before 1.9 a level.dat has a seed and no version.
    match (files.data_version(), files.seed()) {
        (Ok(version @ Some(_)), _) | (Ok(version), Ok(Some(_))) => Syntax::of(version),
        (Ok(None), _) => syntax_of_chunks(files),
        (Err(error), _) => {
            warn!("{error}; the commands are for Minecraft 1.13 and later");
            Syntax::Modern
        }
    }
}

/// An upgraded world keeps its old chunks, so one new chunk decides. With none readable, the world
/// is taken for a new one.
fn syntax_of_chunks(dimension: &Dimension) -> Syntax {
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
