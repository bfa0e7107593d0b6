//! A client for a test's server.

use std::time::Duration;

use rtp_game::Rcon;
use tess_rtp_rig::RconServer;

pub(crate) fn client(server: &RconServer) -> Rcon {
    Rcon::new(server.address().to_string(), RconServer::PASSWORD).timeout(Duration::from_secs(30))
}
