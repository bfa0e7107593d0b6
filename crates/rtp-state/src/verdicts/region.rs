//! What a scan keeps of one region: each chunk's verdict, and what it was reached on.

use std::sync::Arc;

use rtp_curve::RegionPos;
use rtp_landing::Cause;

use super::freshness::{Basis, Content, Stamp, Version};
use crate::codec::{Decoder, Encoder, Flaw};

/// Tags of a verdict. Any other is the code of a cause.
const SAFE: u8 = 255;
const UNFINISHED: u8 = 254;

/// A name's place in a list, from 1. Zero is no name.
pub type NameId = u16;

/// A chunk's verdict in a few plain bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the fields are those of the verdict that is packed")]
pub enum PackedVerdict {
    /// `column` is `z << 4 | x` within the chunk.
    Safe { column: u8, y: i32, biome: NameId, ground: NameId },
    /// No column is safe.
    Refused { cause: Cause, biome: NameId, unknown_block: NameId },
    /// The game has not finished the chunk.
    Ungenerated,
}

/// The verdicts on one region under one rule.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RegionVerdicts {
    /// The rule's fingerprint.
    pub rule: u64,
    /// The region.
    pub region: RegionPos,
    /// The version of its file.
    pub version: Version,
    /// At most 65,535 different ones, of at most 255 bytes each.
    pub names: Vec<Arc<str>>,
    /// One for each slot of the region.
    pub chunks: Vec<Option<(Basis, PackedVerdict)>>,
}

impl RegionVerdicts {
    pub(super) fn encode(&self, out: &mut Encoder) {
        self.version.encode(out.u64(self.rule).i32(self.region.x).i32(self.region.z));
        out.u16(self.names.len() as u16);
        for name in &self.names {
            out.u8(name.len() as u8).bytes(name.as_bytes());
        }
        for chunk in &self.chunks {
            let Some((Basis { stamp, content }, verdict)) = *chunk else {
                out.u64(0);
                continue;
            };
            out.u64(stamp.get());
            match content {
                Content::ByStamp => out.u8(0),
                Content::Checked(sum) => out.u8(1).u32(sum),
                Content::Unchecked(sum) => out.u8(2).u32(sum),
            };
            match verdict {
                PackedVerdict::Safe { column, y, biome, ground } => {
                    out.u8(SAFE).u16(biome).u16(ground).u8(column).i32(y)
                }
                PackedVerdict::Refused { cause, biome, unknown_block } => {
                    out.u8(cause.code()).u16(biome).u16(unknown_block)
                }
                PackedVerdict::Ungenerated => out.u8(UNFINISHED),
            };
        }
    }

    pub(super) fn decode(input: &mut Decoder<'_>, format: u16) -> Result<Self, Flaw> {
        let (rule, region) = (input.u64()?, RegionPos::new(input.i32()?, input.i32()?));
        let version = Version::decode(input)?;
        let mut names = Vec::new();
        for _ in 0..input.u16()? {
            let length = input.u8()?.into();
            names.push(input.text(length)?.into());
        }
        let mut chunks = vec![None; RegionPos::CHUNKS];
        for chunk in &mut chunks {
            let stamp = input.u64()?;
            if stamp == 0 {
                continue;
            }
            let content = match if format == 1 { 0 } else { input.u8()? } {
                0 => Content::ByStamp,
                1 => Content::Checked(input.u32()?),
                _ => Content::Unchecked(input.u32()?),
            };
            let basis = Basis { stamp: Stamp::new(stamp), content };
            *chunk = decode_verdict(input)?.map(|verdict| (basis, verdict));
        }
        Ok(Self { rule, region, version, names, chunks })
    }
}

#[inline]
fn decode_verdict(input: &mut Decoder<'_>) -> Result<Option<PackedVerdict>, Flaw> {
    Ok(match input.u8()? {
        UNFINISHED => Some(PackedVerdict::Ungenerated),
        SAFE => {
            let (biome, ground) = (input.u16()?, input.u16()?);
            Some(PackedVerdict::Safe { biome, ground, column: input.u8()?, y: input.i32()? })
        }
        code => {
            let (biome, unknown_block) = (input.u16()?, input.u16()?);
            // An unknown cause is a later release's, whose rule has another fingerprint too.
            Cause::from_code(code).map(|cause| PackedVerdict::Refused {
                cause,
                biome,
                unknown_block,
            })
        }
    })
}
