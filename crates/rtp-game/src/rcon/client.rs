//! One connection, made again when it is lost.

use std::fmt;
use std::io::{self, ErrorKind};
use std::net::{TcpStream, ToSocketAddrs};
use std::time::{Duration, Instant};

use super::error::RconError;
use super::packet::{self, ANSWER, COMMAND, LOGIN, REFUSED};
use crate::request::Request;

/// A piece of so many bytes may be followed by another. The game splits at 4,096 characters, and servers that
/// follow Valve's protocol a few bytes earlier.
const FULL_PIECE: usize = 4000;
const LONGEST_ANSWER: usize = 1 << 20;
/// After so long a silence the answer may be an empty one that is never sent.
const SILENCE: Duration = Duration::from_millis(500);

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
    server: String,
    password: String,
    timeout: Duration,
    stream: Option<TcpStream>,
    last_id: i32,
}

impl Rcon {
    /// A client for the server at `HOST:PORT`. It does not connect yet.
    pub fn new(server: impl Into<String>, password: impl Into<String>) -> Self {
        let (server, password) = (server.into(), password.into());
        Self { server, password, timeout: Duration::from_secs(5), stream: None, last_id: 0 }
    }

    /// Sets how long a connection, a login and a whole answer may each take. The default is five seconds.
    #[must_use]
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout, ..self }
    }

    /// Runs a command, written without its slash, and returns the whole answer.
    ///
    /// # Errors
    /// If the command is longer than 1,446 bytes, the server cannot be reached, or its answer takes too long or
    /// has more than 1 MiB. Only after [`RconError::Unanswered`] may the command have run.
    pub fn run(&mut self, command: &str) -> Result<String, RconError> {
        if !packet::fits(command) || !packet::fits(&self.password) {
            return Err(RconError::BadText);
        }
        let stream = match self.stream.take().filter(is_open) {
            Some(stream) => stream,
            None => self.log_in()?,
        };
        let answer = self.exchange(stream, command);
        let answer =
            answer.map_err(|cause| RconError::Unanswered { server: self.server.clone(), cause })?;
        Ok(String::from_utf8_lossy(&answer).into_owned())
    }

    /// Runs a request's command, and reads the answer.
    ///
    /// # Errors
    /// As [`run`](Self::run) and [`Request::read`].
    pub fn ask<T>(&mut self, request: &Request<T>) -> Result<T, RconError> {
        Ok(request.read(&self.run(request.command())?)?)
    }

    fn log_in(&mut self) -> Result<TcpStream, RconError> {
        let (id, server) = (self.next_id(), self.server.clone());
        let attempt = self.connect().and_then(|stream| {
            let deadline = Instant::now() + self.timeout;
            packet::send(&stream, id, LOGIN, &self.password)?;
            // Some servers send an empty answer first.
            loop {
                let packet = packet::receive(&stream, deadline)?;
                if packet.id == REFUSED || packet.kind == COMMAND {
                    return Ok((packet.id == id).then_some(stream));
                }
            }
        });
        match attempt {
            Ok(stream) => stream.ok_or(RconError::Password { server }),
            Err(cause) => Err(RconError::Unreachable { server, cause }),
        }
    }

    fn connect(&self) -> io::Result<TcpStream> {
        let mut attempt = Err(io::Error::new(ErrorKind::NotFound, "the name has no address"));
        for address in self.server.to_socket_addrs()? {
            attempt = attempt.or_else(|_| TcpStream::connect_timeout(&address, self.timeout));
        }
        let stream = attempt?;
        stream.set_nodelay(true)?;
        stream.set_write_timeout(Some(self.timeout))?;
        Ok(stream)
    }

    /// An answer has no end mark. Where its end is in doubt, a probe follows: a packet of a type that the game
    /// does not know, and answers in its turn. The stream is kept if it is still good.
    fn exchange(&mut self, stream: TcpStream, command: &str) -> io::Result<Vec<u8>> {
        let (start, id, probe) = (Instant::now(), self.next_id(), self.next_id());
        let (mut answer, mut is_probed) = (Vec::new(), false);
        packet::send(&stream, id, COMMAND, command)?;
        loop {
            let is_in_doubt = || !answer.is_empty() || !packet::arrives(&stream, start + SILENCE);
            if !is_probed && is_in_doubt() {
                packet::send(&stream, probe, ANSWER, "")?;
                is_probed = true;
            }
            let packet = packet::receive(&stream, start + self.timeout)?;
            match packet.id {
                // Pumpkin takes the probe for a failed login.
                REFUSED if is_probed => return Ok(answer),
                REFUSED => return Err(io::Error::other("it has forgotten the login")),
                other if other == probe => break,
                // A second answer to an earlier probe.
                other if other != id => continue,
                _ => answer.extend(&packet.text),
            }
            if answer.len() > LONGEST_ANSWER {
                return Err(io::Error::other("its answer is longer than 1 MiB"));
            }
            if !is_probed && packet.text.len() < FULL_PIECE {
                break;
            }
        }
        self.stream = Some(stream);
        Ok(answer)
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
        f.debug_struct("Rcon").field("server", &self.server).finish_non_exhaustive()
    }
}
