//! `WORLD/playerdata/PLAYER.dat`, and `players/data` from Minecraft 26.1: where a player respawns.

use std::path::Path;

use rtp_anvil::Damage;
use rtp_anvil::nbt::Compound;

use super::nbt;
use crate::error::Fault;
use crate::format::{Format, Place, stem};
use crate::land::Land;
use crate::list::ClaimList;
use crate::scope::Scope;
use crate::source::Source;

/// All that is read of a player. Most of the file is the inventory and the recipes.
const FIELDS: &[&str] = &["respawn", "SpawnX", "SpawnZ", "SpawnDimension", "SpawnWorld", "bukkit"];

#[derive(Debug)]
pub(super) struct Homes;

impl Format for Homes {
    fn source(&self) -> Source {
        Source::Home
    }

    fn places(&self) -> &'static [Place] {
        &[Place::InWorld("playerdata"), Place::InWorld("players/data")]
    }

    /// A save goes through a file whose name has a number after the player's UUID.
    fn has_name(&self, name: &str) -> bool {
        const UUID_LEN: usize = 36;
        name.strip_suffix(".dat").is_some_and(|stem| stem.len() <= UUID_LEN)
    }

    fn read(&self, path: &Path, scope: &Scope, claims: &mut ClaimList) -> Result<(), Fault> {
        nbt::read(path, Some(FIELDS), |player| {
            if let Some(home) = home(player, scope)? {
                let name = player.child("bukkit").and_then(|it| nbt::text(it, "lastKnownName"));
                claims.push(name.unwrap_or(&stem(path)), Land::column(home));
            }
            Ok(())
        })
    }
}

/// A file keeps its form until its player next joins, so either may be met in any world.
fn home(player: Compound<'_>, scope: &Scope) -> Result<Option<(i32, i32)>, Damage> {
    let (column, dimension) = if let Some(respawn) = nbt::child(player, "respawn")? {
        let [x, _, z] = respawn.position("pos")?;
        ((x, z), nbt::text(respawn, "dimension"))
    } else if player.has("SpawnX") {
        (player.ints(["SpawnX", "SpawnZ"])?.into(), nbt::text(player, "SpawnDimension"))
    } else {
        return Ok(None);
    };
    // Bukkit named the world before the game named the dimension.
    let is_here = match (dimension, nbt::text(player, "SpawnWorld")) {
        (None, None) => scope.has_id("minecraft:overworld"),
        (id, name) => {
            id.is_some_and(|id| scope.has_id(id)) || name.is_some_and(|it| scope.has_name(it))
        }
    };
    Ok(is_here.then_some(column))
}
