//! An area as the service is given it.

use std::fmt;

use rtp_game::{GameId, Syntax, Trigger};
use rtp_setup::ReadyArea;
use tess_rtp_engine::rand_core::Rng;
use tess_rtp_engine::{Area, Dimension, Site};

use crate::area_game::{AreaGame, PlayerCommand};

/// An area that clients ask for by name, with its own rule and limits.
///
/// ```
/// use rtp_game::{GameId, Syntax, Trigger};
/// use rtp_setup::{AreaSettings, Setup};
/// use tess_rtp_service::ServedArea;
///
/// # let server = tempfile::tempdir()?;
/// # tess_rtp_demo::DemoWorld::new(1).radius(16).write(server.path())?;
/// let wild = Setup::open(&server)?.area(AreaSettings::default())?;
/// let wild = ServedArea::ready("wild", wild)?
///     .in_game(GameId::overworld(), Syntax::Modern)
///     .stock(Trigger::default());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use]
pub struct ServedArea {
    pub(crate) name: String,
    /// The id of its dimension, once that is known.
    pub(crate) dimension: String,
    pub(crate) site: Site,
    pub(crate) area: Area,
    pub(crate) rng: Box<dyn Rng + Send>,
    pub(crate) ready: Option<ReadyArea>,
    pub(crate) in_game: Option<(GameId, Syntax)>,
    pub(crate) game: AreaGame,
}

impl ServedArea {
    /// An area of a server, for [`ServiceBuilder::area`](crate::ServiceBuilder::area). The service follows its claims
    /// and borders, keeps its record where the settings say, and notices when another world takes this one's place.
    ///
    /// # Errors
    /// If the settings of its order do not fit each other.
    pub fn ready(name: impl Into<String>, ready: ReadyArea) -> Result<Self, rtp_setup::Error> {
        let rng = ready.settings().spread.generator()?;
        let mut area = Self::new(name, ready.site(), ready.engine_area()?, rng);
        area.dimension = ready.dimension().id().to_string();
        area.game.files = Some(ready.dimension().files().clone());
        area.ready = Some(ready);
        Ok(area)
    }

    /// An area of any site, whose order is keyed by `rng`, for
    /// [`ServiceBuilder::dimension`](crate::ServiceBuilder::dimension). Its limits stay as they are.
    pub fn new(
        name: impl Into<String>,
        site: Site,
        area: Area,
        rng: impl Rng + Send + 'static,
    ) -> Self {
        Self {
            name: name.into(),
            dimension: String::new(),
            site,
            area,
            rng: Box::new(rng),
            ready: None,
            in_game: None,
            game: AreaGame::default(),
        }
    }

    /// Says what commands call the area's dimension, and which commands the server knows. Without this, nobody
    /// is teleported there and the area has no stock.
    pub fn in_game(self, dimension: GameId, syntax: Syntax) -> Self {
        Self { in_game: Some((dimension, syntax)), ..self }
    }

    /// Keeps spots in stock for the datapack with this trigger, while the server has it loaded. An area may
    /// have several.
    pub fn stock(mut self, trigger: Trigger) -> Self {
        self.game.triggers.push(trigger);
        self
    }

    /// Lets players type the area's [triggers](Self::stock) as commands, on a [server](crate::ServiceBuilder::server)
    /// that runs no datapack.
    pub fn command(mut self, terms: PlayerCommand) -> Self {
        self.game.command = Some(terms);
        self
    }

    /// Names the files that the game saves the area's land in. Without them none is
    /// [generated](crate::ServiceBuilder::generate) for it.
    pub fn files(mut self, dimension: Dimension) -> Self {
        self.game.files = Some(dimension);
        self
    }
}

impl fmt::Debug for ServedArea {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ServedArea").field("name", &self.name).finish_non_exhaustive()
    }
}
