//! A dimension that is generated where chunks are forced, and saved late.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::time::{Duration, Instant};
use std::{fs, thread};

use tess_rtp_demo::{Chunk, ChunkPos, RegionFolder};

use super::flavour::Flavour;
use super::tickets;
use crate::land::{lake, meadow};

/// One dimension of a game. Two fifths of an Overworld are ocean, in squares of 24 chunks.
#[derive(Debug)]
pub struct Land {
    id: &'static str,
    folder: PathBuf,
    /// How long `forceload add` stalls the game for a chunk that is not generated.
    pub chunk_time: Duration,
    /// How long the 24 chunks around it take then. An earlier release calls them off.
    pub ring_time: Duration,
    /// How long after its release a chunk reaches the disk.
    pub save_delay: Duration,
    /// How long an empty vanilla server ticks.
    pub pause_after: Duration,
    /// How often the forced chunks are saved.
    pub autosave: Duration,
    /// As after `save-off`.
    pub saves_nothing: bool,
    /// The chunks that are forced now.
    pub forced: HashSet<ChunkPos>,
    /// Each chunk that a command has forced, in order.
    pub ever_forced: Vec<ChunkPos>,
    /// The chunks on disk.
    pub saved: HashSet<ChunkPos>,
    saved_forced: HashSet<ChunkPos>,
    /// When the land around each forced chunk is done.
    rings: HashMap<ChunkPos, Instant>,
    /// The chunks that are only in memory, each with the last time at which it was kept loaded.
    unsaved: HashMap<ChunkPos, Instant>,
    last_woken: Instant,
    last_autosave: Instant,
}

impl Land {
    /// The Overworld of the world in this folder, which is given a folder for its regions.
    pub fn overworld(world: impl Into<PathBuf>) -> Self {
        Self::new("minecraft:overworld", world.into())
    }

    /// Its Nether.
    pub fn nether(world: impl Into<PathBuf>) -> Self {
        Self::new("minecraft:the_nether", world.into().join("DIM-1"))
    }

    fn new(id: &'static str, folder: PathBuf) -> Self {
        fs::create_dir_all(folder.join("region")).unwrap();
        Self {
            id,
            folder,
            chunk_time: Duration::from_millis(10),
            ring_time: Duration::from_millis(50),
            save_delay: Duration::from_millis(100),
            pause_after: Duration::from_secs(60),
            autosave: Duration::from_secs(300),
            saves_nothing: false,
            forced: HashSet::new(),
            ever_forced: Vec::new(),
            saved: HashSet::new(),
            saved_forced: HashSet::new(),
            rings: HashMap::new(),
            unsaved: HashMap::new(),
            last_woken: Instant::now(),
            last_autosave: Instant::now(),
        }
    }

    /// Whether a chunk of the Overworld is ocean.
    pub fn is_ocean(ChunkPos { x, z }: ChunkPos) -> bool {
        (x.div_euclid(24) + 2 * z.div_euclid(24)).rem_euclid(5) < 2
    }

    /// Lets the server have been empty for long enough to pause.
    pub fn pause(&mut self) {
        self.last_woken = Instant::now() - self.pause_after;
    }

    /// Saves which chunks are forced, as an autosave does.
    pub fn save_tickets(&mut self, flavour: Flavour) {
        tickets::write(&self.folder, &self.forced, flavour.is_bukkit());
        (self.saved_forced, self.last_autosave) = (self.forced.clone(), Instant::now());
    }

    pub(super) fn crash(&mut self) {
        self.forced = self.saved_forced.clone();
        self.rings.clear();
        self.unsaved.clear();
    }

    pub(super) fn wake(&mut self) {
        self.last_woken = Instant::now();
    }

    pub(super) fn tick(&mut self, flavour: Flavour) {
        let now = Instant::now();
        self.finish_rings();
        let is_paused = flavour == Flavour::Vanilla && now >= self.last_woken + self.pause_after;
        if is_paused || self.saves_nothing {
            return;
        }
        if now >= self.last_autosave + self.autosave {
            self.save_tickets(flavour);
        }
        let is_held = |chunk: &ChunkPos| {
            self.forced.iter().any(|it| it.x.abs_diff(chunk.x).max(it.z.abs_diff(chunk.z)) <= 2)
        };
        self.unsaved.iter_mut().filter(|(chunk, _)| is_held(chunk)).for_each(|it| *it.1 = now);
        let due = self.unsaved.extract_if(|_, held| now > *held + self.save_delay);
        let due: Vec<_> = due.map(|(chunk, _)| chunk).collect();
        let chunks = due.iter().map(|chunk| self.chunk(*chunk));
        RegionFolder::new(self.folder.join("region")).write(chunks).unwrap();
        self.saved.extend(due);
    }

