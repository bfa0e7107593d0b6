//! One pass through the frame of `.linear` 1, a chunk at a time.
//!
//! That frame is a whole region: tens of megabytes, which cost as much to map and to fetch from
//! memory again as judging them does. A stream stays in the processor's cache. For a caller that
//! also reads each chunk's neighbours, it keeps the last few rows.
//!
//! It only tells whether all went well. What is wrong is left to `frame`, which reads the frame whole.

use std::fmt;
use std::fs::File;
use std::hash::Hasher;
use std::ops::Range;

use rtp_curve::RegionPos;
use twox_hash::XxHash64;
use zstd_safe::{DCtx, DParameter, InBuffer, OutBuffer, ResetDirective};

use super::frame::Frame;
use super::records::{TABLE_BYTES, number};
use crate::buffer::{grow, release};
use crate::files::read_at;
use crate::limits::MAX_FRAME_BYTES;

/// The stored bytes in one read.
const PIECE: u64 = 64 << 10;

/// 8 MiB, as up to level 19. A larger window would be a second copy of the frame.
const MAX_WINDOW_LOG: u32 = 23;

/// Gives the chunks of a frame in their order, before its checksums are known to hold.
pub(crate) struct Stream {
    decoder: Decoder,
    table: Vec<u8>,
    /// The slot whose chunk comes next.
    next: usize,
    /// The chunks before it, each at its slot modulo their number.
    window: Vec<Kept>,
    /// The place in `window` of the chunk that was asked for last.
    chosen: usize,
}

/// The NBT of a chunk is the first `len` bytes.
#[derive(Default)]
struct Kept {
    bytes: Vec<u8>,
    len: usize,
}

impl Stream {
    pub(crate) fn new() -> Option<Self> {
        let (decoder, table) = (Decoder::new()?, vec![0; TABLE_BYTES]);
        Some(Self {
            decoder,
            table,
            next: RegionPos::CHUNKS,
            window: vec![Kept::default()],
            chosen: 0,
        })
    }

    /// Turns to the start of a frame. It will keep all chunks within `reach` of any one chunk.
    pub(crate) fn begin(&mut self, file: &File, frame: Frame, reach: u8) -> Option<()> {
        frame.inflated_len.filter(|&len| len <= MAX_FRAME_BYTES)?;
        // From the north-west corner of their square to the south-east one, at 32 slots a row.
        let slots = 2 * usize::from(reach) * (32 + 1) + 1;
        self.window.resize_with(slots.min(RegionPos::CHUNKS), Kept::default);
        (self.next, self.chosen) = (0, 0);
        self.decoder.begin(frame)?;
        self.decoder.fill(file, &mut self.table)
    }

    /// Goes on to the chunk of a slot. `None` if it is no longer kept, or cannot be inflated.
    pub(crate) fn advance(&mut self, file: &File, slot: usize) -> Option<&[u8]> {
        let slots = self.window.len();
        while self.next <= slot {
            let len = number(&self.table, 8 * self.next).ok()?;
            let kept = &mut self.window[self.next % slots];
            kept.len = 0;
            release(&mut kept.bytes);
            grow(&mut kept.bytes, len).ok()?;
            self.decoder.fill(file, &mut kept.bytes[..len])?;
            (self.next, kept.len) = (self.next + 1, len);
        }
        self.chosen = slot % slots;
        (self.next <= slot + slots).then(|| self.nbt())
    }

    /// What the last call of [`advance`](Self::advance) gave.
    pub(crate) fn nbt(&self) -> &[u8] {
        let Kept { bytes, len } = &self.window[self.chosen];
        &bytes[..*len]
    }

    /// Inflates the rest, and tells whether the whole frame is sound.
    pub(crate) fn finish(&mut self, file: &File) -> bool {
        self.advance(file, RegionPos::CHUNKS - 1).is_some() && self.decoder.finish(file)
    }
}

impl fmt::Debug for Stream {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Stream").field("next", &self.next).finish_non_exhaustive()
    }
}

/// Reads, hashes and inflates a frame piece by piece.
struct Decoder {
    zstd: DCtx<'static>,
    /// The part of the file that is still to be read.
    unread: Range<u64>,
    piece: Vec<u8>,
    /// How much of the piece zstd has taken.
    taken: usize,
    /// Whether zstd stands at the end of a frame, whose own checksum then holds.
    at_end: bool,
    hasher: XxHash64,
    expected_hash: u64,
}

impl Decoder {
    fn new() -> Option<Self> {
        let mut zstd = DCtx::try_create()?;
        zstd.set_parameter(DParameter::WindowLogMax(MAX_WINDOW_LOG)).ok()?;
        let (piece, hasher) = (Vec::new(), XxHash64::with_seed(0));
        Some(Self { zstd, unread: 0..0, piece, taken: 0, at_end: false, hasher, expected_hash: 0 })
    }

    fn begin(&mut self, frame: Frame) -> Option<()> {
        self.unread = frame.start..frame.start + frame.len as u64;
        (self.taken, self.at_end) = (self.piece.len(), false);
        (self.hasher, self.expected_hash) = (XxHash64::with_seed(0), frame.hash);
        self.zstd.reset(ResetDirective::SessionOnly).ok().map(drop)
    }

    fn fill(&mut self, file: &File, out: &mut [u8]) -> Option<()> {
        let mut filled = 0;
        while filled < out.len() {
            filled += self.step(file, &mut out[filled..])?;
        }
        Some(())
    }

    /// Whether the stored bytes end with no more output, and are those that were hashed on opening.
    fn finish(&mut self, file: &File) -> bool {
        while !(self.at_end && self.taken == self.piece.len() && self.unread.is_empty()) {
            if self.step(file, &mut [0]) != Some(0) {
                return false;
            }
        }
        self.hasher.finish() == self.expected_hash
    }

    /// Returns how much it wrote, or `None` if it can neither read nor write.
    fn step(&mut self, file: &File, out: &mut [u8]) -> Option<usize> {
        if self.taken == self.piece.len() && !self.unread.is_empty() {
            let len = PIECE.min(self.unread.end - self.unread.start);
            self.piece.resize(len as usize, 0);
            let read = read_at(file, self.unread.start, &mut self.piece).ok();
            read.filter(|&read| read == self.piece.len())?;
            self.hasher.write(&self.piece);
            (self.taken, self.unread.start) = (0, self.unread.start + len);
        }
        let (mut input, mut output) =
            (InBuffer::around(&self.piece[self.taken..]), OutBuffer::around(out));
        self.at_end = self.zstd.decompress_stream(&mut output, &mut input).ok()? == 0;
        self.taken += input.pos();
        (input.pos() + output.pos() > 0).then(|| output.pos())
    }
}
