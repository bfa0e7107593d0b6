//! One test for each way that a spot can hurt, and the nearest case that does not.

use rtp_landing::Cause::*;
use rtp_landing::{Block, Rule};

use crate::grid::{Grid, built_land_too, nether};

const HARMFUL: &[&str] = &[
    "fire",
    "soul_fire",
    "magma_block",
    "cactus",
    "campfire[lit=false]",
    "soul_campfire[waterlogged=true]",
    "sweet_berry_bush",
    "wither_rose",
    "powder_snow",
    "cobweb",
    "pointed_dripstone",
    "sulfur_spike",
    "potent_sulfur",
    "lava_cauldron",
    "nether_portal",
    "end_portal",
    "end_gateway",
    "tripwire",
    "stone_pressure_plate",
    "tnt",
    "spawner",
    "sculk_shrieker",
];

#[test]
fn harmless_blocks_may_hold_the_feet() {
    let rule = Rule::default();
    for block in [
        "air",
        "cave_air",
        "grass",
        "short_grass",
        "leaf_litter",
        "snow",
        "snow[layers=1]",
        "moss_carpet",
        "rail[waterlogged=false]",
    ] {
        assert_eq!(Grid::meadow().layer(64, block).feet(&rule), Ok(64), "{block}");
    }
}

#[test]
fn nobody_lands_inside_a_block() {
    let rule = Rule::default();
    for block in [
        "snow[layers=2]",
        "snow[layers=x]",
        "oak_fence",
        "oak_slab[type=bottom]",
        "bamboo",
        "oak_leaves",
    ] {
        for y in [64, 65] {
            assert_eq!(
                Grid::meadow().layer(y, block).feet(&rule),
                Err(Obstructed),
                "{block} at {y}"
            );
        }
    }
}

#[test]
fn ground_is_a_full_block_or_nearly() {
    let rule = built_land_too();
    for block in [
        "mud",
        "soul_sand",
        "dirt_path",
        "grass_path",
        "ice",
        "oak_planks",
        "oak_slab[type=double]",
    ] {
        assert_eq!(Grid::meadow().layer(63, block).feet(&rule), Ok(64), "{block}");
    }
    for block in [
        "bedrock",
        "barrier",
        "obsidian",
        "mushroom_stem",
        "crimson_stem",
        "warped_wart_block",
        "frosted_ice",
    ] {
        assert_eq!(Grid::meadow().layer(63, block).feet(&rule), Err(UnfitGround), "{block}");
    }
    for block in ["oak_leaves", "oak_log", "red_mushroom_block", "oak_stairs", "big_dripleaf"] {
        assert_eq!(Grid::meadow().layer(63, block).feet(&rule), Err(Obstructed), "{block}");
        assert_eq!(Grid::cavern().layer(39, block).feet(&nether()), Err(UnfitGround), "{block}");
    }
}

#[test]
fn nobody_lands_in_or_under_water() {
    let rule = Rule::default();
    let lake = Grid::meadow().layers(60..64, "water[level=0]");
    assert_eq!(lake.feet(&rule), Err(Water));
    assert_eq!(lake.clone().layers(50..54, "cave_air").feet(&rule), Err(Water));
    assert_eq!(lake.layer(64, "lily_pad").feet(&rule), Err(Water));
    for block in [
        "kelp",
        "bubble_column",
        "oak_slab[type=bottom,waterlogged=true]",
        "glow_lichen[waterlogged=true]",
    ] {
        assert_eq!(Grid::meadow().layer(64, block).feet(&rule), Err(Water), "{block}");
    }
    assert_eq!(Grid::meadow().layer(63, "copper_grate[waterlogged=true]").feet(&rule), Err(Water));
    assert_eq!(Grid::meadow().layer(70, "oak_leaves[waterlogged=true]").feet(&rule), Err(Water));
}