    fn finish_rings(&mut self) {
        let done: Vec<_> = self.rings.extract_if(|_, done| Instant::now() >= *done).collect();
        for (ChunkPos { x, z }, _) in done {
            (0..25).for_each(|at| _ = self.generate(ChunkPos::new(x - 2 + at % 5, z - 2 + at / 5)));
        }
    }

    /// Returns whether the chunk is new.
    fn generate(&mut self, chunk: ChunkPos) -> bool {
        !self.saved.contains(&chunk) && self.unsaved.insert(chunk, Instant::now()).is_none()
    }

    fn chunk(&self, at: ChunkPos) -> Chunk {
        match self.biome(at) {
            "plains" => meadow(at),
            "ocean" => lake(at).biome("ocean"),
            biome => Chunk::with_sections(at, 0..8)
                .fill(.., 0..64, .., "netherrack")
                .fill(.., 100..127, .., "netherrack")
                .fill(.., 127..128, .., "bedrock")
                .biome(biome),
        }
    }

    fn biome(&self, at: ChunkPos) -> &'static str {
        match self.id {
            "minecraft:overworld" if Self::is_ocean(at) => "ocean",
            "minecraft:overworld" => "plains",
            _ => "nether_wastes",
        }
    }

    pub(super) fn answer(&mut self, flavour: Flavour, words: &[&str]) -> Option<String> {
        let ["execute", "in", dimension, rest @ ..] = words else { return None };
        if *dimension != self.id {
            return Some(format!("Unknown dimension '{dimension}'"));
        }
        let chunk = |x: &str, z: &str| {
            Some(ChunkPos::new(x.parse::<i32>().ok()? >> 4, z.parse::<i32>().ok()? >> 4))
        };
        self.finish_rings();
        match rest {
            ["positioned", x, y, z, "run", "locate", "biome", tag] => {
                let biome = self.biome(chunk(x, z)?);
                Some(format!(
                    "The nearest {tag} (minecraft:{biome}) is at [{x}, {y}, {z}] (0 blocks away)"
                ))
            }
            ["if", "loaded", x, _, z] => {
                let chunk = chunk(x, z)?;
                let is_done = !flavour.is_bukkit() || !self.rings.contains_key(&chunk);
                Some(
                    if is_done && self.forced.contains(&chunk) {
                        "Test passed"
                    } else {
                        "Test failed"
                    }
                    .into(),
                )
            }
            ["run", "forceload", verb, x, z] => {
                let answer = self.forceload(verb, chunk(x, z)?, flavour != Flavour::Folia)?;
                Some(if flavour == Flavour::Folia { String::new() } else { answer })
            }
            _ => None,
        }
    }

    fn forceload(&mut self, verb: &str, chunk: ChunkPos, blocks: bool) -> Option<String> {
        let place = format!("[{}, {}] in {}", chunk.x, chunk.z, self.id);
        Some(match (verb, self.forced.contains(&chunk)) {
            ("query", true) => format!("Chunk at {place} is marked for force loading"),
            ("query", false) => format!("Chunk at {place} is not marked for force loading"),
            ("add", true) => "No chunks were marked for force loading".into(),
            ("add", false) => {
                if blocks && self.generate(chunk) {
                    thread::sleep(self.chunk_time);
                }
                let own_time = if blocks { Duration::ZERO } else { self.chunk_time };
                self.rings.insert(chunk, Instant::now() + own_time + self.ring_time);
                self.forced.insert(chunk);
                self.ever_forced.push(chunk);
                format!("Marked chunk {place} to be force loaded")
            }
            ("remove", false) => "No chunks were removed from force loading".into(),
            ("remove", true) => {
                self.rings.remove(&chunk);
                self.forced.remove(&chunk);
                format!("Unmarked chunk {place} for force loading")
            }
            _ => return None,
        })
    }
}
