//! One connection, made again when it is lost.

use std::collections::HashSet;
use std::fmt;
use std::io::{self, ErrorKind};
use std::net::{TcpStream, ToSocketAddrs};
use std::path::Path;
use std::time::{Duration, Instant};

use super::error::RconError;
use super::login::{Login, LoginSource};
use super::packet::{self, ANSWER, COMMAND, LOGIN, REFUSED};
use crate::request::Request;

/// A piece of so many bytes may be followed by another. The game splits at 4,096 characters, and servers that
/// follow Valve's protocol a few bytes earlier.
const FULL_PIECE: usize = 4000;
const LONGEST_ANSWER: usize = 1 << 20;

/// A client for the remote console of a Minecraft server.
///
/// It connects for the first command, and again after the connection is lost. It never sends a command twice.
/// The password travels in the clear, so keep the port on loopback or a private network.
///
/// ```no_run
/// let mut game = rtp_game::Rcon::new("127.0.0.1:25575", "hunter2");
/// println!("{}", game.run("list")?);
/// # Ok::<(), rtp_game::RconError>(())
/// ```
pub struct Rcon {
    source: LoginSource,
    timeout: Duration,
    connection: Option<Connection>,
    logins: u64,
    last_id: i32,
    pub(super) dialect: Dialect,
}

/// What has been found out about the server's commands. Another server may be behind the next connection.
#[derive(Debug, Default)]
pub(super) struct Dialect {
    pub(super) prefix: Option<&'static str>,
    /// The forms of commands that it could not parse, by the names that their senders give them.
    pub(super) lacks: HashSet<&'static str>,
}

struct Connection {
    stream: TcpStream,
    server: String,
    end_mark: EndMark,
}

/// An answer has no end of its own. So something is sent after it, which the server answers in its turn.
#[derive(Clone, Copy, PartialEq, Eq)]
enum EndMark {
    /// A packet of a type that the game does not know. Only a full piece needs one.
    UnknownPacket,
    /// A command that changes nothing. Pumpkin takes an unknown packet for a failed login, sends a packet for each
    /// line, and none for an empty answer.
    Command,
}

impl EndMark {
    /// After so long the answer may be an empty one that is never sent.
    fn silence(self) -> Duration {
        Duration::from_millis(if self == Self::Command { 100 } else { 500 })
    }

    fn send(self, stream: &TcpStream, id: i32) -> io::Result<()> {
        match self {
            Self::UnknownPacket => packet::send(stream, id, ANSWER, ""),
            Self::Command => packet::send(stream, id, COMMAND, "list"),
        }
    }
}

impl Rcon {
    /// A client for the server at `HOST:PORT`. It does not connect yet.
    pub fn new(server: impl Into<String>, password: impl Into<String>) -> Self {
        Self::with(LoginSource::Given(Login { server: server.into(), password: password.into() }))
    }

    /// A client for the server in this folder, or `None` if its `server.properties` does not turn RCON on.
    /// The file is read again for each connection, since some hosts change the password at every start.
    ///
    /// # Errors
    /// If the file cannot be read, or its `rcon.port` is no port.
    pub fn of_server(folder: impl AsRef<Path>) -> Result<Option<Self>, RconError> {
        let folder = folder.as_ref();
        Ok(Login::of_server(folder)?.map(|_| Self::with(LoginSource::Server(folder.to_owned()))))
    }

    fn with(source: LoginSource) -> Self {
        Self {
            source,
            timeout: Duration::from_secs(5),
            connection: None,
            logins: 0,
            last_id: 0,
            dialect: Dialect::default(),
        }
    }

