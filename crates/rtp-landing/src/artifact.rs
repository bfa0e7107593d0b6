//! The blocks that give a base away.

use crate::Id;

/// A block that no landscape has: a player has put it there, or a generated structure.
///
/// The last words of a name decide, so the beds, chests and signs of mods count too.
///
/// ```
/// use rtp_landing::Artifact;
///
/// assert_eq!(Artifact::of("minecraft:red_bed"), Some(Artifact::Bed));
/// assert_eq!(Artifact::of("somemod:iron_chest"), Some(Artifact::Chest));
/// assert_eq!(Artifact::of("bee_nest"), None);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Artifact {
    /// An anvil, however worn.
    Anvil,
    /// A bed.
    Bed,
    /// A brewing stand.
    BrewingStand,
    /// A chest or a barrel. One that has a loot table was generated, and does not count.
    Chest,
    /// A crafting table.
    CraftingTable,
    /// An ender chest.
    EnderChest,
    /// A furnace, a blast furnace or a smoker.
    Furnace,
    /// A hopper.
    Hopper,
    /// A sign.
    Sign,
    /// What no structure has: a shulker box, an enchanting table, a beacon, a jukebox, a respawn
    /// anchor, concrete powder.
    Other,
}

/// The first that ends a name decides.
const WORDS: [(&str, Option<Artifact>); 18] = [
    ("anvil", Some(Artifact::Anvil)),
    ("flower_bed", None),
    ("bed", Some(Artifact::Bed)),
    ("brewing_stand", Some(Artifact::BrewingStand)),
    ("ender_chest", Some(Artifact::EnderChest)),
    ("chest", Some(Artifact::Chest)),
    ("barrel", Some(Artifact::Chest)),
    ("crafting_table", Some(Artifact::CraftingTable)),
    ("furnace", Some(Artifact::Furnace)),
    ("smoker", Some(Artifact::Furnace)),
    ("hopper", Some(Artifact::Hopper)),
    ("sign", Some(Artifact::Sign)),
    ("beacon", Some(Artifact::Other)),
    ("concrete_powder", Some(Artifact::Other)),
    ("enchanting_table", Some(Artifact::Other)),
    ("jukebox", Some(Artifact::Other)),
    ("respawn_anchor", Some(Artifact::Other)),
    ("shulker_box", Some(Artifact::Other)),
];

/// Whether one of the words has this [`ending`]. A scan asks about every entry of every palette.
static ENDINGS: [bool; 1 << 10] = {
    let (mut endings, mut row) = ([false; _], 0);
    while row < WORDS.len() {
        endings[ending(*WORDS[row].0.as_bytes().last_chunk().unwrap())] = true;
        row += 1;
    }
    endings
};

/// A hash of the last three letters.
#[inline]
const fn ending([a, b, c]: [u8; 3]) -> usize {
    (u32::from_le_bytes([a, b, c, 0]).wrapping_mul(0x9E37_79B1) >> 22) as usize
}

impl Artifact {
    /// What the block or the block entity of this name is, if it is an artifact.
    #[inline]
    pub fn of<'a>(name: impl Into<Id<'a>>) -> Option<Self> {
        let name = name.into().text()?;
        if ENDINGS[ending(*name.last_chunk()?)] { Self::by_last_words(name) } else { None }
    }

    fn by_last_words(name: &[u8]) -> Option<Self> {
        let ends_with = |words: &str| {
            matches!(name.strip_suffix(words.as_bytes()), Some([] | [.., b'_' | b':']))
        };
        WORDS.iter().find(|(words, _)| ends_with(words))?.1
    }
}
