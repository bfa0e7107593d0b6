//! How a command runs: its threads and how much it says.

use std::num::NonZeroUsize;

use clap::Args;
use serde::{Deserialize, Deserializer};

use crate::input::values;
use crate::keys::value;

#[derive(Args, Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub(crate) struct RunOptions {
    /// How many threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = values::threads, allow_negative_numbers = true)]
    #[serde(deserialize_with = "threads")]
    pub(crate) threads: Option<NonZeroUsize>,
    /// Print every warning about a chunk, not the first five and a sum
    #[arg(short, long)]
    pub(crate) verbose: bool,
}

impl RunOptions {
    pub(crate) fn over(self, weaker: Self) -> Self {
        Self { threads: self.threads.or(weaker.threads), verbose: self.verbose || weaker.verbose }
    }
}

fn threads<'de, D: Deserializer<'de>>(count: D) -> Result<Option<NonZeroUsize>, D::Error> {
    Ok(value::between::<1, 65_535, _, _>(count)?.and_then(NonZeroUsize::new))
}
