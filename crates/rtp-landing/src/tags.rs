//! The common vanilla tags. A member's name is what follows `minecraft:`, and may have wildcards.

#[rustfmt::skip]
static BLOCK_TAGS: &[(&str, &str)] = &[
    ("#minecraft:air", "air cave_air void_air"),
    ("#minecraft:all_hanging_signs", "*_hanging_sign"),
    ("#minecraft:all_signs", "sign *_sign"),
    ("#minecraft:anvil", "anvil *_anvil"),
    ("#minecraft:banners", "*_banner"),
    ("#minecraft:base_stone_nether", "netherrack basalt blackstone"),
    ("#minecraft:base_stone_overworld", "stone granite diorite andesite tuff deepslate"),
    ("#minecraft:beds", "*_bed"),
    ("#minecraft:beehives", "bee_nest beehive"),
    ("#minecraft:buttons", "*_button"),
    ("#minecraft:campfires", "campfire soul_campfire"),
    ("#minecraft:cauldrons", "cauldron *_cauldron"),
    ("#minecraft:cave_vines", "cave_vines cave_vines_plant"),
    ("#minecraft:climbable", "ladder vine scaffolding *_vines *_vines_plant"),
    ("#minecraft:concrete_powder", "*_concrete_powder"),
    ("#minecraft:crops", "beetroots carrots potatoes wheat melon_stem pumpkin_stem \
        torchflower_crop pitcher_crop"),
    ("#minecraft:dirt", "dirt grass_block podzol coarse_dirt mycelium rooted_dirt \
        moss_block pale_moss_block mud muddy_mangrove_roots"),
    ("#minecraft:doors", "*_door"),
    ("#minecraft:fence_gates", "*_fence_gate"),
    ("#minecraft:fences", "*_fence"),
    ("#minecraft:fire", "fire soul_fire"),
    ("#minecraft:flower_pots", "flower_pot potted_*"),
    ("#minecraft:flowers", "dandelion open_eyeblossom closed_eyeblossom poppy blue_orchid \
        allium azure_bluet red_tulip orange_tulip white_tulip pink_tulip \
        oxeye_daisy cornflower lily_of_the_valley wither_rose torchflower \
        sunflower lilac peony rose_bush pitcher_plant \
        flowering_azalea_leaves flowering_azalea mangrove_propagule \
        cherry_leaves pink_petals wildflowers chorus_flower spore_blossom \
        cactus_flower"),
    ("#minecraft:ice", "ice packed_ice blue_ice frosted_ice"),
    ("#minecraft:leaves", "*_leaves"),
    ("#minecraft:logs", "*_log *_wood *crimson_stem *warped_stem *_hyphae"),
    ("#minecraft:logs_that_burn", "*_log *_wood"),
    ("#minecraft:nylium", "*_nylium"),
    ("#minecraft:planks", "*_planks"),
    ("#minecraft:portals", "nether_portal end_portal end_gateway"),
    ("#minecraft:pressure_plates", "*_pressure_plate"),
    ("#minecraft:rails", "rail *_rail"),
    ("#minecraft:sand", "sand red_sand suspicious_sand"),
    ("#minecraft:saplings", "oak_sapling spruce_sapling birch_sapling jungle_sapling \
        acacia_sapling dark_oak_sapling pale_oak_sapling cherry_sapling \
        poplar_sapling azalea flowering_azalea mangrove_propagule"),
    ("#minecraft:shulker_boxes", "*shulker_box"),
    ("#minecraft:slabs", "*_slab"),
    ("#minecraft:small_flowers", "dandelion open_eyeblossom closed_eyeblossom poppy blue_orchid \
        allium azure_bluet red_tulip orange_tulip white_tulip pink_tulip \
        oxeye_daisy cornflower lily_of_the_valley wither_rose torchflower"),
    ("#minecraft:snow", "snow snow_block powder_snow"),
    ("#minecraft:stairs", "*_stairs"),
    ("#minecraft:stone_bricks", "stone_bricks mossy_stone_bricks cracked_stone_bricks \
        chiseled_stone_bricks"),
    ("#minecraft:terracotta", "terracotta white_terracotta orange_terracotta magenta_terracotta \
        light_blue_terracotta yellow_terracotta lime_terracotta \
        pink_terracotta gray_terracotta light_gray_terracotta \
        cyan_terracotta purple_terracotta blue_terracotta brown_terracotta \
        green_terracotta red_terracotta black_terracotta"),
    ("#minecraft:trapdoors", "*_trapdoor"),
    ("#minecraft:walls", "*_wall"),
    ("#minecraft:wart_blocks", "*_wart_block"),
    ("#minecraft:wool", "*_wool"),
];

#[rustfmt::skip]
static BIOME_TAGS: &[(&str, &str)] = &[
    ("#minecraft:is_badlands", "*badlands"),
    ("#minecraft:is_beach", "beach snowy_beach"),
    ("#minecraft:is_deep_ocean", "deep_*ocean"),
    ("#minecraft:is_end", "the_end end_* small_end_islands"),
    ("#minecraft:is_forest", "forest flower_forest *birch_forest dark_forest pale_garden grove"),
    ("#minecraft:is_hill", "windswept_hills windswept_forest windswept_gravelly_hills"),
    ("#minecraft:is_jungle", "jungle bamboo_jungle sparse_jungle"),
    ("#minecraft:is_mountain", "meadow *_peaks snowy_slopes cherry_grove"),
    ("#minecraft:is_nether", "nether_wastes soul_sand_valley crimson_forest warped_forest \
        basalt_deltas"),
    ("#minecraft:is_ocean", "*ocean"),
    ("#minecraft:is_river", "*river"),
    ("#minecraft:is_savanna", "savanna savanna_plateau windswept_savanna"),
    ("#minecraft:is_taiga", "*taiga"),
];

/// The block tags that a [`NamePattern`](crate::NamePattern) knows, such as `#minecraft:logs`.
pub fn block_tags() -> impl ExactSizeIterator<Item = &'static str> + Clone {
    BLOCK_TAGS.iter().map(|&(tag, _)| tag)
}

/// The biome tags that a [`NamePattern`](crate::NamePattern) knows, such as `#minecraft:is_ocean`.
pub fn biome_tags() -> impl ExactSizeIterator<Item = &'static str> + Clone {
    BIOME_TAGS.iter().map(|&(tag, _)| tag)
}

pub(crate) fn members(tag: &str) -> Option<&'static str> {
    BLOCK_TAGS.iter().chain(BIOME_TAGS).find(|&&(name, _)| name == tag).map(|&(_, members)| members)
}
