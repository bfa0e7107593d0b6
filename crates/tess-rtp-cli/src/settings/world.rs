//! What the user knows of the world that its files do not say.

use std::collections::BTreeMap;
use std::fmt;

use clap::Args;
use serde::de::{self, Error, IntoDeserializer, Unexpected};
use serde::{Deserialize, Deserializer};
use tess_rtp::anvil::DimensionId;
use toml::Spanned;

use super::readers;
use crate::input::values;
use crate::keys::{KeyError, Section};

#[derive(Args, Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub(crate) struct WorldOptions {
    /// Go on without the world border if its file cannot be read
    #[arg(long)]
    pub(crate) ignore_unreadable_border: bool,
    /// `None` is open sky.
    #[arg(skip)]
    #[serde(skip)]
    pub(crate) roofs: BTreeMap<DimensionId, Option<i32>>,
}

impl WorldOptions {
    pub(crate) fn read(file: &mut Section) -> Result<Self, KeyError> {
        let mut world: Self = file.fields()?;
        let mut roofs = Vec::from_iter(file.value::<BTreeMap<String, Spanned<Roof>>>("roofs")?);
        roofs.sort_by_key(|(_, roof)| roof.span().start);
        for (name, roof) in roofs {
            let error = |cause: &dyn fmt::Display| KeyError::at(roof.span().start, &name, cause);
            let dimension = values::dimension(&name).map_err(|cause| error(&cause))?;
            if world.roofs.insert(dimension, roof.get_ref().0).is_some() {
                return Err(error(&"it is set twice"));
            }
        }
        Ok(world)
    }

    pub(crate) fn over(self, weaker: Self) -> Self {
        Self {
            ignore_unreadable_border: self.ignore_unreadable_border
                || weaker.ignore_unreadable_border,
            roofs: weaker.roofs.into_iter().chain(self.roofs).collect(),
        }
    }
}

/// A height, or `false`.
struct Roof(Option<i32>);

impl<'de> Deserialize<'de> for Roof {
    fn deserialize<D: Deserializer<'de>>(roof: D) -> Result<Self, D::Error> {
        roof.deserialize_any(Self(None))
    }
}

impl de::Visitor<'_> for Roof {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a height from -2048 to 2047, or false")
    }

    fn visit_bool<E: Error>(self, roofed: bool) -> Result<Self, E> {
        if roofed { Err(E::invalid_value(Unexpected::Bool(roofed), &self)) } else { Ok(Self(None)) }
    }

    fn visit_i64<E: Error>(self, height: i64) -> Result<Self, E> {
        readers::height(height.into_deserializer()).map(Self)
    }

    fn visit_f64<E: Error>(self, height: f64) -> Result<Self, E> {
        self.visit_str(&height.to_string())
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Self, E> {
        let height = text.trim().parse();
        let height = height.map_err(|_| E::invalid_value(Unexpected::Str(text), &self))?;
        self.visit_i64(height)
    }
}
