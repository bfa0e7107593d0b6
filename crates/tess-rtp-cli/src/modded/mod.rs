//! Help with the blocks and biomes of mods, which rtp knows only by the user's lists.

mod guess;
mod pack;
mod suggest;
mod unmet;

pub(crate) use self::pack::pack_rule;
pub(crate) use self::suggest::suggest;
pub(crate) use self::unmet::{Unmet, warn_of_numbered_biomes};
