//! The tables of colours in `data/`.

use std::sync::LazyLock;

use hashbrown::HashMap;
use wildmatch::WildMatch;

use crate::picture::Rgb;

/// For a block that no row names.
const UNKNOWN: Rgb = [0x94, 0x8c, 0x86];

static BLOCKS: LazyLock<Table<Paint>> = LazyLock::new(|| {
    Table::parse(include_str!("../../data/blocks.tsv"), |paint| match paint {
        "-" => Paint::Clear,
        "grass" => Paint::Grass,
        "foliage" => Paint::Foliage,
        "water" => Paint::Water,
        colour => Paint::Plain(hex(colour)),
    })
});

static BIOMES: LazyLock<Table<Tints>> = LazyLock::new(|| {
    Table::parse(include_str!("../../data/biomes.tsv"), |colours| {
        let [grass, foliage, water] = [0, 7, 14].map(|start| hex(&colours[start..start + 6]));
        Tints { grass, foliage, water }
    })
});

/// How a block looks from above.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Paint {
    Clear,
    Water,
    Grass,
    Foliage,
    Plain(Rgb),
}

impl Paint {
    pub(super) fn of(block: &str) -> Self {
        BLOCKS.find(block).unwrap_or(Self::Plain(UNKNOWN))
    }
}

/// The colours that a biome decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Tints {
    pub(super) grass: Rgb,
    pub(super) foliage: Rgb,
    pub(super) water: Rgb,
}

impl Tints {
    pub(super) fn of(biome: &str) -> Self {
        BIOMES.find(biome).expect("the last row matches every name")
    }
}

struct Table<T> {
    names: HashMap<&'static str, T>,
    patterns: Vec<(WildMatch, T)>,
}

impl<T: Copy> Table<T> {
    /// The last column of a row holds names, and `value` reads those before it.
    fn parse(text: &'static str, value: impl Fn(&str) -> T) -> Self {
        let mut table = Self { names: HashMap::new(), patterns: Vec::new() };
        for row in text.lines().filter(|row| !row.starts_with('#')) {
            let (columns, names) = row.rsplit_once('\t').expect("each row has names");
            for name in names.split(' ') {
                if name.contains('*') {
                    table.patterns.push((WildMatch::new(name), value(columns)));
                } else {
                    table.names.insert(name, value(columns));
                }
            }
        }
        table
    }

    fn find(&self, id: &str) -> Option<T> {
        let name = id.split_once(':').map_or(id, |(_, name)| name);
        let matching = || self.patterns.iter().find(|it| it.0.matches(name)).map(|it| &it.1);
        self.names.get(name).or_else(matching).copied()
    }
}

fn hex(colour: &str) -> Rgb {
    let [_, rgb @ ..] = u32::from_str_radix(colour, 16).expect("a colour is RRGGBB").to_be_bytes();
    rgb
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_vanilla_block_has_a_row() {
        let missing = rtp_landing::vanilla_blocks().filter(|name| BLOCKS.find(name).is_none());
        assert_eq!(missing.collect::<Vec<_>>(), [""; 0]);
    }

    #[test]
    fn a_mods_block_looks_like_those_of_its_name() {
        assert_eq!(Paint::of("forestry:maple_leaves"), Paint::Foliage);
        assert_eq!(Paint::of("create:limestone"), Paint::of("minecraft:stone"));
        assert_eq!(Paint::of("create:cogwheel"), Paint::Plain(UNKNOWN));
        assert_eq!(Tints::of("terralith:orchid_swamp"), Tints::of("swamp"));
    }
}
