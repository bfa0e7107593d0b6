//! Reading the chunks of a `.linear` 1 file as they are inflated, and checking them afterwards.

use super::file::RegionFile;
use super::reader::ChunkReader;
use crate::linear::Stream;

impl ChunkReader {
    /// Announces that chunks of a file will be read in their stored order, and between them those that
    /// lie within `reach` chunks of the last one.
    ///
    /// If it returns `true`, they are given before the checksum of their frame is known to hold. Nothing that
    /// is made of them then counts until [`end_pass`](Self::end_pass) has returned `true`.
    #[must_use]
    pub fn begin_pass(&mut self, file: &RegionFile, reach: u8) -> bool {
        self.streaming = None;
        let Some((index, handle)) = file.linear() else { return false };
        let Some(frame) = index.frame_to_stream() else { return false };
        self.stream = self.stream.take().or_else(|| Stream::new().map(Box::new));
        let begun = self.stream.as_mut().and_then(|stream| stream.begin(handle, frame, reach));
        self.streaming = begun.map(|()| file.serial);
        self.streaming.is_some()
    }

    /// Whether the chunks of the pass were sound. If not, read them again: that names the damage.
    #[must_use]
    pub fn end_pass(&mut self, file: &RegionFile) -> bool {
        let stream = self.stream.as_mut().filter(|_| self.streaming.take() == Some(file.serial));
        stream.zip(file.linear()).is_some_and(|(stream, (_, handle))| stream.finish(handle))
    }
}
