//! Readers for the kinds of value that several topics have.

use std::num::NonZeroU64;

use anyhow::Result;
use serde::Deserializer;
use tess_rtp::anvil::DimensionId;
use tess_rtp::game::GameId;

use crate::input::values;
use crate::keys::value::{self, FromText};

/// `90` or `"15m"`, in seconds.
pub(crate) fn seconds<'de, D: Deserializer<'de>>(time: D) -> Result<Option<u32>, D::Error> {
    value::like_flag(time, values::seconds)
}

pub(crate) fn count<'de, D: Deserializer<'de>>(count: D) -> Result<Option<NonZeroU64>, D::Error> {
    value::like_flag(count, values::count)
}

/// A height that a world can have.
pub(crate) fn height<'de, D: Deserializer<'de>>(y: D) -> Result<Option<i32>, D::Error> {
    value::between::<-2048, 2047, _, _>(y)
}

impl FromText for DimensionId {
    fn from_text(text: &str) -> Result<Self> {
        values::dimension(text)
    }
}

impl FromText for GameId {
    fn from_text(text: &str) -> Result<Self> {
        Ok(Self::parse(text)?)
    }
}
