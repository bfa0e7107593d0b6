//! Where the console listens, and its password.

use std::fmt::{self, Display};
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::path::{Path, PathBuf};

use rtp_anvil::Server;

use super::error::RconError;

const DEFAULT_PORT: u16 = 25575;

#[derive(Clone, PartialEq, Eq)]
pub(super) struct Login {
    pub(super) server: String,
    pub(super) password: String,
}

#[derive(Debug)]
pub(super) enum LoginSource {
    Given(Login),
    /// The folder of a `server.properties`.
    Server(PathBuf),
}

impl LoginSource {
    pub(super) fn login(&self) -> Result<Login, RconError> {
        match self {
            Self::Given(login) => Ok(login.clone()),
            Self::Server(folder) => Login::of_server(folder)?.ok_or_else(|| {
                fault(folder, "RCON needs `enable-rcon=true` and an `rcon.password`")
            }),
        }
    }
}

impl Login {
    /// Like the game, this takes an empty password to turn RCON off.
    pub(super) fn of_server(folder: &Path) -> Result<Option<Self>, RconError> {
        let Some(server) = Server::open(folder).map_err(|cause| fault(folder, cause))? else {
            return Ok(None);
        };
        let value = |key| match server.property(key) {
            Ok(value) => Ok(value.unwrap_or_default()),
            Err(cause) => Err(fault(folder, cause)),
        };
        let password = value("rcon.password")?;
        if password.is_empty() || !value("enable-rcon")?.trim().eq_ignore_ascii_case("true") {
            return Ok(None);
        }
        let port = match value("rcon.port")?.trim() {
            "" => DEFAULT_PORT,
            port => (port.parse().ok().filter(|port| *port > 0))
                .ok_or_else(|| fault(folder, "`rcon.port` is not a number from 1 to 65535"))?,
        };
        // Paper has a key of its own for the console's address.
        let own = value("rcon.ip")?;
        let host = if own.trim().is_empty() { value("server-ip")? } else { own };
        let server = match host.trim().parse::<IpAddr>() {
            Ok(address) if !address.is_unspecified() => SocketAddr::new(address, port).to_string(),
            Err(_) if !host.trim().is_empty() => format!("{}:{port}", host.trim()),
            _ => SocketAddr::new(Ipv4Addr::LOCALHOST.into(), port).to_string(),
        };
        Ok(Some(Self { server, password }))
    }
}

fn fault(folder: &Path, cause: impl Display) -> RconError {
    RconError::Settings { path: folder.join("server.properties"), cause: cause.to_string() }
}

impl fmt::Debug for Login {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Login").field("server", &self.server).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn login(properties: &str) -> Result<Option<(String, String)>, RconError> {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("server.properties"), properties).unwrap();
        Ok(Login::of_server(folder.path())?.map(|it| (it.server, it.password)))
    }

    #[test]
    fn the_settings_are_read_as_the_game_reads_them() {
        let on = "\u{feff}enable-rcon = TRUE\r\nrcon.password=a\\:b\\=c\r\n";
        for (more, server) in [
            ("server-ip=", "127.0.0.1:25575"),
            ("server-ip=0.0.0.0\nrcon.port=7 ", "127.0.0.1:7"),
            ("server-ip=\\:\\:1", "[::1]:25575"),
            ("server-ip=192.0.2.1\nrcon.ip=localhost", "localhost:25575"),
        ] {
            let expected = (server.to_owned(), "a:b=c".to_owned());
            assert_eq!(login(&format!("{on}{more}")).unwrap(), Some(expected));
        }
        for off in ["enable-rcon=false", "rcon.password="] {
            assert_eq!(login(&format!("{on}{off}")).unwrap(), None);
        }
        let error = login(&format!("{on}rcon.port=x")).unwrap_err().to_string();
        assert!(error.contains("server.properties: `rcon.port`"), "{error}");
    }
}
