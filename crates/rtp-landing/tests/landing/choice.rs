//! Which of several safe spots is chosen, and what a verdict tells.

use rtp_landing::{Block, BlockPos, Cause, ChunkPos, Columns, Judge, Rule};

use crate::grid::{Grid, nether};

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
    let rule = Rule::default();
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
