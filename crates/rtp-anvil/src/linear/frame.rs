//! Reading and inflating one zstd frame, within the size limit.

use std::fmt;
use std::fs::File;
use std::hash::Hasher;
use std::ops::Range;
use std::sync::Arc;

use twox_hash::XxHash64;
use zstd_safe::{DCtx, InBuffer, OutBuffer};

use super::records::Layout;
use crate::Damage;
use crate::buffer::grow;
use crate::files::read_at;
use crate::limits::MAX_FRAME_BYTES;

/// What zstd returns if the output does not fit: `-ZSTD_error_dstSize_tooSmall`, a stable number.
const OUTPUT_TOO_SMALL: usize = 70_usize.wrapping_neg();

/// A buffer that one giant frame has grown past this is given back.
const KEPT_SIZE: usize = 128 << 20;

/// Small enough for the processor's cache, and larger than any one block of a frame.
const PIECE: usize = 256 << 10;

/// Where a frame lies in its file, and the XXH64 of its bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Frame {
    pub(super) start: u64,
    pub(super) len: usize,
    pub(super) hash: u64,
    /// Its size once inflated, if the file says.
    pub(super) inflated_len: Option<usize>,
}

/// An inflated frame, and the place of each chunk's record in it.
#[derive(Default)]
pub(super) struct Inflated {
    bytes: Vec<u8>,
    records: Vec<Range<usize>>,
}

impl Inflated {
    pub(super) fn len(&self) -> usize {
        self.bytes.len()
    }

    /// The record of an absent chunk is empty.
    pub(super) fn record(&self, nth: usize) -> &[u8] {
        &self.bytes[self.records[nth].clone()]
    }

    pub(super) fn records(&self) -> impl Iterator<Item = &[u8]> {
        (0..self.records.len()).map(|nth| self.record(nth))
    }
}

/// A reader's buffers for Linear files.
#[derive(Default)]
pub(crate) struct FrameBuffer {
    zstd: Option<DCtx<'static>>,
    packed: Vec<u8>,
    /// The frame used last. Its memory is reused unless another reader is at it too.
    current: Option<Arc<Inflated>>,
    /// A record that was unpacked alone.
    single: Vec<u8>,
    /// Which record of `current` was chosen last, unless it is `single`.
    chosen: Option<usize>,
    /// The bytes of that record that come before its NBT.
    head: usize,
}

impl FrameBuffer {
    /// The NBT of the record that was chosen last.
    pub(crate) fn nbt(&self) -> &[u8] {
        &self.record()[self.head..]
    }

    fn record(&self) -> &[u8] {
        let in_frame = self.current.as_ref().zip(self.chosen);
        in_frame.map_or(&self.single, |(frame, nth)| frame.record(nth))
    }

    /// Chooses a record of a frame.
    pub(super) fn choose(&mut self, frame: Arc<Inflated>, nth: usize) {
        (self.current, self.chosen) = (Some(frame), Some(nth));
    }

    /// Chooses a record that is an LZ4 block of this length.
    pub(super) fn unpack(&mut self, block: &[u8], len: usize) -> Result<(), Damage> {
        self.chosen = None;
        grow(&mut self.single, len)?;
        self.single.truncate(len);
        lz4_flex::block::decompress_into(block, &mut self.single).map(drop).or(Err(Damage::BadLz4))
    }

    /// Checks the chosen record, and returns its NBT unless the chunk is absent.
    pub(super) fn check(&mut self, layout: Layout) -> Result<Option<&[u8]>, Damage> {
        let record = self.record();
        if record.is_empty() {
            return Ok(None);
        }
        self.head = record.len() - layout.nbt(record)?.len();
        Ok(Some(self.nbt()))
    }

    /// Describes a frame to which the file gives no hash.
    pub(super) fn hash(&mut self, file: &File, start: u64, len: usize) -> Result<Frame, Damage> {
        if len > MAX_FRAME_BYTES {
            return Err(Damage::FrameTooLarge);
        }
        let mut hasher = XxHash64::with_seed(0);
        for done in (0..len).step_by(PIECE) {
            hasher.write(self.read(file, start + done as u64, PIECE.min(len - done))?);
        }
        Ok(Frame { start, len, hash: hasher.finish(), inflated_len: None })
    }