#[test]
fn corals_are_waterlogged_unless_they_say_otherwise() {
    let rule = Rule::default();
    for block in [
        "tube_coral",
        "dead_fire_coral_fan",
        "horn_coral_wall_fan[facing=east]",
        "sea_pickle",
        "conduit",
    ] {
        assert_eq!(Grid::meadow().layer(64, block).feet(&rule), Err(Water), "{block}");
    }
    assert_eq!(Grid::meadow().layer(64, "dead_tube_coral[waterlogged=false]").feet(&rule), Ok(64));
    assert_eq!(Grid::meadow().layer(63, "dead_tube_coral_block").feet(&built_land_too()), Ok(64));
}

#[test]
fn no_harm_is_at_the_spot_or_in_its_square() {
    let rule = Rule::default();
    let others = [
        ("lava[level=3]", Lava),
        ("somemod:thorns", UnknownBlock),
        ("minecraft:block_of_2030", UnknownBlock),
    ];
    for (block, cause) in HARMFUL.iter().map(|&block| (block, Hazard)).chain(others) {
        for y in 63..=66 {
            assert_eq!(
                Grid::meadow().set(8, y, 8, block).centre(&rule),
                Err(cause),
                "{block} at {y}"
            );
            assert_eq!(
                Grid::meadow().set(9, y, 7, block).centre(&rule),
                Err(cause),
                "{block} at {y}"
            );
        }
        assert_eq!(
            Grid::meadow().layer(62, block).set(10, 64, 8, block).centre(&rule),
            Ok(64),
            "{block}"
        );
    }
}

#[test]
fn snow_does_not_hide_powder_snow() {
    let field = Grid::meadow().layers(62..64, "powder_snow").layer(64, "snow[layers=1]");
    assert_eq!(field.feet(&Rule::default()), Err(Hazard));
}

#[test]
fn the_square_grows_with_the_radius() {
    for radius in 0..=Rule::MAX_SAFETY_RADIUS {
        let rule = Rule::builder().safety_radius(radius).build().unwrap();
        assert_eq!(Grid::meadow().set(8 - radius, 63, 8 + radius, "lava").centre(&rule), Err(Lava));
        assert_eq!(Grid::meadow().set(7 - radius, 63, 8, "lava").centre(&rule), Ok(64));
    }
}

#[test]
fn a_radius_of_zero_still_guards_the_column() {
    let rule = Rule::builder().safety_radius(0).roof(123).build().unwrap();
    assert_eq!(Grid::cavern().feet(&rule), Ok(40));
    assert_eq!(Grid::cavern().layer(39, "magma_block").feet(&rule), Err(Hazard));
    assert_eq!(Grid::cavern().layer(42, "fire").feet(&rule), Err(Hazard));
    assert_eq!(Grid::cavern().layer(50, "lava").feet(&rule), Err(Lava));
}

#[test]
fn a_drop_of_three_is_allowed_and_one_of_four_is_not() {
    let rule = Rule::default();
    let pit = |depth: i32| Grid::meadow().fill(9..=9, 64 - depth..64, 9..=9, "air");
    assert_eq!(pit(3).centre(&rule), Ok(64));
    assert_eq!(pit(4).centre(&rule), Err(Drop));
    assert_eq!(pit(4).centre(&Rule::builder().max_drop(4).build().unwrap()), Ok(64));
    assert_eq!(pit(16).centre(&Rule::builder().max_drop(255).build().unwrap()), Err(Drop));
}

#[test]
fn a_short_fall_must_end_well() {
    let rule = Rule::default();
    let pit = |bottom| Grid::meadow().fill(9..=9, 55..64, 8..=8, "air").set(9, 61, 8, bottom);
    assert_eq!(pit("water").centre(&rule), Ok(64));
    assert_eq!(pit("lava").centre(&rule), Err(Lava));
    assert_eq!(pit("pointed_dripstone").centre(&rule), Err(Hazard));
    assert_eq!(pit("somemod:acid").centre(&rule), Err(UnknownBlock));
    for flimsy in ["oak_trapdoor[open=true]", "big_dripleaf", "ladder", "vine"] {
        assert_eq!(pit(flimsy).centre(&rule), Err(Drop), "{flimsy}");
    }
}

