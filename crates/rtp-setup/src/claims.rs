//! The claims, homes and plugins' borders of one dimension, and what is said of them.

use std::collections::{BTreeSet, HashMap};

use log::{info, warn};
use rtp_anvil::{Dimension, World};
use rtp_claims::{Found, Search, Source, Watch};

use crate::error::Result;
use crate::words::counted;

/// Beyond this many at a time, warnings are only counted.
const WARNINGS_SHOWN: usize = 10;

/// One reading of the files, for all areas.
#[derive(Debug)]
pub(crate) struct SharedClaims {
    watch: Watch,
    found: HashMap<Search, Found>,
    warned: BTreeSet<String>,
    noted: BTreeSet<String>,
}

impl SharedClaims {
    pub(crate) fn new(world: &World, dimension: &Dimension) -> Self {
        Self {
            watch: Watch::new(world, dimension),
            found: HashMap::new(),
            warned: BTreeSet::new(),
            noted: BTreeSet::new(),
        }
    }

    /// Makes sure that [`found`](Self::found) has an answer for this search.
    pub(crate) fn add(&mut self, search: &Search) -> Result<()> {
        if self.found.contains_key(search) {
            return Ok(());
        }
        let found = self.watch.search(search)?;
        self.warn_of_new();
        if let Some(line) = summary(&found).filter(|line| self.noted.insert(line.clone())) {
            info!("obeying {line}");
        }
        self.found.insert(search.clone(), found);
        Ok(())
    }

    pub(crate) fn found(&self, search: &Search) -> &Found {
        &self.found[search]
    }

    /// Returns whether any land differs now.
    pub(crate) fn refresh(&mut self) -> bool {
        if !self.watch.refresh() {
            return false;
        }
        self.warn_of_new();
        let mut differs = false;
        for found in self.found.values_mut() {
            differs |= self.watch.update(found);
        }
        differs
    }

    fn warn_of_new(&mut self) {
        let all: Vec<_> = self.watch.warnings().map(ToString::to_string).collect();
        let mut new = all.iter().filter(|&warning| !self.warned.contains(warning));
        for warning in new.by_ref().take(WARNINGS_SHOWN) {
            warn!("{warning}");
        }
        if let more @ 1.. = new.count() {
            warn!("{} of claims or homes may not be obeyed", counted(more as u64, "more file"));
        }
        self.warned = all.into_iter().collect();
    }
}

/// The way past a plugin's files that cannot be read, to follow the error.
pub(crate) fn remedy(error: &rtp_claims::Error) -> String {
    error.plugin().map_or_else(String::new, |plugin| {
        let name = plugin.to_string().replace(' ', "-");
        format!(
            "; to go on without any of that, pass --ignore-claims {name}, or put \
             ignore_claims = [\"{name}\"] at the top of rtp.toml"
        )
    })
}

/// What was found, in a line. The admin knows of the exclusions.
pub(crate) fn summary(found: &Found) -> Option<String> {
    let claims = found.claims().counts().filter_map(|(source, count)| match source {
        Source::Exclusion => None,
        Source::Home => Some(counted(count as u64, "bed")),
        _ if source.is_home() => Some(counted(count as u64, &format!("{source} home"))),
        _ => Some(counted(count as u64, &format!("{source} claim"))),
    });
    let borders = found.borders().iter().map(|border| format!("the border of {}", border.plugin()));
    let mut line = claims.chain(borders).collect::<Vec<_>>().join(", ");
    if let skipped @ 1.. = found.claims().skipped() {
        let kept = if line.is_empty() { "no other claim" } else { &line };
        line = format!("{kept}; skipping {}", counted(skipped as u64, "claim"));
    }
    (!line.is_empty()).then_some(line)
}
