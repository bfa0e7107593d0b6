//! The keys of one area in the `rtp.toml` that an import writes.

use anyhow::Result;
use serde::Serialize;

use super::yaml::Yaml;
use crate::values::WORLD_LIMIT;

/// The top of the file has the same keys.
#[derive(Clone, Debug, Default, Serialize)]
pub(super) struct Area {
    pub(super) dimension: Option<String>,
    pub(super) shape: Option<&'static str>,
    pub(super) center: Option<[i32; 2]>,
    pub(super) radius: Option<i32>,
    pub(super) radius_z: Option<i32>,
    pub(super) min_radius: Option<i32>,
    pub(super) min_radius_z: Option<i32>,
    pub(super) rotation: Option<f64>,
    pub(super) polygon: Option<Vec<[i32; 2]>>,
    pub(super) distribution: Option<&'static str>,
    pub(super) mean: Option<i32>,
    pub(super) deviation: Option<i32>,
    pub(super) clearance: Option<i32>,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) landing: Landing,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) biomes: Biomes,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) datapack: Datapack,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub(super) struct Landing {
    pub(super) safety_radius: Option<u8>,
    pub(super) min_y: Option<i32>,
    pub(super) max_y: Option<i32>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub(super) struct Biomes {
    #[serde(skip_serializing_if = "is_default")]
    pub(super) only: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) deny: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub(super) struct Datapack {
    pub(super) trigger: Option<String>,
    pub(super) cooldown: Option<String>,
    pub(super) cooldown_group: Option<&'static str>,
    pub(super) warmup: Option<String>,
    pub(super) protection: Option<String>,
    pub(super) first_join: Option<bool>,
    pub(super) on_respawn: Option<bool>,
    pub(super) set_spawn: Option<bool>,
    pub(super) require_tag: Option<String>,
    pub(super) price: Option<Price>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub(super) struct Price {
    pub(super) levels: u32,
}

pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Area {
    /// Fails, with the place of `source`, if no spot could be in the area.
    pub(super) fn check(&self, source: &Yaml) -> Result<()> {
        for (inner, outer) in [(self.min_radius, self.radius), (self.min_radius_z, self.radius_z)] {
            let (inner, outer) = (inner.unwrap_or(0), outer.unwrap_or(i32::MAX));
            if !(0..outer).contains(&inner) {
                return Err(source.error(format_args!(
                    "the inner radius, {inner} blocks, must be 0 or more and less than the outer one"
                )));
            }
        }
        match (self.landing.min_y, self.landing.max_y) {
            (Some(min), Some(max)) if min > max => {
                Err(source.error("the least height is above the greatest"))
            }
            _ => Ok(()),
        }
    }
}

/// A distance or a coordinate that `source` gave, as a whole number of blocks.
pub(super) fn whole_blocks(source: &Yaml, blocks: f64) -> Result<i32> {
    if blocks.abs() > WORLD_LIMIT.into() {
        return Err(source.expected(&format!("at most {WORLD_LIMIT} blocks")));
    }
    Ok(blocks.floor() as i32)
}

pub(super) fn blocks(source: &Yaml) -> Result<Option<i32>> {
    source.number()?.map(|number| whole_blocks(source, number)).transpose()
}

/// No world reaches beyond these heights, so cutting a limit down to them changes no spot.
pub(super) fn height(y: f64) -> i32 {
    (y as i32).clamp(-2048, 2047)
}
