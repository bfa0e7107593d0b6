//! `WORLD/ftbessentials/playerdata/PLAYER.snbt`, and `.json5` from Minecraft 26.1: homes in blocks.

use std::path::{Path, PathBuf};

use serde::Deserialize;

use crate::error::Fault;
use crate::finder::Finder;
use crate::format::{Format, MAX_SMALL_FILE_BYTES, Place, stem};
use crate::formats::ftb;
use crate::land::Land;
use crate::list::ClaimList;
use crate::scope::Scope;
use crate::source::Source;
use crate::syntax::{Entries, text};

#[derive(Debug)]
pub(super) struct FtbEssentials;

impl Format for FtbEssentials {
    fn source(&self) -> Source {
        Source::FtbEssentials
    }

    fn places(&self) -> &'static [Place] {
        &[Place::World("ftbessentials/playerdata")]
    }

    fn has_name(&self, name: &str) -> bool {
        ftb::has_name(name)
    }

    fn list(&self, folder: &Path, _: &Scope, finder: &mut Finder) -> Vec<PathBuf> {
        ftb::list(folder, finder)
    }

    fn read(&self, path: &Path, scope: &Scope, claims: &mut ClaimList) -> Result<(), Fault> {
        let parse = |text: &str| ftb::parse(path, text).map_err(Fault::without_quotes);
        let player: Player = text::parse(path, MAX_SMALL_FILE_BYTES, parse)?;
        for (_, home) in player.homes.0 {
            let column = match home.pos[..] {
                [.., x, _, z] => x.zip(z),
                _ => home.x.zip(home.z),
            };
            let column = column.ok_or_else(|| Fault::malformed("a home lacks its x or z"))?;
            if claims.admits(scope.by_id(&home.dim), &home.dim) {
                claims.push(&stem(path), Land::column(column));
            }
        }
        Ok(())
    }
}

#[derive(Default, Deserialize)]
struct Player {
    #[serde(default)]
    homes: Entries<String, Home>,
}

#[derive(Deserialize)]
struct Home {
    dim: String,
    x: Option<i32>,
    z: Option<i32>,
    /// In SNBT the mark of an int array comes first.
    #[serde(default)]
    pos: Vec<Option<i32>>,
}
