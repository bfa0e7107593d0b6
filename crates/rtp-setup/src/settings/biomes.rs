//! The biomes that spots may be in.

use std::collections::BTreeSet;

use rtp_landing::{NamePattern, RuleBuilder};

/// Changes to the rule's biomes. A later one wins over an earlier one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct BiomeLists {
    only: Vec<NamePattern>,
    /// With whether each is allowed.
    changes: Vec<(NamePattern, bool)>,
}

impl BiomeLists {
    /// Refuses these biomes too, besides oceans, rivers, the void and small End islands.
    pub fn deny(&mut self, biomes: NamePattern) {
        self.changes.push((biomes, false));
    }

    /// Takes these biomes off the denied list, and adds them to a list of the only ones.
    pub fn allow(&mut self, biomes: NamePattern) {
        if !self.only.is_empty() {
            self.only.push(biomes.clone());
        }
        self.changes.push((biomes, true));
    }

    /// Refuses every biome but these and those of earlier calls.
    pub fn only(&mut self, biomes: NamePattern) {
        // `frozen_*` does not ask for the frozen ocean.
        if biomes.is_exact() {
            self.changes.push((biomes.clone(), true));
        }
        self.only.push(biomes);
    }

    /// Forgets the calls of [`only`](Self::only).
    pub fn clear_only(&mut self) {
        self.only.clear();
    }

    /// The rule with these changes.
    pub fn apply(&self, rule: RuleBuilder) -> RuleBuilder {
        let mut rule = if self.only.is_empty() { rule } else { rule.allowed_biomes(&self.only) };
        for (biomes, is_allowed) in &self.changes {
            rule = if *is_allowed { rule.allow_biome(biomes) } else { rule.deny_biome(biomes) };
        }
        rule
    }

    pub(crate) fn listed(&self) -> BTreeSet<&NamePattern> {
        self.changes.iter().map(|(biomes, _)| biomes).chain(&self.only).collect()
    }
}