    /// Sets how long a connection, a login and a whole answer may each take. The default is five seconds.
    #[must_use]
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout, ..self }
    }

    /// Counts the connections so far. While it stays the same, the game has not been restarted.
    pub fn session(&self) -> u64 {
        self.logins
    }

    /// Runs a command, written without its slash, and returns the whole answer.
    ///
    /// # Errors
    /// If the command is longer than 1,446 bytes, the server cannot be reached, or its answer takes too long or
    /// has more than 1 MiB. Only after [`RconError::Unanswered`] may the command have run.
    pub fn run(&mut self, command: &str) -> Result<String, RconError> {
        self.run_within(command, self.timeout)
    }

    /// Runs a request's command, and reads the answer.
    ///
    /// # Errors
    /// As [`run`](Self::run) and [`Request::read`].
    pub fn ask<T>(&mut self, request: &Request<T>) -> Result<T, RconError> {
        Ok(request.read(&self.run(request.command())?)?)
    }

    pub(super) fn run_within(
        &mut self,
        command: &str,
        time: Duration,
    ) -> Result<String, RconError> {
        if !packet::fits(command) {
            return Err(RconError::BadText);
        }
        let connection = self.open()?;
        match self.exchange(&connection, command, time) {
            Ok(answer) => {
                self.connection = Some(connection);
                Ok(String::from_utf8_lossy(&answer).into_owned())
            }
            Err(cause) => Err(RconError::Unanswered { server: connection.server, cause }),
        }
    }

    /// Makes sure of the connection, and so that the dialect is that of the server which now listens.
    pub(super) fn stay_connected(&mut self) -> Result<(), RconError> {
        self.connection = Some(self.open()?);
        Ok(())
    }

    fn open(&mut self) -> Result<Connection, RconError> {
        if let Some(connection) = self.connection.take().filter(|it| is_open(&it.stream)) {
            return Ok(connection);
        }
        let login = self.source.login()?;
        let (stream, id) = (self.log_in(&login)?, self.next_id());
        let answered = EndMark::UnknownPacket
            .send(&stream, id)
            .and_then(|()| packet::receive(&stream, Instant::now() + self.timeout));
        let (stream, end_mark) = match answered {
            Ok(packet) if packet.id == id => (stream, EndMark::UnknownPacket),
            _ => {
                drop(stream);
                (self.log_in(&login)?, EndMark::Command)
            }
        };
        self.logins += 1;
        self.dialect = Dialect::default();
        Ok(Connection { stream, server: login.server, end_mark })
    }

    fn log_in(&mut self, Login { server, password }: &Login) -> Result<TcpStream, RconError> {
        if !packet::fits(password) {
            return Err(RconError::BadText);
        }
        let id = self.next_id();
        let attempt = self.connect(server).and_then(|stream| {
            let deadline = Instant::now() + self.timeout;
            packet::send(&stream, id, LOGIN, password)?;
            // Some servers send an empty answer first.
            loop {
                let packet = packet::receive(&stream, deadline)?;
                if packet.id == REFUSED || packet.kind == COMMAND {
                    return Ok((packet.id == id).then_some(stream));
                }
            }
        });
        let server = server.clone();
        match attempt {
            Ok(stream) => stream.ok_or(RconError::Password { server }),
            Err(cause) => Err(RconError::Unreachable { server, cause }),
        }
    }

    fn connect(&self, server: &str) -> io::Result<TcpStream> {
        let mut attempt = Err(io::Error::new(ErrorKind::NotFound, "the name has no address"));
        for address in server.to_socket_addrs()? {
            attempt = attempt.or_else(|_| TcpStream::connect_timeout(&address, self.timeout));
        }
        let stream = attempt?;
        stream.set_nodelay(true)?;
        stream.set_write_timeout(Some(self.timeout))?;
        Ok(stream)
    }

    fn exchange(
        &mut self,
        Connection { stream, end_mark, .. }: &Connection,
        command: &str,
        time: Duration,
    ) -> io::Result<Vec<u8>> {
        let (start, id, mark) = (Instant::now(), self.next_id(), self.next_id());
        let (mut answer, mut is_marked, mut ends_a_line) = (Vec::new(), false, false);
        packet::send(stream, id, COMMAND, command)?;
        loop {
            let is_in_doubt =
                || !answer.is_empty() || !packet::arrives(stream, start + end_mark.silence());
            if !is_marked && is_in_doubt() {
                end_mark.send(stream, mark)?;
                is_marked = true;
            }
            let packet = packet::receive(stream, start + time)?;
            match packet.id {
                REFUSED => return Err(io::Error::other("it has forgotten the login")),
                other if other == mark => return Ok(answer),
                // The rest of the answer to an earlier mark.
                other if other != id => continue,
                _ => answer.extend(ends_a_line.then_some(&b'\n').into_iter().chain(&packet.text)),
            }
            if answer.len() > LONGEST_ANSWER {
                return Err(io::Error::other("its answer is longer than 1 MiB"));
            }
            let is_short = packet.text.len() < FULL_PIECE;
            match end_mark {
                EndMark::UnknownPacket if is_short && !is_marked => return Ok(answer),
                EndMark::UnknownPacket => {}
                EndMark::Command => ends_a_line = is_short,
            }
        }
    }

    fn next_id(&mut self) -> i32 {
        self.last_id = self.last_id % i32::MAX + 1;
        self.last_id
    }
}

/// A command sent to a server that has closed the connection would count as one that may have run.
fn is_open(stream: &TcpStream) -> bool {
    let peeked = stream.set_nonblocking(true).and_then(|()| stream.peek(&mut [0]));
    let is_open =
        peeked.map_or_else(|error| error.kind() == ErrorKind::WouldBlock, |count| count > 0);
    is_open && stream.set_nonblocking(false).is_ok()
}

impl fmt::Debug for Rcon {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Rcon").field("source", &self.source).finish_non_exhaustive()
    }
}
