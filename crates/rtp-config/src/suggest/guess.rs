//! Guesses a modded block's class from its name.

use rtp_landing::BlockClass::{self, *};

/// A word that starts with one of these, anywhere in the name, is a warning.
const HARMS: &str = "acid barb blaz boil bramble briar burn cact campfire caustic cobweb corro \
    dripstone electr explos flame flesh geyser hazard hedge icicle landmine magma molten nettle \
    poison portal powder prick quick radioact scald spawner spik spin stalac stalag sting sulf \
    thistle thorn tnt toxic tripwire venom wither";
/// The same for whole words, which begin harmless ones too: `fireweed`, `trapdoor`.
const HARM_WORDS: &str = "berry fire hot plate tar trap vent web";

/// The last word of a name says what kind of thing it is.
const KINDS: [(BlockClass, &str); 8] = [
    (Canopy, "leaves log wood"),
    (Loose, "ash gravel sand silt"),
    (Water, "kelp seagrass seaweed water"),
    (
        Ground,
        "andesite basalt chalk clay deepslate diorite dirt granite limestone loam marble mud \
         mycelium netherrack nylium ore path peat podzol sandstone shale slate soil stone tuff",
    ),
    (Floor, "brick bricks cobblestone concrete planks terracotta tiles wool"),
    (Solid, "column hyphae obsidian pillar"),
    (
        Obstacle,
        "bamboo bars bed boulder branch bush chest cluster crystal door fence gate lantern pad \
         pane plant pot root roots shrub stem trapdoor wall",
    ),
    (
        Free,
        "bloom blossom button carpet cattail clover daisy fern flower flowers hyacinth lavender \
         lilac litter mushroom orchid petals poppy reeds rose sapling sign sprout sprouts torch \
         tulip vine vines violet weed wildflower",
    ),
];

/// `None` if the name tells too little. A block that is not listed stays unknown, which is safe.
pub(super) fn class_of(name: &str) -> Option<BlockClass> {
    let path = name.split_once(':')?.1;
    let words: Vec<_> = path.split(['_', '/', '.', '-']).collect();
    let has = |list: &str, word: &str| list.split(' ').any(|listed| listed == word);
    let harms = |word: &&str| {
        has(HARM_WORDS, word) || HARMS.split(' ').any(|start| word.starts_with(start))
    };
    match words[..] {
        _ if words.contains(&"lava") => Some(Lava),
        _ if words.iter().any(harms) => Some(Harmful),
        _ if words.iter().any(|word| has("potted slab stairs", word)) => Some(Obstacle),
        [.., "grass" | "moss", "block"] => Some(Ground),
        [.., "mushroom" | "wart", "block"] => Some(Canopy),
        // Otherwise grass may as well be the block as the plant.
        [.., "grass"] if words.iter().any(|word| has("dune short tall", word)) => Some(Free),
        [.., last] => KINDS.iter().find(|(_, list)| has(list, last)).map(|&(class, _)| class),
        [] => None,
    }
}

#[cfg(test)]
mod tests {
    use rtp_landing::Rule;

    use super::*;

    #[test]
    fn no_dangerous_vanilla_block_would_be_guessed_harmless() {
        for (name, class) in Rule::default().blocks().filter(|(_, class)| class.is_dangerous()) {
            assert!(class_of(name).is_none_or(BlockClass::is_dangerous), "{name} is {class:?}");
        }
    }

    #[test]
    fn a_warning_word_wins_over_the_kind() {
        for (name, class) in [
            ("mod:fir_leaves", Some(Canopy)),
            ("mod:thorny_leaves", Some(Harmful)),
            ("mod:quicksand", Some(Harmful)),
            ("mod:origin_grass_block", Some(Ground)),
            ("mod:potted_rose", Some(Obstacle)),
            ("mod:fir_trapdoor", Some(Obstacle)),
            ("mod:aether_grass", None),
            ("legacy:1234", None),
        ] {
            assert_eq!(class_of(name), class, "{name}");
        }
    }
}
