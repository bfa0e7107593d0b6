//! A seeded year on a server. Only the busy seconds of each day are ticked.

use std::collections::BTreeSet;
use std::path::Path;
use std::rc::Rc;

use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use rtp_game::PackArea;

use crate::model::{Block, Game, Pack};
use crate::setup::{area, block, grass, install, installed, left, on_grass, pack_for, spots};

const PACK_SIZE: usize = 60;

struct Year<'a> {
    rng: Pcg32,
    release: &'a str,
    world: &'a Path,
    game: Game,
    /// The pack in the world's folder, which the game takes at its next reload.
    installed: Rc<Pack>,
    /// The spots in the order in which packs get them, and how many have been.
    supply: Vec<Block>,
    packed: usize,
    struck: BTreeSet<Block>,
    /// Those struck out by a pack that the game has loaded.
    barred: BTreeSet<Block>,
    spoiled: BTreeSet<Block>,
    joined: usize,
}

impl Year<'_> {
    fn below(&mut self, bound: usize) -> usize {
        self.rng.next_u32() as usize % bound
    }

    fn event(&mut self) {
        let name = format!("player{}", self.joined.saturating_sub(self.below(8)));
        let known = self.game.players.contains_key(&name);
        match self.below(32) {
            0 => {
                self.joined += 1;
                self.game.leave(&format!("player{}", self.joined.saturating_sub(8)));
                self.game.join(&format!("player{}", self.joined));
            }
            1..=3 if known => self.game.leave(&name),
            4..=9 if known => {
                let player = self.game.player(&name);
                (player.online, player.dead, player.spectator) = (true, false, false);
            }
            10 if known => self.game.player(&name).dead = true,
            11 if known => self.game.player(&name).spectator = true,
            12 | 13 if known => self.game.player(&name).fallen = 50,
            14 if known => self.game.player(&name).riding = true,
            15 => self.reload(),
            16 if self.below(3) == 0 => {
                let names: Vec<_> = self.game.players.keys().cloned().collect();
                names.iter().for_each(|name| self.game.leave(name));
                self.game.save(self.world);
                self.reload();
            }
            17 if self.below(4) == 0 => self.game.save(self.world),
            18 => {
                let back = self.below(PACK_SIZE);
                let spot = self.supply[self.packed - 1 - back];
                self.game.blocks.insert(spot, "minecraft:lava");
                self.spoiled.insert(spot);
            }
            19 => self.game.load_ticks = self.below(7) as i32,
            _ if known && self.game.players[&name].online => {
                self.game.try_trigger(&name, "rtp", 1);
            }
            _ => {}
        }
        let (ticks, seen) = (self.below(4) as u32, self.game.teleports.len());
        self.game.tick(ticks);
        for teleport in &self.game.teleports[seen..] {
            assert!(!self.barred.contains(&teleport.to) && !self.spoiled.contains(&teleport.to));
        }
    }

    fn reload(&mut self) {
        self.barred.clone_from(&self.struck);
        self.game.reload(&[&self.installed]);
    }

    fn top_up(&mut self) {
        let area = PackArea::top_up(&installed(self.world), |spot| {
            let claimed = self.below(20) == 0;
            self.struck.extend(claimed.then(|| block(spot)));
            (!claimed).then(grass)
        });
        let fresh = &self.supply[self.packed..][..PACK_SIZE - area.len()];
        self.packed += fresh.len();
        self.installed = pack_for(self.release, [settings(area.spots(on_grass(fresh)))]);
        install(self.world, &self.installed);
    }
}

fn settings(area: PackArea) -> PackArea {
    area.first_join(true).cooldown_seconds(1)
}

fn run(release: &str, seed: u64) {
    let (world, first) =
        (tempfile::tempdir().unwrap(), pack_for(release, [settings(area(PACK_SIZE as i32))]));
    install(world.path(), &first);
    let mut year = Year {
        rng: Pcg32::seed_from_u64(seed),
        release,
        world: world.path(),
        game: Game::new(&first, &["player0"]),
        installed: first,
        supply: spots(4000),
        packed: PACK_SIZE,
        struck: BTreeSet::new(),
        barred: BTreeSet::new(),
        spoiled: BTreeSet::new(),
        joined: 0,
    };
    for day in 1..=365 {
        (0..16).for_each(|_| year.event());
        if day % 7 == 0 {
            year.top_up();
        }
    }
    year.reload();
    year.game.tick(200);
    year.game.save(world.path());

    let Year { mut game, supply, packed, struck, spoiled, .. } = year;
    let (arrivals, unused) =
        (game.arrivals(), BTreeSet::from_iter(installed(world.path()).unused().map(block)));
    let given = BTreeSet::from_iter(arrivals.iter().copied());
    assert!(given.len() == arrivals.len() && given.is_disjoint(&unused), "a spot was repeated");
    let accounted = [&given, &unused, &struck, &spoiled];
    let wasted =
        supply[..packed].iter().filter(|spot| accounted.iter().all(|set| !set.contains(*spot)));
    assert_eq!(wasted.count(), 0);
    assert_eq!(left(&mut game) as usize, unused.len());
    assert!(game.forced.is_empty() && game.hurt.is_empty());
    assert_eq!(game.loads.values().max(), Some(&1));

    let welcomed: Vec<_> =
        game.chat.iter().filter(|(_, text)| text.starts_with("Welcome")).collect();
    assert_eq!(BTreeSet::from_iter(&welcomed).len(), welcomed.len());
    let counts = [given.len(), welcomed.len(), struck.len(), spoiled.difference(&given).count()];
    assert!(counts[0] > 500 && counts.iter().all(|&count| count > 50), "a dull year: {counts:?}");
}

#[test]
fn a_year_without_macros_repeats_and_wastes_no_spot() {
    run("1.20.1", 1);
}

#[test]
fn a_year_on_the_newest_release_repeats_and_wastes_no_spot() {
    run("26.3", 2);
}
