//! `WORLD/data/openpartiesandclaims/player-claims/PLAYER.nbt`: chunks by dimension.

use std::path::Path;

use crate::error::Fault;
use crate::format::{Format, Place, stem};
use crate::land::Land;
use crate::list::ClaimList;
use crate::scope::Scope;
use crate::source::Source;
use crate::syntax::nbt;

#[derive(Debug)]
pub(super) struct OpenParties;

impl Format for OpenParties {
    fn source(&self) -> Source {
        Source::OpenPartiesAndClaims
    }

    fn places(&self) -> &'static [Place] {
        &[Place::World("data/openpartiesandclaims/player-claims")]
    }

    /// Expired claims have a file too. They are obeyed, since what was built there still stands.
    fn has_name(&self, name: &str) -> bool {
        name.ends_with(".nbt")
    }

    fn read(&self, path: &Path, scope: &Scope, claims: &mut ClaimList) -> Result<(), Fault> {
        let id = stem(path);
        nbt::read(path, None, |player| {
            let dimensions = nbt::child(player, "dimensions")?;
            let Some(dimension) = dimensions.and_then(|all| all.child(scope.dimension.as_str()))
            else {
                return Ok(());
            };
            let name = nbt::text(player, "username").unwrap_or(&id);
            // There is one entry for each state, such as force-loaded or not.
            for entry in dimension.compounds("claims")? {
                let mut push = claims.named(name);
                entry.for_each_xz("positions", |x, z| push(Land::chunk(x, z)))?;
            }
            Ok(())
        })
        .map(drop)
    }
}
