//! Land to keep out of.

use std::path::PathBuf;

use clap::Args;
use serde::Deserialize;
use tess_rtp::claims::Search;

use crate::input::values;
use crate::keys::value::{self, FromText};

#[derive(Args, Clone, Debug, Default, Deserialize)]
#[serde(default)]
#[command(next_help_heading = "Land to keep out of")]
pub(crate) struct ClaimOptions {
    /// Keep out of the rectangles (x1,z1,x2,z2) or circles (x,z,radius) in this CSV file; may be repeated
    #[arg(long, value_name = "FILE")]
    #[serde(deserialize_with = "value::paths")]
    pub(crate) exclude: Vec<PathBuf>,
    /// Also obey this file or folder of a claim plugin, or selection of MCA Selector; may be repeated
    #[arg(long, value_name = "PATH")]
    #[serde(deserialize_with = "value::paths")]
    claims: Vec<PathBuf>,
    /// Do not look for claims in the server's folder
    #[arg(long)]
    no_claims: bool,
    /// Leave out the claims whose NAME or PLUGIN:NAME matches, with * and ? as wildcards; may be repeated
    #[arg(long, value_name = "PATTERN", value_parser = Pattern::from_text)]
    #[serde(deserialize_with = "value::texts")]
    skip_claim: Vec<Pattern>,
    /// Grow each claim by this much on every side [default: 32]
    #[arg(long, value_name = "BLOCKS", value_parser = values::distance, allow_negative_numbers = true)]
    claim_margin: Option<u32>,
    /// Stay this far from players' respawn points; 0 turns it off [default: 128]
    #[arg(long, value_name = "BLOCKS", value_parser = values::distance, allow_negative_numbers = true)]
    avoid_homes: Option<u32>,
}

impl ClaimOptions {
    /// The lists add up: no file is ever dropped.
    pub(crate) fn over(self, weaker: Self) -> Self {
        Self {
            exclude: [weaker.exclude, self.exclude].concat(),
            claims: [weaker.claims, self.claims].concat(),
            no_claims: self.no_claims || weaker.no_claims,
            skip_claim: [weaker.skip_claim, self.skip_claim].concat(),
            claim_margin: self.claim_margin.or(weaker.claim_margin),
            avoid_homes: self.avoid_homes.or(weaker.avoid_homes),
        }
    }

    pub(crate) fn search(&self) -> Search {
        let search = Search::new().find_claims(!self.no_claims);
        let search = self.exclude.iter().fold(search, Search::exclusions);
        let search = self.claims.iter().fold(search, Search::claims);
        let search = self.skip_claim.iter().map(|pattern| &pattern.0).fold(search, Search::skip);
        let search = self.claim_margin.into_iter().fold(search, Search::margin);
        self.avoid_homes.into_iter().fold(search, Search::avoid_homes)
    }
}

#[derive(Clone, Debug)]
struct Pattern(String);

impl FromText for Pattern {
    fn from_text(text: &str) -> anyhow::Result<Self> {
        anyhow::ensure!(
            !text.trim().is_empty(),
            "expected a claim's name, such as spawn or mall-*"
        );
        Ok(Self(text.trim().to_owned()))
    }
}
