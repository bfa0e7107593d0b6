//! How many commands a pack runs.

use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use rtp_game::{ChunkPos, PackArea, Release};
use rtp_landing::Rule;

use crate::model::{Game, OVERWORLD};
use crate::setup::{area, area_in, new_land, pack, pack_for, spots};

#[test]
fn an_idle_area_runs_at_most_five_commands_a_tick() {
    let busy = new_land(3000).first_join(true).on_respawn(true).back(true).warmup_seconds(3);
    let areas = [busy, area_in("far", OVERWORLD, &spots(1))];
    let mut game = Game::new(&pack_for("26.3", areas), &["alex", "noor", "steve"]);
    game.die("noor");
    game.tick(600);
    game.commands = 0;
    game.tick(100);
    assert_eq!(game.commands, 100 * (5 + 3));
}

#[test]
fn a_pack_of_100_000_places_is_under_2_mib() {
    let mut rng = Pcg32::seed_from_u64(1);
    // Within 100,000 blocks of the middle.
    let mut coordinate = || (rng.next_u32() % 12_500) as i32 - 6250;
    let area = area(0).places((0..100_000).map(|_| ChunkPos::new(coordinate(), coordinate())));
    let pack = rtp_game::Pack::new(Release::named("26.3").unwrap(), [area]).unwrap();
    let bytes = pack.to_zip().unwrap().len();
    assert!(bytes < 2 << 20, "{bytes}");
}

/// From the request until the area is idle again, with the commands of every tick.
fn dearest_teleport(area: PackArea, load_ticks: i32) -> u64 {
    let pack = pack(area.first_join(true).cooldown_seconds(1).require_tag("vip".parse().unwrap()));
    let manifest: serde_json::Value = serde_json::from_str(&pack.files["rtp.json"]).unwrap();
    let counter = format!("rtp:state used.{}", manifest["areas"][0]["batch"].as_str().unwrap());
    let mut game = Game::new(&pack, &["alex"]);
    game.player("alex").tags.insert("vip".into());
    game.load_ticks = load_ticks;
    let cost = |used: i32| {
        game.call(&format!("data modify storage {counter} set value {used}"));
        game.tick(20);
        game.trigger("alex", "rtp");
        let (before, teleports) = (game.commands, game.teleports.len());
        while game.teleports.len() == teleports {
            game.tick(1);
        }
        game.tick(1);
        game.commands - before
    };
    (0..10_000).step_by(331).chain([7, 9_999]).map(cost).max().unwrap()
}

#[test]
fn a_teleport_runs_at_most_300_commands_in_a_pack_of_10_000() {
    let widest = Rule::builder().safety_radius(7).build().unwrap();
    let costs = [(area(10_000), 3), (area(10_000), 8), (area(10_000).rule(widest), 3)]
        .map(|(area, load_ticks)| dearest_teleport(area, load_ticks));
    assert!(costs.iter().all(|&cost| cost <= 300), "{costs:?}");
    // docs/admin/datapack.md gives these.
    assert_eq!(costs, [260, 292, 295]);
}
