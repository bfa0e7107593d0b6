//! Where verdicts and the chunks given out are kept.

use std::path::PathBuf;

use clap::Args;
use serde::Deserialize;

use crate::keys::value;

#[derive(Args, Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub(crate) struct StateFlags {
    /// Remember verdicts and the chunks given out in this folder, so that none repeats
    #[arg(long, value_name = "DIR")]
    #[serde(deserialize_with = "value::path")]
    pub(crate) state: Option<PathBuf>,
    /// Use the state even if another world made it, as after moving a world
    #[arg(long)]
    pub(crate) adopt_state: bool,
}

impl StateFlags {
    pub(crate) fn over(self, weaker: Self) -> Self {
        Self {
            state: self.state.or(weaker.state),
            adopt_state: self.adopt_state || weaker.adopt_state,
        }
    }
}
