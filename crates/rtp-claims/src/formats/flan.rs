//! `DIMENSION/data/claims/OWNER.json` of the Flan mod: rectangles in blocks.

use std::path::Path;

use rtp_curve::Rect;
use serde::Deserialize;

use crate::error::Fault;
use crate::format::{Format, MAX_FILE_BYTES, Place, stem};
use crate::land::Land;
use crate::list::ClaimList;
use crate::scope::Scope;
use crate::source::Source;
use crate::syntax::{Block, json5, text};
use crate::worlds::parse_uid;

#[derive(Debug)]
pub(super) struct Flan;

impl Format for Flan {
    fn source(&self) -> Source {
        Source::Flan
    }

    fn places(&self) -> &'static [Place] {
        &[Place::Dimension("data/claims")]
    }

    fn has_name(&self, name: &str) -> bool {
        name.strip_suffix(".json")
            .is_some_and(|owner| owner == "!AdminClaims" || parse_uid(owner).is_some())
    }

    fn read(&self, path: &Path, _: &Scope, claims: &mut ClaimList) -> Result<(), Fault> {
        let owner = stem(path);
        for claim in text::parse(path, MAX_FILE_BYTES, json5::parse::<Vec<Claim>>)? {
            let [Block(min_x), Block(max_x), Block(min_z), Block(max_z), ..] = claim.sides[..]
            else {
                return Err(Fault::malformed("a claim has fewer than four numbers in `PosxXzZY`"));
            };
            let name = claim.name.as_deref().filter(|name| !name.is_empty()).unwrap_or(&owner);
            claims.push(name, Land::Rect(Rect::new((min_x, min_z), (max_x, max_z))));
        }
        Ok(())
    }
}

/// Its subclaims lie inside it.
#[derive(Deserialize)]
struct Claim {
    #[serde(rename = "Name")]
    name: Option<String>,
    #[serde(rename = "PosxXzZY")]
    sides: Vec<Block>,
}
