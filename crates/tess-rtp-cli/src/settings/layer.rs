//! The topics that the top of the config file, a named area and the flags can each set.

use tess_rtp::game::GameId;
use tess_rtp::landing::{Rule, RuleBuilder, RuleError};

use super::area::Place;
use super::biomes::Biomes;
use super::claims::ClaimOptions;
use super::datapack::PackOptions;
use super::landing::Landing;
use super::spread::Spread;
use crate::keys::{KeyError, Section};

#[derive(Clone, Debug, Default)]
pub(crate) struct Layer {
    pub(crate) place: Place,
    pub(crate) claims: ClaimOptions,
    pub(crate) spread: Spread,
    pub(crate) landing: Landing,
    pub(crate) biomes: Biomes,
    pub(crate) datapack: PackOptions,
}

impl Layer {
    /// Reads a layer, and checks that it makes sense on top of `below`. `newer` holds the vanilla
    /// names that are taken on trust.
    pub(crate) fn read(
        section: &mut Section,
        below: &Self,
        newer: &[GameId],
    ) -> Result<Self, KeyError> {
        let layer = Self {
            place: Place::read(section, &below.place)?,
            claims: section.fields()?,
            spread: Spread::read(section, newer)?,
            landing: Landing::read(section, &below.landing)?,
            biomes: Biomes::read(section, newer)?,
            datapack: section.value("datapack")?,
        };
        let biomes = || layer.biomes.clone().over(below.biomes.clone());
        section.check(&["biomes"], || biomes().apply(Rule::builder()).build())?;
        Ok(layer)
    }

    /// These settings, with `weaker` filling the gaps.
    pub(crate) fn over(self, weaker: Self) -> Self {
        Self {
            place: self.place.over(weaker.place),
            claims: self.claims.over(weaker.claims),
            spread: self.spread.over(weaker.spread),
            landing: self.landing.over(weaker.landing),
            biomes: self.biomes.over(weaker.biomes),
            datapack: self.datapack.over(weaker.datapack),
        }
    }

    /// The rule that these settings make of `base`.
    pub(crate) fn rule(&self, base: RuleBuilder) -> Result<Rule, RuleError> {
        self.biomes.apply(self.landing.apply(base)).build()
    }
}
