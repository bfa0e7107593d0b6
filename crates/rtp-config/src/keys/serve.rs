//! The service.

use std::net::SocketAddr;

use anyhow::{Context, Result};
use bytesize::ByteSize;

use super::set;
use crate::key::{Command, Key, Topic};
use crate::options::ServeOptions;
use crate::values;

pub(super) static SERVE: Topic = Topic {
    section: Some("serve"),
    commands: &[Command::Serve],
    keys: &[
        Key::text(
            "listen",
            "ADDRESS:PORT",
            "Where to listen; port 0 takes a free one",
            |o, text| set(&mut o.serve.listen, listen_address(text)?),
        )
        .default(|o| o.serve.listen.to_string()),
        Key::path(
            "token_file",
            "FILE",
            "Read the token that requests must show from this file",
            |o, file| set(&mut o.serve.token_file, file),
        )
        .unset("make one, and print it")
        .example(r#""rtp-token""#),
        Key::text(
            "rcon",
            "HOST:PORT",
            "The game's remote console, for teleports and the datapack's stock",
            |o, text| set(&mut o.serve.rcon, host_and_port(text)?),
        )
        .replaces(|o| o.serve.no_rcon = false)
        .unset("the one in server.properties")
        .example(r#""127.0.0.1:25575""#),
        Key::path(
            "rcon_password_file",
            "FILE",
            "Read the console's password from this file",
            |o, file| set(&mut o.serve.rcon_password_file, file),
        )
        .example(r#""rcon-password""#),
        Key::text(
            "stock",
            "N",
            "How many spots to keep in the datapack for each area, from 0 to 128",
            |o, text| set(&mut o.serve.stock, values::between::<u8>(text, 0..=128)?),
        )
        .default(|o| o.serve.stock.to_string()),
        Key::switch("no_rcon", "Leave the game alone", |o, on| o.serve.no_rcon = on)
            .negation("find-rcon")
            .conflicts(&["rcon", "generate"]),
        Key::switch("generate", "Have the game make new land before an area runs out", |o, on| {
            o.serve.generate = on;
        }),
        Key::text(
            "generate_limit",
            "SIZE",
            "Stop generating once the world has grown by this much, over all runs",
            |o, text| set(&mut o.serve.generate_limit, size(text)?),
        )
        .default(|o| format!("{:.0}", ByteSize(o.serve.generate_limit).display().iec())),
    ],
    ..Topic::PLAIN
};

/// A port alone is on loopback, and an address alone has the default port.
fn listen_address(text: &str) -> Result<SocketAddr> {
    let default = ServeOptions::default().listen;
    let text = text.trim().to_ascii_lowercase().replace("localhost", "127.0.0.1");
    let port = || text.parse().ok().map(|port| SocketAddr::new(default.ip(), port));
    let address = || text.parse().ok().map(|address| SocketAddr::new(address, default.port()));
    let both = text.parse().ok().or_else(port).or_else(address);
    both.context("expected an IP address and a port, such as 127.0.0.1:8765 or [::1]:8765")
}

/// A number alone is bytes.
fn size(text: &str) -> Result<u64> {
    let size = text.trim().parse::<ByteSize>().ok().map(|size| size.0);
    size.context("expected a size, such as 500MiB or 10GB")
}

fn host_and_port(text: &str) -> Result<String> {
    let parts = text.trim().rsplit_once(':');
    let is_host = |host: &str| !host.is_empty() && !host.contains(['/', '@', ' ']);
    parts
        .filter(|(host, port)| is_host(host) && port.parse::<u16>().is_ok_and(|port| port > 0))
        .map(|_| text.trim().to_owned())
        .context("expected a host and a port, such as 127.0.0.1:25575")
}
