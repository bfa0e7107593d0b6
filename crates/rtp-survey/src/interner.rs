//! Turns the rule's borrowed verdicts into owned ones, which share their few names.

use std::hash::BuildHasher;
use std::sync::Arc;

use hashbrown::{DefaultHashBuilder, HashSet, HashTable};
use rtp_landing::{Cause, Id, Landing, Verdict};

use crate::trail::Trail;
use crate::verdict::{ChunkVerdict, ColumnRefusal, ColumnVerdict, Name, Refusal, Spot, SpotNames};

/// The biome of a spot in a chunk that records none.
const NO_BIOME: &str = "unknown:unknown";

/// Bounds on what is kept, so that a world of ever new names cannot fill the memory.
const MAX_NAMES: usize = 4096;
const MAX_LENGTH: usize = 256;

#[derive(Debug, Default)]
pub(crate) struct Interner {
    /// Each name with the hash of its id, so that a known id need not be spelled out.
    known: HashTable<(u64, Name)>,
    hasher: DefaultHashBuilder,
    pairs: HashSet<Arc<SpotNames>>,
}

impl Interner {
    pub(crate) fn chunk_verdict(&mut self, verdict: Verdict<'_>) -> ChunkVerdict {
        match verdict {
            Ok(landing) => ChunkVerdict::Safe(self.spot(landing)),
            Err(refusal) if refusal.cause == Cause::Unfinished => ChunkVerdict::Ungenerated,
            Err(refusal) => {
                let unknown = refusal.block.filter(|_| refusal.cause == Cause::UnknownBlock);
                ChunkVerdict::Refused(Refusal {
                    cause: refusal.cause,
                    biome: refusal.biome.map(|id| self.intern(id)),
                    unknown_block: unknown.map(|(_, id)| self.intern(id)),
                })
            }
        }
    }

    pub(crate) fn column_verdict(&mut self, verdict: Verdict<'_>) -> ColumnVerdict {
        match verdict {
            Ok(landing) => ColumnVerdict::Safe(self.spot(landing)),
            Err(refusal) if refusal.cause == Cause::Unfinished => ColumnVerdict::Ungenerated,
            Err(refusal) => ColumnVerdict::Refused(ColumnRefusal {
                cause: refusal.cause,
                feet: refusal.feet.map(|feet| feet.y),
                block: refusal.block.map(|(pos, id)| (pos, self.intern(id))),
                biome: refusal.biome.map(|id| self.intern(id)),
                structure: refusal.structure.map(|id| self.intern(id)),
            }),
        }
    }

    fn intern(&mut self, id: Id<'_>) -> Name {
        let hash = self.hasher.hash_one(id);
        // Neither a number nor text that is not UTF-8 can be read back from its name.
        let is_its_name = |name: &str| Id::from(name) == id || name == id.to_string();
        if let Some((_, name)) = self.known.find(hash, |it| it.0 == hash && is_its_name(&it.1)) {
            return name.clone();
        }
        let name = Name::from(id.to_string().as_str());
        if self.known.len() < MAX_NAMES && name.len() <= MAX_LENGTH {
            self.known.insert_unique(hash, (hash, name.clone()), |it| it.0);
        }
        name
    }

    fn spot(&mut self, landing: Landing<'_>) -> Spot {
        let names = SpotNames {
            biome: self.intern(landing.biome.unwrap_or(NO_BIOME.into())),
            ground: self.intern(landing.ground),
        };
        Spot { pos: landing.feet, names: self.intern_pair(names), trail: Trail::default() }
    }

    fn intern_pair(&mut self, names: SpotNames) -> Arc<SpotNames> {
        if let Some(pair) = self.pairs.get(&names) {
            return pair.clone();
        }
        let pair = Arc::new(names);
        if self.pairs.len() < MAX_NAMES && pair.biome.len().max(pair.ground.len()) <= MAX_LENGTH {
            self.pairs.insert(pair.clone());
        }
        pair
    }
}
