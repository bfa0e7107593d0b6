//! All settings of a run, once the layers are put together.

use std::fmt;
use std::net::{Ipv4Addr, SocketAddr};
use std::num::NonZeroU64;
use std::path::PathBuf;
use std::sync::Arc;

use log::warn;
use rtp_anvil::World;
use rtp_curve::ColumnPos;
use rtp_game::GameId;
use rtp_landing::NamePattern;
use rtp_setup::history::NEAR_RADIUS;
use rtp_setup::{AreaSettings, Grouping, PackPlan, Settings, Setup};
use rtp_state::{HistoryFilter, RedisServer};

use crate::error::Error;
use crate::secret::read_secret;

/// All settings of a run in one area, from [`Layers::options`](crate::Layers::options).
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The area.
    pub area: AreaSettings,
    /// `[pick]`.
    pub pick: PickOptions,
    /// `format` under `[scan]`.
    pub scan_format: ReportFormat,
    /// `suggest` under `[scan]`.
    pub suggest: bool,
    /// `format` under `[check]`.
    pub check_format: ReportFormat,
    /// `[map]`.
    pub map: MapOptions,
    /// What `[datapack]` says of the whole pack.
    pub datapack: DatapackOptions,
    /// `format` under `[status]`.
    pub status_format: ReportFormat,
    /// `warn_below` under `[status]`.
    pub warn_below: u64,
    /// `[serve]`.
    pub serve: ServeOptions,
    /// `[history]`.
    pub history: HistoryOptions,
    /// All but the record, whose password is in a file.
    pub(crate) world: Settings,
    pub(crate) record: RecordOptions,
    /// Vanilla names that are taken on trust.
    pub(crate) newer_names: Arc<Vec<GameId>>,
    pub(crate) default_area: Option<String>,
    /// Of the layer that is being applied, with whether each is denied.
    pub(crate) new_structures: Vec<(GameId, bool)>,
    /// Of the same layer.
    pub(crate) new_weights: Vec<(NamePattern, f64)>,
}

impl Options {
    /// What holds for the whole world. It reads the password of the record.
    ///
    /// # Errors
    /// If the record's URL is wrong, or its password cannot be read.
    pub fn settings(&self) -> Result<Settings, Error> {
        let mut settings = self.world.clone();
        settings.record = self.record.server()?;
        Ok(settings)
    }

    /// The world with these [settings](Self::settings).
    ///
    /// # Errors
    /// As those.
    pub fn setup(&self, world: World) -> Result<Setup, Error> {
        Ok(Setup::new(world, self.settings()?))
    }
}

#[derive(Clone, Default)]
pub(crate) struct RecordOptions {
    /// It is checked late, since a mistake in any other value is shown with that value.
    pub(crate) url: Option<String>,
    pub(crate) url_is_flag: bool,
    pub(crate) password_file: Option<PathBuf>,
}

impl RecordOptions {
    fn server(&self) -> Result<Option<RedisServer>, Error> {
        let Some(url) = &self.url else { return Ok(None) };
        let server = RedisServer::new(url)
            .map_err(|error| Error::usage(format_args!("--record: {error}")))?;
        if self.url_is_flag && server.has_password() {
            warn!(
                "any user of this machine can see a password in --record; use --record-password-file"
            );
        }
        match &self.password_file {
            Some(file) => Ok(Some(server.password(&read_secret(file)?))),
            None => Ok(Some(server)),
        }
    }
}

impl fmt::Debug for RecordOptions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let server = self.url.as_deref().map(RedisServer::new);
        f.debug_tuple("RecordOptions").field(&server).field(&self.password_file).finish()
    }
}

/// How a report is printed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names say all")]
pub enum ReportFormat {
    #[default]
    Text,
    Json,
}

/// How spots are printed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names say all")]
pub enum SpotFormat {
    #[default]
    Table,
    Csv,
    Json,
    Jsonl,
    Commands,
}

/// The options of `rtp pick`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PickOptions {
    /// How many spots, or groups.
    pub count: NonZeroU64,
    /// A spot for every chunk that has one, in place of a count.
    pub all: bool,
    /// How to print them.
    pub format: SpotFormat,
    /// Whom commands teleport.
    pub player: String,
    /// Teams.
    pub grouping: Grouping,
}

impl Default for PickOptions {
    fn default() -> Self {
        Self {
            count: const { NonZeroU64::new(10).unwrap() },
            all: false,
            format: SpotFormat::default(),
            player: "@s".to_owned(),
            grouping: Grouping::default(),
        }
    }
}

/// The options of `rtp map`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MapOptions {
    /// The PNG to write.
    pub output: Option<PathBuf>,
    /// The most pixels that the land may take on a side.
    pub size: u16,
    /// Whether the land itself is drawn under the verdicts.
    pub terrain: bool,
}

impl Default for MapOptions {
    fn default() -> Self {
        Self { output: None, size: 1024, terrain: false }
    }
}

/// The options of `rtp datapack` that are not an area's.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct DatapackOptions {
    /// The zip to write.
    pub output: Option<PathBuf>,
    /// The release, and what becomes of the installed pack.
    pub plan: PackPlan,
    pub(crate) all_areas: bool,
    pub(crate) price: PriceKeys,
}

/// The keys of `price`, as the strongest layer that has any gives them.
#[derive(Clone, Debug, Default)]
pub(crate) struct PriceKeys {
    pub(crate) levels: Option<u32>,
    pub(crate) item: Option<GameId>,
    pub(crate) count: Option<u32>,
}

/// The options of `rtp history`.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct HistoryOptions {
    /// How many of the last entries to show, in place of all.
    pub count: Option<NonZeroU64>,
    /// How to print them.
    pub format: SpotFormat,
    /// All but the place.
    pub(crate) filter: HistoryFilter,
    pub(crate) near: Option<ColumnPos>,
    pub(crate) radius: Option<u32>,
}

impl HistoryOptions {
    /// What an entry must match.
    ///
    /// # Errors
    /// If there is a radius, and no place.
    pub fn filter(&self) -> Result<HistoryFilter, Error> {
        if self.near.is_none() && self.radius.is_some() {
            return Err(Error::usage("--radius needs --near X,Z"));
        }
        let mut filter = self.filter.clone();
        filter.near = self.near.map(|near| (near, self.radius.unwrap_or(NEAR_RADIUS)));
        Ok(filter)
    }
}

/// The options of `rtp serve`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ServeOptions {
    /// Where to listen.
    pub listen: SocketAddr,
    /// The file with the token that requests must show.
    pub token_file: Option<PathBuf>,
    /// The host and port of the game's remote console.
    pub rcon: Option<String>,
    /// The file with its password.
    pub rcon_password_file: Option<PathBuf>,
    /// How many spots to keep in the datapack for each area.
    pub stock: u8,
    /// Whether to leave the game alone, whatever names its console.
    pub no_rcon: bool,
    /// Whether the game is to make new land.
    pub generate: bool,
    /// By how many bytes that may grow the world's files.
    pub generate_limit: u64,
}

impl Default for ServeOptions {
    fn default() -> Self {
        Self {
            listen: (Ipv4Addr::LOCALHOST, 8765).into(),
            token_file: None,
            rcon: None,
            rcon_password_file: None,
            stock: 32,
            no_rcon: false,
            generate: false,
            generate_limit: 2 << 30,
        }
    }
}