    /// Reads stored bytes, or as many of them as the file holds.
    fn read(&mut self, file: &File, start: u64, len: usize) -> Result<&[u8], Damage> {
        let len =
            len.min(file.metadata().map_err(Damage::io)?.len().saturating_sub(start) as usize);
        make_room(&mut self.packed, len)?;
        self.packed.resize(len, 0);
        let read = read_at(file, start, &mut self.packed).map_err(Damage::io)?;
        self.packed.truncate(read);
        Ok(&self.packed)
    }

    /// Inflates the first bytes of a frame, which may be cut short after them.
    pub(super) fn peek(&mut self, file: &File, frame: Frame, out: &mut [u8]) -> Result<(), Damage> {
        self.read(file, frame.start, PIECE.min(frame.len))?;
        let (mut input, mut output) = (InBuffer::around(&self.packed), OutBuffer::around(out));
        let zstd = context(&mut self.zstd)?;
        while output.pos() < output.capacity() {
            let before = (input.pos(), output.pos());
            zstd.decompress_stream(&mut output, &mut input).or(Err(Damage::BadZstd))?;
            if before == (input.pos(), output.pos()) {
                return Err(Damage::BadZstd);
            }
        }
        Ok(())
    }

    /// Reads, checks and inflates a frame, and finds its records.
    pub(super) fn load(
        &mut self,
        file: &File,
        layout: Layout,
        frame: Frame,
    ) -> Result<Arc<Inflated>, Damage> {
        let mut inflated = self.current.take().and_then(Arc::into_inner).unwrap_or_default();
        if frame.len > MAX_FRAME_BYTES {
            return Err(Damage::FrameTooLarge);
        }
        let packed = self.read(file, frame.start, frame.len)?;
        if packed.len() < frame.len {
            return Err(Damage::PastEndOfFile);
        }
        if XxHash64::oneshot(0, packed) != frame.hash {
            return Err(Damage::LinearChecksum);
        }
        self.inflate(frame.inflated_len, &mut inflated.bytes)?;
        layout.split(&inflated.bytes, &mut inflated.records)?;
        Ok(self.current.insert(Arc::new(inflated)).clone())
    }

    /// In one call, which spares zstd a window and a copy. If the size is unknown and the buffer too
    /// small, it starts over in a larger one.
    fn inflate(&mut self, known_len: Option<usize>, out: &mut Vec<u8>) -> Result<(), Damage> {
        let in_frame = zstd_safe::get_frame_content_size(&self.packed).or(Err(Damage::BadZstd))?;
        let stated = known_len.or(in_frame.map(|len| len.try_into().unwrap_or(usize::MAX)));
        let guess = self.packed.len().saturating_mul(16).clamp(1 << 20, MAX_FRAME_BYTES);
        let mut room = stated.unwrap_or(guess);
        loop {
            out.clear();
            make_room(out, room)?;
            match context(&mut self.zstd)?.decompress(out, &self.packed) {
                Ok(_) => return Ok(()),
                Err(OUTPUT_TOO_SMALL) if known_len.is_some() => return Err(Damage::BadFrame),
                Err(OUTPUT_TOO_SMALL) if out.capacity() >= MAX_FRAME_BYTES => {
                    return Err(Damage::FrameTooLarge);
                }
                Err(OUTPUT_TOO_SMALL) => {
                    room = out.capacity().saturating_mul(4).clamp(guess, MAX_FRAME_BYTES);
                }
                Err(_) => return Err(Damage::BadZstd),
            }
        }
    }
}

impl fmt::Debug for FrameBuffer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FrameBuffer").finish_non_exhaustive()
    }
}

fn context<'a>(zstd: &'a mut Option<DCtx<'static>>) -> Result<&'a mut DCtx<'static>, Damage> {
    *zstd = zstd.take().or_else(DCtx::try_create);
    zstd.as_mut().ok_or(Damage::io(std::io::ErrorKind::OutOfMemory.into()))
}

/// Gives a buffer at least this capacity, and may drop its contents. Running out of memory costs the frame alone.
fn make_room(buffer: &mut Vec<u8>, len: usize) -> Result<(), Damage> {
    if len > MAX_FRAME_BYTES {
        return Err(Damage::FrameTooLarge);
    }
    if buffer.capacity() > len.next_power_of_two().max(KEPT_SIZE) {
        *buffer = Vec::new();
    }
    // Growing keeps the pages that are mapped already, which costs less than new ones.
    // Rounding up makes it rare, and what is not written takes no memory.
    let more = len.next_power_of_two().saturating_sub(buffer.len());
    buffer.try_reserve_exact(more).map_err(|error| Damage::io(error.into()))
}
