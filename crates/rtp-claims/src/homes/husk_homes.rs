//! `plugins/HuskHomes/HuskHomesData.db`: homes among other positions, in blocks.

use std::path::{Path, PathBuf};

use crate::error::Fault;
use crate::finder::Finder;
use crate::format::{Format, Place};
use crate::formats::husk;
use crate::land::Land;
use crate::list::ClaimList;
use crate::scope::Scope;
use crate::source::Source;
use crate::syntax::sqlite;

#[derive(Debug)]
pub(super) struct HuskHomes;

impl Format for HuskHomes {
    fn source(&self) -> Source {
        Source::HuskHomes
    }

    fn places(&self) -> &'static [Place] {
        &[Place::Server("plugins/HuskHomes"), Place::Server("config/huskhomes")]
    }

    fn has_name(&self, name: &str) -> bool {
        name == "HuskHomesData.db"
    }

    fn list(&self, folder: &Path, _: &Scope, finder: &mut Finder) -> Vec<PathBuf> {
        husk::list(self, folder, finder)
    }

    fn companions(&self, path: &Path) -> Vec<PathBuf> {
        husk::companions(path)
    }

    fn read(&self, path: &Path, scope: &Scope, claims: &mut ClaimList) -> Result<(), Fault> {
        let [homes, saved, positions] = husk::tables(
            path,
            [
                ("home_data", "huskhomes_homes"),
                ("saved_position_data", "huskhomes_saved_positions"),
                ("position_data", "huskhomes_position_data"),
            ],
        );
        let query = format!(
            "SELECT p.world_uuid, p.world_name, p.x, p.z, h.owner_uuid FROM {homes} h \
             JOIN {saved} s ON s.id = h.saved_position_id \
             JOIN {positions} p ON p.id = s.position_id"
        );
        sqlite::read(path, |database| {
            database.each_row(&query, |row| {
                let world = row.text(1);
                if claims.admits(scope.worlds.find(&row.text(0), &world), &world) {
                    claims.push(&row.text(4), Land::column((row.block(2)?, row.block(3)?)));
                }
                Ok(())
            })
        })
    }
}
