//! The biomes that spots may be in: `[biomes]` and its flags.

use std::collections::BTreeSet;

use anyhow::Context;
use clap::Args;
use serde::Deserialize;
use tess_rtp::game::GameId;
use tess_rtp::landing::{Rule, RuleBuilder};
use toml::Spanned;

use crate::input::names::Registry;
use crate::input::values;
use crate::keys::{KeyError, Section};
use crate::output::terminal::short_name;

#[derive(Args, Clone, Debug, Default)]
#[command(next_help_heading = "Landing rule")]
pub(crate) struct Biomes {
    /// Refuse these biomes too, besides oceans, rivers, the void and small End islands
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = values::biome)]
    deny_biome: Vec<GameId>,
    /// Take these biomes off the denied list
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = values::biome)]
    allow_biome: Vec<GameId>,
    /// Refuse every biome but these
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = values::biome)]
    only_biome: Vec<GameId>,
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
                let id = Registry::Biomes.check(name.get_ref(), newer);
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
                Registry::Biomes.check(&short_name(biome.as_str()), newer).context(flag)?;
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

    pub(super) fn apply(&self, rule: RuleBuilder) -> RuleBuilder {
        let (denied, only) = self.denied_and_only();
        rule.allowed_biomes(only).denied_biomes(denied)
    }

    fn denied_and_only(&self) -> (BTreeSet<String>, Vec<&str>) {
        let (mut denied, mut only) = match &self.weaker {
            Some(weaker) => weaker.denied_and_only(),
            None => (Rule::default().denied_biomes().map(Into::into).collect(), Vec::new()),
        };
        if !self.only_biome.is_empty() {
            only = self.only_biome.iter().map(GameId::as_str).collect();
        }
        if !only.is_empty() {
            only.extend(self.allow_biome.iter().map(GameId::as_str));
        }
        for allowed in self.allow_biome.iter().chain(&self.only_biome) {
            denied.remove(allowed.as_str());
        }
        denied.extend(self.deny_biome.iter().map(GameId::to_string));
        (denied, only)
    }
}
