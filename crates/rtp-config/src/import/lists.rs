//! Carries block and biome lists over, so that none makes the landing rule less safe.

use anyhow::Result;
use rtp_landing::{Block, BlockClass, NamePattern, Rule};
use rtp_setup::Registry;

use super::area::Biomes;
use super::draft::Draft;
use super::yaml::Yaml;
use crate::names;

/// Bukkit's names from before 1.13, and others, for what rtp never lands on or in.
const NEVER_SAFE: &str = "stationary_water stationary_lava flowing_water flowing_lava leaves \
    leaves_2 log log_2 web magma portal *[waterlogged=true]";

/// The items that rtp can read. The others get a note.
fn known(
    draft: &mut Draft,
    source: &Yaml,
    registry: Registry,
    items: &[String],
) -> Vec<NamePattern> {
    let check = |item: &String| names::check_pattern(registry, item, &[]);
    let (known, unknown): (Vec<_>, Vec<_>) = items.iter().partition(|item| check(item).is_ok());
    for item in unknown {
        draft.note(source, format_args!("`{item:.60}` is no {} that rtp knows", registry.noun()));
    }
    known.into_iter().flat_map(check).collect()
}

/// Without the namespace, where that means the same.
fn short(item: &str) -> String {
    let implied = if item.contains('*') { "*:" } else { "minecraft:" };
    item.strip_prefix(implied).unwrap_or(item).to_owned()
}

/// Blocks not to land on or in. With `keep_away`, they may not be beside the spot either.
pub(super) fn unsafe_blocks(draft: &mut Draft, mut list: Yaml, keep_away: bool) -> Result<()> {
    let mut items = list.texts()?;
    items.retain(|item| !NEVER_SAFE.split(' ').any(|name| name.eq_ignore_ascii_case(item)));
    for item in &mut items {
        if let Some((name, _)) = item.split_once('[').filter(|(name, _)| !name.contains('*')) {
            draft.note(&list, format_args!("`{item:.60}` holds for every state of the block"));
            *item = name.to_owned();
        }
    }
    // A modded block needs no entry: it is unknown, and so unsafe.
    let items = known(draft, &list, Registry::Blocks, &items);
    for (name, class) in Rule::default().blocks() {
        let stricter = match class {
            _ if class.is_dangerous() || name.ends_with("_air") || name.ends_with(":air") => {
                continue;
            }
            _ if keep_away => BlockClass::Harmful,
            // As `solid`, sand overhead would no longer count as falling.
            BlockClass::Loose => BlockClass::Harmful,
            BlockClass::Free => BlockClass::Obstacle,
            _ if class.is_ground() => BlockClass::Solid,
            _ => continue,
        };
        if items.iter().any(|item| item.matches(name)) {
            draft.blocks.entry(stricter.name()).or_default().insert(short(name));
        }
    }
    Ok(())
}

/// Blocks that the plugin takes for air. None is made free: its stock list has the wither rose.
pub(super) fn air_blocks(draft: &mut Draft, mut list: Yaml) -> Result<()> {
    let rule = Rule::default();
    let is_free = |name: &str| rule.classify(Block::new(name)) == BlockClass::Free;
    let vanilla = Registry::Blocks.vanilla();
    let mut items = list.texts()?;
    items.retain(|item| {
        !NamePattern::parse(item).is_ok_and(|item| {
            let mut matching = vanilla.iter().filter(|&&name| item.matches(name)).peekable();
            matching.peek().is_some() && matching.all(|name| is_free(name))
        })
    });
    if !items.is_empty() {
        draft.note(&list, format_args!("not made free: {:.1000}", items.join(", ")));
    }
    Ok(())
}

pub(super) fn denied_biomes(draft: &mut Draft, source: &Yaml, items: &[String]) -> Biomes {
    let items = known(draft, source, Registry::Biomes, items);
    let rule = Rule::default();
    let more = items.iter().filter(|item| !item.is_exact() || rule.allows_biome(item.as_str()));
    Biomes { deny: more.map(|item| short(item.as_str())).collect(), only: Vec::new() }
}

/// The biomes that rtp denies by default stay denied. `None` if that leaves no biome.
pub(super) fn only_biomes(draft: &mut Draft, source: &Yaml, items: &[String]) -> Option<Biomes> {
    let rule = Rule::default();
    let mut items = known(draft, source, Registry::Biomes, items);
    let vanilla = Registry::Biomes.vanilla();
    items.retain(|item| {
        let matching = || vanilla.iter().filter(|&&name| item.matches(name));
        let is_denied = matching().count() > 0 && !matching().any(|&name| rule.allows_biome(name));
        if is_denied {
            draft.note(
                source,
                format_args!("`{:.60}` stays denied, as in rtp by default", short(item.as_str())),
            );
        }
        !is_denied
    });
    let only: Vec<_> = items.iter().map(|item| short(item.as_str())).collect();
    (!only.is_empty()).then_some(Biomes { only, deny: Vec::new() })
}

pub(super) fn biome_weights(draft: &mut Draft, weights: Yaml) -> Result<()> {
    for (name, weight) in weights.entries()? {
        let number = weight.number()?.unwrap_or(1.0);
        let Some(biome) = known(draft, &weight, Registry::Biomes, &[name]).pop() else { continue };
        if number < 0.0 {
            return Err(weight.expected("a weight of 0 or more"));
        } else if number == 0.0 {
            // The plugin never picks it, where a weight of 0 in rtp would only put it last.
            draft.top.biomes.deny.push(short(biome.as_str()));
        } else if number != 1.0 {
            draft.biome_weights.insert(short(biome.as_str()), number);
        }
    }
    Ok(())
}
