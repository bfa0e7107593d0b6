//! The game has no wildcards, so a datapack needs the names that they stand for.

use anyhow::Result;
use tess_rtp::curve::BlockPos;
use tess_rtp::landing::{Block, BlockClass, Rule, canonical_name};
use tess_rtp::survey::Census;

use crate::job::Job;

/// The job's rule, with each block that a pattern matches in the spots' chunks listed by name.
pub(crate) fn pack_rule(job: &Job, spots: impl IntoIterator<Item = BlockPos>) -> Result<Rule> {
    if job.config.blocks.iter().all(|(name, _)| name.is_exact()) {
        return Ok(job.rule.clone());
    }
    let chunks = spots.into_iter().map(BlockPos::chunk).collect();
    let census = Census::take(&job.dimension, &chunks, job.site.thread_count(), |_| false)?;
    let names = census.blocks().map(|(name, _)| name).filter(|name| canonical_name(name).is_ok());
    let classes =
        names.map(|name| (name, job.rule.classify(Block::new(name).with("waterlogged", "false"))));
    let known = classes.filter(|&(_, class)| class != BlockClass::Unknown);
    Ok(known.fold(job.rule.to_builder(), |rule, (name, class)| rule.block(name, class)).build()?)
}
