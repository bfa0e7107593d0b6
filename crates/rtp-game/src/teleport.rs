//! The teleport command of each version of the game.

use rtp_curve::BlockPos;

use crate::centre::Centre;
use crate::error::TeleportError;
use crate::id::GameId;

/// The `DataVersion` of 1.13.
const EXECUTE_IN: i32 = 1519;

/// The commands that a version of the game understands.
///
/// ```
/// use rtp_game::{BlockPos, GameId, Syntax};
///
/// let teleport = |syntax: Syntax| syntax.teleport("Alex", &GameId::overworld(), BlockPos::new(-11, 70, 4));
/// assert_eq!(teleport(Syntax::of(Some(4189)))?, "execute in minecraft:overworld run tp Alex -10.5 70 4.5");
/// assert_eq!(teleport(Syntax::of(None))?, "tp Alex -10.5 70 4.5");
/// # Ok::<(), rtp_game::TeleportError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Syntax {
    /// Before 1.13: a teleport stays in the dimension where the player is.
    Legacy,
    /// From 1.13.
    Modern,
}

impl Syntax {
    /// The syntax for a world of this `DataVersion`. Worlds from before 1.9 have none.
    pub fn of(data_version: Option<i32>) -> Self {
        if data_version >= Some(EXECUTE_IN) { Self::Modern } else { Self::Legacy }
    }

    /// The command that puts `player`, a name or selector that the caller has checked, in the
    /// middle of a block.
    ///
    /// # Errors
    ///
    /// With [`Legacy`](Self::Legacy), if the dimension is not the Overworld.
    pub fn teleport(
        self,
        player: &str,
        dimension: &GameId,
        feet: BlockPos,
    ) -> Result<String, TeleportError> {
        let to = Centre(feet);
        match self {
            Self::Modern => Ok(format!("execute in {dimension} run tp {player} {to}")),
            Self::Legacy if *dimension != GameId::overworld() => {
                Err(TeleportError::OtherDimension(dimension.to_string()))
            }
            // `@s` came with 1.12. Without a player, `tp` moves whoever runs it.
            Self::Legacy if player == "@s" => Ok(format!("tp {to}")),
            Self::Legacy => Ok(format!("tp {player} {to}")),
        }
    }
}
