//! Reading an installed pack, and going on from it.

use std::fs;
use std::path::Path;
use std::rc::Rc;

use rtp_game::{GameId, Installed, PackArea, Trigger};
use tempfile::tempdir;

use crate::model::{Block, Game, Pack};
use crate::setup::{
    RELEASES, area, block, grass, install, installed, left, on_grass, pack, pack_for, places,
    spots, teleport, told,
};

/// Written by rtp 0.1.0: `datapack -n 105 --seed 1 --cooldown 10 --game-version 1.21.4` on a demo world.
fn released() -> Rc<Pack> {
    Pack::read(include_bytes!("pack-0.1.0.zip"))
}

/// Makes the model's land fit these spots.
fn level(game: &mut Game, spots: &[Block]) {
    for &[x, y, z] in spots {
        for (x, z) in (x - 1..=x + 1).flat_map(|x| (z - 1..=z + 1).map(move |z| (x, z))) {
            game.blocks.insert([x, y - 1, z], "minecraft:grass_block");
            game.blocks.extend((y..y + 3).map(|y| ([x, y, z], "minecraft:air")));
        }
    }
}

fn unpack(pack: &Pack, folder: &Path) {
    for (path, text) in &pack.files {
        fs::create_dir_all(folder.join(path).parent().unwrap()).unwrap();
        fs::write(folder.join(path), text).unwrap();
    }
}

#[test]
fn a_top_up_from_a_late_save_brings_no_spot_back_and_strikes_out_the_bad() {
    let spots = spots(30);
    for release in RELEASES {
        let (world, first) = (tempdir().unwrap(), pack_for(release, [area(25)]));
        install(world.path(), &first);
        assert!(!installed(world.path()).is_saved());
        let mut game = Game::new(&first, &["alex"]);
        (0..2).for_each(|_| teleport(&mut game, "alex"));
        game.save(world.path());
        (0..2).for_each(|_| teleport(&mut game, "alex"));

        let before = installed(world.path());
        assert!(before.unused().map(block).eq(spots[2..25].iter().copied()));
        let judge = |spot| (!spots[4..22].contains(&block(spot))).then(grass);
        let topped =
            PackArea::top_up(&before, judge).spots(on_grass(&spots[25..])).cooldown_seconds(0);
        // The next spot is loading when it is struck out.
        game.trigger("alex", "rtp");
        game.tick(1);
        game.reload(&[&pack_for(release, [topped.salt(9)])]);
        assert_eq!(left(&mut game), 8);
        (0..9).for_each(|_| teleport(&mut game, "alex"));
        assert_eq!(game.arrivals(), [&spots[..4], &spots[22..]].concat());
        assert!(game.forced.is_empty());
    }
}

#[test]
fn a_world_with_the_released_packs_scores_and_storage_goes_on() {
    let (world, old) = (tempdir().unwrap(), released());
    install(world.path(), &old);
    let spots: Vec<_> = installed(world.path()).spots().map(block).collect();
    assert_eq!(spots.len(), 105);
    let mut game = Game::new(&old, &["alex", "kai", "noor", "steve"]);
    level(&mut game, &spots);
    teleport(&mut game, "alex");
    game.save(world.path());
    game.player("kai").fallen = 40;
    teleport(&mut game, "kai");
    assert_eq!(game.hurt, ["kai"], "the model must show the fault that the new pack mends");
    // Two are waiting when the pack is replaced, and one of them has left.
    game.trigger("noor", "rtp");
    game.trigger("steve", "rtp");
    game.tick(1);
    game.leave("noor");
    ["alex", "kai"].iter().for_each(|player| game.put(player, [9000, 64, 9000]));

    let topped = PackArea::top_up(&installed(world.path()), |_| Some(grass()));
    game.reload(&[&pack(topped.cooldown_seconds(10).first_join(true))]);
    game.join("noor");
    teleport(&mut game, "alex");
    assert_eq!(told(&mut game), ["You can teleport again in 8 s."]);
    assert!(game.teleports.iter().map(|it| &it.player).eq(["alex", "kai", "steve"]));
    assert_eq!(game.arrivals(), [spots[0], spots[1], spots[4]]);
    assert!(left(&mut game) == 100 && game.forced.is_empty());

    // The same spots, written anew, have the counter that they had.
    let again = PackArea::new(Trigger::default(), GameId::overworld()).spots(on_grass(&spots));
    game.reload(&[&pack(again)]);
    assert_eq!(left(&mut game), 100);
}

