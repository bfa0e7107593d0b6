//! `plugins/HuskClaims/HuskClaimsData.db`: rectangles in blocks. Their children lie inside them.

use std::path::{Path, PathBuf};

use rtp_curve::Rect;
use serde::Deserialize;

use super::husk;
use crate::error::Fault;
use crate::finder::Finder;
use crate::format::{Format, Place};
use crate::land::Land;
use crate::list::ClaimList;
use crate::scope::Scope;
use crate::source::Source;
use crate::syntax::json5;

#[derive(Debug)]
pub(super) struct HuskClaims;

impl Format for HuskClaims {
    fn source(&self) -> Source {
        Source::HuskClaims
    }

    fn places(&self) -> &'static [Place] {
        &[Place::Server("plugins/HuskClaims"), Place::Server("config/huskclaims")]
    }

    fn has_name(&self, name: &str) -> bool {
        name == "HuskClaimsData.db"
    }

    fn list(&self, folder: &Path, _: &Scope, finder: &mut Finder) -> Vec<PathBuf> {
        husk::list(self, folder, finder)
    }

    fn companions(&self, path: &Path) -> Vec<PathBuf> {
        husk::companions(path)
    }

    fn read(&self, path: &Path, scope: &Scope, claims: &mut ClaimList) -> Result<(), Fault> {
        husk::read_worlds(
            path,
            ("huskclaims_claim_worlds", "data"),
            scope,
            claims,
            |json, claims| {
                for claim in json5::parse::<World>(json)?.claims {
                    let Region { near_corner: near, far_corner: far } = claim.region;
                    let rect = Rect::new((near.x, near.z), (far.x, far.z));
                    claims.push(claim.owner.as_deref().unwrap_or("admin"), Land::Rect(rect));
                }
                Ok(())
            },
        )
    }
}

#[derive(Default, Deserialize)]
struct World {
    claims: Vec<Claim>,
}

#[derive(Deserialize)]
struct Claim {
    region: Region,
    owner: Option<String>,
}

#[derive(Deserialize)]
struct Region {
    near_corner: Corner,
    far_corner: Corner,
}

#[derive(Deserialize)]
struct Corner {
    x: i32,
    z: i32,
}
