//! An RCON server that is as unforgiving as the game's.

use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

/// Whose ways the server has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quirks {
    /// It names a packet of an unknown type in its answer.
    Vanilla,
    /// It takes such a packet for a failed login, and sends a packet for each line, and so none for an empty answer.
    Pumpkin,
}

type Game = dyn FnMut(&str) -> Option<String> + Send;

struct Shared {
    quirks: Quirks,
    game: Mutex<Box<Game>>,
    clients: Mutex<Vec<TcpStream>>,
    password: Mutex<String>,
    is_hasty: AtomicBool,
    stopped: AtomicBool,
}

/// It takes one packet from each read of 1,460 bytes, drops a client that sends more or less, and splits
/// an answer at 4,096 characters with no end mark.
#[derive(Debug)]
pub struct RconServer {
    address: SocketAddr,
    shared: Arc<Shared>,
}

impl RconServer {
    /// The password that it takes.
    pub const PASSWORD: &str = "the game's password";

    /// Starts on a free port. `game` answers each command, or returns `None` to drop the client unanswered.
    pub fn start(
        quirks: Quirks,
        game: impl FnMut(&str) -> Option<String> + Send + 'static,
    ) -> Self {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
        let shared = Arc::new(Shared {
            quirks,
            game: Mutex::new(Box::new(game)),
            clients: Mutex::default(),
            password: Mutex::new(Self::PASSWORD.to_owned()),
            is_hasty: AtomicBool::new(false),
            stopped: AtomicBool::new(false),
        });
        let server = Self { address: listener.local_addr().unwrap(), shared: Arc::clone(&shared) };
        thread::spawn(move || {
            let clients = listener.incoming().map(Result::unwrap);
            for client in clients.take_while(|_| !shared.stopped.load(Ordering::SeqCst)) {
                shared.clients.lock().unwrap().push(client.try_clone().unwrap());
                let shared = Arc::clone(&shared);
                thread::spawn(move || {
                    let _ = shared.talk(&client);
                    let _ = client.shutdown(Shutdown::Both);
                });
            }
        });
        server
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Takes this password from now on.
    pub fn set_password(&self, password: &str) {
        password.clone_into(&mut self.shared.password.lock().unwrap());
    }

    /// Leaves out the millisecond in which it waits for a second packet, for benchmarks.
    pub fn answer_at_once(&self) {
        self.shared.is_hasty.store(true, Ordering::SeqCst);
    }

    /// Closes every connection, as a restart of the game does. Returns how many there have been.
    pub fn drop_clients(&self) -> usize {
        let clients = self.shared.clients.lock().unwrap();
        clients.iter().for_each(|client| _ = client.shutdown(Shutdown::Both));
        clients.len()
    }
}

impl Drop for RconServer {
    fn drop(&mut self) {
        self.shared.stopped.store(true, Ordering::SeqCst);
        // Wakes the listener.
        let _ = TcpStream::connect(self.address);
        self.drop_clients();
    }
}

impl Shared {
    fn talk(&self, mut client: &TcpStream) -> io::Result<()> {
        client.set_nodelay(true)?;
        let (mut buffer, mut is_logged_in) = ([0; 1460], false);
        loop {
            // Whatever a client sends without waiting thus arrives in one read.
            if !self.is_hasty.load(Ordering::SeqCst) {
                thread::sleep(Duration::from_millis(1));
            }
            let length = client.read(&mut buffer)?;
            let number = |at: usize| i32::from_le_bytes(buffer.as_chunks().0[at]);
            if length < 14 || number(0) != length as i32 - 4 || buffer[length - 2..length] != [0, 0]
            {
                return Ok(());
            }
            let (id, text) = (number(1), String::from_utf8_lossy(&buffer[12..length - 2]));
            match (number(2), self.quirks) {
                (2, _) if is_logged_in => {
                    let Some(answer) = self.game.lock().unwrap()(&text) else { return Ok(()) };
                    if answer.is_empty() && self.quirks == Quirks::Vanilla {
                        send(client, id, 0, "")?;
                    }
                    for line in answer.split(|c| c == '\n' && self.quirks == Quirks::Pumpkin) {
                        for piece in line.chars().collect::<Vec<_>>().chunks(4096) {
                            send(client, id, 0, &piece.iter().collect::<String>())?;
                        }
                    }
                }
                (3, _) if text == **self.password.lock().unwrap() => {
                    is_logged_in = true;
                    send(client, id, 2, "")?;
                }
                (2 | 3, _) | (_, Quirks::Pumpkin) => return send(client, -1, 2, ""),
                (kind, Quirks::Vanilla) => {
                    send(client, id, 0, &format!("Unknown request {kind:x}"))?;
                }
            }
        }
    }
}

/// In two writes, since TCP may cut a packet anywhere.
fn send(mut client: &TcpStream, id: i32, kind: i32, text: &str) -> io::Result<()> {
    let head = [text.len() as i32 + 10, id, kind].map(i32::to_le_bytes).concat();
    let packet = [&head, text.as_bytes(), &[0, 0]].concat();
    client.write_all(&packet[..6])?;
    client.write_all(&packet[6..])
}

impl std::fmt::Debug for Shared {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.quirks.fmt(f)
    }
}
