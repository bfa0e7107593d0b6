//! Commands that send a player to an area's spots.

use log::warn;
use rtp_anvil::World;
use rtp_curve::BlockPos;
use rtp_game::{GameId, Syntax, TeleportError};
use rtp_state::HistoryEntry;
use rtp_survey::Spot;

use super::GameDimension;
use super::syntax::syntax_of;
use crate::area::ReadyArea;
use crate::error::{Error, Result};

/// Writes the commands that send a player to an area's spots, for the server that runs its world.
#[derive(Clone, Debug)]
pub struct Teleports {
    target: GameDimension,
    syntax: Syntax,
    is_bukkit: bool,
}

impl ReadyArea {
    /// A writer of teleport commands.
    ///
    /// # Errors
    /// If no command of the world's version can send a player to the area's dimension.
    pub fn teleports(&self) -> Result<Teleports> {
        let world = self.dimension().world();
        let teleports = Teleports {
            target: self.game_dimension()?,
            syntax: self.dimension().syntax(),
            is_bukkit: is_bukkit(world),
        };
        let trial = teleports.command("@s", BlockPos::new(0, 0, 0));
        trial.map_err(|cause| Error::Teleport { path: world.path().to_owned(), cause })?;
        if teleports.syntax == Syntax::Legacy {
            warn!(
                "before Minecraft 1.13 tp stays in the player's dimension; use these only on players in the Overworld"
            );
        }
        Ok(teleports)
    }
}

impl Teleports {
    /// A command for each spot. `player` is a name or a selector that the caller has checked.
    pub fn commands(&mut self, player: &str, spots: &[Spot]) -> Vec<String> {
        self.target.warn_of_foreign(spots);
        // Only the dimension can be refused, and that was tried.
        spots.iter().flat_map(|spot| self.command(player, spot.pos())).collect()
    }

    fn command(&self, player: &str, feet: BlockPos) -> Result<String, TeleportError> {
        command(self.syntax, self.is_bukkit, player, self.target.id(), feet)
    }
}

/// Writes the commands that take whoever runs them to the places of the history.
#[derive(Clone, Copy, Debug)]
pub struct Visits {
    syntax: Syntax,
    is_bukkit: bool,
}

impl Visits {
    /// For the server of a world, or else for a recent one of Mojang's.
    pub fn new(world: Option<&World>) -> Self {
        let main = world.and_then(|world| world.dimension(None).ok());
        let syntax = main.as_ref().map_or(Syntax::Modern, syntax_of);
        Self { syntax, is_bukkit: world.is_some_and(is_bukkit) }
    }

    /// Returns `None` if no command leads to the entry's dimension.
    pub fn command(self, entry: &HistoryEntry) -> Option<String> {
        let dimension = GameId::parse(&entry.dimension).ok()?;
        command(self.syntax, self.is_bukkit, "@s", &dimension, entry.pos).ok()
    }
}

fn is_bukkit(world: &World) -> bool {
    world.server().ok().flatten().is_some_and(|server| server.is_bukkit())
}

fn command(
    syntax: Syntax,
    is_bukkit: bool,
    player: &str,
    dimension: &GameId,
    feet: BlockPos,
) -> Result<String, TeleportError> {
    let command = syntax.teleport(player, dimension, feet)?;
    // A plugin can take over `tp`, and that of EssentialsX stays in the player's dimension.
    Ok(match syntax {
        _ if !is_bukkit => command,
        Syntax::Legacy => format!("minecraft:{command}"),
        _ => command.replacen(" run tp ", " run minecraft:tp ", 1),
    })
}
