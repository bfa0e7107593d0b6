//! The game has no wildcards, so a datapack needs the names that they stand for.

use rtp_curve::BlockPos;
use rtp_landing::{Block, BlockClass, NamePattern, Rule, canonical_name};
use rtp_survey::Census;

use crate::area::ReadyArea;
use crate::error::Result;

/// The area's rule, with each block that a pattern matches in the spots' chunks listed by name.
pub(super) fn pack_rule(
    area: &ReadyArea,
    spots: impl IntoIterator<Item = BlockPos>,
) -> Result<Rule> {
    let (dimension, rule) = (area.dimension(), area.rule());
    if dimension.settings().blocks.keys().all(NamePattern::is_exact) {
        return Ok(rule.clone());
    }
    let chunks = spots.into_iter().map(BlockPos::chunk).collect();
    let census = Census::take(dimension.files(), &chunks, area.site().thread_count(), |_| false)?;
    let names = census.blocks().map(|(name, _)| name).filter(|name| canonical_name(name).is_ok());
    let classes =
        names.map(|name| (name, rule.classify(Block::new(name).with("waterlogged", "false"))));
    let known = classes.filter(|&(_, class)| class != BlockClass::Unknown);
    Ok(known.fold(rule.to_builder(), |rule, (name, class)| rule.block(name, class)).build()?)
}