#[test]
fn a_world_with_the_scores_and_storage_of_the_0_2_0_pack_goes_on() {
    // `datapack -n 12 --seed 1 --cooldown 10 --first-join --game-version 1.21.4` on a demo world.
    let (world, old) = (tempdir().unwrap(), Pack::read(include_bytes!("pack-0.2.0.zip")));
    install(world.path(), &old);
    let spots: Vec<_> = installed(world.path()).spots().map(block).collect();
    let mut game = Game::new(&old, &["alex", "steve"]);
    level(&mut game, &spots);
    teleport(&mut game, "alex");
    game.save(world.path());
    game.put("alex", [9000, 64, 9000]);
    // One waits, with a chunk loading, when the game and the pack are replaced.
    game.trigger("steve", "rtp");
    game.tick(1);

    let topped = PackArea::top_up(&installed(world.path()), |_| Some(grass()));
    let area = topped.cooldown_seconds(10).first_join(true).on_respawn(true).warmup_seconds(1);
    game.reload(&[&pack_for("26.3", [area.places(places(2))])]);
    teleport(&mut game, "alex");
    assert_eq!(told(&mut game).last().unwrap(), "You can teleport again in 10 s.");
    assert!(game.teleports.iter().map(|it| &it.player).eq(["alex", "steve"]));
    assert_eq!(game.arrivals(), spots[..2]);
    assert!(left(&mut game) == 12 && game.forced.is_empty());
}

#[test]
fn folders_are_read_and_other_packs_are_ignored() {
    for (pack, count) in [(released(), 105), (pack(area(3)), 3)] {
        let world = tempdir().unwrap();
        let packs = world.path().join("datapacks");
        unpack(&pack, &packs.join("unzipped"));
        fs::create_dir(packs.join("other")).unwrap();
        for file in ["other/pack.mcmeta", "broken.zip", "notes.txt"] {
            fs::write(packs.join(file), "{}").unwrap();
        }
        assert_eq!(installed(world.path()).unused().len(), count);
    }
}

#[test]
fn damage_is_an_error_that_names_the_file_and_the_cause() {
    let (new, old) = (pack(area(3)), released());
    let manifest = |from: &str, to: &str| new.files["rtp.json"].replace(from, to).into_bytes();
    let batch = new.files["rtp.json"].split('"').find(|it| it.starts_with("batch_")).unwrap();
    let storage =
        |used| fastnbt::nbt!({ "data": { "contents": { "state": { "used": { batch: used } } } } });
    let storage = |used: fastnbt::Value| fastnbt::to_bytes(&storage(used)).unwrap();
    let (json, dat) = ("datapacks/rtp/rtp.json", "data/command_storage_rtp.dat");
    for (pack, file, bytes, words) in [
        (&new, json, b"{\"format\":1,".to_vec(), "rtp.json: EOF"),
        (&new, json, manifest("\"format\":2", "\"format\":3"), "format 3 is of a newer rtp"),
        (&new, json, manifest("[2,", "[1,"), "numbering"),
        (&new, json, manifest("\"places\":[]", "\"places\":[[2,0,0]]"), "numbering"),
        (&new, json, manifest(batch, "batch_1 run say"), "numbering"),
        (&new, json, manifest("overworld", "a b"), "NAMESPACE:NAME"),
        (
            &old,
            "datapacks/rtp/data/rtp/function/spots/1.mcfunction",
            Vec::new(),
            "spots/1.mcfunction",
        ),
        (&new, "datapacks/copy.zip", new.zip.clone(), "both have /trigger rtp"),
        (&new, dat, Vec::new(), "command_storage_rtp.dat: "),
        (&new, dat, storage((-1).into()), "is not a count"),
        (&new, dat, storage("two".into()), "is not a count"),
    ] {
        let world = tempdir().unwrap();
        unpack(pack, &world.path().join("datapacks/rtp"));
        fs::create_dir(world.path().join("data")).unwrap();
        fs::write(world.path().join(file), bytes).unwrap();
        let error = Installed::read(world.path()).unwrap().area(&Trigger::default()).unwrap_err();
        assert!(error.to_string().contains(words), "{error}");
    }
}
