//! The game's part in the soak. After each crash it is another kind of server, with or without a player.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use tess_rtp_demo::ChunkPos;

use super::report::Report;
use crate::game::{Flavour, Game, GameState, Land, Player};
use crate::rcon::RconServer;
use crate::serve::Serve;
use crate::wait::within;

/// Far from the writer's land.
const AREA: &str = "--center -50000,0 --radius 9000";
const ADMINS: ChunkPos = ChunkPos::new(-3125, 0);

pub(super) struct SoakGame {
    game: Game,
    folder: PathBuf,
    crashes: AtomicUsize,
}

impl SoakGame {
    pub(super) fn start(folder: &Path) -> Self {
        fs::write(folder.join("password"), RconServer::PASSWORD).unwrap();
        let mut land = Land::overworld(folder.join("world"));
        // Often, so that crashes bring forced chunks back.
        land.autosave = Duration::from_millis(700);
        land.forced.insert(ADMINS);
        land.save_tickets(Flavour::Vanilla);
        let game = Game::start(GameState { land: Some(land), ..GameState::default() });
        Self { game, folder: folder.to_owned(), crashes: AtomicUsize::new(0) }
    }

    pub(super) fn flags(&self) -> String {
        format!("{} --generate", self.console_flags())
    }

    fn console_flags(&self) -> String {
        format!("{AREA} --rcon {} --rcon-password-file password", self.game.rcon.address())
    }

    pub(super) fn crash(&self, stay_down: impl FnOnce()) {
        self.game.crash();
        stay_down();
        let (life, mut state) =
            (self.crashes.fetch_add(1, Ordering::Relaxed) + 1, self.game.state());
        state.flavour = [Flavour::Vanilla, Flavour::Paper, Flavour::Folia][life % 3];
        state.players = (life % 2 == 0).then(|| Player::new("Alex")).into_iter().collect();
        state.is_down = false;
    }

    /// Leaves it the time to save an island, which the kills come too often for.
    pub(super) fn let_save(&self) {
        let before = self.game.state().land().saved.len();
        within(Duration::from_secs(3), || self.game.state().land().saved.len() > before);
    }

    pub(super) fn has_made_land(&self, chunk: ChunkPos) -> bool {
        self.game.state().land().saved.contains(&chunk) && !Land::is_ocean(chunk)
    }

    /// If it has not, somebody joins.
    pub(super) fn has_teleported(&self) -> bool {
        let has_teleported = !self.teleports().is_empty();
        if !has_teleported {
            self.game.state().players = vec![Player::new("Alex")];
        }
        has_teleported
    }

    pub(super) fn teleports(&self) -> Vec<[i32; 3]> {
        let place = |command: &String| {
            let numbers = command.split_once("tp Alex ")?.1.split(' ');
            let numbers: Vec<_> =
                numbers.map(|it| it.parse::<f64>().unwrap().floor() as i32).collect();
            numbers.try_into().ok()
        };
        self.game.state().happened.iter().filter_map(place).collect()
    }

    /// All services have been killed. One more, which does not generate, must clear up, also after a last crash.
    pub(super) fn finish(&self, rtp: &Path, record_flags: &str, report: &mut Report) {
        let arguments = format!("world {record_flags} {}", self.console_flags());
        let _service =
            Serve::start(Serve::command(rtp, &self.folder, &arguments).stderr(Stdio::null()))
                .unwrap();
        let wrong = || {
            let (mut state, admins) = (self.game.state(), [ADMINS].into());
            state
                .land()
                .forced
                .symmetric_difference(&admins)
                .map(|it| [it.x, it.z])
                .collect::<Vec<_>>()
        };
        for _ in 0..2 {
            within(Duration::from_secs(30), || wrong().is_empty());
            report.left_forced.extend(wrong());
            self.crash(|| ());
        }
        report.forced = self.game.state().land().ever_forced.len();
    }
}
