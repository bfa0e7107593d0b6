//! The game's console, its clock and its folder.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread;
use std::time::Duration;

use super::flavour::Flavour;
use super::land::Land;
use super::state::GameState;
use crate::rcon::{Quirks, RconServer};

const TICK: Duration = Duration::from_millis(50);

/// A [`GameState`] that ticks behind an [`RconServer`].
#[derive(Debug)]
pub struct Game {
    /// Its console.
    pub rcon: RconServer,
    state: Arc<Mutex<GameState>>,
}

impl Game {
    /// Starts one.
    pub fn start(state: GameState) -> Self {
        let quirks =
            if state.flavour == Flavour::Pumpkin { Quirks::Pumpkin } else { Quirks::Vanilla };
        let state = Arc::new(Mutex::new(state));
        let (shared, ticking) = (Arc::clone(&state), Arc::downgrade(&state));
        thread::spawn(move || {
            while ticking.upgrade().map(|state| state.lock().unwrap().tick()).is_some() {
                thread::sleep(TICK);
            }
        });
        let rcon = RconServer::start(quirks, move |line| shared.lock().unwrap().run(line));
        Self { rcon, state }
    }

    /// The game waits while this is held.
    pub fn state(&self) -> MutexGuard<'_, GameState> {
        self.state.lock().unwrap()
    }

    /// Loses all that was not saved, and stays down until [`GameState::is_down`] is cleared.
    pub fn crash(&self) {
        let mut state = self.state();
        state.is_down = true;
        state.land.iter_mut().for_each(Land::crash);
        self.rcon.drop_clients();
    }

    /// Takes this password, and writes the `server.properties` that leads to its console.
    pub fn write_properties(&self, server: &Path, password: &str) {
        self.rcon.set_password(password);
        let port = self.rcon.address().port();
        let text = format!("enable-rcon=true\nrcon.port={port}\nrcon.password={password}\n");
        fs::write(server.join("server.properties"), text).unwrap();
    }

    /// Adds a line to the log of a Folia in this folder.
    pub fn log(server: &Path, text: &str) {
        fs::create_dir_all(server.join("logs")).unwrap();
        let log = File::options().create(true).append(true).open(server.join("logs/latest.log"));
        let line = format!("[12:00:00] [Region Scheduler Thread #0/INFO]: {text}\n");
        log.unwrap().write_all(line.as_bytes()).unwrap();
    }
}

impl Drop for Game {
    /// Nothing is saved into a test's folder after its end.
    fn drop(&mut self) {
        self.state.lock().iter_mut().for_each(|state| state.is_down = true);
    }
}
