//! Applies the landing rule to a chunk, in whatever form it is kept.

use std::convert::Infallible;
use std::sync::Arc;

use rtp_curve::{BlockPos, ChunkPos, ColumnPos, Rect};
use rtp_landing::{Columns, Judge, Rule, Terrain, Walk};

#[cfg(feature = "anvil")]
use crate::anvil::terrain::{ChunkTerrain, Tables};
use crate::interner::Interner;
use crate::verdict::{ChunkVerdict, ColumnVerdict, Spot};

/// What a [`RegionReader`](crate::RegionReader) shows a chunk to. It judges the chunk while its bytes are at
/// hand, and in a scan it allocates nothing once it is warm.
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
    /// On all columns, by the chunk alone. Only this one may be stored.
    pub whole: ChunkVerdict,
    /// On all columns, with the way out, if one was looked for.
    pub walked: Option<ChunkVerdict>,
    /// Within each of the edges that leave out the [offered](Self::offered) landing.
    pub edges: Vec<(Columns, ChunkVerdict)>,
    /// On the one column that was asked about.
    pub column: Option<Box<ColumnVerdict>>,
    /// The chunk's `DataVersion`, if it is newer than any known.
    pub newer_version: Option<i32>,
}

impl Answer {
    pub(crate) const UNGENERATED: Self = Self {
        whole: ChunkVerdict::Ungenerated,
        walked: None,
        edges: Vec::new(),
        column: None,
        newer_version: None,
    };

    /// The verdict on all columns that a player gets.
    pub fn offered(&self) -> &ChunkVerdict {
        self.walked.as_ref().unwrap_or(&self.whole)
    }

    /// The verdict on these columns, which were among the edges that were asked about.
    pub(crate) fn within(&self, columns: Columns) -> &ChunkVerdict {
        self.edges.iter().find(|edge| edge.0 == columns).map_or(self.offered(), |edge| &edge.1)
    }

    /// The spots that were walked from.
    pub fn spots_mut(&mut self) -> impl Iterator<Item = &mut Spot> {
        let verdicts = self.walked.iter_mut().chain(self.edges.iter_mut().map(|edge| &mut edge.1));
        verdicts.filter_map(|verdict| match verdict {
            ChunkVerdict::Safe(spot) => Some(spot),
            _ => None,
        })
    }
}

/// What is asked about the next chunk.
#[derive(Debug, Default)]
pub(crate) enum Question {
    /// Its verdicts. The walk from its spot begins.
    #[default]
    Verdicts,
    /// Its best spot apart from some dead ends. The walk from there begins.
    Elsewhere { within: Columns, dead_ends: Vec<(i32, Columns)> },
    /// The verdicts on some places.
    Places(Vec<BlockPos>),
    /// Where the walk gets to in it.
    Passage,
}

/// The question, and the buffers that answer it.
#[derive(Debug, Default)]
struct Search {
    chunk: ChunkPos,
    question: Question,
    edges: Vec<Columns>,
    column: Option<ColumnPos>,
    /// What a way out keeps to, if one is looked for.
    border: Option<Rect>,
    /// Whether the chunk's blocks have been at hand, and the verdicts on its places.
    looked: bool,
    places: Vec<ColumnVerdict>,
    judge: Judge,
    walk: Walk,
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
        let Self { edges, column, judge, names, .. } = self;
        let mut answer = Answer::UNGENERATED;
        // A chunk that claims another place is refused by whoever asked.
        if terrain.position() != self.chunk {
            return Ok(answer);
        }
        self.looked = true;
        match &self.question {
            Question::Verdicts => {
                let mut within = |columns| names.chunk_verdict(judge.judge(rule, terrain, columns));
                answer.whole = within(Columns::ALL);
                for &columns in edges.iter().filter(|_| self.border.is_none()) {
                    let is_new = answer.edges.iter().all(|edge| edge.0 != columns);
                    if is_new && !answer.whole.holds_within(columns) {
                        answer.edges.push((columns, within(columns)));
                    }
                }
                if let Some(ColumnPos { x, z }) = column.filter(|at| at.chunk() == self.chunk) {
                    let verdict = judge.explain(rule, terrain, (x & 15) as u8, (z & 15) as u8);
                    answer.column = Some(Box::new(names.column_verdict(verdict)));
                }
            }
            Question::Elsewhere { within, dead_ends } => {
                let verdict = judge.judge_elsewhere(rule, terrain, *within, dead_ends);
                answer.whole = names.chunk_verdict(verdict);
            }
            Question::Places(places) => {
                let verdict =
                    |feet: &_| names.column_verdict(judge.judge_place(rule, terrain, *feet));
                self.places = places.iter().map(verdict).collect();
            }
            Question::Passage => self.walk.show(rule, terrain),
        }
        // To a walk a damaged layer is a wall, so that no result depends on which layers it came to read.
        if !matches!(self.question, Question::Passage) {
            sound()?;
        }
        if let (Some(border), ChunkVerdict::Safe(spot)) = (self.border, &answer.whole) {
            self.walk.start(rule, spot.pos, Some(border));
            self.walk.show(rule, terrain);
        }
        Ok(answer)
    }
}

