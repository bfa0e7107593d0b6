//! What the modelled server holds, and what happens on it without a command.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::rc::Rc;

use fastnbt::Value;

use super::pack::Pack;

pub(crate) const OVERWORLD: &str = "minecraft:overworld";

pub(crate) type Block = [i32; 3];
pub(crate) type Chunk = (String, i32, i32);

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Place {
    pub(super) dimension: String,
    pub(super) at: [f64; 3],
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Player {
    pub(crate) online: bool,
    pub(crate) dead: bool,
    pub(crate) spectator: bool,
    pub(crate) riding: bool,
    /// The blocks fallen so far, and whether a teleport has put ground under them.
    pub(crate) fallen: u32,
    pub(super) lands: bool,
    pub(crate) tags: BTreeSet<String>,
    /// The amplifier and the ticks left of each effect.
    pub(crate) effects: BTreeMap<String, (u8, u32)>,
    pub(crate) play_time: u64,
    pub(crate) times_left: u64,
    pub(super) place: Place,
}

#[derive(Default)]
pub(super) struct Objective {
    pub(super) is_trigger: bool,
    pub(super) scores: BTreeMap<String, i32>,
    pub(super) enabled: BTreeSet<String>,
}

#[derive(Clone, PartialEq)]
pub(super) enum Entity {
    Player(String),
    Marker(usize),
}

/// Who runs a command, and where.
#[derive(Clone)]
pub(super) struct Source {
    pub(super) entity: Option<Entity>,
    pub(super) place: Place,
}

#[derive(Debug, PartialEq)]
pub(crate) struct Teleport {
    pub(crate) player: String,
    pub(crate) dimension: String,
    pub(crate) to: Block,
}

#[derive(Default)]
pub(crate) struct Game {
    pub(crate) players: BTreeMap<String, Player>,
    pub(crate) dimensions: BTreeSet<&'static str>,
    /// Where the world differs from grass up to height 63 and air above.
    pub(crate) blocks: BTreeMap<Block, &'static str>,
    /// Each forced chunk, and the tick at which it has loaded.
    pub(crate) forced: BTreeMap<Chunk, i32>,
    pub(crate) load_ticks: i32,
    /// `EssentialsX` has taken over `tp` in macro lines.
    pub(crate) essentials: bool,
    pub(crate) time: i32,
    pub(crate) teleports: Vec<Teleport>,
    pub(crate) chat: Vec<(String, String)>,
    /// Those who were hurt by the fall that they were in when they were teleported.
    pub(crate) hurt: Vec<String>,
    /// Commands run so far. One that forks counts once for each branch.
    pub(crate) commands: u64,
    /// How many chunks were loaded in each tick.
    pub(crate) loads: BTreeMap<i32, u32>,
    pub(super) packs: Vec<Rc<Pack>>,
    pub(super) objectives: BTreeMap<String, Objective>,
    pub(super) storage: BTreeMap<String, Value>,
    pub(super) markers: BTreeMap<usize, Place>,
    /// What the console was last told.
    pub(super) answer: String,
}

impl Game {
    /// A server with no pack yet, on which these players have been playing for a while.
    pub(crate) fn with_players(names: &[&str]) -> Self {
        let player = Player { online: true, play_time: 72_000, ..Player::default() };
        Self {
            players: names.iter().map(|&name| (name.into(), player.clone())).collect(),
            dimensions: [OVERWORLD, "minecraft:the_nether"].into(),
            load_ticks: 3,
            ..Self::default()
        }
    }

    pub(crate) fn player(&mut self, name: &str) -> &mut Player {
        self.players.entry(name.into()).or_default()
    }

    pub(crate) fn join(&mut self, name: &str) {
        self.player(name).online = true;
    }

    pub(crate) fn leave(&mut self, name: &str) {
        let player = self.player(name);
        player.times_left += u64::from(std::mem::take(&mut player.online));
    }

    pub(crate) fn put(&mut self, name: &str, at: Block) {
        self.player(name).place = Place { dimension: OVERWORLD.into(), at: at.map(f64::from) };
    }

    /// `/trigger`, which fails unless it is enabled for the player.
    pub(crate) fn try_trigger(&mut self, player: &str, objective: &str, value: i32) -> bool {
        let objective = self.objectives.get_mut(objective).unwrap();
        let enabled = objective.enabled.remove(player);
        if enabled {
            objective.scores.insert(player.into(), value);
        }
        enabled
    }

    pub(crate) fn trigger(&mut self, player: &str, objective: &str) {
        assert!(self.try_trigger(player, objective, 1), "the trigger is disabled");
    }

    pub(crate) fn arrivals(&self) -> Vec<Block> {
        self.teleports.iter().map(|teleport| teleport.to).collect()
    }

    /// Writes the command storage as the game does when it saves.
    pub(crate) fn save(&self, world: &Path) {
        let mut namespaces = BTreeMap::<_, BTreeMap<_, _>>::new();
        for (id, value) in &self.storage {
            let (namespace, name) = id.split_once(':').unwrap();
            namespaces.entry(namespace).or_default().insert(name, value);
        }
        for (namespace, contents) in namespaces {
            let path = world.join("data").join(match self.packs[0].format {
                ..101 => format!("command_storage_{namespace}.dat"),
                _ => format!("{namespace}/command_storage.dat"),
            });
            let file = BTreeMap::from([("data", BTreeMap::from([("contents", contents)]))]);
            let plain = fastnbt::to_bytes(&file).unwrap();
            let mut gzip = libdeflater::Compressor::default();
            let mut packed = vec![0; gzip.gzip_compress_bound(plain.len())];
            let len = gzip.gzip_compress(&plain, &mut packed).unwrap();
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, &packed[..len]).unwrap();
        }
    }

    /// The players' part of a tick, which comes after the functions'.
    pub(super) fn tick_players(&mut self) {
        for (name, player) in self.players.iter_mut().filter(|(_, player)| player.online) {
            player.play_time += 1;
            if player.effects.contains_key("minecraft:slow_falling") {
                player.fallen = 0;
            }
            if std::mem::take(&mut player.lands) && std::mem::take(&mut player.fallen) > 3 {
                self.hurt.push(name.clone());
            }
            player.effects.values_mut().for_each(|(_, ticks)| *ticks -= 1);
            player.effects.retain(|_, (_, ticks)| *ticks > 0);
        }
    }

    pub(super) fn is_loaded(&self, place: &Place) -> bool {
        self.forced.get(&place.chunk()).is_some_and(|&ready| ready <= self.time)
    }

    pub(super) fn score(&mut self, holder: &str, objective: &str) -> &mut i32 {
        self.objectives
            .get_mut(objective)
            .expect(objective)
            .scores
            .entry(holder.into())
            .or_default()
    }

    /// The pack's resource of this id. A later pack overrides an earlier one.
    pub(super) fn resource<T>(&self, id: &str, kind: fn(&Pack) -> &BTreeMap<String, T>) -> &T {
        self.packs.iter().rev().find_map(|pack| kind(pack).get(id)).expect(id)
    }
}

impl Place {
    pub(super) fn block(&self) -> Block {
        self.at.map(|number| number.floor() as i32)
    }

    pub(super) fn chunk(&self) -> Chunk {
        let [x, _, z] = self.block();
        (self.dimension.clone(), x >> 4, z >> 4)
    }

    /// At coordinates that may be relative to this place.
    pub(super) fn moved(&self, to: [&str; 3]) -> Self {
        let axis = |axis: usize| match to[axis].strip_prefix('~') {
            Some("") => self.at[axis],
            Some(offset) => self.at[axis] + offset.parse::<f64>().unwrap(),
            None => to[axis].parse().unwrap(),
        };
        Self { dimension: self.dimension.clone(), at: std::array::from_fn(axis) }
    }
}

impl Source {
    pub(super) fn console() -> Self {
        Self { entity: None, place: Place { dimension: OVERWORLD.into(), at: [0.0; 3] } }
    }
}
