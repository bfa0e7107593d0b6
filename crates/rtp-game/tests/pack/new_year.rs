//! A seeded year on a world that starts empty, with one pack and no admin. Only the busy seconds of
//! each day are ticked.

use std::collections::{BTreeMap, BTreeSet};

use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use rtp_game::{Message, Price};
use rtp_landing::Rule;

use crate::model::Land;
use crate::oracle::Oracle;
use crate::setup::{new_land, new_server, pack_for};

const PLAYERS: [&str; 4] = ["alex", "kai", "noor", "steve"];
const LEVELS: i32 = 1000;

fn run(release: &str, seed: u64) {
    let area =
        new_land(1000).cooldown_seconds(5).warmup_seconds(1).price(Price::levels(2).unwrap());
    let pack = pack_for(release, [area]);
    let mut game = new_server(&pack, Land::seeded(seed), &PLAYERS);
    PLAYERS.iter().for_each(|name| game.player(name).levels = LEVELS);
    let mut rng = Pcg32::seed_from_u64(seed);
    let mut below = |bound: u32| rng.next_u32() % bound;
    for _ in 0..365 * 4 {
        let name = PLAYERS[below(4) as usize];
        match below(24) {
            0 => game.reload(&[&pack]),
            1 => game.leave(name),
            2 => game.die(name),
            3 => game.player(name).fallen = 50,
            4 => (game.load_ticks, game.generate_ticks) = (below(7) as i32, below(200) as i32),
            5..12 => {
                let player = game.player(name);
                (player.online, player.dead, player.jailed) = (true, false, below(12) == 0);
            }
            _ if game.players[name].online => {
                game.try_trigger(name, "rtp", 1);
                game.tick(below(10));
                match below(12) {
                    0 => game.damage(name),
                    1 => game.player(name).place.at[0] += 1.0,
                    2 => game.leave(name),
                    _ => {}
                }
            }
            _ => {}
        }
        game.tick(below(70));
    }
    PLAYERS.iter().for_each(|name| game.leave(name));
    game.tick(4000);

    let (arrivals, rule) = (game.arrivals(), Rule::default());
    let chunks = BTreeSet::from_iter(arrivals.iter().map(|[x, _, z]| [x >> 4, z >> 4]));
    assert_eq!(chunks.len(), arrivals.len(), "a place was repeated");
    let oracle = Oracle { game: &game, rule: &rule };
    assert_eq!(arrivals.iter().find_map(|&spot| Some((spot, oracle.fault(spot)?))), None);
    let mut levels = BTreeMap::from(PLAYERS.map(|name| (name, LEVELS)));
    game.teleports.iter().for_each(|it| *levels.get_mut(it.player.as_str()).unwrap() -= 2);
    assert!(levels.iter().all(|(name, &levels)| game.players[*name].levels == levels));
    assert!(game.forced.is_empty() && game.hurt.is_empty() && game.busiest <= 3000);

    let told =
        |message: Message| game.chat.iter().filter(|it| it.1 == message.default_text()).count();
    let failed = game.generated.len() - arrivals.len();
    let counts =
        [failed, told(Message::Cancelled), told(Message::NoSafeSpot), told(Message::Searching)];
    assert!(
        arrivals.len() > 150 && counts.iter().all(|&count| count > 5),
        "a dull year: {} {counts:?}",
        arrivals.len()
    );
}

#[test]
fn a_year_on_the_oldest_release_hurts_nobody_and_charges_only_arrivals() {
    run("1.19.4", 1);
}

#[test]
fn a_year_on_the_newest_release_hurts_nobody_and_charges_only_arrivals() {
    run("26.3", 2);
}
