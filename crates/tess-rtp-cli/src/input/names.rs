//! Names of blocks and biomes, checked against the game's own.

use anyhow::{Result, bail};
use tess_rtp::game::GameId;
use tess_rtp::landing::{vanilla_biomes, vanilla_blocks};

const VANILLA: &str = "minecraft";
/// Comparing two names takes memory for the product of their lengths.
const MAX_COMPARED: usize = 100;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Registry {
    Blocks,
    Biomes,
}

impl Registry {
    /// A modded name is taken on trust; a vanilla one must exist, or be among `newer`.
    pub(crate) fn check(self, text: &str, newer: &[GameId]) -> Result<GameId> {
        let id = id(text)?;
        let (namespace, path) = id.as_str().split_once(':').unwrap_or_default();
        let (noun, known): (_, Vec<&str>) = match self {
            Self::Blocks => ("block", vanilla_blocks().collect()),
            Self::Biomes => ("biome", vanilla_biomes().collect()),
        };
        let meant_as_vanilla =
            namespace.len() <= MAX_COMPARED && strsim::damerau_levenshtein(namespace, VANILLA) <= 1;
        if !meant_as_vanilla || known.contains(&id.as_str()) || newer.contains(&id) {
            return Ok(id);
        }
        let paths = known.iter().filter_map(|name| Some(name.split_once(':')?.1));
        match nearest(path, paths) {
            Some(right) => bail!("the game has no {noun} `{text:.60}`; did you mean `{right}`?"),
            None => bail!(
                "the game has no {noun} `{text:.60}`; write a mod's as NAMESPACE:NAME, \
                 and list a newer game's under newer_names in the config file"
            ),
        }
    }
}

/// `Deep Ocean` is `minecraft:deep_ocean`.
pub(super) fn id(text: &str) -> Result<GameId> {
    Ok(GameId::parse(&text.trim().replace(' ', "_"))?)
}

/// The candidate that `typed` is most likely a misspelling of, if any is alike.
pub(crate) fn nearest<'a>(
    typed: &str,
    candidates: impl Iterator<Item = &'a str>,
) -> Option<&'a str> {
    let typed = typed.to_ascii_lowercase();
    let likeness = |name: &str| {
        // Edits find slips of the finger; pairs of letters find words that were left out or swapped.
        strsim::normalized_damerau_levenshtein(&typed, name)
            .max(strsim::sorensen_dice(&typed, name))
    };
    let scored = candidates
        .filter(|name| name.len().max(typed.len()) <= MAX_COMPARED)
        .map(|name| (likeness(name), name));
    scored.filter(|&(score, _)| score >= 0.5).max_by(|a, b| a.0.total_cmp(&b.0)).map(|best| best.1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_has_many_spellings_and_one_id() {
        for text in ["DEEP_OCEAN", "deep_ocean", "minecraft:deep_ocean", "Deep Ocean"] {
            assert_eq!(Registry::Biomes.check(text, &[]).unwrap().as_str(), "minecraft:deep_ocean");
        }
    }

    #[test]
    fn a_misspelt_vanilla_name_gets_the_nearest_right_one() {
        for (registry, text, right) in [
            (Registry::Biomes, "deep_ocaen", "`deep_ocean`?"),
            (Registry::Biomes, "minecaft:desert", "`desert`?"),
            (Registry::Blocks, "grassblock", "`grass_block`?"),
            (Registry::Blocks, "magma", "`magma_block`?"),
        ] {
            let error = registry.check(text, &[]).unwrap_err().to_string();
            assert!(error.ends_with(right), "{error}");
        }
    }
}
