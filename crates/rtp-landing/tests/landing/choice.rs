//! Which of several safe spots is chosen, and what a verdict tells.

use rtp_landing::{Block, BlockPos, Cause, ChunkPos, Columns, Judge, Rule};

use crate::grid::{Grid, built_land_too, nether};

#[test]
fn the_one_safe_column_is_found_at_negative_coordinates() {
    let island = Grid::meadow().layer(63, "lava").fill(13.., 63..64, ..3, "stone");
    let island = Grid { position: ChunkPos::new(-1, -33), ..island };
    let landing = Judge::new().judge(&Rule::default(), &island, Columns::ALL).unwrap();
    assert_eq!(landing.feet, BlockPos::new(-2, 64, -527));
    assert_eq!((landing.ground, landing.biome), ("stone".into(), Some("plains".into())));
}

#[test]
fn level_natural_ground_beats_a_higher_ridge_or_roof() {
    let rule = built_land_too();
    assert_eq!(Grid::meadow().spot(&rule), Ok((7, 64, 7)));
    assert_eq!(Grid::meadow().fill(7..9, 64..66, .., "stone").feet(&rule), Ok(64));
    assert_eq!(Grid::meadow().fill(4..12, 68..69, 4..12, "oak_planks").feet(&rule), Ok(64));
    assert_eq!(Grid::meadow().layer(68, "oak_planks").feet(&rule), Ok(69));
}

#[test]
fn a_cavern_beats_a_crawlway_and_a_tunnel_under_the_lava_sea() {
    let rock = Grid::cavern().layers(20..24, "air").layers(34..36, "air");
    assert_eq!(rock.feet(&nether()), Ok(40));
    assert_eq!(rock.layers(40..50, "netherrack").feet(&nether()), Ok(20));
}

#[test]
fn the_range_of_heights_picks_a_floor_under_a_roof_and_never_a_cave_under_a_sky() {
    let floors = Grid::cavern().layers(80..90, "air");
    let between = |min, max| nether().to_builder().min_y(min).max_y(max);
    assert_eq!(floors.feet(&between(41, 80).build().unwrap()), Ok(80));
    assert_eq!(floors.feet(&between(41, 79).build().unwrap()), Err(Cause::Height));
    let caves = Grid::meadow().layers(52..56, "air");
    assert_eq!(caves.feet(&between(0, 63).sky().build().unwrap()), Err(Cause::Height));
    assert_eq!(caves.feet(&between(64, 64).sky().build().unwrap()), Ok(64));
}

#[test]
fn the_spot_keeps_to_the_given_columns_and_its_square_to_the_chunk() {
    let (rule, mut judge, meadow) = (Rule::default(), Judge::new(), Grid::meadow());
    let west = |edge| Columns::from_fn(|x, _| x < edge);
    assert_eq!(judge.judge(&rule, &meadow, west(2)).unwrap().feet.x, 1);
    for within in [west(1), Columns::NONE] {
        assert_eq!(judge.judge(&rule, &meadow, within).unwrap_err().cause, Cause::ChunkEdge);
    }
    let bank = meadow.clone().fill(2..3, 63..64, .., "lava");
    assert_eq!(judge.judge(&rule, &bank, west(2)).unwrap_err().cause, Cause::Lava);

    assert_eq!(judge.explain(&rule, &meadow, 0, 5).unwrap_err().cause, Cause::ChunkEdge);
    let sea = meadow.layer(63, "water");
    assert_eq!(judge.explain(&rule, &sea, 0, 5).unwrap_err().cause, Cause::Water);
}

#[test]
fn a_chunk_is_refused_for_what_most_of_it_is() {
    let (rule, mut judge) = (Rule::default(), Judge::new());
    let sea =
        Grid::meadow().layer(63, "water").fill(7..9, 63..66, 7..9, "somemod:buoy").biome("ocean");
    let refusal = judge.judge(&rule, &sea, Columns::ALL).unwrap_err();
    assert_eq!((refusal.cause, refusal.biome), (Cause::Water, Some("ocean".into())));

    let bog = Grid::meadow().layer(63, "somemod:peat").fill(7..9, 63..64, 7..9, "water");
    let refusal = judge.judge(&rule, &bog, Columns::ALL).unwrap_err();
    assert_eq!(refusal.cause, Cause::UnknownBlock);
    assert_eq!(refusal.block.unwrap().1.to_string(), "somemod:peat");
}

#[test]
fn a_column_is_explained_by_the_nearest_block_that_decided() {
    let rule = Rule::builder().safety_radius(3).build().unwrap();
    let grid = Grid::meadow()
        .set(6, 65, 6, "cactus")
        .fill_where(Block::legacy(81, 0), |x, y, z| (x, y, z) == (4, 65, 2));
    let refusal = Judge::new().explain(&rule, &grid, 4, 3).unwrap_err();
    assert_eq!((refusal.cause, refusal.feet), (Cause::Hazard, Some(BlockPos::new(4, 64, 3))));
    assert_eq!(refusal.block, Some((BlockPos::new(4, 65, 2), "cactus".into())));
}

