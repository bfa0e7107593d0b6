//! `rtp scan --suggest`: a `[blocks]` section for the blocks that the rule does not know.

mod guess;

use std::cmp::Reverse;

use log::{info, warn};
use rtp_landing::{Block, BlockClass, canonical_name};
use rtp_setup::words::{counted, printable};
use rtp_setup::{ReadyArea, Registry};
use rtp_survey::{Census, ChunkSet};

use crate::names;
use crate::options::Options;

/// With the user's own, the lists stay within what a config file may hold.
const MAX_BLOCKS: usize = 5000;

const HEAD: &str = "\
# The classes marked `guess` are guessed from the blocks' names alone. Review each one: a wrong
# guess can land a player on a block that hurts. Delete a line to keep its block unknown, and so
# unsafe. This section holds your own lists too, and replaces [blocks] in the config file.
[blocks]
";

/// A `[blocks]` section with a guess at each unknown block in the chunks that one of them cost. All
/// are listed, so that one round is enough.
///
/// # Errors
/// If the chunks cannot be read.
pub fn suggest_blocks(
    area: &ReadyArea,
    options: &Options,
    refused: &ChunkSet,
) -> Result<String, rtp_survey::Error> {
    let census =
        Census::take(area.dimension().files(), refused, area.site().thread_count(), |_| false)?;
    let own = &options.world.blocks;
    let is_unknown = |name: &str| area.rule().classify(Block::new(name)) == BlockClass::Unknown;
    let mut unknown: Vec<_> = census.blocks().filter(|&(name, _)| is_unknown(name)).collect();
    unknown.retain(|&(name, _)| !own.iter().any(|(listed, _)| listed.matches(name)));
    unknown.sort_by_key(|&(_, chunks)| Reverse(chunks));
    if unknown.is_empty() {
        info!("no unknown block cost a chunk, so there is nothing to suggest");
    } else if unknown.len() > MAX_BLOCKS {
        warn!("only the {MAX_BLOCKS} commonest blocks are listed");
        unknown.truncate(MAX_BLOCKS);
    }
    // A name that needs no escape is the only kind that a list can hold. One in `minecraft` is of
    // a newer game, and must be under `newer_names` first.
    let may_list = |name: &str| {
        canonical_name(name).is_ok_and(|canonical| canonical == name)
            && names::check(Registry::Blocks, name, &options.newer_names).is_ok()
    };
    let guessed: Vec<_> = unknown
        .into_iter()
        .map(|(name, chunks)| (name, chunks, guess::class_of(name).filter(|_| may_list(name))))
        .collect();

    let mut text = HEAD.to_owned();
    for &class in BlockClass::ALL {
        let own =
            own.iter().filter(|it| *it.1 == class).map(|(name, _)| format!("  \"{name}\",\n"));
        let guesses = guessed.iter().filter(|it| it.2 == Some(class)).map(|&(name, chunks, _)| {
            format!("  \"{name}\", # guess; in {}\n", counted(chunks, "chunk"))
        });
        let lines: String = own.chain(guesses).collect();
        if !lines.is_empty() {
            text += &format!("{} = [\n{lines}]\n", class.name());
        }
    }
    let rest = guessed.iter().filter(|it| it.2.is_none()).map(|&(name, chunks, _)| {
        format!("#   {}, in {}\n", printable(name), counted(chunks, "chunk"))
    });
    let rest: String = rest.collect();
    if !rest.is_empty() {
        text += &format!("# No guess for these, which stay unknown:\n{rest}");
    }
    Ok(text)
}
