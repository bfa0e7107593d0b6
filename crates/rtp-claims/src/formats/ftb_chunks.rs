//! `WORLD/ftbchunks/TEAM.snbt`, and `.json5` from Minecraft 26.1: chunks by dimension.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use crate::error::Fault;
use crate::finder::Finder;
use crate::format::{Format, MAX_FILE_BYTES, Place, stem};
use crate::land::Land;
use crate::list::ClaimList;
use crate::scope::Scope;
use crate::source::Source;
use crate::{json5, text};

#[derive(Debug)]
pub(super) struct FtbChunks;

impl Format for FtbChunks {
    fn source(&self) -> Source {
        Source::FtbChunks
    }

    fn places(&self) -> &'static [Place] {
        &[Place::InWorld("ftbchunks")]
    }

    fn has_name(&self, name: &str) -> bool {
        name.ends_with(".snbt") || name.ends_with(".json5")
    }

    fn list(&self, folder: &Path, _: &Scope, finder: &mut Finder) -> Vec<PathBuf> {
        let mut files = finder.entries(folder, |name| self.has_name(name));
        // The versions that write JSON5 never open a team's older file.
        files.retain(|file| is_json5(file) || !file.with_extension("json5").exists());
        files
    }

    fn read(&self, path: &Path, scope: &Scope, claims: &mut ClaimList) -> Result<(), Fault> {
        let parse = if is_json5(path) { json5::parse } else { json5::parse_snbt };
        let team: Team = text::parse(path, MAX_FILE_BYTES, parse)?;
        let name = stem(path);
        for (_, chunks) in team.chunks.iter().filter(|(id, _)| scope.has_id(id)) {
            chunks.iter().map(|chunk| Land::chunk(chunk.x, chunk.z)).for_each(claims.named(&name));
        }
        Ok(())
    }
}

fn is_json5(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json5"))
}

/// `member_data` lists chunks too: those that members had before they joined.
#[derive(Deserialize)]
struct Team {
    #[serde(default)]
    chunks: BTreeMap<String, Vec<Chunk>>,
}

#[derive(Deserialize)]
struct Chunk {
    x: i32,
    z: i32,
}
