//! Plain settings. Their `Default` is what the `rtp` command does with no flag.

mod area;
mod biomes;
mod outline;
mod pack;
mod spread;
mod teams;

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;

use rtp_anvil::DimensionId;
use rtp_landing::{BlockClass, NamePattern};
#[cfg(feature = "redis")]
use rtp_state::RedisServer;

pub use self::area::AreaSettings;
pub use self::biomes::BiomeLists;
pub use self::outline::{AreaFigure, Outline, ShapeName};
pub use self::pack::PackSettings;
pub use self::spread::{Distribution, Spread};
pub use self::teams::Grouping;

/// What holds for all areas of a world.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Settings {
    /// Where verdicts and the chunks given out are kept.
    pub state: StatePlace,
    /// Use the state even if another world made it, as after moving a world.
    pub adopt_state: bool,
    /// A server that keeps the chunks given out for several machines.
    #[cfg(feature = "redis")]
    pub record: Option<RedisServer>,
    /// Use that server even if it is set up to forget.
    #[cfg(feature = "redis")]
    pub allow_forgetful_record: bool,
    /// Read the record, and add nothing to it.
    pub dry_run: bool,
    /// The threads that read and judge. `None` is one for each core.
    pub threads: Option<NonZeroUsize>,
    /// Log every warning about a chunk, and not the first five and a sum.
    pub verbose: bool,
    /// Go on without the world border if its file cannot be read.
    pub ignore_unreadable_border: bool,
    /// The height of a dimension's roof, in place of what its files say. `None` is open sky.
    pub roofs: BTreeMap<DimensionId, Option<i32>>,
    /// The classes of modded blocks, and of vanilla ones that are to be treated otherwise.
    pub blocks: Arc<BTreeMap<NamePattern, BlockClass>>,
}

/// Where verdicts and the chunks given out are kept.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum StatePlace {
    /// `rtp-state` in the server's folder. A world with no server has a folder of its own under the
    /// user's state folder. The record of a world with another seed is set aside.
    #[default]
    Default,
    /// This folder, which must lie outside the world. The record of another world is refused.
    Folder(PathBuf),
    /// Nowhere, so the next run may give the same chunks. It suits a world that is thrown away.
    Memory,
}
