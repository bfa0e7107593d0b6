//! The structures that spots keep out of: `[structures]` and its flags.

use anyhow::{Result, bail};
use clap::Args;
use serde::Deserialize;
use tess_rtp::game::GameId;
use tess_rtp::landing::{RuleBuilder, vanilla_structures};

use crate::input::names::nearest;
use crate::keys::value::{self, FromText};

#[derive(Args, Clone, Debug, Default, Deserialize)]
#[serde(default)]
#[command(next_help_heading = "Landing rule")]
pub(crate) struct Structures {
    /// Refuse the chunks of these structures too, besides fortresses, bastions, pillager outposts, mansions and End cities
    #[arg(long = "deny-structure", id = "deny_structure", value_name = "NAMES")]
    #[arg(value_delimiter = ',', value_parser = Structure::from_text)]
    #[serde(deserialize_with = "value::texts")]
    deny: Vec<Structure>,
    /// Take these structures off the denied list
    #[arg(long = "allow-structure", id = "allow_structure", value_name = "NAMES")]
    #[arg(value_delimiter = ',', value_parser = Structure::from_text)]
    #[serde(deserialize_with = "value::texts")]
    allow: Vec<Structure>,
    /// The lists that these change.
    #[arg(skip)]
    #[serde(skip)]
    weaker: Option<Box<Self>>,
}

impl Structures {
    pub(super) fn over(self, weaker: Self) -> Self {
        let weaker = match self.weaker {
            Some(between) => between.over(weaker),
            None => weaker,
        };
        Self { weaker: Some(Box::new(weaker)), ..self }
    }

    pub(super) fn apply(&self, rule: RuleBuilder) -> RuleBuilder {
        let rule = self.weaker.iter().fold(rule, |rule, weaker| weaker.apply(rule));
        let allowed = self.allow.iter().map(|name| (name.0.as_str(), false));
        let mut changes: Vec<_> =
            allowed.chain(self.deny.iter().map(|name| (name.0.as_str(), true))).collect();
        // So a family comes before its kinds, and a name on both lists ends up denied.
        changes.sort_unstable();
        changes.into_iter().fold(rule, |rule, (name, is_denied)| match is_denied {
            true => rule.deny_structure(name),
            false => rule.allow_structure(name),
        })
    }
}

#[derive(Clone, Debug)]
struct Structure(GameId);

/// A name with a namespace is taken on trust, since mods, datapacks and later versions add their own.
impl FromText for Structure {
    fn from_text(text: &str) -> Result<Self> {
        let id = GameId::parse(&text.trim().replace(' ', "_"))?;
        let Some(path) = id.as_str().strip_prefix("minecraft:") else { return Ok(Self(id)) };
        if path == "endcity" || vanilla_structures().any(|name| name == path) {
            return Ok(Self(id));
        }
        match nearest(path, vanilla_structures()) {
            Some(right) if !text.contains(':') || strsim::damerau_levenshtein(path, right) <= 2 => {
                bail!("the game has no structure `{text:.60}`; did you mean `{right}`?")
            }
            _ if text.contains(':') => Ok(Self(id)),
            _ => bail!(
                "the game has no structure `{text:.60}`; write a mod's or a newer game's as NAMESPACE:NAME"
            ),
        }
    }
}
