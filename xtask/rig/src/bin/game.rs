//! The rig's game as a program, for tests that are not written in Rust. It prints the address and
//! the password of its console, and runs until its input ends.

use std::io;

use tess_rtp_rig::{Game, GameState, RconServer};

fn main() -> io::Result<()> {
    let game = Game::start(GameState::default());
    println!("{} {}", game.rcon.address(), RconServer::PASSWORD);
    io::copy(&mut io::stdin(), &mut io::sink()).map(drop)
}
