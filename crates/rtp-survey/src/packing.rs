//! Between a chunk's verdict and its packed form, which the cache and the store keep.

use std::sync::Arc;

use hashbrown::HashMap;
use rtp_curve::{BlockPos, ChunkPos};
use rtp_landing::Columns;
use rtp_state::verdicts::{NameId, PackedVerdict};

use crate::trail::Trail;
use crate::verdict::{ChunkVerdict, Name, Refusal, Spot, SpotNames};

/// Whether a verdict on a whole chunk is also the verdict on some of its columns.
pub(crate) fn holds_within(verdict: PackedVerdict, columns: Columns) -> bool {
    match verdict {
        PackedVerdict::Safe { column, .. } => columns.contains(column & 15, column >> 4),
        PackedVerdict::Refused { .. } | PackedVerdict::Ungenerated => true,
    }
}

/// The names that verdicts refer to.
#[derive(Debug, Default)]
pub(crate) struct Names {
    ids: HashMap<Name, NameId>,
    list: Vec<Name>,
    /// By biome and ground. A spot whose pair is not here gets one of its own.
    pairs: HashMap<(NameId, NameId), Arc<SpotNames>>,
}

impl Names {
    /// No real name is longer, and a hostile world must not fill the memory with them.
    const LONGEST: usize = 255;
    /// Nor with their pairs.
    const MOST_PAIRS: usize = 4096;

    pub(crate) fn from_list(list: &[Arc<str>]) -> Self {
        let list: Vec<_> = list.iter().cloned().map(Name).collect();
        let ids = list.iter().cloned().zip(1..=NameId::MAX).collect();
        Self { ids, list, pairs: HashMap::new() }
    }

    pub(crate) fn to_list(&self) -> Vec<Arc<str>> {
        self.list.iter().map(|name| name.0.clone()).collect()
    }

    /// `None` if the name is too long or the table is full.
    fn id(&mut self, name: &Name) -> Option<NameId> {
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
    pub(crate) fn pack(&mut self, verdict: &ChunkVerdict) -> Option<PackedVerdict> {
        Some(match verdict {
            ChunkVerdict::Safe(Spot { pos, names, .. }) => PackedVerdict::Safe {
                column: ((pos.z & 15) << 4 | pos.x & 15) as u8,
                y: pos.y,
                biome: self.id(&names.biome)?,
                ground: self.id(&names.ground)?,
            },
            ChunkVerdict::Refused(Refusal { cause, biome, unknown_block }) => {
                PackedVerdict::Refused {
                    cause: *cause,
                    biome: biome.as_ref().map_or(Some(0), |name| self.id(name))?,
                    unknown_block: unknown_block.as_ref().map_or(Some(0), |name| self.id(name))?,
                }
            }
            ChunkVerdict::Ungenerated => PackedVerdict::Ungenerated,
        })
    }

    #[inline]
    fn name(&self, id: NameId) -> Option<Name> {
        self.list.get(usize::from(id).checked_sub(1)?).cloned()
    }

    #[inline]
    fn pair(&self, biome: NameId, ground: NameId) -> Option<Arc<SpotNames>> {
        match self.pairs.get(&(biome, ground)) {
            Some(pair) => Some(pair.clone()),
            None => Some(SpotNames { biome: self.name(biome)?, ground: self.name(ground)? }.into()),
        }
    }

    /// Keeps the pair of a safe verdict's names, so that unpacking it allocates nothing.
    #[inline]
    pub(crate) fn keep_pair(&mut self, verdict: PackedVerdict) {
        if let PackedVerdict::Safe { biome, ground, .. } = verdict
            && !self.pairs.contains_key(&(biome, ground))
            && self.pairs.len() < Self::MOST_PAIRS
            && let Some(pair) = self.pair(biome, ground)
        {
            self.pairs.insert((biome, ground), pair);
        }
    }

    /// `None` if a spot's name is not in the table.
    #[inline]
    pub(crate) fn unpack(&self, chunk: ChunkPos, verdict: PackedVerdict) -> Option<ChunkVerdict> {
        Some(match verdict {
            PackedVerdict::Safe { column, y, biome, ground } => {
                let (origin, column) = (chunk.origin(), i32::from(column));
                let pos = BlockPos::new(origin.x + (column & 15), y, origin.z + (column >> 4));
                let names = self.pair(biome, ground)?;
                ChunkVerdict::Safe(Spot { pos, names, trail: Trail::default() })
            }
            PackedVerdict::Refused { cause, biome, unknown_block } => {
                ChunkVerdict::Refused(Refusal {
                    cause,
                    biome: self.name(biome),
                    unknown_block: self.name(unknown_block),
                })
            }
            PackedVerdict::Ungenerated => ChunkVerdict::Ungenerated,
        })
    }
}