#[test]
fn a_warm_judge_allocates_nothing() {
    let pen = Grid::meadow().layer(64, "oak_fence").fill(7..9, 64..65, 7..9, "air");
    let cases =
        [(Grid::meadow(), Rule::default()), (pen, Rule::default()), (Grid::cavern(), nether())];
    let mut judge = Judge::new();
    let mut safe = || {
        cases.iter().filter(|(grid, rule)| judge.judge(rule, grid, Columns::ALL).is_ok()).count()
    };
    safe();
    assert_eq!(allocation_counter::measure(|| assert_eq!(safe(), 2)).count_total, 0);
}

#[test]
fn the_ground_that_most_of_the_chunk_has_beats_what_stands_in_it() {
    let rule = built_land_too();
    let rough =
        || Grid::meadow().fill_where(Block::new("dirt"), |x, y, z| y == 64 && x % 3 + z % 3 == 0);
    for (case, grid) in [
        ("a spire at the edge", Grid::meadow().fill(..7, 64..78, ..7, "stone")),
        ("a flat spire in rough land", rough().fill(..7, 64..78, ..7, "stone")),
        ("a shaft at the edge", rough().fill(..7, 50..65, ..7, "air")),
        ("a hall", rough().fill(..13, 64..70, ..13, "oak_planks")),
    ] {
        assert_eq!(grid.feet(&rule), Ok(64), "{case}");
    }
    let plateau = Grid::meadow().fill(..11, 64..78, .., "stone");
    assert_eq!(plateau.feet(&rule), Ok(78));
}

#[test]
fn a_floor_that_reaches_the_edge_beats_a_sealed_one_which_beats_none() {
    let sealed = Grid::cavern().layers(40..50, "netherrack").fill(3..13, 40..44, 3..13, "air");
    assert_eq!(sealed.feet(&nether()), Ok(40));
    assert_eq!(sealed.layers(80..82, "air").feet(&nether()), Ok(80));
}

#[test]
fn dead_ends_are_passed_over_until_none_is_left() {
    let (rule, mut judge, grid) = (nether(), Judge::new(), Grid::cavern().layers(80..90, "air"));
    let mut feet = |dead_ends: &[_]| {
        let verdict = judge.judge_elsewhere(&rule, &grid, Columns::ALL, dead_ends);
        verdict.map(|spot| spot.feet.y).map_err(|refusal| refusal.cause)
    };
    assert_eq!(feet(&[(40, Columns::ALL)]), Ok(80));
    assert_eq!(feet(&[(40, Columns::ALL), (80, Columns::ALL)]), Err(Cause::NoWayOut));
}

#[test]
fn a_given_place_is_judged_whether_or_not_it_is_the_best() {
    let cause = |rule: &Rule, grid: &Grid, (x, y)| {
        Judge::new().judge_place(rule, grid, BlockPos::new(x, y, 8)).err().map(|it| it.cause)
    };
    let floors = Grid::cavern().layers(80..90, "air").set(4, 80, 9, "fire");
    for (place, expected) in [
        ((8, 80), None),
        ((8, 81), Some(Cause::Void)),
        ((8, 79), Some(Cause::Obstructed)),
        ((4, 80), Some(Cause::Hazard)),
        ((0, 80), Some(Cause::ChunkEdge)),
        ((8, 128), Some(Cause::Height)),
        ((8, i32::MAX), Some(Cause::Height)),
    ] {
        assert_eq!(cause(&nether(), &floors, place), expected, "{place:?}");
    }
    let built_over = Grid::meadow().set(8, 70, 8, "stone");
    assert_eq!(cause(&Rule::default(), &built_over, (8, 64)), Some(Cause::Obstructed));
    assert_eq!(cause(&Rule::default(), &built_over, (7, 64)), None);
}

#[test]
fn ice_is_ground_unless_it_floats() {
    let (rule, lake) = (Rule::default(), Grid::meadow().layers(50..63, "water"));
    assert_eq!(lake.clone().layer(63, "ice").feet(&rule), Err(Cause::Water));
    assert_eq!(lake.clone().layers(60..64, "packed_ice").feet(&rule), Err(Cause::Water));
    assert_eq!(lake.layer(63, "oak_planks").feet(&built_land_too()), Ok(64));
    assert_eq!(Grid::meadow().layer(63, "ice").feet(&rule), Ok(64));
}

#[test]
fn structures_are_denied_under_the_names_of_every_version() {
    let rule = Rule::default();
    for name in ["minecraft:fortress", "Fortress", "EndCity", "endcity", "Pillager_Outpost"] {
        assert!(!rule.allows_structure(name), "{name}");
    }
    for name in ["minecraft:village_plains", "Mineshaft", "somemod:fortress", "fortress_ruin"] {
        assert!(rule.allows_structure(name), "{name}");
    }
    let changed = Rule::builder().allow_structure("EndCity").deny_structure("somemod:Tower");
    let changed = changed.deny_structure("village").allow_structure("village_snowy");
    let changed = changed.build().unwrap();
    let names = ["end_city", "village_snowy", "somemod:tower", "village_taiga", "Village"];
    assert_eq!(names.map(|it| changed.allows_structure(it)), [true, true, false, false, false]);
}
