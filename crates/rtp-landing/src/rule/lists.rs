//! A rule's block and biome lists, compiled for look-up.
//!
//! Every vanilla or listed name is decided here once. Only another name is tried against the
//! patterns when it is looked up.

use alloc::collections::BTreeSet;
use alloc::string::String;
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::builder::RuleBuilder;
use crate::facts::{States, biomes, blocks};
use crate::id::IdMap;
use crate::pattern::{NamePattern, is_exact};
use crate::{Block, BlockClass, Id};

/// `None` for a plain name.
fn pattern(item: &str) -> Option<NamePattern> {
    if is_exact(item) { None } else { NamePattern::parse(item).ok() }
}

#[derive(Clone)]
pub(super) struct BlockLists {
    names: IdMap<(BlockClass, States)>,
    /// The first that matches decides.
    patterns: Vec<(NamePattern, BlockClass)>,
}

impl BlockLists {
    pub(super) fn new(settings: &RuleBuilder) -> Self {
        let listed = || settings.classes.iter().map(|(item, &class)| (item.as_str(), class));
        let mut patterns: Vec<_> =
            listed().filter_map(|(item, class)| Some((pattern(item)?, class))).collect();
        patterns.sort_by_key(|(pattern, class)| Reverse((pattern.precision(), caution(*class))));

        let mut names = IdMap::from_vanilla(blocks::BLOCKS.iter().map(|&(name, own, states)| {
            let mut allowed = patterns.iter().filter(|&&(_, class)| may_move(name, own, class));
            let class = allowed.find(|(pattern, _)| pattern.matches(name)).map_or(own, |it| it.1);
            (name, (class, states))
        }));
        for (name, class) in listed().filter(|(item, _)| is_exact(item)) {
            let states = names.get(name.into()).map_or(States::Plain, |facts| facts.1);
            names.insert(name, (class, states));
        }
        Self { names, patterns }
    }

    #[inline]
    pub(super) fn classify(&self, block: Block<'_>) -> BlockClass {
        match self.names.get(block.id()) {
            Some((listed, states)) => block.class(listed, states),
            None => self.classify_unlisted(block),
        }
    }

    #[inline(never)]
    fn classify_unlisted(&self, block: Block<'_>) -> BlockClass {
        let found = self.patterns.iter().find(|(pattern, _)| pattern.matches(block.id()));
        found.map_or(BlockClass::Unknown, |&(_, class)| block.class(class, States::Plain))
    }
}

/// Decides between two patterns that are equally precise.
fn caution(class: BlockClass) -> (bool, bool, BlockClass) {
    (class.is_dangerous(), !class.is_ground() && class != BlockClass::Free, class)
}

/// A pattern catches more than its writer thought of, as `#flowers` does the wither rose. So it
/// cannot make a vanilla block harmless, passable or firm if it is not.
fn may_move(name: &str, from: BlockClass, to: BlockClass) -> bool {
    let is_full = |class: BlockClass| {
        class.is_ground() || matches!(class, BlockClass::Canopy | BlockClass::Solid)
    };
    match from {
        BlockClass::Lava => false,
        _ if name == "minecraft:air" || name.ends_with("_air") => false,
        _ if to.is_dangerous() => true,
        BlockClass::Loose | BlockClass::Ice if to.is_ground() => false,
        BlockClass::Free => to == BlockClass::Obstacle,
        _ => is_full(from) && (is_full(to) || to == BlockClass::Obstacle),
    }
}

#[derive(Clone)]
pub(super) struct BiomeLists {
    names: IdMap<bool>,
    denied: Vec<NamePattern>,
    excepted: Vec<NamePattern>,
    /// `None` if all are allowed that are not denied.
    only: Option<Vec<NamePattern>>,
}

impl BiomeLists {
    pub(super) fn new(settings: &RuleBuilder) -> Self {
        let RuleBuilder { denied, excepted, allowed, .. } = settings;
        let patterns = |list: &BTreeSet<String>| list.iter().filter_map(|it| pattern(it)).collect();
        let mut lists = Self {
            names: IdMap::from_vanilla(core::iter::empty()),
            denied: patterns(denied),
            excepted: patterns(excepted),
            only: (!allowed.is_empty()).then(|| patterns(allowed)),
        };
        let listed = [denied, excepted, allowed].into_iter().flatten().map(String::as_str);
        for name in biomes::BIOMES.iter().copied().chain(listed.filter(|item| is_exact(item))) {
            // What is said of a biome holds for those that 1.18 merged into it.
            let successor = biomes::SUCCESSORS.iter().find(|&&(old, _)| old == name);
            let names = [name, successor.map_or(name, |&(_, new)| new)];
            let has = |list: &BTreeSet<String>| names.iter().any(|&name| list.contains(name));
            let ids = names.map(Id::from);
            let allows = !has(denied)
                && (has(allowed)
                    || (lists.is_in_only(&ids) && (has(excepted) || !lists.is_denied(&ids))));
            lists.names.insert(name, allows);
        }
        lists
    }

    #[inline]
    pub(super) fn allows(&self, biome: Id<'_>) -> bool {
        self.names
            .get(biome)
            .unwrap_or_else(|| self.is_in_only(&[biome]) && !self.is_denied(&[biome]))
    }

    fn is_in_only(&self, names: &[Id<'_>]) -> bool {
        self.only.as_ref().is_none_or(|only| best_match(only, names).is_some())
    }

    fn is_denied(&self, names: &[Id<'_>]) -> bool {
        let denial = best_match(&self.denied, names);
        denial.is_some() && denial >= best_match(&self.excepted, names)
    }
}

fn best_match(patterns: &[NamePattern], names: &[Id<'_>]) -> Option<(usize, usize)> {
    let matching =
        patterns.iter().filter(|pattern| names.iter().any(|&name| pattern.matches(name)));
    matching.map(NamePattern::precision).max()
}
