//! Judging every chunk of an area.

use rtp_claims::{Found, Source};
use rtp_curve::{ChunkPos, Figure, Overlap, Rect};
use rtp_survey::{Outcome, RegionReport, Summary};

use super::reasons::{Reason, reasons};
use super::unmet::Unmet;
use super::warnings::Warnings;
use crate::area::ReadyArea;
use crate::error::Result;
use crate::settings::AreaFigure;
use crate::state::State;

impl ReadyArea {
    /// Judges each chunk alone, and logs the warnings about chunks and about listed names that
    /// match nothing.
    ///
    /// # Errors
    /// If the regions cannot be listed, or the verdicts cannot be read or written.
    pub fn scan(&self, state: &State, mut visit: impl FnMut(&RegionReport)) -> Result<Summary> {
        let mut warnings = Warnings::new(self.dimension());
        let mut unmet = Unmet::new(self);
        let summary = self.survey(&self.site(), Some(state)).scan(|region| {
            warnings.extend(region.warnings().iter().cloned());
            unmet.note(region);
            visit(region);
        });
        warnings.log();
        let summary = summary?;
        unmet.warn(&summary)?;
        Ok(summary)
    }
}

/// Tells what took the chunks that a [scan](ReadyArea::scan) calls outside, and counts them.
#[derive(Debug)]
pub struct KeptOut {
    figure: Option<AreaFigure>,
    border: Option<Rect>,
    found: Found,
    excluded: u64,
    claimed: u64,
    near_home: u64,
}

impl KeptOut {
    /// For the area's limits as they are now.
    pub fn new(area: &ReadyArea) -> Self {
        Self {
            figure: area.figure().cloned(),
            border: area.dimension().border(),
            found: area.claims(),
            excluded: 0,
            claimed: 0,
            near_home: 0,
        }
    }

    /// What took a chunk of the area that has no column left. `None` is a plugin's border.
    pub fn lost_to(&self, chunk: ChunkPos) -> Option<Source> {
        let columns = Rect::columns_of(chunk);
        let mut borders = self.found.borders().iter();
        let is_inside = borders.all(|border| border.overlap(columns) != Overlap::Outside);
        self.found.claims().touching(columns).filter(|_| is_inside).map(|claim| claim.source())
    }

    /// Counts the chunks of a region.
    pub fn count(&mut self, region: &RegionReport) {
        for (chunk, outcome) in region.chunks() {
            if *outcome == Outcome::Outside && self.reaches(chunk) {
                match self.lost_to(chunk) {
                    Some(Source::Exclusion) => self.excluded += 1,
                    Some(source) if source.is_home() => self.near_home += 1,
                    Some(_) => self.claimed += 1,
                    None => {}
                }
            }
        }
    }

    /// Why the chunks of the scan have no spot, the counted ones too, commonest first.
    pub fn reasons(&self, summary: &Summary) -> Vec<Reason> {
        let kept_out = [
            Reason::new("excluded", "excluded", self.excluded),
            Reason::new("claimed", "claimed", self.claimed),
            Reason::new("near_home", "near a bed or home", self.near_home),
        ];
        reasons(summary.tally(), kept_out)
    }

    pub(super) fn chunks(&self) -> u64 {
        self.excluded + self.claimed + self.near_home
    }

    /// Whether any of the chunk is inside both the area and the border.
    pub(super) fn reaches(&self, chunk: ChunkPos) -> bool {
        let columns = Rect::columns_of(chunk);
        let inside = self.border.map_or(Some(columns), |border| border.intersection(columns));
        inside.is_some_and(|inside| {
            self.figure.as_ref().is_none_or(|figure| figure.overlap(inside) != Overlap::Outside)
        })
    }
}
