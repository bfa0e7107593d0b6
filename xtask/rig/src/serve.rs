//! `rtp serve` as a process.

use std::fs;
use std::net::SocketAddr;
use std::path::Path;
use std::process::Command;

use crate::http::{Client, Reply, TOKEN};
use crate::process::Process;

/// The variable that says where `rtp` keeps the state of a world with no server.
pub const USER_STATE: &str = if cfg!(windows) { "APPDATA" } else { "XDG_STATE_HOME" };

/// It is killed when this is dropped.
#[derive(Debug)]
pub struct Serve {
    process: Process,
    address: SocketAddr,
}

impl Serve {
    /// `rtp serve` with these arguments, on a free port and with the [`TOKEN`], to be run in `folder`.
    pub fn command(rtp: impl AsRef<Path>, folder: &Path, arguments: &str) -> Command {
        let token = folder.join("token");
        if !token.exists() {
            fs::write(token, format!("{TOKEN}\n")).unwrap();
        }
        let mut command = Command::new(rtp.as_ref());
        command.args(["serve", "--listen", "127.0.0.1:0", "--token-file", "token"]);
        command.args(arguments.split_whitespace()).current_dir(folder);
        command.env(USER_STATE, folder.join("user-state"));
        command
    }

    /// Runs the command until it listens. Returns `None` if it ends first.
    pub fn start(command: &mut Command) -> Option<Self> {
        let mut process = Process::start(command);
        let address = process.line()?.rsplit_once("http://").unwrap().1.parse().unwrap();
        Some(Self { process, address })
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Its process id.
    pub fn id(&self) -> u32 {
        self.process.child.id()
    }

    /// The next line of its standard output.
    pub fn line(&mut self) -> Option<String> {
        self.process.line()
    }

    /// One request without a body, on a connection of its own.
    pub fn ask(&self, line: &str) -> Reply {
        Client::connect(self.address).and_then(|mut client| client.request(line, "")).unwrap()
    }

    /// Sends it SIGHUP.
    pub fn hang_up(&self) {
        self.process.signal("HUP");
    }

    /// Sends it SIGTERM, and returns its exit code.
    pub fn terminate(mut self) -> Option<i32> {
        self.process.signal("TERM");
        self.process.child.wait().unwrap().code()
    }
}
