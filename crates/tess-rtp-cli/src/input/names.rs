//! Names of blocks and biomes, checked against the game's own.

use anyhow::{Result, bail, ensure};
use tess_rtp::game::GameId;
use tess_rtp::landing::{
    NamePattern, RuleError, biome_tags, block_tags, vanilla_biomes, vanilla_blocks,
};

const VANILLA: &str = "minecraft";
/// Comparing two names takes memory for the product of their lengths.
const MAX_COMPARED: usize = 100;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Registry {
    Blocks,
    Biomes,
}

impl Registry {
    pub(crate) fn noun(self) -> &'static str {
        match self {
            Self::Blocks => "block",
            Self::Biomes => "biome",
        }
    }

    pub(crate) fn vanilla(self) -> Vec<&'static str> {
        match self {
            Self::Blocks => vanilla_blocks().collect(),
            Self::Biomes => vanilla_biomes().collect(),
        }
    }

    /// Checks an item of a list: a name as [`check`](Self::check) does, a wildcard or a tag.
    pub(crate) fn check_pattern(self, text: &str, newer: &[GameId]) -> Result<NamePattern> {
        if !text.contains(['*', '#']) {
            return Ok(NamePattern::parse(self.check(text, newer)?.as_str())?);
        }
        let noun = self.noun();
        if let Some(tag) = text.trim().strip_prefix('#') {
            let tags: Vec<_> = match self {
                Self::Blocks => block_tags().collect(),
                Self::Biomes => biome_tags().collect(),
            };
            if let Some(known) = pattern(text).ok().filter(|it| tags.contains(&it.as_str())) {
                return Ok(known);
            }
            let paths = tags.iter().filter_map(|tag| Some(tag.split_once(':')?.1));
            match nearest(tag.strip_prefix("minecraft:").unwrap_or(tag), paths) {
                Some(right) => {
                    bail!("rtp knows no {noun} tag `{text:.60}`; did you mean `#{right}`?")
                }
                None => bail!(
                    "rtp knows no {noun} tag `{text:.60}`; list its members, or use a wildcard"
                ),
            }
        }
        let pattern = pattern(text)?;
        ensure!(
            !pattern.as_str().starts_with("minecraft:")
                || !self.is_modded(&pattern)
                || newer.iter().any(|name| pattern.matches(name.as_str())),
            "the game has no {noun} that matches `{text:.60}`"
        );
        Ok(pattern)
    }

    /// Whether the item is there for names that rtp does not know.
    pub(crate) fn is_modded(self, item: &NamePattern) -> bool {
        !self.vanilla().into_iter().any(|name| item.matches(name))
    }

    /// A modded name is taken on trust; a vanilla one must exist, or be among `newer`.
    pub(crate) fn check(self, text: &str, newer: &[GameId]) -> Result<GameId> {
        let id = id(text)?;
        let (namespace, path) = id.as_str().split_once(':').unwrap_or_default();
        let (noun, known) = (self.noun(), self.vanilla());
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
fn id(text: &str) -> Result<GameId> {
    Ok(GameId::parse(&text.trim().replace(' ', "_"))?)
}

/// Only the form: whether the game has the name depends on the config file's `newer_names`.
pub(crate) fn pattern(text: &str) -> Result<NamePattern> {
    if !text.contains(['*', '#']) {
        id(text)?;
    }
    NamePattern::parse(&text.trim().replace(' ', "_")).map_err(|error| match error {
        RuleError::Name(_) => anyhow::anyhow!("`{text:.60}` is no name, wildcard or tag"),
        _ => error.into(),
    })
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
