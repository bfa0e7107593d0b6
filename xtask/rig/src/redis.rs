//! A real Valkey or Redis server.

use std::io::{BufRead, BufReader, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::path::Path;
use std::process::Command;
use std::{env, iter};

use tempfile::TempDir;

use crate::process::Process;

const PROGRAMS: [&str; 2] = ["valkey-server", "redis-server"];

/// A server on a free port, with the persistence that the manual asks for.
#[derive(Debug)]
pub struct Redis {
    process: Option<Process>,
    port: u16,
    options: Vec<String>,
    folder: TempDir,
}

impl Redis {
    /// The first of `valkey-server` and `redis-server` that is on the path.
    pub fn program() -> Option<&'static str> {
        let path = env::var_os("PATH")?;
        PROGRAMS.into_iter().find(|name| env::split_paths(&path).any(|it| it.join(name).is_file()))
    }

    /// Starts one, with further options such as `--requirepass word`.
    pub fn start(options: &str) -> Self {
        let options = options.split_whitespace().map(str::to_owned).collect();
        let mut redis = Self { process: None, port: 0, options, folder: TempDir::new().unwrap() };
        // Another test may take the port first.
        let started = (0..10).any(|_| {
            let free = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).and_then(|it| it.local_addr());
            redis.port = free.unwrap().port();
            redis.restart()
        });
        assert!(started, "the server does not start");
        redis
    }

    /// Kills it and starts it again, on the same port and files. Returns whether it came up.
    pub fn restart(&mut self) -> bool {
        self.kill();
        let program = Self::program().expect("valkey-server or redis-server is on the path");
        let mut command = Command::new(program);
        command.args(["--bind", "127.0.0.1", "--port", &self.port.to_string(), "--save", ""]);
        command.args(["--appendonly", "yes", "--appendfsync", "always", "--dir"]);
        let mut process = Process::start(command.arg(self.folder.path()).args(&self.options));
        let is_up = iter::from_fn(|| process.line()).any(|line| line.contains("eady to accept"));
        self.process = is_up.then_some(process);
        is_up
    }

    /// Ends it with SIGKILL.
    pub fn kill(&mut self) {
        self.process = None;
    }

    /// Sends it a signal, such as `STOP`.
    pub fn signal(&self, name: &str) {
        self.process.as_ref().expect("it runs").signal(name);
    }

    /// Its process id.
    pub fn id(&self) -> u32 {
        self.process.as_ref().expect("it runs").child.id()
    }

    /// `redis://127.0.0.1:PORT`.
    pub fn url(&self) -> String {
        format!("redis://127.0.0.1:{}", self.port)
    }

    /// Where it keeps its data.
    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// Runs a command as an admin would type it, and returns the first line of the answer.
    pub fn run(&self, command: &str) -> String {
        let mut stream = TcpStream::connect((Ipv4Addr::LOCALHOST, self.port)).unwrap();
        stream.write_all(format!("{command}\r\n").as_bytes()).unwrap();
        BufReader::new(stream).lines().next().unwrap().unwrap()
    }
}
