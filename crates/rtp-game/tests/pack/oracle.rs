//! The landing rule, block by block, on the model's world. It shares only the classes of blocks with the pack.

use std::collections::BTreeSet;

use rtp_landing::{Block as State, BlockClass, Rule};

use crate::model::{Block, Game};

const SIDES: [[i32; 2]; 4] = [[1, 0], [-1, 0], [0, 1], [0, -1]];

pub(crate) struct Oracle<'a> {
    pub(crate) game: &'a Game,
    pub(crate) rule: &'a Rule,
}

impl Oracle<'_> {
    fn class(&self, at: Block) -> BlockClass {
        self.rule.classify(State::parse(self.game.block_at(at)))
    }

    fn is_free(&self, at: Block) -> bool {
        self.class(at) == BlockClass::Free
    }

    /// What is wrong with a spot, if anything.
    pub(crate) fn fault(&self, spot @ [x, y, z]: Block) -> Option<&'static str> {
        let square = || (x - 1..=x + 1).flat_map(|x| (z - 1..=z + 1).map(move |z| (x, z)));
        let is_dangerous = |(x, z)| (y - 1..=y + 2).any(|y| self.class([x, y, z]).is_dangerous());
        let falls = |(x, z)| {
            let bottom = (y - 4..=y).rev().find(|&y| !self.is_free([x, y, z]));
            bottom.is_none_or(|y| self.class([x, y, z]).is_dangerous())
        };
        let ground = self.class([x, y - 1, z]);
        let faults = [
            (!matches!(ground, BlockClass::Ground | BlockClass::Loose), "no natural ground"),
            (!self.is_free(spot) || !self.is_free([x, y + 1, z]), "obstructed"),
            (square().any(is_dangerous), "a danger"),
            (square().any(falls), "a drop"),
            (ground == BlockClass::Loose && self.is_free([x, y - 2, z]), "falling ground"),
            (!self.rule.allows_biome(self.game.land.unwrap().biome(x, z)), "a denied biome"),
            (!self.has_way_out(spot), "no way out"),
        ];
        faults.into_iter().find(|&(is_found, _)| is_found).map(|(_, fault)| fault)
    }

    fn has_way_out(&self, start: Block) -> bool {
        let (mut seen, mut open) = (BTreeSet::from([start]), vec![start]);
        while let Some(here @ [x, _, z]) = open.pop() {
            if (x - start[0]).abs().max((z - start[2]).abs()) >= self.rule.way_out().into() {
                return true;
            }
            let next = SIDES.into_iter().filter_map(|side| self.step(here, side));
            open.extend(next.filter(|&there| seen.insert(there)));
        }
        false
    }

    fn step(&self, [x, y, z]: Block, [dx, dz]: [i32; 2]) -> Option<Block> {
        let is_clear = |feet: i32| {
            (feet..=feet.max(y) + 1).all(|y| self.is_free([x + dx, y, z + dz]))
                && (feet <= y || self.is_free([x, y + 2, z]))
                && self.class([x + dx, feet - 1, z + dz]).is_ground()
        };
        (y - 3..=y + 1).find(|&feet| is_clear(feet)).map(|feet| [x + dx, feet, z + dz])
    }
}
