//! `plugins/HuskTowns/HuskTownsData.db`: chunks by town.

use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::husk;
use crate::error::Fault;
use crate::finder::Finder;
use crate::format::{Format, Place};
use crate::land::Land;
use crate::list::ClaimList;
use crate::scope::Scope;
use crate::source::Source;
use crate::syntax::{Entries, json5};

#[derive(Debug)]
pub(super) struct HuskTowns;

impl Format for HuskTowns {
    fn source(&self) -> Source {
        Source::HuskTowns
    }

    fn places(&self) -> &'static [Place] {
        &[Place::Server("plugins/HuskTowns")]
    }

    fn has_name(&self, name: &str) -> bool {
        name == "HuskTownsData.db"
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
            ("husktowns_claim_worlds", "claims"),
            scope,
            claims,
            |json, claims| {
                let world: World = json5::parse(json)?;
                let admin = ("admin".to_owned(), world.admin_claims);
                for (town, chunks) in world.claims.0.into_iter().chain([admin]) {
                    let chunks =
                        chunks.iter().map(|claim| Land::chunk(claim.chunk.x, claim.chunk.z));
                    chunks.for_each(claims.named(&town));
                }
                Ok(())
            },
        )
    }
}

#[derive(Default, Deserialize)]
struct World {
    claims: Entries<String, Vec<Claim>>,
    #[serde(default)]
    admin_claims: Vec<Claim>,
}

#[derive(Deserialize)]
struct Claim {
    chunk: Chunk,
}

#[derive(Deserialize)]
struct Chunk {
    x: i32,
    z: i32,
}
