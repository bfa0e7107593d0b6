//! The arguments of `rtp serve`, and `[serve]`.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{Args, value_parser};
use serde::{Deserialize, Deserializer};

use super::common::{Common, Draw, WorldOrDemo};
use crate::keys::value;

const LOOPBACK: IpAddr = IpAddr::V4(Ipv4Addr::LOCALHOST);
const DEFAULT_PORT: u16 = 8765;

/// Give spots out over HTTP, and keep the datapack in stock over RCON
#[derive(Args, Debug)]
#[command(override_usage = "rtp serve [OPTIONS] <WORLD>\n       rtp serve [OPTIONS] --demo")]
#[command(after_help = "\
Examples:
  rtp serve --demo
  rtp serve world --config rtp.toml --state rtp-state --token-file token
  rtp serve world --state rtp-state --rcon 127.0.0.1:25575 --rcon-password-file rcon-password

It serves every area of the config file, or with --area that one alone.
Routes: POST /v1/spots?area=NAME&count=N, POST /v1/teleport?player=NAME, GET /v1/status, GET /metrics.")]
pub(crate) struct Serve {
    #[command(flatten)]
    pub(crate) input: WorldOrDemo,
    #[command(flatten)]
    pub(crate) options: ServeOptions,
    #[command(flatten)]
    pub(crate) draw: Draw,
    #[command(flatten)]
    pub(crate) common: Common,
}

#[derive(Args, Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub(crate) struct ServeOptions {
    /// Where to listen; port 0 takes a free one [default: 127.0.0.1:8765]
    #[arg(long, value_name = "ADDRESS:PORT", value_parser = listen_address)]
    #[serde(deserialize_with = "listen_key")]
    listen: Option<SocketAddr>,
    /// Read the token that requests must show from this file [default: make one, and print it]
    #[arg(long, value_name = "FILE")]
    #[serde(deserialize_with = "value::path")]
    pub(crate) token_file: Option<PathBuf>,
    /// The game's remote console, for teleports and the datapack's stock
    #[arg(long, value_name = "HOST:PORT", value_parser = host_and_port)]
    #[serde(deserialize_with = "rcon_key")]
    pub(crate) rcon: Option<String>,
    /// Read the password for --rcon from this file
    #[arg(long, value_name = "FILE")]
    #[serde(deserialize_with = "value::path")]
    pub(crate) rcon_password_file: Option<PathBuf>,
    /// How many spots to keep in the datapack for each area, from 0 to 128 [default: 32]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(0..=128))]
    #[serde(deserialize_with = "value::between::<0, 128, _, _>")]
    pub(crate) stock: Option<u8>,
}

impl ServeOptions {
    pub(crate) fn over(self, weaker: Self) -> Self {
        Self {
            listen: self.listen.or(weaker.listen),
            token_file: self.token_file.or(weaker.token_file),
            rcon: self.rcon.or(weaker.rcon),
            rcon_password_file: self.rcon_password_file.or(weaker.rcon_password_file),
            stock: self.stock.or(weaker.stock),
        }
    }

    pub(crate) fn listen(&self) -> SocketAddr {
        self.listen.unwrap_or(SocketAddr::new(LOOPBACK, DEFAULT_PORT))
    }
}

/// A port alone is on loopback, and an address alone has the default port.
fn listen_address(text: &str) -> Result<SocketAddr> {
    let text = text.trim().to_ascii_lowercase().replace("localhost", "127.0.0.1");
    let port = || text.parse().ok().map(|port| SocketAddr::new(LOOPBACK, port));
    let address = || text.parse().ok().map(|address| SocketAddr::new(address, DEFAULT_PORT));
    let both = text.parse().ok().or_else(port).or_else(address);
    both.context("expected an IP address and a port, such as 127.0.0.1:8765 or [::1]:8765")
}

fn host_and_port(text: &str) -> Result<String> {
    let parts = text.trim().rsplit_once(':');
    let is_host = |host: &str| !host.is_empty() && !host.contains(['/', '@', ' ']);
    parts
        .filter(|(host, port)| is_host(host) && port.parse::<u16>().is_ok_and(|port| port > 0))
        .map(|_| text.trim().to_owned())
        .context("expected a host and a port, such as 127.0.0.1:25575")
}

fn listen_key<'de, D: Deserializer<'de>>(key: D) -> Result<Option<SocketAddr>, D::Error> {
    value::like_flag(key, listen_address)
}

fn rcon_key<'de, D: Deserializer<'de>>(key: D) -> Result<Option<String>, D::Error> {
    value::like_flag(key, host_and_port)
}
