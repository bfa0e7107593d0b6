//! Warnings about chunks: the first few in full, and the rest summed up.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use log::warn;
use rtp_anvil::Dimension;
use rtp_curve::RegionPos;
use rtp_survey::{Warning, WarningKind};

use crate::dimension::ReadyDimension;
use crate::words::{counted, grouped};

const IN_FULL: usize = 5;

/// They are kept in order of position, so that the number of threads does not show.
#[derive(Debug)]
pub(crate) struct Warnings {
    dimension: Dimension,
    most: usize,
    newer_version: Option<Warning>,
    first: BTreeSet<Warning>,
    rest: BTreeMap<RegionPos, u64>,
    unlisted: u64,
}

impl Warnings {
    pub(crate) fn new(dimension: &ReadyDimension) -> Self {
        Self {
            dimension: dimension.files().clone(),
            most: if dimension.settings().verbose { usize::MAX } else { IN_FULL },
            newer_version: None,
            first: BTreeSet::new(),
            rest: BTreeMap::new(),
            unlisted: 0,
        }
    }

    pub(crate) fn extend(&mut self, warnings: impl IntoIterator<Item = Warning>) {
        for warning in warnings {
            if warning.kind() == WarningKind::NewerVersion {
                self.newer_version = Some(warning);
            } else if self.first.insert(warning)
                && self.first.len() > self.most
                && let Some(last) = self.first.pop_last()
            {
                *self.rest.entry(last.region()).or_default() += 1;
            }
        }
    }

    /// Counts faults for which the engine had no room to keep a warning.
    pub(crate) fn expect_in_all(&mut self, faults: u64) {
        let seen = self.first.len() as u64 + self.rest.values().sum::<u64>();
        self.unlisted = faults.saturating_sub(seen);
    }

    pub(crate) fn log(self) {
        self.newer_version.iter().chain(&self.first).for_each(|warning| warn!("{warning}"));
        if self.unlisted > 0 {
            let total = grouped(self.unlisted + self.rest.values().sum::<u64>());
            warn!("{total} more could not be read; `rtp scan --verbose` lists them");
            return;
        }
        let Some((&worst, &most)) = self.rest.iter().min_by_key(|&(_, &count)| Reverse(count))
        else {
            return;
        };
        let worst = self.dimension.region_path(worst);
        let place = match self.rest.len() as u64 {
            1 => format!("in {}", worst.display()),
            files => {
                format!("in {} ({} in {})", counted(files, "file"), grouped(most), worst.display())
            }
        };
        let total = grouped(self.rest.values().sum());
        warn!("{total} more could not be read, {place}; --verbose lists them");
    }
}