#[test]
fn nobody_lands_in_or_beside_the_void() {
    let rule = Rule::default();
    assert_eq!(Grid::air(0..16).feet(&rule), Err(Void));
    assert_eq!(Grid::air(0..0).feet(&rule), Err(Void));
    assert_eq!(Grid::air(0..16).feet(&nether()), Err(Void));
    let pillars = Grid::air(0..16)
        .fill_where(Block::new("stone"), |x, y, z| y < 9 && x % 4 == 2 && z % 4 == 2);
    assert_eq!(pillars.feet(&rule), Err(Void));
    let bridge = Grid::air(-64..-60).fill(.., ..-63, 8..10, "end_stone");
    assert_eq!(bridge.centre(&rule), Err(Drop));
    assert_eq!(bridge.fill(.., ..-63, 7..8, "end_stone").centre(&rule), Ok(-63));
}

#[test]
fn loose_ground_needs_something_under_it() {
    let rule = built_land_too();
    for loose in ["sand", "gravel", "red_concrete_powder", "suspicious_sand"] {
        let dune = Grid::meadow().layers(58..64, loose);
        assert_eq!(dune.feet(&rule), Ok(64));
        for below in ["cave_air", "water", "lava"] {
            assert_eq!(
                dune.clone().layer(57, below).feet(&rule),
                Err(FallingBlock),
                "{loose} on {below}"
            );
        }
        let over_the_void = |depth| Grid::air(0..depth).layers(.., loose).feet(&rule);
        assert_eq!([over_the_void(8), over_the_void(9)], [Err(FallingBlock), Ok(9)], "{loose}");
    }
}

#[test]
fn nothing_overhead_can_fall_or_pour() {
    let (sky, roof) = (built_land_too(), nether().to_builder().allow_built(true).build().unwrap());
    for (block, cause) in [
        ("lava", Lava),
        ("water", Water),
        ("pointed_dripstone", Hazard),
        ("anvil", Hazard),
        ("somemod:boulder", UnknownBlock),
    ] {
        assert_eq!(Grid::meadow().set(8, 78, 8, block).centre(&sky), Err(cause), "{block}");
        assert_eq!(Grid::cavern().layer(50, block).feet(&roof), Err(cause), "{block}");
        assert_eq!(Grid::cavern().layer(51, block).feet(&roof), Ok(40), "{block}");
    }
    assert_eq!(Grid::cavern().layer(50, "gravel").feet(&roof), Err(FallingBlock));
    assert_eq!(Grid::meadow().set(9, 78, 9, "lava").centre(&sky), Err(Lava));
    assert_eq!(Grid::cavern().set(7, 50, 8, "lava").centre(&roof), Err(Lava));
    let ledge = Grid::meadow().fill(9..10, 64..67, .., "stone").set(9, 67, 8, "lava");
    assert_eq!(ledge.centre(&sky), Err(Lava));
}

#[test]
fn under_a_sky_only_the_surface_counts() {
    let rule = Rule::default();
    let forest =
        Grid::meadow().layers(52..56, "cave_air").layers(70..72, "oak_leaves").layer(72, "oak_log");
    assert_eq!(forest.feet(&rule), Ok(64));
    assert_eq!(Grid::meadow().layers(65..70, "oak_leaves").feet(&rule), Err(Obstructed));
    assert_eq!(Grid::meadow().layer(75, "barrier").feet(&rule), Err(UnfitGround));
    assert_eq!(Grid::meadow().layer(79, "stone").feet(&rule), Ok(80));
}

#[test]
fn under_a_roof_nobody_lands_on_it_or_in_a_crack() {
    let rule = nether();
    let rock = Grid::cavern().layers(40..50, "netherrack");
    assert_eq!(rock.feet(&rule), Err(Obstructed));
    assert_eq!(rock.clone().layer(140, "stone").feet(&rule), Err(Obstructed));
    assert_eq!(rock.clone().layer(80, "air").feet(&rule), Err(Obstructed));
    assert_eq!(rock.clone().layer(80, "air").layers(90..92, "air").feet(&rule), Ok(90));
    assert_eq!(rock.clone().layers(121.., "air").feet(&rule), Ok(121));
    assert_eq!(rock.clone().layers(122.., "air").feet(&rule), Err(Obstructed));
    assert_eq!(rock.layers(20..32, "lava").layers(32..110, "air").feet(&rule), Err(Lava));
}

