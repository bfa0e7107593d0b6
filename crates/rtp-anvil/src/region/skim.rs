//! Passing over a chunk whose first tag says that it is unfinished. Most chunks on disk can be such.

use rtp_curve::ChunkPos;

use super::entry::ChunkEntry;
use super::file::RegionFile;
use super::reader::ChunkReader;
use crate::chunk::opens_unfinished;
use crate::{Chunk, ChunkError};

/// Holds `Level`, `Status` and its longest value.
const PEEK_BYTES: usize = 80;

/// A peek costs a tenth of inflating a finished chunk, and saves up to ten times its cost. Unfinished
/// chunks come in runs, so after one of them this many more chunks are peeked at.
const PEEKS: u8 = 12;

impl ChunkReader {
    /// [`read_ahead`](Self::read_ahead) for a caller with no use for unfinished chunks.
    ///
    /// It also gives `None` for a chunk whose first tag says that it is unfinished. The rest of such a chunk
    /// is seldom inflated, and damage in it is not reported. Other unfinished chunks are given as ever.
    ///
    /// # Errors
    /// As for [`read`](Self::read).
    pub fn skim_ahead(
        &mut self,
        file: &RegionFile,
        pos: ChunkPos,
        next: impl IntoIterator<Item = ChunkPos>,
    ) -> Result<Option<Chunk<'_>>, ChunkError> {
        let failed = |cause| file.error(pos, cause);
        let Some(entry) = file.locate(pos).map_err(failed)? else { return Ok(None) };
        let entry = if file.is_linear() {
            self.load_linear(file, pos, opens_unfinished).map_err(failed)?.then_some(entry)
        } else {
            self.skim_sectors(file, pos, entry, next.into_iter())?
        };
        Ok(entry.map(|entry| self.chunk(pos, Some(entry))))
    }

    /// The answer does not depend on whether it peeked first, and so not on what was read before.
    fn skim_sectors(
        &mut self,
        file: &RegionFile,
        pos: ChunkPos,
        entry: ChunkEntry,
        next: impl Iterator<Item = ChunkPos>,
    ) -> Result<Option<ChunkEntry>, ChunkError> {
        let filled = self.sectors.fill_ahead(file, entry, next.filter_map(|pos| file.entry(pos)));
        let peek = |reader: &mut Self| {
            filled.and_then(|()| reader.sectors.body(file, pos, entry)).is_ok_and(|raw| {
                opens_unfinished(&reader.inflater.peek::<PEEK_BYTES>(raw.compression(), raw.body()))
            })
        };
        if !(self.peeks > 0 && peek(self)) {
            self.peeks = self.peeks.saturating_sub(1);
            let attempt = filled.and_then(|()| self.load(file, pos, entry));
            if attempt.is_ok() || !peek(self) {
                let entry = self.retry(file, pos, entry, attempt)?;
                if !opens_unfinished(self.inflater.output()) {
                    return Ok(entry);
                }
            }
        }
        self.peeks = PEEKS;
        Ok(None)
    }
}
