//! `WORLD/ftbchunks/TEAM.snbt`, and `.json5` from Minecraft 26.1: chunks by dimension.

use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::ftb;
use crate::error::Fault;
use crate::finder::Finder;
use crate::format::{Format, MAX_FILE_BYTES, Place, stem};
use crate::land::Land;
use crate::list::ClaimList;
use crate::scope::Scope;
use crate::source::Source;
use crate::syntax::{Entries, text};

#[derive(Debug)]
pub(super) struct FtbChunks;

impl Format for FtbChunks {
    fn source(&self) -> Source {
        Source::FtbChunks
    }

    fn places(&self) -> &'static [Place] {
        &[Place::World("ftbchunks")]
    }

    fn has_name(&self, name: &str) -> bool {
        ftb::has_name(name)
    }

    fn list(&self, folder: &Path, _: &Scope, finder: &mut Finder) -> Vec<PathBuf> {
        ftb::list(folder, finder)
    }

    fn read(&self, path: &Path, scope: &Scope, claims: &mut ClaimList) -> Result<(), Fault> {
        let team: Team = text::parse(path, MAX_FILE_BYTES, |text| ftb::parse(path, text))?;
        let name = stem(path);
        for (id, chunks) in team.chunks.0 {
            if !chunks.is_empty() && claims.admits(scope.by_id(&id), &id) {
                chunks.iter().map(|it| Land::chunk(it.x, it.z)).for_each(claims.named(&name));
            }
        }
        Ok(())
    }
}

/// `member_data` lists chunks too: those that members had before they joined.
#[derive(Default, Deserialize)]
struct Team {
    #[serde(default)]
    chunks: Entries<String, Vec<Chunk>>,
}

#[derive(Deserialize)]
struct Chunk {
    x: i32,
    z: i32,
}
