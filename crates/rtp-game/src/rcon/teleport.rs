//! Teleporting a player from the console, on any version and past any plugin.

use rtp_curve::BlockPos;

use super::client::Rcon;
use super::error::RconError;
use super::player::PlayerName;
use crate::centre::Centre;
use crate::error::AnswerError;
use crate::id::GameId;
use crate::teleport::Syntax;

/// On Bukkit servers it gets past a plugin that has taken a command over. Others do not know it.
const BUKKIT: &str = "minecraft:";

/// A teleport that lacks only its spot: the player is online, and the server's commands are known.
///
/// ```no_run
/// use rtp_game::{BlockPos, GameId, Rcon, Syntax};
///
/// let mut game = Rcon::new("127.0.0.1:25575", "hunter2");
/// let plan = game.plan_teleport(&"Alex".parse()?, &GameId::overworld(), Syntax::Modern)?;
/// let spot = BlockPos::new(1200, 71, -344); // only now is one used up
/// game.teleport(&plan, spot)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct PlannedTeleport {
    player: PlayerName,
    dimension: GameId,
    syntax: Syntax,
    prefix: &'static str,
}

impl Rcon {
    /// Looks for a player who is to go to a dimension. It changes nothing in the game.
    ///
    /// # Errors
    /// As [`run`](Self::run); if the player is not online; and before 1.13, unless both the player and the
    /// dimension are in the Overworld.
    pub fn plan_teleport(
        &mut self,
        player: &PlayerName,
        dimension: &GameId,
        syntax: Syntax,
    ) -> Result<PlannedTeleport, RconError> {
        let other_dimension = || RconError::OtherDimension { player: player.clone() };
        let test = match syntax {
            Syntax::Modern => format!("execute if entity {player}"),
            Syntax::Legacy if *dimension == GameId::overworld() => {
                format!("testfor {player} {{Dimension:0}}")
            }
            Syntax::Legacy => return Err(other_dimension()),
        };
        let plan = |prefix| PlannedTeleport {
            player: player.clone(),
            dimension: dimension.clone(),
            syntax,
            prefix,
        };
        let mut answer = String::new();
        for prefix in [BUKKIT, ""] {
            answer = self.run(&format!("{prefix}{test}"))?;
            if answer.contains("Test passed") || answer.contains("Found ") {
                return Ok(plan(prefix));
            } else if answer.contains("Test failed") || finds_nobody(&answer) {
                return Err(RconError::NoPlayer { player: player.clone() });
            } else if answer.contains("did not match") {
                return Err(other_dimension());
            }
        }
        // A server that lacks the test may still teleport. But an old `tp` must not run in an unknown dimension.
        match syntax {
            Syntax::Modern => Ok(plan("")),
            Syntax::Legacy => Err(AnswerError::new(&test, &answer).into()),
        }
    }

    /// Puts the player in the middle of a block, shielded from a fall that was under way and from harm while
    /// the land loads.
    ///
    /// # Errors
    /// As [`run`](Self::run), and if the game does not say that it has teleported the player.
    pub fn teleport(&mut self, plan: &PlannedTeleport, feet: BlockPos) -> Result<(), RconError> {
        let (PlannedTeleport { player, dimension, syntax, prefix }, to) = (plan, Centre(feet));
        // Resistance V stops all of a fall's damage, in versions that have no slow falling too.
        let (effects, mut commands) = match syntax {
            Syntax::Modern => (
                vec![
                    format!("effect give {player} minecraft:slow_falling 1 0 true"),
                    format!("effect give {player} minecraft:resistance 5 4 true"),
                ],
                vec![
                    format!("execute in {dimension} run {prefix}tp {player} {to}"),
                    format!("execute in {dimension} run tp {player} {to}"),
                ],
            ),
            Syntax::Legacy => (
                vec![format!("effect {player} minecraft:resistance 5 4 true")],
                vec![format!("tp {player} {to}")],
            ),
        };
        for effect in effects {
            self.run(&format!("{prefix}{effect}"))?;
        }
        // Within `execute`, some Bukkit servers know the prefix and need it, and the others do neither.
        commands.dedup();
        let (mut command, mut answer) = Default::default();
        for next in commands {
            command = format!("{prefix}{next}");
            answer = self.run(&command)?;
            if !answer.contains("<--[HERE]") {
                break;
            }
        }
        if answer.contains("Teleported ") {
            Ok(())
        } else if finds_nobody(&answer) {
            Err(RconError::NoPlayer { player: player.clone() })
        } else {
            Err(AnswerError::new(&command, &answer).into())
        }
    }
}

fn finds_nobody(answer: &str) -> bool {
    ["No entity was found", "No player was found", "cannot be found"]
        .iter()
        .any(|it| answer.contains(it))
}
