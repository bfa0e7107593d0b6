//! Deserializes the types that have an invariant through their constructors.

use serde::de::{Deserialize, Deserializer, Error};

use crate::{ChunkPos, Curve, Outline, Rect, Shape, TileEdge};

impl<'de> Deserialize<'de> for Curve {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(serde::Deserialize)]
        struct Curve {
            center: ChunkPos,
            edge: TileEdge,
        }
        let Curve { center, edge } = Curve::deserialize(deserializer)?;
        Self::new(center, edge).map_err(D::Error::custom)
    }
}

impl<'de> Deserialize<'de> for Rect {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(serde::Deserialize)]
        struct Rect {
            min_x: i32,
            min_z: i32,
            max_x: i32,
            max_z: i32,
        }
        let Rect { min_x, min_z, max_x, max_z } = Rect::deserialize(deserializer)?;
        if min_x > max_x || min_z > max_z {
            return Err(D::Error::custom("a rectangle's minimum must not be above its maximum"));
        }
        Ok(Self::new((min_x, min_z), (max_x, max_z)))
    }
}

impl<'de> Deserialize<'de> for Shape {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(serde::Deserialize)]
        #[serde(deny_unknown_fields)]
        struct Shape {
            outline: Outline,
            center: (i32, i32),
            radius: u32,
            #[serde(default)]
            inner_radius: u32,
        }
        let Shape { outline, center, radius, inner_radius } = Shape::deserialize(deserializer)?;
        let shape = Self::new(outline, center, radius);
        shape.and_then(|shape| shape.with_hole(inner_radius)).map_err(D::Error::custom)
    }
}
