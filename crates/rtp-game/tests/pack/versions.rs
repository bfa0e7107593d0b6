//! A pack in a game that it was not written for.

use rtp_game::Release;

use crate::model::{Game, Pack};
use crate::setup::{area, install, installed, pack_for, teleport, told};

/// One release of each pack format.
const FORMATS: [(&str, u64); 16] = [
    ("1.19.4", 12),
    ("1.20.1", 15),
    ("1.20.2", 18),
    ("1.20.4", 26),
    ("1.20.6", 41),
    ("1.21.1", 48),
    ("1.21.3", 57),
    ("1.21.4", 61),
    ("1.21.5", 71),
    ("1.21.6", 80),
    ("1.21.8", 81),
    ("1.21.10", 88),
    ("1.21.11", 94),
    ("26.1.2", 101),
    ("26.2", 107),
    ("26.3", 121),
];

#[test]
fn no_later_game_is_stopped_and_each_says_so() {
    for (release, own) in FORMATS {
        let zip = &pack_for(release, [area(1).first_join(true).menu(true)]).zip;
        let later = FORMATS.map(|(_, format)| format).into_iter().chain([200]);
        for format in later.filter(|&format| format >= own) {
            let pack = Pack::read_in(zip, Some(format)).expect("the server does not start");
            let said = told(&mut Game::new(&pack, &["alex"]));
            // 1.20.1 has no overlays, and runs a pack for 1.19.4 as it is.
            let expected = usize::from(format != own && format > 15);
            assert_eq!(said.len(), expected, "{release} in {format}");
            assert!(said.iter().all(|text| text.contains(&format!("for Minecraft {release},"))));
        }
    }
}

#[test]
fn a_pack_goes_on_in_a_later_game_and_takes_no_old_player_for_a_new_one() {
    let zip = &pack_for("1.21.4", [area(2).first_join(true)]).zip;
    for (format, new_players_sent) in [(101, 1), (121, 0)] {
        let mut game = Game::new(&Pack::read_in(zip, Some(format)).unwrap(), &["alex"]);
        game.join("new");
        game.tick(20);
        assert_eq!(game.teleports.len(), new_players_sent);
        teleport(&mut game, "alex");
        assert_eq!(game.teleports.len(), new_players_sent + 1);
    }
}

#[test]
fn the_released_pack_stops_26_3_and_an_installed_one_tells() {
    let new = pack_for("1.21.4", [area(1).first_join(true)]);
    for (pack, stops) in [(Pack::read(include_bytes!("pack-0.2.0.zip")), true), (new, false)] {
        assert_eq!(Pack::read_in(&pack.zip, Some(121)).is_err(), stops);
        let world = tempfile::tempdir().unwrap();
        install(world.path(), &pack);
        let area = installed(world.path());
        let [own, later] = ["1.21.4", "1.21.5"].map(|name| Release::named(name).unwrap());
        assert_eq!((area.stops_later_games(), area.release()), (stops, Some(own)));
        assert!(area.is_for(own) && !area.is_for(later));
    }
}
