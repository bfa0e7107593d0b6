//! An area as the service is given it.

use std::error::Error;
use std::fmt;

use rtp_game::{GameId, Syntax, Trigger};
use tess_rtp_engine::rand_core::Rng;
use tess_rtp_engine::{Area, Dimension, Engine, Queues, SharedFigure, Site};

use crate::area_game::{AreaGame, PlayerCommand};

pub(crate) type AddTo =
    dyn FnMut(&mut Engine, &str, Queues) -> Result<(), tess_rtp_engine::Error> + Send;
pub(crate) type Follow = dyn FnMut(&mut Engine) -> Result<bool, Box<dyn Error>> + Send;

/// An area that clients ask for by name, with its own rule and limits.
///
/// ```
/// use rtp_game::{GameId, Syntax, Trigger};
/// use tess_rtp_engine::{Area, Rule, Seed, Shape, Site};
/// use tess_rtp_service::ServedArea;
///
/// # let site = Site::without_files(Rule::default());
/// let near = ServedArea::new("near", site, Area::within(Shape::circle((0, 0), 2_000)?), Seed::new(1))
///     .in_game(GameId::overworld(), Syntax::Modern)
///     .stock(Trigger::default());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use]
pub struct ServedArea {
    pub(crate) name: String,
    pub(crate) site: Site,
    pub(crate) add_to: Box<AddTo>,
    pub(crate) follow: Box<Follow>,
    pub(crate) in_game: Option<(GameId, Syntax)>,
    pub(crate) figure: Option<SharedFigure>,
    pub(crate) game: AreaGame,
}

impl ServedArea {
    /// An area of a site, whose order is keyed by `rng`.
    pub fn new(
        name: impl Into<String>,
        site: Site,
        area: Area,
        mut rng: impl Rng + Send + 'static,
    ) -> Self {
        Self {
            name: name.into(),
            site,
            figure: area.figure().cloned(),
            add_to: Box::new(move |engine, name, queues| {
                engine.add_area(name, area.clone(), queues, &mut rng).map(drop)
            }),
            follow: Box::new(|_| Ok(false)),
            in_game: None,
            game: AreaGame::default(),
        }
    }

    /// Calls `update` every four seconds, to tell the area's engine of new claims or borders. It returns whether
    /// it changed anything. Its error is logged, and the area goes on as it is.
    pub fn follow(
        self,
        update: impl FnMut(&mut Engine) -> Result<bool, Box<dyn Error>> + Send + 'static,
    ) -> Self {
        Self { follow: Box::new(update), ..self }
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
