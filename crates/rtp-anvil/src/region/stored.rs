//! A chunk's bytes as they are stored, to tell whether they have changed without inflating them.

use rtp_curve::ChunkPos;

use super::file::RegionFile;
use super::reader::ChunkReader;

impl ChunkReader {
    /// The stored bytes of a chunk, or `None` if it is absent or they cannot be read.
    ///
    /// They share a read with the `next` chunks as in [`read_ahead`](Self::read_ahead), which then finds them
    /// at hand.
    pub fn stored_ahead(
        &mut self,
        file: &RegionFile,
        pos: ChunkPos,
        next: impl IntoIterator<Item = ChunkPos>,
    ) -> Option<&[u8]> {
        let entry = file.entry(pos)?;
        if file.is_linear() {
            return file.linear_nbt(pos, &mut self.frames).ok()?;
        }
        let next = next.into_iter().filter_map(|pos| file.entry(pos));
        self.sectors.fill_ahead(file, entry, next).ok()?;
        Some(self.sectors.body(file, pos, entry).ok()?.body())
    }
}
