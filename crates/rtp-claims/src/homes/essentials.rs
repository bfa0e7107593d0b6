//! `plugins/Essentials/userdata/PLAYER.yml`: homes by name, in blocks.

use std::path::Path;

use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::error::Fault;
use crate::format::{Format, MAX_SMALL_FILE_BYTES, Place, stem};
use crate::land::Land;
use crate::list::ClaimList;
use crate::scope::Scope;
use crate::source::Source;
use crate::syntax::{Block, Entries, text, yaml};
use crate::worlds::{Where, parse_uid};

#[derive(Debug)]
pub(super) struct Essentials;

impl Format for Essentials {
    fn source(&self) -> Source {
        Source::Essentials
    }

    fn places(&self) -> &'static [Place] {
        &[Place::Server("plugins/Essentials/userdata")]
    }

    fn has_name(&self, name: &str) -> bool {
        name.ends_with(".yml")
    }

    fn read(&self, path: &Path, scope: &Scope, claims: &mut ClaimList) -> Result<(), Fault> {
        let player: Player = text::parse(path, MAX_SMALL_FILE_BYTES, yaml::parse_discreetly)?;
        for home in player.homes.unwrap_or_default().0.into_iter().filter_map(|(_, home)| home) {
            // The plugin passes over a home with nothing in it.
            if home == Home::default() {
                continue;
            }
            let world = home.world.as_deref().unwrap_or_default();
            let name = home.world_name.as_deref().unwrap_or(world);
            // `world` is a UUID, or in older files a name.
            let place = scope.worlds.by_uid(world).unwrap_or_else(|| match parse_uid(world) {
                None if scope.worlds.by_name(world) != Where::Nowhere => {
                    scope.worlds.by_name(world)
                }
                _ => scope.worlds.by_name(name),
            });
            let column = home.x.zip(home.z).map(|(x, z)| (x.0, z.0));
            let column = column.filter(|_| !name.is_empty() || place != Where::Nowhere);
            let column =
                column.ok_or_else(|| Fault::malformed("a home lacks its world, x or z"))?;
            if claims.admits(place, name) {
                claims.push(&stem(path), Land::column(column));
            }
        }
        Ok(())
    }
}

#[derive(Default, Deserialize)]
struct Player {
    homes: Option<Entries<IgnoredAny, Option<Home>>>,
}

#[derive(Default, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
struct Home {
    world: Option<String>,
    world_name: Option<String>,
    x: Option<Block>,
    z: Option<Block>,
}
