//! Names of blocks, biomes and structures, checked against the game's own.

use anyhow::{Result, bail, ensure};
use rtp_game::GameId;
use rtp_landing::{NamePattern, RuleError, biome_tags, block_tags, vanilla_structures};
use rtp_setup::Registry;
use rtp_setup::words::nearest;

const VANILLA: &str = "minecraft";

/// Checks an item of a list: a name as [`check`] does, a wildcard or a tag.
pub(crate) fn check_pattern(
    registry: Registry,
    text: &str,
    newer: &[GameId],
) -> Result<NamePattern> {
    if !text.contains(['*', '#']) {
        return Ok(NamePattern::parse(check(registry, text, newer)?.as_str())?);
    }
    let noun = registry.noun();
    if let Some(tag) = text.trim().strip_prefix('#') {
        let tags: Vec<_> = match registry {
            Registry::Blocks => block_tags().collect(),
            Registry::Biomes => biome_tags().collect(),
        };
        if let Some(known) = pattern(text).ok().filter(|it| tags.contains(&it.as_str())) {
            return Ok(known);
        }
        let paths = tags.iter().filter_map(|tag| Some(tag.split_once(':')?.1));
        match nearest(tag.strip_prefix("minecraft:").unwrap_or(tag), paths) {
            Some(right) => {
                bail!("rtp knows no {noun} tag `{text:.60}`; did you mean `#{right}`?")
            }
            None => {
                bail!("rtp knows no {noun} tag `{text:.60}`; list its members, or use a wildcard")
            }
        }
    }
    let pattern = pattern(text)?;
    ensure!(
        !pattern.as_str().starts_with("minecraft:")
            || !registry.is_modded(&pattern)
            || newer.iter().any(|name| pattern.matches(name.as_str())),
        "the game has no {noun} that matches `{text:.60}`"
    );
    Ok(pattern)
}

/// A modded name is taken on trust; a vanilla one must exist, or be among `newer`.
pub(crate) fn check(registry: Registry, text: &str, newer: &[GameId]) -> Result<GameId> {
    let id = id(text)?;
    let (namespace, path) = id.as_str().split_once(':').unwrap_or_default();
    let (noun, known) = (registry.noun(), registry.vanilla());
    let meant_as_vanilla = namespace.len() <= VANILLA.len() + 1
        && strsim::damerau_levenshtein(namespace, VANILLA) <= 1;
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

/// `Deep Ocean` is `minecraft:deep_ocean`.
fn id(text: &str) -> Result<GameId> {
    Ok(GameId::parse(&text.trim().replace(' ', "_"))?)
}

/// Only the form: whether the game has the name depends on the config file's `newer_names`.
fn pattern(text: &str) -> Result<NamePattern> {
    if !text.contains(['*', '#']) {
        id(text)?;
    }
    NamePattern::parse(&text.trim().replace(' ', "_")).map_err(|error| match error {
        RuleError::Name(_) => anyhow::anyhow!("`{text:.60}` is no name, wildcard or tag"),
        _ => error.into(),
    })
}

/// A name with a namespace is taken on trust, since mods, datapacks and later versions add their own.
pub(crate) fn structure(text: &str) -> Result<GameId> {
    let id = id(text)?;
    let Some(path) = id.as_str().strip_prefix("minecraft:") else { return Ok(id) };
    if path == "endcity" || vanilla_structures().any(|name| name == path) {
        return Ok(id);
    }
    match nearest(path, vanilla_structures()) {
        Some(right) if !text.contains(':') || strsim::damerau_levenshtein(path, right) <= 2 => {
            bail!("the game has no structure `{text:.60}`; did you mean `{right}`?")
        }
        _ if text.contains(':') => Ok(id),
        _ => bail!(
            "the game has no structure `{text:.60}`; write a mod's or a newer game's as NAMESPACE:NAME"
        ),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_has_many_spellings_and_one_id() {
        for text in ["DEEP_OCEAN", "deep_ocean", "minecraft:deep_ocean", "Deep Ocean"] {
            assert_eq!(
                check(Registry::Biomes, text, &[]).unwrap().as_str(),
                "minecraft:deep_ocean"
            );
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
            let error = check(registry, text, &[]).unwrap_err().to_string();
            assert!(error.ends_with(right), "{error}");
        }
    }
}
