//! A rule as its settings. On the way in they pass through the builder and its checks.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Rule, RuleBuilder};
use crate::BlockClass;

/// A setting that is left out has its default. A misspelt one must not, so it is an error.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Rule", default, deny_unknown_fields)]
struct Settings {
    roof: Option<i32>,
    safety_radius: u8,
    max_drop: u8,
    min_room: u16,
    way_out: u16,
    min_y: Option<i32>,
    max_y: Option<i32>,
    max_inhabited_ticks: Option<u64>,
    allow_built: bool,
    /// Left out, it is the default list without the allowed biomes.
    denied_biomes: Option<Vec<String>>,
    /// Allowed although a denied pattern matches them.
    excepted_biomes: Vec<String>,
    allowed_biomes: Vec<String>,
    blocks: BTreeMap<String, BlockClass>,
    denied_structures: Vec<String>,
}

impl Settings {
    fn of(builder: &RuleBuilder) -> Self {
        Self {
            roof: builder.roof,
            safety_radius: builder.safety_radius,
            max_drop: builder.max_drop,
            min_room: builder.min_room,
            way_out: builder.way_out,
            min_y: Some(builder.min_y).filter(|&y| y > i32::MIN),
            max_y: Some(builder.max_y).filter(|&y| y < i32::MAX),
            max_inhabited_ticks: builder.max_inhabited_ticks,
            allow_built: builder.allow_built,
            denied_biomes: Some(builder.denied.iter().cloned().collect()),
            excepted_biomes: builder.excepted.iter().cloned().collect(),
            allowed_biomes: builder.allowed.iter().cloned().collect(),
            blocks: builder.classes.clone(),
            denied_structures: builder.structures.iter().cloned().collect(),
        }
    }

    fn into_builder(self) -> RuleBuilder {
        let mut builder = RuleBuilder { roof: self.roof, ..RuleBuilder::default() }
            .safety_radius(self.safety_radius)
            .max_drop(self.max_drop)
            .min_room(self.min_room)
            .way_out(self.way_out)
            .denied_structures(self.denied_structures)
            .min_y(self.min_y.unwrap_or(i32::MIN))
            .max_y(self.max_y.unwrap_or(i32::MAX))
            .max_inhabited_ticks(self.max_inhabited_ticks)
            .allow_built(self.allow_built)
            .allowed_biomes(self.allowed_biomes);
        builder = self.excepted_biomes.into_iter().fold(builder, RuleBuilder::allow_biome);
        if let Some(denied) = self.denied_biomes {
            builder = builder.denied_biomes(denied);
        }
        self.blocks.into_iter().fold(builder, |builder, (name, class)| builder.block(name, class))
    }
}

impl Default for Settings {
    fn default() -> Self {
        let defaults = Self::of(&RuleBuilder::default());
        Self { denied_biomes: None, ..defaults }
    }
}

impl Serialize for Rule {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Settings::of(&self.settings).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Rule {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Settings::deserialize(deserializer)?.into_builder().build().map_err(D::Error::custom)
    }
}
