//! Land that players live on, and the generated things that look like it.

use rtp_landing::{Artifact, BlockPos, Cause, Columns, Judge, Rule, vanilla_blocks};

use crate::grid::{Grid, built_land_too};

/// A meadow with room for caves under it.
fn deep() -> Grid {
    Grid::air(-32..80).layers(..63, "stone").layer(63, "grass_block")
}

fn under(structure: &'static str, grid: Grid) -> Grid {
    Grid { structures: vec![structure], ..grid }
}

#[test]
fn a_quarter_of_an_hour_is_the_limit_unless_it_is_off() {
    let lived_in = |inhabited| Grid { inhabited, ..Grid::meadow() };
    assert_eq!(lived_in(18_000).feet(&Rule::default()), Ok(64));
    assert_eq!(lived_in(18_001).feet(&Rule::default()), Err(Cause::Inhabited));
    assert_eq!(lived_in(18_001).feet(&built_land_too()), Err(Cause::Inhabited));
    let off = Rule::builder().max_inhabited_ticks(None).build().unwrap();
    assert_eq!(lived_in(u64::MAX).feet(&off), Ok(64));
}

#[test]
fn a_spot_is_on_natural_ground() {
    for ground in ["oak_planks", "glass", "farmland", "cobblestone", "red_concrete_powder"] {
        let floor = Grid::meadow().layer(63, ground);
        assert_eq!(floor.feet(&Rule::default()), Err(Cause::Built), "{ground}");
        assert_eq!(floor.feet(&built_land_too()), Ok(64), "{ground}");
    }
    let natural = "terracotta orange_terracotta red_sand sandstone coal_ore nether_quartz_ore \
                   dripstone_block packed_ice muddy_mangrove_roots calcite";
    for ground in natural.split(' ') {
        assert_eq!(Grid::meadow().layer(63, ground).feet(&Rule::default()), Ok(64), "{ground}");
    }
}

#[test]
fn what_only_players_make_costs_the_chunk_at_any_depth() {
    let made = "red_bed blast_furnace oak_wall_hanging_sign wall_sign chest waxed_copper_chest \
                barrel crafting_table hopper lime_shulker_box ender_chest somemod:iron_furnace";
    for block in made.split(' ') {
        let base = deep().set(15, -30, 0, block);
        let refusal = Judge::new().judge(&Rule::default(), &base, Columns::ALL).unwrap_err();
        let culprit = Some((BlockPos::new(15, -30, 0), block.into()));
        assert_eq!((refusal.cause, refusal.block), (Cause::Built, culprit));
        assert_eq!(base.feet(&built_land_too()), Ok(64), "{block}");
    }
}

#[test]
fn no_natural_block_is_an_artifact() {
    let rule = Rule::default();
    for (name, class) in rule.blocks().filter(|(name, _)| Artifact::of(*name).is_some()) {
        assert!(!rule.lands_on(class) || name.ends_with("_concrete_powder"), "{name}");
    }
    assert_eq!(vanilla_blocks().filter(|&it| Artifact::of(it) == Some(Artifact::Bed)).count(), 17);
    for name in ["bedrock", "bee_nest", "cut_copper", "somemod:flower_bed", "somemod:design", ""] {
        assert_eq!(Artifact::of(name), None, "{name}");
    }
}

#[test]
fn a_structure_explains_only_what_it_is_generated_with() {
    for (structure, block, y, is_explained) in [
        ("minecraft:village_plains", "white_bed", 64, true),
        ("Village", "smoker", 64, true),
        ("somemod:village_forest", "barrel", 64, true),
        ("village_plains", "shulker_box", 64, false),
        ("igloo", "oak_wall_sign", 40, true),
        ("Shipwreck", "chest", 50, true),
        ("shipwreck_beached", "red_bed", 64, false),
        ("trial_chambers", "red_bed", -20, true),
        ("trial_chambers", "red_bed", 64, false),
        ("ancient_city", "chest", 64, false),
        ("mineshaft", "chest", 20, false),
        ("somemod:cellar", "furnace", 64, false),
    ] {
        let expected = if is_explained { Ok(64) } else { Err(Cause::Built) };
        let grid = under(structure, deep().set(2, y, 2, block));
        assert_eq!(grid.feet(&Rule::default()), expected, "{block} at {y} in {structure}");
    }
}

#[test]
fn a_dungeon_keeps_its_chunk_also_once_it_is_looted() {
    let (rule, chest) = (Rule::default(), || deep().set(2, 20, 2, "chest"));
    assert_eq!(Grid { loot: vec![(2, 20, 2)], ..chest() }.feet(&rule), Ok(64));
    assert_eq!(chest().set(5, 20, 3, "spawner").feet(&rule), Ok(64));
    assert_eq!(chest().set(1, 19, 2, "mossy_cobblestone").feet(&rule), Ok(64));
    assert_eq!(chest().set(12, 20, 3, "spawner").feet(&rule), Err(Cause::Built));
    let farm = chest().set(5, 20, 3, "spawner").set(2, 21, 2, "hopper");
    assert_eq!(farm.feet(&rule), Err(Cause::Built));
}
