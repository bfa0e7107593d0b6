//! Warns of a modded name in a list that matches nothing. It cannot be checked for typos before.

use log::warn;
use rtp_landing::NamePattern;
use rtp_survey::{Census, ChunkSet, Outcome, RegionReport, Summary};

use super::registry::Registry;
use crate::area::ReadyArea;
use crate::error::Result;
use crate::words::nearest;

/// Before this `DataVersion`, a snapshot of 1.18, chunks store biomes as numbers.
const NAMED_BIOMES_SINCE: i32 = 2834;
const NUMBERS: &str = "list it as legacy:NUMBER, as `rtp scan` and `rtp check` show it";
const IN_FULL: usize = 5;

/// Whether the world is known to store no name that this item could match.
fn is_unnamed_biome(area: &ReadyArea, item: &NamePattern) -> bool {
    !item.as_str().starts_with("legacy:")
        && !item.as_str().starts_with('*')
        && matches!(area.dimension().files().data_version(), Ok(Some(version)) if version < NAMED_BIOMES_SINCE)
}

fn modded_biomes(area: &ReadyArea) -> impl Iterator<Item = &NamePattern> {
    area.settings().biomes.listed().into_iter().filter(|item| Registry::Biomes.is_modded(item))
}

/// This needs no scan, so it is said as the area is made.
pub(crate) fn warn_of_numbered_biomes(area: &ReadyArea) {
    let warnings = modded_biomes(area).filter(|item| is_unnamed_biome(area, item)).map(|item| {
        format!(
            "the biome `{item:.60}` matches nothing: before 1.18 a world stores a mod's biome \
             as a number; {NUMBERS}"
        )
    });
    warn(area, warnings);
}

/// The modded names of an area's lists, and the chunks that its scan has judged.
pub(super) struct Unmet<'a> {
    area: &'a ReadyArea,
    items: Vec<(Registry, &'a NamePattern)>,
    judged: ChunkSet,
}

impl<'a> Unmet<'a> {
    pub(super) fn new(area: &'a ReadyArea) -> Self {
        let blocks = area.dimension().settings().blocks.keys().map(|item| (Registry::Blocks, item));
        let blocks = blocks.filter(|(registry, item)| registry.is_modded(item));
        let biomes = modded_biomes(area).filter(|item| !is_unnamed_biome(area, item));
        let items = biomes.map(|item| (Registry::Biomes, item)).chain(blocks).collect();
        Self { area, items, judged: ChunkSet::new() }
    }

    pub(super) fn note(&mut self, region: &RegionReport) {
        if !self.items.is_empty() {
            let is_judged = |outcome| matches!(outcome, &Outcome::Safe(_) | &Outcome::Refused(_));
            self.judged.extend(region.chunks().filter(|it| is_judged(it.1)).map(|it| it.0));
        }
    }

    /// Looks for the names in the judged chunks, until it has met them all.
    ///
    /// That reads the chunks again, so a scan that took most verdicts from the state leaves it out.
    pub(super) fn warn(self, summary: &Summary) -> Result<()> {
        let Self { area, items: mut unmet, judged } = self;
        let counted = summary.biomes();
        unmet.retain(|&(registry, item)| {
            matches!(registry, Registry::Blocks)
                || !counted.iter().any(|(name, _)| item.matches(name.as_str()))
        });
        if unmet.is_empty() || judged.is_empty() || 2 * summary.chunks_read() < judged.len() {
            return Ok(());
        }
        let census = Census::take(
            area.dimension().files(),
            &judged,
            area.site().thread_count(),
            |census| {
                unmet.retain(|&(registry, item)| {
                    !names(census, registry).any(|name| item.matches(name))
                });
                unmet.is_empty()
            },
        )?;
        let warnings = unmet.into_iter().map(|(registry, item)| {
            let modded = || names(&census, registry).filter(|name| !name.starts_with("minecraft:"));
            let hint = if modded().any(|name| name.starts_with("legacy:")) {
                format!("; this world has numbers for a mod's, so {NUMBERS}")
            } else {
                let right = nearest(item.as_str(), modded());
                right.map(|right| format!("; did you mean `{right}`?")).unwrap_or_default()
            };
            format!("the {} `{item:.60}` matches nothing that the scan met{hint}", registry.noun())
        });
        warn(area, warnings);
        Ok(())
    }
}

fn names(census: &Census, registry: Registry) -> Box<dyn Iterator<Item = &str> + '_> {
    match registry {
        Registry::Blocks => Box::new(census.blocks().map(|(name, _)| name)),
        Registry::Biomes => Box::new(census.biomes().map(|(name, _)| name)),
    }
}

fn warn(area: &ReadyArea, mut warnings: impl Iterator<Item = String>) {
    let in_full = if area.dimension().settings().verbose { usize::MAX } else { IN_FULL };
    warnings.by_ref().take(in_full).for_each(|warning| warn!("{warning}"));
    let more = warnings.count();
    if more > 0 {
        warn!("{more} more names match nothing; --verbose lists them");
    }
}
