//! The biomes that spots may be in: `[biomes]` and its flags.

use std::collections::BTreeSet;

use anyhow::Context;
use clap::Args;
use serde::Deserialize;
use tess_rtp::game::GameId;
use tess_rtp::landing::{NamePattern, RuleBuilder};
use toml::Spanned;

use crate::input::names::{self, Registry};
use crate::keys::{KeyError, Section};
use crate::output::terminal::short_name;

#[derive(Args, Clone, Debug, Default)]
#[command(next_help_heading = "Landing rule")]
pub(crate) struct Biomes {
    /// Refuse these biomes too, besides oceans, rivers, the void and small End islands
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = names::pattern)]
    deny_biome: Vec<NamePattern>,
    /// Take these biomes off the denied list
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = names::pattern)]
    allow_biome: Vec<NamePattern>,
    /// Refuse every biome but these
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = names::pattern)]
    only_biome: Vec<NamePattern>,
    /// The lists that these change.
    #[arg(skip)]
    weaker: Option<Box<Self>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Keys {
    deny: Vec<Spanned<String>>,
    allow: Vec<Spanned<String>>,
    only: Vec<Spanned<String>>,
}

impl Biomes {
    pub(super) fn read(section: &mut Section, newer: &[GameId]) -> Result<Self, KeyError> {
        let keys: Keys = section.value("biomes")?;
        let check = |key, names: Vec<Spanned<String>>| -> Result<Vec<_>, _> {
            let check = |name: &Spanned<String>| {
                let id = Registry::Biomes.check_pattern(name.get_ref(), newer);
                id.map_err(|cause| KeyError::at(name.span().start, key, cause))
            };
            names.iter().map(check).collect()
        };
        Ok(Self {
            deny_biome: check("deny", keys.deny)?,
            allow_biome: check("allow", keys.allow)?,
            only_biome: check("only", keys.only)?,
            weaker: None,
        })
    }

    /// Fails if a flag names a vanilla biome that is neither known nor among `newer`.
    pub(crate) fn check_flags(&self, newer: &[GameId]) -> anyhow::Result<()> {
        for (flag, biomes) in [
            ("--deny-biome", &self.deny_biome),
            ("--allow-biome", &self.allow_biome),
            ("--only-biome", &self.only_biome),
        ] {
            for biome in biomes {
                let typed = if biome.is_exact() {
                    short_name(biome.as_str())
                } else {
                    biome.as_str().into()
                };
                Registry::Biomes.check_pattern(&typed, newer).context(flag)?;
            }
        }
        Ok(())
    }

    pub(crate) fn over(self, weaker: Self) -> Self {
        let weaker = match self.weaker {
            Some(between) => between.over(weaker),
            None => weaker,
        };
        Self { weaker: Some(Box::new(weaker)), ..self }
    }

    /// The items of all three lists, of this source and the weaker ones.
    pub(crate) fn listed(&self) -> BTreeSet<&NamePattern> {
        let sources = self.weakest_first().into_iter();
        sources.flat_map(|it| [&it.deny_biome, &it.allow_biome, &it.only_biome]).flatten().collect()
    }

    pub(super) fn apply(&self, rule: RuleBuilder) -> RuleBuilder {
        let mut only = Vec::new();
        for source in self.weakest_first() {
            if !source.only_biome.is_empty() {
                only = source.only_biome.iter().collect();
            }
            if !only.is_empty() {
                only.extend(&source.allow_biome);
            }
        }
        self.weakest_first().into_iter().fold(rule.allowed_biomes(only), |rule, source| {
            // `only = ["frozen_*"]` does not ask for the frozen ocean.
            let named = source.only_biome.iter().filter(|item| item.is_exact());
            let rule = source.allow_biome.iter().chain(named).fold(rule, RuleBuilder::allow_biome);
            source.deny_biome.iter().fold(rule, RuleBuilder::deny_biome)
        })
    }

    fn weakest_first(&self) -> Vec<&Self> {
        let mut sources = self.weaker.as_deref().map_or_else(Vec::new, Self::weakest_first);
        sources.push(self);
        sources
    }
}
