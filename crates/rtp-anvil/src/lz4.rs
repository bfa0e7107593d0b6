//! The block stream of lz4-java, which is not the standard LZ4 frame.
//!
//! Each block is `LZ4Block`, a token, then its packed length, its length and a checksum as
//! little-endian 32-bit numbers, then its bytes. An empty block ends the stream. Pumpkin leaves
//! that out, so the stream also ends where no block follows: if that is too soon, the NBT is cut short.

use twox_hash::XxHash32;

use crate::Damage;
use crate::buffer::grow;

const RAW: u8 = 0x10;
const COMPRESSED: u8 = 0x20;
const CHECKSUM_SEED: u32 = 0x9747_b28c;
const CHECKSUM_MASK: u32 = 0x0fff_ffff;

/// Decodes into the front of `out`, which grows as needed, and returns the length.
pub(crate) fn decode(mut stream: &[u8], out: &mut Vec<u8>) -> Result<usize, Damage> {
    let mut filled = 0_usize;
    loop {
        let rest = stream.strip_prefix(b"LZ4Block").ok_or(Damage::BadLz4)?;
        let ([token, numbers @ ..], rest) = rest.split_first_chunk::<13>().ok_or(Damage::BadLz4)?;
        let [packed_len, len, checksum] =
            [0, 1, 2].map(|i| u32::from_le_bytes(numbers.as_chunks().0[i]));
        let (packed, rest) = rest.split_at_checked(packed_len as usize).ok_or(Damage::BadLz4)?;
        let method = token & 0xf0;
        if method != RAW && method != COMPRESSED {
            return Err(Damage::BadLz4);
        }
        if len == 0 {
            return if packed.is_empty() && checksum == 0 {
                Ok(filled)
            } else {
                Err(Damage::BadLz4)
            };
        }

        let end = filled.saturating_add(len as usize);
        grow(out, end)?;
        let block = &mut out[filled..end];
        if method == RAW && packed.len() == block.len() {
            block.copy_from_slice(packed);
        } else if method == RAW
            || lz4_flex::block::decompress_into(packed, block).ok() != Some(block.len())
        {
            return Err(Damage::BadLz4);
        }
        if XxHash32::oneshot(CHECKSUM_SEED, block) & CHECKSUM_MASK != checksum {
            return Err(Damage::Lz4Checksum);
        }
        // A reader passes on one byte more than the record states.
        if rest.len() <= 1 {
            return Ok(end);
        }
        (stream, filled) = (rest, end);
    }
}
