//! Turns the rule's borrowed verdicts into owned ones, which share their few names.

use std::fmt::Write;

use hashbrown::HashSet;
use rtp_landing::{Cause, Id, Landing, Verdict};

use crate::trail::Trail;
use crate::verdict::{ChunkVerdict, ColumnRefusal, ColumnVerdict, Name, Refusal, Spot};

/// The biome of a spot in a chunk that records none.
const NO_BIOME: &str = "unknown:unknown";

/// Bounds on what is kept, so that a world of ever new names cannot fill the memory.
const MAX_NAMES: usize = 4096;
const MAX_LENGTH: usize = 256;

#[derive(Debug, Default)]
pub(crate) struct Interner {
    known: HashSet<Name>,
    text: String,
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
        self.text.clear();
        write!(self.text, "{id}").expect("writing to a String cannot fail");
        if let Some(name) = self.known.get(self.text.as_str()) {
            return name.clone();
        }
        let name = Name::from(self.text.as_str());
        if self.known.len() < MAX_NAMES && name.len() <= MAX_LENGTH {
            self.known.insert(name.clone());
        }
        name
    }

    fn spot(&mut self, landing: Landing<'_>) -> Spot {
        Spot {
            pos: landing.feet,
            biome: self.intern(landing.biome.unwrap_or(NO_BIOME.into())),
            ground: self.intern(landing.ground),
            trail: Trail::default(),
        }
    }
}