#[test]
fn nobody_is_walled_in() {
    let rule = nether();
    let rock = Grid::cavern().layers(40..50, "netherrack");
    let tunnel = |length: u8| rock.clone().fill(3..3 + length, 60..62, 8..9, "air");
    assert_eq!(tunnel(8).centre(&rule), Err(WalledIn));
    assert_eq!(tunnel(9).centre(&rule), Ok(60));
    assert_eq!(
        tunnel(8).fill(11..12, 60..62, 9..10, "air").centre(&rule),
        Err(WalledIn),
        "diagonal"
    );
    assert!(rock.clone().fill(7..9, 60..63, 7..9, "air").feet(&rule).is_err());

    let step = tunnel(8).fill(11..12, 61..64, 8..9, "air");
    assert_eq!(step.centre(&rule), Err(WalledIn), "no room to jump");
    assert_eq!(step.clone().set(10, 62, 8, "air").centre(&rule), Ok(60));
    let two_high = step.fill(10..11, 62..64, 8..9, "air").set(11, 61, 8, "netherrack");
    assert_eq!(two_high.centre(&rule), Err(WalledIn));

    let pen = Grid::meadow().layer(64, "oak_fence").fill(7..9, 64..65, 7..9, "air");
    assert_eq!(pen.centre(&Rule::default()), Err(WalledIn));
    assert_eq!(pen.centre(&Rule::builder().min_room(4).build().unwrap()), Ok(64));
}

#[test]
fn numeric_blocks_are_judged_by_their_data_too() {
    let rule = Rule::default();
    let with = |at, id, data| {
        Grid::meadow().fill_where(Block::legacy(id, data), |_, y, _| y == at).feet(&rule)
    };
    assert_eq!(with(64, 78, 0), Ok(64), "one layer of snow");
    assert_eq!(with(64, 78, 3), Err(Obstructed), "four layers of snow");
    assert_eq!(with(64, 175, 10), Ok(64), "the upper half of a tall plant");
    assert_eq!(with(64, 8, 5), Err(Water));
    assert_eq!(with(63, 10, 2), Err(Lava));
    assert_eq!(with(63, 213, 0), Err(Hazard), "magma");
    assert_eq!(with(70, 99, 5), Ok(64), "a mushroom's cap");
    assert_eq!(with(70, 99, 10), Err(UnfitGround), "a mushroom's stem");
    assert_eq!(with(70, 43, 0), Err(UnfitGround), "a double slab");
    assert_eq!(with(63, 256 + 2, 0), Err(UnknownBlock), "the low byte is that of grass");
}

#[test]
fn dry_land_does_not_count_if_it_is_unfinished_lived_in_or_denied() {
    let rule = Rule::builder().max_inhabited_ticks(100).build().unwrap();
    assert_eq!(Grid { finished: false, ..Grid::meadow() }.feet(&rule), Err(Unfinished));
    assert_eq!(Grid { inhabited: 101, ..Grid::meadow() }.feet(&rule), Err(Inhabited));
    assert_eq!(Grid { inhabited: 100, ..Grid::meadow() }.feet(&rule), Ok(64));
    for biome in
        ["minecraft:deep_ocean", "deep_warm_ocean", "frozen_river", "the_void", "small_end_islands"]
    {
        assert_eq!(Grid::meadow().biome(biome).feet(&rule), Err(DeniedBiome), "{biome}");
    }
    assert_eq!(Grid::meadow().biome("somemod:ocean").feet(&rule), Ok(64));
}

#[test]
fn a_chunk_taller_than_any_world_is_refused() {
    let at = |bottom| Grid::air(bottom..bottom + 1).layers(.., "stone").feet(&Rule::default());
    assert_eq!([at(-2048), at(2047)], [Ok(-2047), Ok(2048)]);
    assert_eq!([at(-2049), at(2048), at(i32::MIN)], [Err(Height); 3]);
}
