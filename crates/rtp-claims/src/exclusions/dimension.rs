//! The `dimension` column.

use std::collections::BTreeSet;

use rtp_anvil::DimensionId;

use super::error::BadRow;
use crate::scope::Scope;

/// Tells the rows of the dimension that is searched from the others.
pub(super) struct DimensionFilter<'a> {
    scope: &'a Scope,
    /// The first few ids that name no dimension of the world.
    unknown: BTreeSet<DimensionId>,
}

impl<'a> DimensionFilter<'a> {
    pub(super) fn new(scope: &'a Scope) -> Self {
        Self { scope, unknown: BTreeSet::new() }
    }

    /// An empty cell means every dimension.
    pub(super) fn admits(&mut self, cell: &str) -> Result<bool, BadRow> {
        let id = match cell.to_lowercase().replace(' ', "_").as_str() {
            "" => return Ok(true),
            "0" | "the_overworld" => DimensionId::OVERWORLD,
            "-1" | "minecraft:nether" => DimensionId::NETHER,
            "1" | "minecraft:end" => DimensionId::END,
            _ if self.scope.has_name(cell) => return Ok(true),
            name => match name.parse() {
                Ok(id) => id,
                // A Bukkit world's Nether and End may not have been made yet.
                Err(_) if self.scope.is_other_name(cell) || self.is_sibling(name) => {
                    return Ok(false);
                }
                Err(_) => return Err(BadRow::Dimension(cell.into())),
            },
        };
        if !self.scope.knows(&id) && self.unknown.len() < 3 {
            self.unknown.insert(id.clone());
        }
        Ok(id == self.scope.dimension || id == self.scope.layout)
    }

    fn is_sibling(&self, name: &str) -> bool {
        let stem = |name: &'_ str| {
            name.trim_end_matches("_nether").trim_end_matches("_the_end").to_lowercase()
        };
        stem(name) == stem(self.scope.worlds.usual_name())
    }

    pub(super) fn remarks(self) -> impl Iterator<Item = String> {
        self.unknown
            .into_iter()
            .map(|id| format!("the world has no dimension {id:.80}, so its rows do nothing"))
    }
}
