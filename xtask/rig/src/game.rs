//! A game with one player, which answers the commands of a teleport and of a datapack's stock.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard};

use crate::rcon::{Quirks, RconServer};

const STOCK: &str = r#"rtp:state stock."minecraft:overworld""#;

/// Which commands a server knows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Flavour {
    /// Mojang's own, from 1.13.
    #[default]
    Vanilla,
    /// It knows `minecraft:` before a command but not within `execute`, and a plugin has its `tp`.
    Spigot,
    /// It knows `minecraft:` everywhere, and a plugin has its `tp` everywhere.
    Paper,
    /// Mojang's own, before 1.13.
    Legacy,
}

/// What has happened in the game. Tests may change it.
#[derive(Debug, Default)]
pub struct GameState {
    /// Which commands it knows.
    pub flavour: Flavour,
    /// Whether `Alex`, who is always online, is outside the Overworld.
    pub in_nether: bool,
    /// Whether it drops each client unanswered.
    pub is_down: bool,
    /// The stock of `/trigger rtp` in the Overworld, if such a pack is loaded.
    pub stock: Option<VecDeque<[i32; 3]>>,
    /// The effects and teleports of `Alex`, as commands without `minecraft:` before them.
    pub happened: Vec<String>,
}

/// A [`GameState`] behind an [`RconServer`].
#[derive(Debug)]
pub struct Game {
    /// Its console.
    pub rcon: RconServer,
    state: Arc<Mutex<GameState>>,
}

impl Game {
    /// Starts one.
    pub fn start(state: GameState) -> Self {
        let state = Arc::new(Mutex::new(state));
        let shared = Arc::clone(&state);
        let rcon = RconServer::start(Quirks::Vanilla, move |line| shared.lock().unwrap().run(line));
        Self { rcon, state }
    }

    /// The game waits while this is held.
    pub fn state(&self) -> MutexGuard<'_, GameState> {
        self.state.lock().unwrap()
    }
}

impl GameState {
    fn run(&mut self, line: &str) -> Option<String> {
        let is_bukkit = matches!(self.flavour, Flavour::Spigot | Flavour::Paper);
        let command = line.strip_prefix("minecraft:").filter(|_| is_bukkit).unwrap_or(line);
        let answer = self.about_player(command).or_else(|| self.about_stock(command));
        let unknown =
            || format!("Unknown or incomplete command, see below for error{line}<--[HERE]");
        (!self.is_down).then(|| answer.unwrap_or_else(unknown))
    }

    fn about_player(&mut self, command: &str) -> Option<String> {
        use Flavour::{Legacy, Paper, Spigot, Vanilla};
        let answer = match (self.flavour, &command.split(' ').collect::<Vec<_>>()[..]) {
            (Legacy, ["testfor", "Alex", "{Dimension:0}"]) if self.in_nether => {
                "Alex did not match the required data structure"
            }
            (Legacy, ["testfor", "Alex", _]) => "Found Alex",
            (Legacy, ["testfor", ..]) => "That player cannot be found",
            (Legacy, ["effect", "Alex", ..])
            | (Vanilla | Spigot | Paper, ["effect", "give", "Alex", ..]) => "Applied effect",
            (Legacy, ["tp", "Alex", _, _, _])
            | (Vanilla | Spigot, ["execute", "in", _, "run", "tp", "Alex", _, _, _])
            | (Paper, ["execute", "in", _, "run", "minecraft:tp", "Alex", _, _, _]) => {
                "Teleported Alex to"
            }
            (Legacy, _) => "Unknown command. Try /help for a list of commands",
            (_, ["execute", "if", "entity", "Alex"]) => "Test passed, count: 1",
            (_, ["execute", "if", "entity", _]) => "Test failed",
            (Spigot | Paper, ["tp", ..] | ["execute", "in", _, "run", "tp", ..]) => {
                "Error: no such world"
            }
            _ => return None,
        };
        if answer.starts_with("Applied") || answer.starts_with("Teleported") {
            self.happened.push(command.replace("minecraft:tp", "tp"));
        }
        Some(answer.to_owned())
    }

    fn about_stock(&mut self, command: &str) -> Option<String> {
        if let Some(test) = command.strip_prefix("execute if data storage ") {
            let is_ours = test == r#"rtp:state pack{dimension:"minecraft:overworld"}"#;
            let passes = is_ours && self.stock.is_some();
            return Some(if passes { "Test passed, count: 1" } else { "Test failed" }.to_owned());
        }
        let (verb, rest) = command.strip_prefix("data ")?.split_once(" storage ")?;
        let (stock, rest) = (self.stock.as_mut()?, rest.strip_prefix(STOCK)?);
        let numbers = rest.split([':', ',', '}']).filter_map(|word| word.parse().ok());
        let (spot, before) = (<[i32; 3]>::try_from(numbers.collect::<Vec<_>>()).ok(), stock.len());
        match verb {
            "modify" => stock.push_back(spot?),
            "remove" => stock.retain(|other| Some(*other) != spot),
            _ => {
                let entries: Vec<_> =
                    stock.iter().map(|[x, y, z]| format!("{{x: {x}, y: {y}, z: {z}}}")).collect();
                return Some(format!(
                    "Storage rtp:state has the following contents: [{}]",
                    entries.join(", ")
                ));
            }
        }
        Some(
            if stock.len() == before { "Nothing changed" } else { "Modified storage rtp:state" }
                .to_owned(),
        )
    }
}
