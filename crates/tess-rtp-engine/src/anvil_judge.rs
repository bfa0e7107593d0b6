//! Applies the landing rule to chunks as they are read from region files.

mod classes;
mod names;
mod terrain;
#[cfg(test)]
mod tests;
mod unpack;

use std::sync::Arc;

use rtp_anvil::{Chunk, Damage};
use rtp_curve::ColumnPos;
use rtp_landing::{Cause, Columns, Judge, Rule, Terrain, Verdict};

use self::names::Names;
use self::terrain::{ChunkTerrain, Tables};
use crate::finding::{ColumnFinding, ColumnRefusal, Finding, Refusal};

/// Judges chunks under one rule. Keep one for each thread: once warm, it allocates nothing.
#[derive(Debug)]
pub(crate) struct AnvilJudge {
    rule: Arc<Rule>,
    judge: Judge,
    tables: Box<Tables>,
    names: Names,
}

impl AnvilJudge {
    /// A judge with empty caches.
    pub(crate) fn new(rule: Arc<Rule>) -> Self {
        Self { rule, judge: Judge::new(), tables: Box::default(), names: Names::default() }
    }

    /// The best spot among some columns of a chunk, or why there is none.
    ///
    /// # Errors
    /// If a block array has the wrong length, or a part of the chunk that the rule reads is damaged.
    pub(crate) fn judge(&mut self, chunk: &Chunk<'_>, within: Columns) -> Result<Finding, Damage> {
        if !chunk.is_finished() {
            return Ok(Finding::Ungenerated);
        }
        let terrain = ChunkTerrain::new(*chunk, &self.rule, &mut self.tables)?;
        let verdict = self.judge.judge(&self.rule, &terrain, within);
        terrain.check()?;
        Ok(finding(verdict, &mut self.names))
    }

    /// The same for a chunk that the host holds in memory.
    pub(crate) fn judge_terrain(
        &mut self,
        terrain: &(impl Terrain + ?Sized),
        within: Columns,
    ) -> Finding {
        finding(self.judge.judge(&self.rule, terrain, within), &mut self.names)
    }

    /// Whether a player can land in one column of the chunk, and if not, what decided.
    ///
    /// # Errors
    /// As for [`judge`](Self::judge).
    pub(crate) fn explain(
        &mut self,
        chunk: &Chunk<'_>,
        column: ColumnPos,
    ) -> Result<ColumnFinding, Damage> {
        if !chunk.is_finished() {
            return Ok(ColumnFinding::Ungenerated);
        }
        let terrain = ChunkTerrain::new(*chunk, &self.rule, &mut self.tables)?;
        let verdict = explain(&mut self.judge, &self.rule, &terrain, column);
        terrain.check()?;
        Ok(column_finding(verdict, &mut self.names))
    }

    /// The same for a chunk that the host holds in memory.
    pub(crate) fn explain_terrain(
        &mut self,
        terrain: &(impl Terrain + ?Sized),
        column: ColumnPos,
    ) -> ColumnFinding {
        column_finding(explain(&mut self.judge, &self.rule, terrain, column), &mut self.names)
    }
}

fn explain<'t>(
    judge: &mut Judge,
    rule: &Rule,
    terrain: &'t (impl Terrain + ?Sized),
    column: ColumnPos,
) -> Verdict<'t> {
    debug_assert_eq!(column.chunk(), terrain.position());
    judge.explain(rule, terrain, (column.x & 15) as u8, (column.z & 15) as u8)
}

fn column_finding(verdict: Verdict<'_>, names: &mut Names) -> ColumnFinding {
    match verdict {
        Ok(landing) => ColumnFinding::Safe(names.spot(landing)),
        Err(refusal) if refusal.cause == Cause::Unfinished => ColumnFinding::Ungenerated,
        Err(refusal) => ColumnFinding::Refused(ColumnRefusal {
            cause: refusal.cause,
            feet: refusal.feet.map(|feet| feet.y),
            block: refusal.block.map(|(pos, id)| (pos, names.intern(id))),
            biome: refusal.biome.map(|id| names.intern(id)),
        }),
    }
}

fn finding(verdict: Verdict<'_>, names: &mut Names) -> Finding {
    match verdict {
        Ok(landing) => Finding::Safe(names.spot(landing)),
        Err(refusal) if refusal.cause == Cause::Unfinished => Finding::Ungenerated,
        Err(refusal) => {
            let unknown = refusal.block.filter(|_| refusal.cause == Cause::UnknownBlock);
            Finding::Refused(Refusal {
                cause: refusal.cause,
                biome: refusal.biome.map(|id| names.intern(id)),
                unknown_block: unknown.map(|(_, id)| names.intern(id)),
            })
        }
    }
}
