//! From stored bytes to NBT, within the size limit.

use std::fmt;

use libdeflater::{DecompressionError, Decompressor};

use crate::buffer::{grow, release};
use crate::limits::MAX_BYTES;
use crate::{Damage, lz4};

/// Holds nearly every chunk, so that a second attempt is rare.
const FIRST_SIZE: usize = 256 << 10;

/// How a chunk's NBT is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Compression {
    /// gzip: number 1 in a region file.
    Gzip,
    /// zlib: number 2, and the game's default.
    Zlib,
    /// Plain NBT: number 3.
    None,
    /// The block stream of lz4-java: number 4.
    Lz4,
}

impl Compression {
    pub(crate) fn from_id(id: u8) -> Option<Self> {
        Some(match id {
            1 => Self::Gzip,
            2 => Self::Zlib,
            3 => Self::None,
            4 => Self::Lz4,
            _ => return None,
        })
    }
}

/// A decompressor and its output, both reused.
#[derive(Default)]
pub(crate) struct Inflater {
    deflate: Decompressor,
    buffer: Vec<u8>,
    len: usize,
}

impl Inflater {
    pub(crate) fn inflate(&mut self, scheme: Compression, body: &[u8]) -> Result<&[u8], Damage> {
        self.len = 0;
        release(&mut self.buffer);
        grow(&mut self.buffer, FIRST_SIZE)?;
        self.len = match scheme {
            Compression::Gzip => self.with_room(body, Decompressor::gzip_decompress)?,
            Compression::Zlib => self.with_room(body, Decompressor::zlib_decompress)?,
            Compression::Lz4 => lz4::decode(body, &mut self.buffer)?,
            Compression::None => {
                grow(&mut self.buffer, body.len())?;
                self.buffer[..body.len()].copy_from_slice(body);
                body.len()
            }
        };
        Ok(self.output())
    }

    /// Inflates the first bytes of a gzip or zlib stream, unchecked. What it cannot fill is zero.
    ///
    /// libdeflate stops where the output is full. It does not promise to leave what it has written,
    /// so a test holds it to that; if it ever did not, only time would be lost.
    pub(crate) fn peek<const N: usize>(&mut self, scheme: Compression, body: &[u8]) -> [u8; N] {
        let mut start = [0; N];
        match scheme {
            Compression::Gzip => _ = self.deflate.gzip_decompress(body, &mut start),
            Compression::Zlib => _ = self.deflate.zlib_decompress(body, &mut start),
            Compression::Lz4 | Compression::None => {}
        }
        start
    }

    /// What the last call of [`inflate`](Self::inflate) gave.
    pub(crate) fn output(&self) -> &[u8] {
        &self.buffer[..self.len]
    }

    /// libdeflate cannot resume, so a stream that does not fit starts over in a larger buffer.
    fn with_room(
        &mut self,
        body: &[u8],
        run: impl Fn(&mut Decompressor, &[u8], &mut [u8]) -> Result<usize, DecompressionError>,
    ) -> Result<usize, Damage> {
        loop {
            let size = self.buffer.len();
            match run(&mut self.deflate, body, &mut self.buffer) {
                Ok(len) => return Ok(len),
                Err(DecompressionError::BadData) => return Err(Damage::BadDeflate),
                Err(_) if size >= MAX_BYTES => return Err(Damage::TooLarge),
                Err(_) => grow(&mut self.buffer, (size * 4).min(MAX_BYTES))?,
            }
        }
    }
}

impl fmt::Debug for Inflater {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Inflater").field("len", &self.len).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use libdeflater::Compressor;
    use tess_rtp_demo::{Chunk, ChunkPos};

    use super::*;

    #[test]
    fn a_peek_gives_the_first_bytes() {
        let nbt = Chunk::new(ChunkPos::new(0, 0)).status("carvers").to_nbt();
        let mut body = vec![0; nbt.len()];
        let len = Compressor::default().zlib_compress(&nbt, &mut body).unwrap();
        let start = Inflater::default().peek::<64>(Compression::Zlib, &body[..len]);
        assert_eq!(start[..40], nbt[..40]);
    }
}
