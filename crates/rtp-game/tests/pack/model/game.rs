//! What the modelled server holds, and what happens on it without a command.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::rc::Rc;

use fastnbt::Value;

use super::land::Land;
use super::pack::Pack;
use super::player::Player;

pub(crate) const OVERWORLD: &str = "minecraft:overworld";
const TIME_SINCE_DEATH: &str = "minecraft.custom:minecraft.time_since_death";

pub(crate) type Block = [i32; 3];
pub(crate) type Chunk = (String, i32, i32);

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Place {
    pub(crate) dimension: String,
    pub(crate) at: [f64; 3],
}

#[derive(Default)]
pub(super) struct Objective {
    pub(super) criterion: String,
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
    /// In quarter turns from south, to the right.
    pub(super) facing: usize,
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
    /// Without it, the world is grass up to height 63 and air above.
    pub(crate) land: Option<Land>,
    /// The chunks of `land` that were forced, each with the tick of the first time.
    pub(crate) generated: BTreeMap<[i32; 2], i32>,
    pub(crate) generate_ticks: i32,
    /// Where the world differs from that.
    pub(crate) blocks: BTreeMap<Block, &'static str>,
    /// Each forced chunk, and the tick at which it has loaded.
    pub(crate) forced: BTreeMap<Chunk, i32>,
    pub(crate) load_ticks: i32,
    /// `EssentialsX` has taken over `tp` in macro lines.
    pub(crate) essentials: bool,
    pub(crate) time: i32,
    /// The ticks that would have passed while the server was paused.
    pub(crate) paused: i32,
    pub(super) stopwatches: BTreeMap<String, i32>,
    pub(crate) teleports: Vec<Teleport>,
    pub(crate) chat: Vec<(String, String)>,
    /// Those who were hurt by the fall that they were in when they were teleported.
    pub(crate) hurt: Vec<String>,
    /// Commands run so far. One that forks counts once for each branch.
    pub(crate) commands: u64,
    /// The most of them in one tick.
    pub(crate) busiest: u64,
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
        let place = Place { dimension: OVERWORLD.into(), at: [0.5, 64.0, 9000.5] };
        let player = Player { online: true, play_time: 72_000, place, ..Player::default() };
        Self {
            players: names.iter().map(|&name| (name.into(), player.clone())).collect(),
            dimensions: [OVERWORLD, "minecraft:the_nether"].into(),
            load_ticks: 3,
            generate_ticks: 40,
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

    pub(crate) fn damage(&mut self, name: &str) {
        self.count(name, "minecraft.custom:minecraft.damage_taken", |score| score + 10);
    }

    pub(crate) fn die(&mut self, name: &str) {
        self.player(name).dead = true;
        self.count(name, "deathCount", |score| score + 1);
        self.count(name, TIME_SINCE_DEATH, |_| 0);
    }

    /// Changes the player's score in each objective of this criterion.
    fn count(&mut self, name: &str, criterion: &str, change: fn(i32) -> i32) {
        for objective in self.objectives.values_mut().filter(|it| it.criterion == criterion) {
            let score = objective.scores.entry(name.into()).or_default();
            *score = change(*score);
        }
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
        let alive = self.players.iter().filter(|(_, player)| player.online && !player.dead);
        for name in alive.map(|(name, _)| name.clone()).collect::<Vec<_>>() {
            self.count(&name, TIME_SINCE_DEATH, |score| score + 1);
        }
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
    pub(crate) fn block(&self) -> Block {
        self.at.map(|number| number.floor() as i32)
    }

    pub(super) fn chunk(&self) -> Chunk {
        let [x, _, z] = self.block();
        (self.dimension.clone(), x >> 4, z >> 4)
    }
}

impl Source {
    pub(super) fn console() -> Self {
        let place = Place { dimension: OVERWORLD.into(), at: [0.0; 3] };
        Self { entity: None, facing: 0, place }
    }

    /// The place at coordinates that may be relative, or local: to the left, up and ahead.
    pub(super) fn moved(&self, to: [&str; 3]) -> Place {
        let number = |text: &str| if text.is_empty() { 0.0 } else { text.parse::<f64>().unwrap() };
        let here = self.place.at;
        let at = if to[0].starts_with('^') {
            let [left, up, ahead] = to.map(|it| number(it.strip_prefix('^').unwrap()));
            let (x, z) = (0..self.facing).fold((left, ahead), |(x, z), _| (-z, x));
            [here[0] + x, here[1] + up, here[2] + z]
        } else {
            std::array::from_fn(|axis| match to[axis].strip_prefix('~') {
                Some(offset) => here[axis] + number(offset),
                None => number(to[axis]),
            })
        };
        Place { dimension: self.place.dimension.clone(), at }
    }
}
