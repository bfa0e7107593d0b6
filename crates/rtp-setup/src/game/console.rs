//! The console of the server that runs a world.

use rtp_game::{Rcon, RconError};

use crate::setup::Setup;
use crate::state::live_world_beside;

impl Setup {
    /// The console that `server.properties` turns on, unless that server runs another world than this one, in which
    /// its spots would not be safe. A dry run has none either, since its spots may come again.
    ///
    /// # Errors
    /// If the server's settings cannot be read.
    pub fn console(&self) -> Result<Option<Rcon>, RconError> {
        let world = self.world();
        let is_leftover =
            world.dimension(None).is_ok_and(|it| live_world_beside(world, &it).is_some());
        match world.server() {
            Ok(Some(server)) if !is_leftover && !self.settings().dry_run => {
                Rcon::of_server(server.folder())
            }
            _ => Ok(None),
        }
    }
}
