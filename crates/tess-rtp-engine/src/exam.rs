//! The meeting of a chunk, in whatever form it is kept, with the landing rule.

use std::sync::Arc;

use rtp_anvil::{Chunk, Damage};
use rtp_curve::{ChunkPos, ColumnPos};
use rtp_landing::{Columns, Rule, Terrain};

use crate::anvil_judge::AnvilJudge;
use crate::{ColumnFinding, Finding, RegionReader, SourceError};

/// What a [`RegionReader`] shows a chunk to. It judges the chunk while its bytes are at hand.
#[derive(Debug)]
pub struct Exam {
    judge: AnvilJudge,
    edges: Vec<Columns>,
    column: Option<ColumnPos>,
    /// The chunk that was shown, and what was found.
    answer: Option<(ChunkPos, Answer)>,
}

#[derive(Debug)]
pub(crate) struct Answer {
    /// The finding on all columns.
    pub(crate) whole: Finding,
    /// The findings within those edges that leave out the whole chunk's landing.
    pub(crate) edges: Vec<(Columns, Finding)>,
    /// The finding on the one column that was asked about.
    pub(crate) column: Option<Box<ColumnFinding>>,
    /// The chunk's `DataVersion`, if it is newer than any known.
    pub(crate) newer_version: Option<i32>,
}

impl Answer {
    const UNGENERATED: Self =
        Self { whole: Finding::Ungenerated, edges: Vec::new(), column: None, newer_version: None };

    fn collect<E>(
        edges: &[Columns],
        mut judge: impl FnMut(Columns) -> Result<Finding, E>,
    ) -> Result<Self, E> {
        let mut answer = Self { whole: judge(Columns::ALL)?, ..Self::UNGENERATED };
        for &columns in edges {
            if !answer.whole.holds_within(columns) && answer.edges.iter().all(|e| e.0 != columns) {
                answer.edges.push((columns, judge(columns)?));
            }
        }
        Ok(answer)
    }

    /// The finding on these columns, which were among the edges that were asked about.
    pub(crate) fn within(&self, columns: Columns) -> &Finding {
        self.edges.iter().find(|edge| edge.0 == columns).map_or(&self.whole, |edge| &edge.1)
    }
}

impl Finding {
    /// Whether this finding on a whole chunk is also the finding on some of its columns.
    pub(crate) fn holds_within(&self, columns: Columns) -> bool {
        match self {
            Self::Safe(spot) => columns.contains((spot.pos.x & 15) as u8, (spot.pos.z & 15) as u8),
            Self::Refused(_) | Self::Ungenerated => true,
        }
    }
}

impl Exam {
    pub(crate) fn new(rule: Arc<Rule>) -> Self {
        Self { judge: AnvilJudge::new(rule), edges: Vec::new(), column: None, answer: None }
    }

    /// Shows a chunk in any form.
    pub fn terrain(&mut self, terrain: &(impl Terrain + ?Sized)) {
        let judge =
            |columns| Ok::<_, std::convert::Infallible>(self.judge.judge_terrain(terrain, columns));
        let Ok(mut answer) = Answer::collect(&self.edges, judge);
        if let Some(column) = self.column.filter(|column| column.chunk() == terrain.position()) {
            answer.column = Some(Box::new(self.judge.explain_terrain(terrain, column)));
        }
        self.answer = Some((terrain.position(), answer));
    }

    /// Shows a chunk in the game's own NBT, which is much faster. For a format that only packs that NBT
    /// differently, [`ChunkReader::decode`](rtp_anvil::ChunkReader::decode) makes one.
    ///
    /// # Errors
    /// If the parts of the chunk that the rule reads are damaged.
    pub fn anvil(&mut self, chunk: &Chunk<'_>) -> Result<(), Damage> {
        let mut answer = Answer::collect(&self.edges, |columns| self.judge.judge(chunk, columns))?;
        if let Some(column) = self.column.filter(|column| column.chunk() == chunk.pos()) {
            answer.column = Some(Box::new(self.judge.explain(chunk, column)?));
        }
        answer.newer_version = chunk.data_version().filter(|_| chunk.is_newer_than_known());
        self.answer = Some((chunk.pos(), answer));
        Ok(())
    }

    /// Has `reader` show a chunk, and judges it on all columns, within each of `edges`, and in `column`.
    pub(crate) fn read(
        &mut self,
        reader: &mut dyn RegionReader,
        chunk: ChunkPos,
        edges: &[Columns],
        column: Option<ColumnPos>,
    ) -> Result<Answer, SourceError> {
        self.ask(edges, column);
        reader.read(chunk, self)?;
        match self.answer.take() {
            Some((shown, _)) if shown != chunk => {
                Err(SourceError::damaged(format!("chunk {chunk}: it claims to lie at {shown}")))
            }
            answer => Ok(answer.map_or(Answer::UNGENERATED, |(_, answer)| answer)),
        }
    }

    pub(crate) fn inspect(
        &mut self,
        terrain: &(impl Terrain + ?Sized),
        edges: &[Columns],
    ) -> Answer {
        self.ask(edges, None);
        self.terrain(terrain);
        self.answer.take().map_or(Answer::UNGENERATED, |(_, answer)| answer)
    }

    fn ask(&mut self, edges: &[Columns], column: Option<ColumnPos>) {
        edges.clone_into(&mut self.edges);
        (self.column, self.answer) = (column, None);
    }
}