impl ChunkJudge {
    /// A judge of its own, for chunks that no worker reads.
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
            // The walks come back at other heights, and each return costs an inflation. Wider margins than
            // these save no more than they cost.
            if self.search.looked && self.search.border.is_some() {
                let margin = if self.rule.roof().is_some() { 8 } else { 2 };
                self.search.walk.keep_nearby_layers(&self.rule, &terrain, margin);
            }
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

    /// Whether the next chunk is asked for because a walk has come to it.
    #[cfg(feature = "anvil")]
    pub(crate) fn is_walking(&self) -> bool {
        matches!(self.search.question, Question::Passage)
    }

    /// Asks for the verdicts on the next chunk that is shown.
    pub(crate) fn ask(
        &mut self,
        chunk: ChunkPos,
        edges: &[Columns],
        column: Option<ColumnPos>,
        cached: Option<u32>,
    ) {
        self.ask_for(chunk, Question::Verdicts);
        edges.clone_into(&mut self.search.edges);
        (self.search.column, self.cached_checksum) = (column, cached);
    }

    /// Asks any question about it.
    pub(crate) fn ask_for(&mut self, chunk: ChunkPos, question: Question) {
        (self.search.chunk, self.search.question, self.search.looked) = (chunk, question, false);
        (self.cached_checksum, self.shown) = (None, Shown::default());
    }

    /// Forgets the chunks that earlier walks have seen. With no border, no way out is looked for from now on.
    pub(crate) fn begin_walks(&mut self, border: Option<Rect>) {
        self.search.border = border;
        self.search.walk.forget();
    }

    /// Returns `false` if no way out is looked for.
    pub(crate) fn start_walk(&mut self, feet: BlockPos) -> bool {
        let Search { walk, border, .. } = &mut self.search;
        border.inspect(|&border| walk.start(&self.rule, feet, Some(border))).is_some()
    }

    pub(crate) fn walk(&mut self) -> &mut Walk {
        &mut self.search.walk
    }

    pub(crate) fn border(&self) -> Option<Rect> {
        self.search.border
    }

    /// How many chunks away from a spot its walk can lead.
    pub(crate) fn reach(&self) -> u8 {
        self.search.border.map_or(0, |_| self.rule.way_out().div_ceil(16) as u8)
    }

    /// Whether the blocks of the chunk that was asked about have been shown.
    pub(crate) fn has_looked(&self) -> bool {
        self.search.looked
    }

    pub(crate) fn stamp_may_stay(&self) -> bool {
        self.shown.checksum.is_some()
    }

    pub(crate) fn take_places(&mut self) -> Vec<ColumnVerdict> {
        std::mem::take(&mut self.search.places)
    }

    pub(crate) fn take_shown(&mut self) -> Shown {
        std::mem::take(&mut self.shown)
    }
}
