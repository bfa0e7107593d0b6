//! `DIMENSION/data/claims/OWNER.json` of the Flan mod: rectangles in blocks.

use std::fmt;
use std::path::Path;

use rtp_curve::Rect;
use serde::de::{self, IgnoredAny, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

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
            let Sides([min_x, max_x, min_z, max_z]) = claim.sides;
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
    sides: Sides,
}

/// The first four numbers of the list. A height follows them.
struct Sides([i32; 4]);

impl<'de> Deserialize<'de> for Sides {
    fn deserialize<D: Deserializer<'de>>(list: D) -> Result<Self, D::Error> {
        list.deserialize_seq(Self([0; 4]))
    }
}

impl<'de> Visitor<'de> for Sides {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("the sides of a claim")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<Self, A::Error> {
        let too_few = || de::Error::custom("fewer than four numbers in `PosxXzZY`");
        for side in &mut self.0 {
            Block(*side) = list.next_element()?.ok_or_else(too_few)?;
        }
        IgnoredAny.visit_seq(list).map(|_| self)
    }
}
