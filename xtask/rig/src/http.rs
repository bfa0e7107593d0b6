//! A client that keeps one connection, costs next to nothing, and can send what no library would.

use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::time::Duration;

use serde_json::Value;

/// The token that the tests' services take.
pub const TOKEN: &str = "a-token-for-tests-only";

/// One connection to a service.
#[derive(Debug)]
pub struct Client(BufReader<TcpStream>);

/// An answer.
#[derive(Clone, Debug)]
pub struct Reply {
    /// Its status code.
    pub status: u16,
    /// Its status line and headers, in lower case.
    pub head: String,
    /// Its body.
    pub body: String,
}

#[allow(clippy::missing_errors_doc, reason = "an error is the socket's")]
impl Client {
    /// Connects.
    pub fn connect(address: SocketAddr) -> io::Result<Self> {
        let stream = TcpStream::connect(address)?;
        stream.set_nodelay(true)?;
        stream.set_read_timeout(Some(Duration::from_secs(60)))?;
        Ok(Self(BufReader::new(stream)))
    }

    /// Sends a request such as `POST /v1/spots`, with the [`TOKEN`].
    pub fn request(&mut self, line: &str, body: &str) -> io::Result<Reply> {
        let headers = format!("Authorization: Bearer {TOKEN}\r\nContent-Length: {}", body.len());
        self.send(&format!("{line} HTTP/1.1\r\nHost: rtp\r\n{headers}\r\n\r\n{body}"))?;
        self.reply()
    }

    /// Sends any text.
    pub fn send(&mut self, text: &str) -> io::Result<()> {
        self.0.get_mut().write_all(text.as_bytes())
    }

    /// Reads an answer.
    pub fn reply(&mut self) -> io::Result<Reply> {
        let mut head = String::new();
        while !head.ends_with("\r\n\r\n") {
            if self.0.read_line(&mut head)? == 0 {
                return Err(ErrorKind::UnexpectedEof.into());
            }
        }
        head.make_ascii_lowercase();
        let length = head.lines().find_map(|line| line.strip_prefix("content-length: "));
        let mut body = vec![0; length.unwrap_or("0").parse().unwrap()];
        self.0.read_exact(&mut body)?;
        Ok(Reply {
            status: head[9..12].parse().unwrap(),
            head,
            body: String::from_utf8_lossy(&body).into_owned(),
        })
    }
}

impl Reply {
    /// The body as JSON.
    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.body).unwrap_or_else(|_| panic!("no JSON: {self:?}"))
    }

    /// The `x`, `y` and `z` of each spot.
    #[track_caller]
    pub fn spots(&self) -> Vec<[i32; 3]> {
        assert_eq!(self.status, 200, "{}", self.body);
        let position =
            |spot: &Value| ["x", "y", "z"].map(|axis| spot[axis].as_i64().unwrap() as i32);
        self.json()["spots"].as_array().unwrap().iter().map(position).collect()
    }
}

/// Takes `count` spots, or all that are left. On a slow machine that needs several requests, since each searches
/// for a few seconds only. `query` may name an area.
#[track_caller]
pub fn take(address: SocketAddr, query: &str, count: usize) -> Vec<[i32; 3]> {
    let (mut client, mut spots) = (Client::connect(address).unwrap(), Vec::new());
    while spots.len() < count {
        let line = format!("POST /v1/spots?count={}&{query}", count - spots.len());
        let reply = client.request(&line, "").unwrap();
        match reply.json()["code"].as_str() {
            Some("no_spot") => break,
            Some("busy") => {}
            _ => spots.extend(reply.spots()),
        }
    }
    spots
}
