//! A chunk's finding in a few plain bytes, as the survey cache and the state keep it.

use hashbrown::HashMap;
use rtp_curve::{BlockPos, ChunkPos};
use rtp_landing::Cause;

use crate::{Finding, Name, Refusal, Spot};

/// A name's place in [`Names`], from 1. Zero is no name.
pub(crate) type NameId = u16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    /// `column` is `z << 4 | x` within the chunk.
    Safe {
        column: u8,
        y: i32,
        biome: NameId,
        ground: NameId,
    },
    Refused {
        cause: Cause,
        biome: NameId,
        unknown_block: NameId,
    },
    Ungenerated,
}

/// The names that verdicts refer to.
#[derive(Debug, Default)]
pub(crate) struct Names {
    ids: HashMap<Name, NameId>,
    list: Vec<Name>,
}

impl Names {
    /// No real name is longer, and a hostile world must not fill the memory with them.
    pub(crate) const LONGEST: usize = 255;

    pub(crate) fn list(&self) -> &[Name] {
        &self.list
    }

    /// `None` if the name is too long or the table is full.
    pub(crate) fn id(&mut self, name: &Name) -> Option<NameId> {
        if let Some(id) = self.ids.get(name) {
            return Some(*id);
        }
        let id =
            NameId::try_from(self.list.len() + 1).ok().filter(|_| name.len() <= Self::LONGEST)?;
        self.list.push(name.clone());
        self.ids.insert(name.clone(), id);
        Some(id)
    }

    /// `None` if a name finds no room.
    pub(crate) fn pack(&mut self, finding: &Finding) -> Option<Verdict> {
        Some(match finding {
            Finding::Safe(Spot { pos, biome, ground }) => Verdict::Safe {
                column: ((pos.z & 15) << 4 | pos.x & 15) as u8,
                y: pos.y,
                biome: self.id(biome)?,
                ground: self.id(ground)?,
            },
            Finding::Refused(Refusal { cause, biome, unknown_block }) => Verdict::Refused {
                cause: *cause,
                biome: biome.as_ref().map_or(Some(0), |name| self.id(name))?,
                unknown_block: unknown_block.as_ref().map_or(Some(0), |name| self.id(name))?,
            },
            Finding::Ungenerated => Verdict::Ungenerated,
        })
    }

    /// `None` if a spot's name is not in the table.
    pub(crate) fn unpack(&self, chunk: ChunkPos, verdict: Verdict) -> Option<Finding> {
        let name = |id: NameId| self.list.get(usize::from(id).checked_sub(1)?).cloned();
        Some(match verdict {
            Verdict::Safe { column, y, biome, ground } => {
                let (origin, column) = (chunk.origin(), i32::from(column));
                let pos = BlockPos::new(origin.x + (column & 15), y, origin.z + (column >> 4));
                Finding::Safe(Spot { pos, biome: name(biome)?, ground: name(ground)? })
            }
            Verdict::Refused { cause, biome, unknown_block } => Finding::Refused(Refusal {
                cause,
                biome: name(biome),
                unknown_block: name(unknown_block),
            }),
            Verdict::Ungenerated => Finding::Ungenerated,
        })
    }
}
