//! What has happened in the game, and which part of it answers a command.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use super::flavour::Flavour;
use super::land::Land;
use super::players::{self, Player, Teleports};
use super::storage::{self, Sent};

/// What has happened in the game. Tests may change it.
#[derive(Debug)]
pub struct GameState {
    /// Whose manners it has.
    pub flavour: Flavour,
    /// Those who are online. By default it is `Alex`.
    pub players: Vec<Player>,
    /// Whether it drops each client unanswered, and does not tick.
    pub is_down: bool,
    /// What it does about `tp`.
    pub teleports: Teleports,
    /// The stock of `/trigger rtp` in the Overworld, if such a pack is loaded.
    pub stock: Option<VecDeque<[i32; 3]>>,
    /// Whether it says that it has added to the stock, and has not.
    pub forgets_stock: bool,
    /// The pack's list of its teleports.
    pub sent: VecDeque<Sent>,
    /// The dimension that it can generate.
    pub land: Option<Land>,
    /// What it reports as the time of a tick.
    pub tick_time: Duration,
    /// The commands that have changed a player or spoken to one, without `minecraft:` before them.
    pub happened: Vec<String>,
    /// How many commands it could not parse.
    pub unparsed: usize,
    /// The time that it has spent on commands.
    pub busy: Duration,
}

impl Default for GameState {
    fn default() -> Self {
        Self {
            flavour: Flavour::default(),
            players: vec![Player::new("Alex")],
            is_down: false,
            teleports: Teleports::default(),
            stock: None,
            forgets_stock: false,
            sent: VecDeque::new(),
            land: None,
            tick_time: Duration::from_millis(3),
            happened: Vec::new(),
            unparsed: 0,
            busy: Duration::ZERO,
        }
    }
}

impl GameState {
    /// The game time, which stands still.
    pub const TIME: i32 = 100_000;

    /// The land of a game that has some.
    pub fn land(&mut self) -> &mut Land {
        self.land.as_mut().unwrap()
    }

    /// Does what the pack does for the first player: takes the next spot of the stock, and notes the teleport.
    pub fn trigger(&mut self) -> Option<[i32; 3]> {
        let pos = self.stock.as_mut()?.pop_front()?;
        let number = self.sent.back().map_or(1, |last| last.number + 1);
        self.sent.push_back(Sent { number, pos, uuid: self.players[0].uuid, tick: Self::TIME });
        Some(pos)
    }

    pub(super) fn tick(&mut self) {
        if let Some(land) = self.land.as_mut().filter(|_| !self.is_down) {
            if !self.players.is_empty() {
                land.wake();
            }
            land.tick(self.flavour);
        }
    }

    pub(super) fn run(&mut self, line: &str) -> Option<String> {
        if self.is_down {
            return None;
        }
        let (start, is_bukkit) = (Instant::now(), self.flavour.is_bukkit());
        let command = line.strip_prefix("minecraft:").filter(|_| is_bukkit).unwrap_or(line);
        let words: Vec<_> = command.split(' ').collect();
        let answer = match words[..] {
            ["list" | "tp", ..] if is_bukkit && command == line => Some("Error: a plugin".into()),
            _ => self.answer(&words),
        };
        self.busy += start.elapsed();
        self.unparsed += usize::from(answer.is_none());
        let answer = answer.unwrap_or_else(|| match self.flavour {
            Flavour::Legacy => "Unknown command. Try /help for a list of commands".into(),
            Flavour::Pumpkin => format!("Expected a command\n{line}<--[HERE]"),
            _ => format!("Unknown or incomplete command, see below for error{line}<--[HERE]"),
        });
        Some(if is_bukkit && !answer.is_empty() { answer + "\n" } else { answer })
    }

    fn answer(&mut self, words: &[&str]) -> Option<String> {
        use Flavour::{Folia, Legacy, Paper, Pumpkin, Spigot, Vanilla};
        let (flavour, milliseconds) = (self.flavour, self.tick_time.as_secs_f64() * 1000.0);
        match (flavour, words) {
            (Vanilla | Spigot | Paper, ["tick", "query"]) => Some(format!(
                "The game is running normallyTarget tick rate: 20.0 per second.\n\
                 Average time per tick: {milliseconds:.1}ms (Target: 50.0ms)"
            )),
            (Vanilla | Spigot | Paper, ["tick", "sprint", "1"]) => {
                self.land.iter_mut().for_each(Land::wake);
                Some("The game is sprinting".into())
            }
            (Folia, ["tps"]) => {
                Some(format!("§6Lowest Region TPS: §a{:.2}", (1000.0 / milliseconds).min(20.0)))
            }
            (Vanilla | Spigot | Paper, [.., "time", "query", "gametime"]) => {
                Some(format!("The time is {}", Self::TIME))
            }
            (
                Vanilla | Spigot | Paper,
                ["data", _, "storage", ..] | ["execute", "if", "data", ..],
            ) => {
                let Self { stock, forgets_stock, sent, .. } = self;
                storage::answer(flavour, stock.as_mut(), *forgets_stock, sent, words)
            }
            _ => {
                let Self { players, teleports, happened, land, .. } = self;
                let land = land.as_mut().filter(|_| !matches!(flavour, Legacy | Pumpkin));
                players::answer(flavour, players, *teleports, happened, words)
                    .or_else(|| land?.answer(flavour, words))
            }
        }
    }
}
