//! Land to keep out of.

use std::path::PathBuf;

use clap::Args;
use serde::Deserialize;

use crate::keys::value;

#[derive(Args, Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub(crate) struct ClaimOptions {
    /// Keep out of the rectangles in this CSV file (x1,z1,x2,z2); may be repeated
    #[arg(long, value_name = "FILE")]
    #[serde(deserialize_with = "value::paths")]
    pub(crate) exclude: Vec<PathBuf>,
}

impl ClaimOptions {
    /// Exclusions add up: none is ever dropped.
    pub(crate) fn over(self, weaker: Self) -> Self {
        Self { exclude: [weaker.exclude, self.exclude].concat() }
    }
}
