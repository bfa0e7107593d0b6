//! From the start of a file to its frames, and to the chunks that each is said to hold.

use std::fs::File;

use rtp_curve::RegionPos;

use super::frame::{Frame, FrameBuffer};
use super::records::{Layout, TABLE_BYTES, number};
use crate::Damage;
use crate::files::read_at;

const LINEAR: u64 = 0xc3ff_1318_3cca_9d9a;
const B_LINEAR: u64 = 0xffff_dff7_edda_fd97;

/// Holds the table of the largest grid, 13 KiB, and more features than any server writes.
const MOST_BYTES: usize = 32 << 10;

pub(super) struct Header {
    pub(super) layout: Layout,
    /// When the file was last saved, in seconds since 1970, or zero.
    pub(super) time: u32,
    /// One for each bucket. `None` is a bucket with no chunk.
    pub(super) frames: Vec<Result<Option<Frame>, Damage>>,
    /// By ordinal, the chunks that are known to be there without inflating a frame.
    pub(super) listed: Box<[bool; RegionPos::CHUNKS]>,
}

impl Header {
    /// The magic number decides, since servers write either format under either name.
    pub(super) fn read(file: &File, buffer: &mut FrameBuffer) -> Result<Self, Damage> {
        let mut bytes = vec![0; MOST_BYTES];
        let len = read_at(file, 0, &mut bytes).map_err(Damage::io)?;
        let mut fields = Fields(&bytes[..len]);
        if len == 0 {
            return Ok(Self::new(Layout::Table, 0, vec![Ok(None)]));
        }
        match (fields.u64()?, fields.take()?) {
            (LINEAR, [1 | 2]) => Self::linear_1(fields, file, buffer),
            (LINEAR, [3]) => Self::linear_2(fields, len),
            (B_LINEAR, [2]) => {
                let len = file.metadata().map_err(Damage::io)?.len().saturating_sub(18);
                fields.take::<9>()?;
                let frame = buffer.hash(file, 18, len.try_into().unwrap_or(usize::MAX))?;
                Ok(Self::new(Layout::Checksummed(1), 0, vec![Ok(Some(frame))]))
            }
            (B_LINEAR, [3]) => Self::b_linear_3(fields, file, buffer),
            (LINEAR | B_LINEAR, [version]) => Err(Damage::UnknownLinearVersion(version)),
            _ => Err(Damage::NotLinear),
        }
    }

    fn new(layout: Layout, time: u64, frames: Vec<Result<Option<Frame>, Damage>>) -> Self {
        let (time, listed) = (time.try_into().unwrap_or(0), Box::new([false; _]));
        Self { layout, time, frames, listed }
    }

    fn linear_1(mut fields: Fields, file: &File, buffer: &mut FrameBuffer) -> Result<Self, Damage> {
        let (time, _level_and_count, len) = (fields.u64()?, fields.take::<3>()?, fields.u32()?);
        let _reserved = fields.u64()?;
        let mut frame = buffer.hash(file, 32, len)?;
        let mut table = [0; TABLE_BYTES];
        buffer.peek(file, frame, &mut table)?;

        let mut header = Self::new(Layout::Table, time, Vec::new());
        let mut total = TABLE_BYTES;
        for (slot, listed) in header.listed.iter_mut().enumerate() {
            let len = number(&table, 8 * slot)?;
            (*listed, total) = (len > 0, total.saturating_add(len));
        }
        frame.inflated_len = Some(total);
        header.frames.push(Ok(Some(frame)));
        Ok(header)
    }

    /// `read` is the number of bytes from the file's start to the end of `fields`.
    fn linear_2(mut fields: Fields, read: usize) -> Result<Self, Damage> {
        let (time, [grid], _region) = (fields.u64()?, fields.take()?, fields.u64()?);
        if !matches!(grid, 1 | 2 | 4 | 8 | 16 | 32) {
            return Err(Damage::NotLinear);
        }
        let (grid, bitmap) = (usize::from(grid), fields.take::<128>()?);
        while let [name_len @ 1..=u8::MAX] = fields.take()? {
            fields.0 = fields.0.get(usize::from(name_len) + 4..).ok_or(Damage::ShortHeader)?;
        }

        let mut header = Self::new(Layout::Grid(grid), time, Vec::new());
        let mut start = (read - fields.0.len() + 13 * grid * grid) as u64;
        for _ in 0..grid * grid {
            let (len, _level, hash) = (fields.u32()?, fields.take::<1>()?, fields.u64()?);
            let frame = Frame { start, len, hash, inflated_len: None };
            header.frames.push(Ok((len > 0).then_some(frame)));
            start += len as u64;
        }
        for slot in 0..RegionPos::CHUNKS {
            header.listed[header.layout.ordinal(slot)] = bitmap[slot / 8] << (slot % 8) >= 0x80;
        }
        Ok(header)
    }

    fn b_linear_3(
        mut fields: Fields,
        file: &File,
        buffer: &mut FrameBuffer,
    ) -> Result<Self, Damage> {
        let _level_and_seed = fields.take::<5>()?;
        let mut frame_at = |offset: u64| {
            let mut lengths = [0; 8];
            let within = offset < file.metadata().map_err(Damage::io)?.len();
            if !within || read_at(file, offset, &mut lengths).map_err(Damage::io)? < 8 {
                return Err(Damage::PastEndOfFile);
            }
            let frame = buffer.hash(file, offset + 8, number(&lengths, 4)?)?;
            Ok(Frame { inflated_len: Some(number(&lengths, 0)?), ..frame })
        };
        let mut frames = Vec::new();
        for _ in 0..16 {
            let offset = fields.u64()?;
            frames.push((offset > 0).then(|| frame_at(offset)).transpose());
        }
        Ok(Self::new(Layout::Checksummed(16), 0, frames))
    }
}

/// The rest of a header.
struct Fields<'a>(&'a [u8]);

impl Fields<'_> {
    fn take<const N: usize>(&mut self) -> Result<[u8; N], Damage> {
        let (field, rest) = self.0.split_first_chunk().ok_or(Damage::ShortHeader)?;
        self.0 = rest;
        Ok(*field)
    }

    fn u32(&mut self) -> Result<usize, Damage> {
        Ok(u32::from_be_bytes(self.take()?) as usize)
    }

    fn u64(&mut self) -> Result<u64, Damage> {
        self.take().map(u64::from_be_bytes)
    }
}
