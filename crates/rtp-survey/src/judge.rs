//! Applies the landing rule to a chunk, in whatever form it is kept.

use std::convert::Infallible;
use std::sync::Arc;

use rtp_curve::{ChunkPos, ColumnPos};
use rtp_landing::{Columns, Judge, Rule, Terrain};

#[cfg(feature = "anvil")]
use crate::anvil::terrain::{ChunkTerrain, Tables};
use crate::interner::Interner;
use crate::verdict::{ChunkVerdict, ColumnVerdict};

/// What a [`RegionReader`](crate::RegionReader) shows a chunk to. It judges the chunk while its bytes are at
/// hand, and once warm it allocates nothing.
#[derive(Debug)]
pub struct ChunkJudge {
    rule: Arc<Rule>,
    search: Search,
    #[cfg(feature = "anvil")]
    tables: Box<Tables>,
    /// The checksum of the bytes that a cached verdict was reached on.
    cached_checksum: Option<u32>,
    shown: Shown,
}

/// What a reader has shown since it was asked for a chunk.
#[derive(Debug, Default)]
pub(crate) struct Shown {
    pub(crate) chunk: Option<(ChunkPos, Answer)>,
    /// Of the stored bytes, if their stamp may outlast them.
    pub(crate) checksum: Option<u32>,
    /// They are the bytes that the cached verdict was reached on.
    pub(crate) unchanged: bool,
}

/// The verdicts on one chunk.
#[derive(Debug)]
pub struct Answer {
    /// On all columns.
    pub whole: ChunkVerdict,
    /// Within each of the edges that leave out the whole chunk's landing.
    pub edges: Vec<(Columns, ChunkVerdict)>,
    /// On the one column that was asked about.
    pub column: Option<Box<ColumnVerdict>>,
    /// The chunk's `DataVersion`, if it is newer than any known.
    pub newer_version: Option<i32>,
}

impl Answer {
    pub(crate) const UNGENERATED: Self = Self {
        whole: ChunkVerdict::Ungenerated,
        edges: Vec::new(),
        column: None,
        newer_version: None,
    };

    /// The verdict on these columns, which were among the edges that were asked about.
    pub(crate) fn within(&self, columns: Columns) -> &ChunkVerdict {
        self.edges.iter().find(|edge| edge.0 == columns).map_or(&self.whole, |edge| &edge.1)
    }
}

/// What is asked about the next chunk, and the buffers that answer it.
#[derive(Debug, Default)]
struct Search {
    edges: Vec<Columns>,
    column: Option<ColumnPos>,
    judge: Judge,
    names: Interner,
}

impl Search {
    /// `sound` says whether all that has been read of the terrain was undamaged.
    #[inline]
    fn answer<E>(
        &mut self,
        rule: &Rule,
        terrain: &(impl Terrain + ?Sized),
        sound: impl FnOnce() -> Result<(), E>,
    ) -> Result<Answer, E> {
        let Self { edges, column, judge, names } = self;
        let mut within = |columns| names.chunk_verdict(judge.judge(rule, terrain, columns));
        let mut answer = Answer { whole: within(Columns::ALL), ..Answer::UNGENERATED };
        for &columns in &*edges {
            if !answer.whole.holds_within(columns) && answer.edges.iter().all(|e| e.0 != columns) {
                answer.edges.push((columns, within(columns)));
            }
        }
        if let Some(ColumnPos { x, z }) = column.filter(|at| at.chunk() == terrain.position()) {
            let verdict = judge.explain(rule, terrain, (x & 15) as u8, (z & 15) as u8);
            answer.column = Some(Box::new(names.column_verdict(verdict)));
        }
        sound().map(|()| answer)
    }
}

impl ChunkJudge {
    #[doc(hidden)]
    pub fn new(rule: Arc<Rule>) -> Self {
        Self {
            rule,
            search: Search::default(),
            #[cfg(feature = "anvil")]
            tables: Box::default(),
            cached_checksum: None,
            shown: Shown::default(),
        }
    }

    /// Shows a chunk in any form.
    pub fn terrain(&mut self, terrain: &(impl Terrain + ?Sized)) {
        let Ok(answer) = self.search.answer(&self.rule, terrain, || Ok::<_, Infallible>(()));
        self.shown.chunk = Some((terrain.position(), answer));
    }

    /// Shows a chunk in the game's own NBT, which is much faster. For a format that only packs that NBT
    /// differently, [`ChunkReader::decode`](rtp_anvil::ChunkReader::decode) makes one.
    ///
    /// # Errors
    /// If a block array has the wrong length, or a part of the chunk that the rule reads is damaged.
    #[cfg(feature = "anvil")]
    pub fn anvil(&mut self, chunk: &rtp_anvil::Chunk<'_>) -> Result<(), rtp_anvil::Damage> {
        let mut answer = Answer::UNGENERATED;
        if chunk.is_finished() {
            let terrain = ChunkTerrain::new(*chunk, &self.rule, &mut self.tables)?;
            answer = self.search.answer(&self.rule, &terrain, || terrain.check())?;
        }
        answer.newer_version = chunk.data_version().filter(|_| chunk.is_newer_than_known());
        self.shown.chunk = Some((chunk.pos(), answer));
        Ok(())
    }

    /// Lets a reader show the checksum of a chunk's stored bytes before the chunk. It must if the chunk can
    /// be saved again under the same stamp. Returns `true` if the chunk itself need not be shown.
    #[cfg(feature = "anvil")]
    pub(crate) fn is_unchanged(
        &mut self,
        stamp_may_stay: bool,
        checksum: impl FnOnce() -> Option<u32>,
    ) -> bool {
        if stamp_may_stay || self.cached_checksum.is_some() {
            let checksum = checksum();
            // If it failed, a checksum that no bytes are known to have keeps the verdict in doubt.
            self.shown.checksum = stamp_may_stay.then_some(checksum.unwrap_or(0));
            self.shown.unchanged = checksum.is_some() && checksum == self.cached_checksum;
        }
        self.shown.unchanged
    }

    /// Judges a chunk in the host's memory: on all columns, and within each of `edges`.
    #[doc(hidden)]
    pub fn judge(&mut self, terrain: &(impl Terrain + ?Sized), edges: &[Columns]) -> Answer {
        self.ask(edges, None, None);
        self.terrain(terrain);
        self.take_shown().chunk.map_or(Answer::UNGENERATED, |(_, answer)| answer)
    }

    /// Sets what to find out about the next chunk that is shown.
    pub(crate) fn ask(
        &mut self,
        edges: &[Columns],
        column: Option<ColumnPos>,
        cached: Option<u32>,
    ) {
        edges.clone_into(&mut self.search.edges);
        (self.search.column, self.cached_checksum, self.shown) = (column, cached, Shown::default());
    }

    pub(crate) fn take_shown(&mut self) -> Shown {
        std::mem::take(&mut self.shown)
    }
}
