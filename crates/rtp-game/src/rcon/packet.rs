//! A packet: its length, id and type as little-endian i32, then the text and two zero bytes.

use std::io::{self, ErrorKind, Read, Write};
use std::net::TcpStream;
use std::time::Instant;

pub(super) const ANSWER: i32 = 0;
/// Also the type of the answer to a login.
pub(super) const COMMAND: i32 = 2;
pub(super) const LOGIN: i32 = 3;
/// The id in the answer to a login that failed.
pub(super) const REFUSED: i32 = -1;

/// The game reads 1,460 bytes at a time, and wants a whole packet in them.
const LONGEST_REQUEST: usize = 1446;
/// The game's longest is 4,096 characters of three bytes.
const LONGEST_PIECE: usize = 16 << 10;
/// The id, the type and the two zeros.
const FRAME: usize = 10;

#[derive(Debug)]
pub(super) struct Packet {
    pub(super) id: i32,
    pub(super) kind: i32,
    pub(super) text: Vec<u8>,
}

pub(super) fn fits(text: &str) -> bool {
    text.len() <= LONGEST_REQUEST && !text.contains(['\0', '\n', '\r'])
}

/// In one write, because the game drops a client whose packet comes in parts.
pub(super) fn send(mut stream: &TcpStream, id: i32, kind: i32, text: &str) -> io::Result<()> {
    let head = [(FRAME + text.len()) as i32, id, kind].map(i32::to_le_bytes);
    stream.write_all(&[head.as_flattened(), text.as_bytes(), &[0, 0]].concat())
}

pub(super) fn receive(stream: &TcpStream, deadline: Instant) -> io::Result<Packet> {
    let mut input = Until { stream, deadline };
    let mut head = [[0; 4]; 3];
    input.read_exact(head.as_flattened_mut())?;
    let [length, id, kind] = head.map(i32::from_le_bytes);
    let length = usize::try_from(length).ok().and_then(|length| length.checked_sub(FRAME));
    let Some(length) = length.filter(|length| *length <= LONGEST_PIECE) else {
        return Err(io::Error::new(ErrorKind::InvalidData, "what it sends is not RCON"));
    };
    let mut text = vec![0; length + 2];
    input.read_exact(&mut text)?;
    text.truncate(length);
    Ok(Packet { id, kind, text })
}

/// Whether anything arrives before the deadline, even the end of the stream.
pub(super) fn arrives(stream: &TcpStream, deadline: Instant) -> bool {
    let peeked = Until { stream, deadline }.with_timeout(|stream| stream.peek(&mut [0]));
    !peeked.is_err_and(|error| error.kind() == ErrorKind::TimedOut)
}

/// A socket's timeout is for one read, so a server that drips bytes would never reach it.
struct Until<'a> {
    stream: &'a TcpStream,
    deadline: Instant,
}

impl Until<'_> {
    fn with_timeout(
        &self,
        read: impl FnOnce(&TcpStream) -> io::Result<usize>,
    ) -> io::Result<usize> {
        let left = self.deadline.saturating_duration_since(Instant::now());
        if left.is_zero() {
            return Err(ErrorKind::TimedOut.into());
        }
        self.stream.set_read_timeout(Some(left))?;
        read(self.stream).map_err(|error| match error.kind() {
            ErrorKind::WouldBlock => ErrorKind::TimedOut.into(),
            _ => error,
        })
    }
}

impl Read for Until<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.with_timeout(|mut stream| stream.read(buffer))? {
            0 => Err(io::Error::new(ErrorKind::UnexpectedEof, "it closed the connection")),
            count => Ok(count),
        }
    }
}
