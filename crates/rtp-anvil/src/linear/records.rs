//! How chunks lie within an inflated frame.

use std::ops::Range;

use rtp_curve::RegionPos;
use twox_hash::XxHash32;

use crate::Damage;
use crate::limits::MAX_BYTES;

/// The size and the time of each chunk, with which the frame of version 1 opens.
pub(super) const TABLE_BYTES: usize = 8 * RegionPos::CHUNKS;

/// A version of the format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Layout {
    /// `.linear` 1: a table, then the chunks end to end.
    Table,
    /// `.linear` 2: a square of this many buckets a side. Each chunk follows its size and time.
    Grid(usize),
    /// `.b_linear`: this many buckets. Each chunk follows two sizes, a time and a checksum.
    Checksummed(usize),
}

impl Layout {
    /// A power of two.
    pub(super) fn chunks_per_bucket(self) -> usize {
        let buckets = match self {
            Self::Table => 1,
            Self::Grid(grid) => grid * grid,
            Self::Checksummed(buckets) => buckets,
        };
        RegionPos::CHUNKS >> buckets.ilog2()
    }

    /// How many chunks the file stores before that of a slot.
    pub(super) fn ordinal(self, slot: usize) -> usize {
        let Self::Grid(grid) = self else { return slot };
        // A bucket's side is a power of two, and shifts cost far less than divisions.
        let (x, z, side_log) = (slot % 32, slot / 32, 5 - grid.ilog2());
        let (bucket, within) = ((x >> side_log) * grid + (z >> side_log), (1 << side_log) - 1);
        bucket << (2 * side_log) | (x & within) << side_log | z & within
    }

    /// Replaces `records` with the place of each chunk's record in a frame. An absent one is empty.
    pub(super) fn split(self, frame: &[u8], records: &mut Vec<Range<usize>>) -> Result<(), Damage> {
        records.clear();
        let mut end = if self == Self::Table { TABLE_BYTES } else { 0 };
        for nth in 0..self.chunks_per_bucket() {
            let (start, len) = match self {
                Self::Table => (end, number(frame, 8 * nth)?),
                Self::Grid(_) => match number(frame, end)? {
                    1..8 => return Err(Damage::BadFrame),
                    with_time => (end + 12, with_time.saturating_sub(8)),
                },
                Self::Checksummed(_) => (end + 4, number(frame, end)?),
            };
            end =
                start.checked_add(len).filter(|&end| end <= frame.len()).ok_or(Damage::BadFrame)?;
            records.push(start..end);
        }
        if end == frame.len() { Ok(()) } else { Err(Damage::BadFrame) }
    }

    /// The NBT in a record.
    pub(super) fn nbt(self, record: &[u8]) -> Result<&[u8], Damage> {
        if record.len() > MAX_BYTES {
            return Err(Damage::TooLarge);
        }
        let Self::Checksummed(_) = self else { return Ok(record) };
        let nbt = record.get(16..).ok_or(Damage::BadFrame)?;
        if number(record, 0)? != nbt.len() {
            return Err(Damage::BadFrame);
        }
        let is_sound = XxHash32::oneshot(0x0721, nbt) as usize == number(record, 12)?;
        if is_sound { Ok(nbt) } else { Err(Damage::LinearChecksum) }
    }
}

/// The 32-bit number at an offset.
pub(super) fn number(bytes: &[u8], at: usize) -> Result<usize, Damage> {
    let number = bytes.get(at..).and_then(<[u8]>::first_chunk).ok_or(Damage::BadFrame)?;
    Ok(u32::from_be_bytes(*number) as usize)
}
