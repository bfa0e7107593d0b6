//! What a scan keeps of one region: each chunk's verdict, and the stamp that it was reached on.

use std::ops::Range;

use rtp_curve::{ChunkPos, RegionPos};
use rtp_landing::Cause;

use super::codec::{Decoder, Encoder, Flaw};
use crate::source::{Change, Version};
use crate::verdict::{Names, Verdict};
use crate::{Finding, Listing, Stamp, keys};

/// Tags of a record. Any other is the code of a cause.
const SAFE: u8 = 255;
const UNFINISHED: u8 = 254;

#[derive(Debug)]
pub(crate) struct RegionSurvey {
    pub(super) region: RegionPos,
    pub(super) rule: u64,
    /// `None` until the region has been listed.
    version: Option<Version>,
    names: Names,
    records: Vec<Option<(Stamp, Verdict)>>,
    /// Whether it differs from its file.
    pub(super) changed: bool,
}

impl RegionSurvey {
    pub(crate) fn new(region: RegionPos, rule: u64) -> Self {
        let (names, records) = (Names::default(), vec![None; RegionPos::CHUNKS]);
        Self { region, rule, version: None, names, records, changed: false }
    }

    pub(crate) fn version(&self) -> Option<Version> {
        self.version
    }

    pub(crate) fn finding(&self, chunk: ChunkPos) -> Option<(Stamp, Finding)> {
        let (stamp, verdict) = self.records[chunk.slot()]?;
        Some((stamp, self.names.unpack(chunk, verdict)?))
    }

    pub(crate) fn set(&mut self, chunk: ChunkPos, stamp: Stamp, finding: &Finding) {
        let record = self.names.pack(finding).map(|verdict| (stamp, verdict));
        self.changed |= std::mem::replace(&mut self.records[chunk.slot()], record) != record;
    }

    /// Drops the verdicts on the chunks that have changed.
    pub(crate) fn catch_up(&mut self, listing: &Listing) {
        let change = self.version.replace(listing.version).map(|old| listing.version.since(old));
        self.changed |= change != Some(Change::None);
        for (chunk, record) in self.region.chunks().zip(&mut self.records) {
            let outdated = |(stamp, _): &mut (Stamp, Verdict)| {
                change == Some(Change::Unstamped) || listing.stamp(chunk) != Some(*stamp)
            };
            self.changed |= record.take_if(outdated).is_some();
        }
    }

    pub(crate) fn bad_runs(&self) -> Vec<Range<u64>> {
        keys::runs_where(self.region, |chunk| {
            matches!(self.records[chunk.slot()], Some((_, Verdict::Refused { .. })))
        })
    }

    pub(super) fn encode(&self, version: Version, out: &mut Encoder) {
        out.u64(self.rule).i32(self.region.x).i32(self.region.z).version(version);
        out.u16(self.names.list().len() as u16);
        for name in self.names.list() {
            out.u8(name.len() as u8).bytes(name.as_bytes());
        }
        for record in &self.records {
            let Some((stamp, verdict)) = *record else {
                out.u64(0);
                continue;
            };
            out.u64(stamp.0.get());
            match verdict {
                Verdict::Safe { column, y, biome, ground } => {
                    out.u8(SAFE).u16(biome).u16(ground).u8(column).i32(y)
                }
                Verdict::Refused { cause, biome, unknown_block } => {
                    out.u8(cause.code()).u16(biome).u16(unknown_block)
                }
                Verdict::Ungenerated => out.u8(UNFINISHED),
            };
        }
    }

    pub(super) fn decode(input: &mut Decoder<'_>) -> Result<Self, Flaw> {
        let rule = input.u64()?;
        let mut survey = Self::new(RegionPos::new(input.i32()?, input.i32()?), rule);
        survey.version = Some(input.version()?);
        for id in 1..=input.u16()? {
            let length = input.u8()?.into();
            if survey.names.id(&input.text(length)?.into()) != Some(id) {
                return Err("a name comes twice".into());
            }
        }
        for record in &mut survey.records {
            let stamp = input.u64()?;
            if stamp == 0 {
                continue;
            }
            let verdict = match input.u8()? {
                UNFINISHED => Some(Verdict::Ungenerated),
                SAFE => {
                    let (biome, ground) = (input.u16()?, input.u16()?);
                    Some(Verdict::Safe { biome, ground, column: input.u8()?, y: input.i32()? })
                }
                code => {
                    let (biome, unknown_block) = (input.u16()?, input.u16()?);
                    // An unknown cause is a later release's, whose rule has another fingerprint too.
                    Cause::from_code(code).map(|cause| Verdict::Refused {
                        cause,
                        biome,
                        unknown_block,
                    })
                }
            };
            *record = verdict.map(|verdict| (Stamp::new(stamp), verdict));
        }
        Ok(survey)
    }
}
