//! The board of Factions, which maps `"X,Z"` of each chunk to a faction.
//!
//! `FactionsUUID` and its forks keep all worlds in `plugins/Factions/board.json`. With `MassiveCore`
//! each has its own `mstore/factions_board/WORLD.json`.

use std::path::{Path, PathBuf};

use crate::error::Fault;
use crate::finder::Finder;
use crate::format::{Format, MAX_FILE_BYTES, Place, holds_land};
use crate::land::Land;
use crate::list::ClaimList;
use crate::scope::Scope;
use crate::source::Source;
use crate::syntax::{Entries, Scalar, cut, json5, text};

type Chunks = Entries<String, Scalar>;

#[derive(Debug)]
pub(super) struct Board;

impl Format for Board {
    fn source(&self) -> Source {
        Source::Factions
    }

    fn places(&self) -> &'static [Place] {
        &[Place::Server("plugins/Factions"), Place::Server("plugins/Factions/data")]
    }

    fn has_name(&self, name: &str) -> bool {
        name == "board.json"
    }

    fn read(&self, path: &Path, scope: &Scope, claims: &mut ClaimList) -> Result<(), Fault> {
        let worlds: Entries<String, Chunks> = text::parse(path, MAX_FILE_BYTES, json5::parse)?;
        for (world, chunks) in worlds.0 {
            if !chunks.0.is_empty() && claims.admits(scope.worlds.by_name(&world), &world) {
                add(chunks, claims)?;
            }
        }
        Ok(())
    }
}

#[derive(Debug)]
pub(super) struct MassiveBoard;

impl Format for MassiveBoard {
    fn source(&self) -> Source {
        Source::Factions
    }

    fn places(&self) -> &'static [Place] {
        &[Place::Server("mstore/factions_board")]
    }

    fn has_name(&self, _: &str) -> bool {
        false
    }

    fn list(&self, folder: &Path, scope: &Scope, finder: &mut Finder) -> Vec<PathBuf> {
        finder.of_world(folder, ["", ".json"], scope, |file| holds_land(self, file, scope))
    }

    fn read(&self, path: &Path, scope: &Scope, claims: &mut ClaimList) -> Result<(), Fault> {
        if scope.worlds.is_folder_of_other(&path.with_extension("")) {
            return Ok(());
        }
        add(text::parse(path, MAX_FILE_BYTES, json5::parse)?, claims)
    }
}

fn add(chunks: Chunks, claims: &mut ClaimList) -> Result<(), Fault> {
    for (key, faction) in chunks.0 {
        let chunk = || {
            let (x, z) = cut(&key, b',')?;
            Some(Land::chunk(x.trim().parse().ok()?, z.trim().parse().ok()?))
        };
        let no_chunk = || Fault::malformed(format!("expected a chunk as X,Z, not `{key:.40}`"));
        let faction = match faction {
            Scalar::Text(id) => id,
            Scalar::Number(id) => id.to_string(),
            // A chunk with rights of its own.
            _ => String::new(),
        };
        let is_wilderness = matches!(&*faction, "0" | "none");
        if !is_wilderness {
            claims.push(&faction, chunk().ok_or_else(no_chunk)?);
        }
    }
    Ok(())
}
