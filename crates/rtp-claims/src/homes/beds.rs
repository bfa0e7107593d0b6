//! `WORLD/playerdata/PLAYER.dat`, and `players/data` from Minecraft 26.1: where a player respawns.

use std::io;
use std::path::{Path, PathBuf};

use rtp_anvil::Damage;
use rtp_anvil::nbt::Compound;

use crate::error::{ErrorKind, Fault};
use crate::finder::{Finder, Stamp, ensure_regular};
use crate::format::{Format, Place, stem};
use crate::land::Land;
use crate::list::ClaimList;
use crate::scope::Scope;
use crate::source::Source;
use crate::syntax::nbt;

/// All that is read of a player. Most of the file is the inventory and the recipes.
const FIELDS: &[&str] = &["respawn", "SpawnX", "SpawnZ", "SpawnDimension", "SpawnWorld", "bukkit"];

#[derive(Debug)]
pub(super) struct Beds;

impl Format for Beds {
    fn source(&self) -> Source {
        Source::Home
    }

    fn places(&self) -> &'static [Place] {
        &[Place::World("playerdata"), Place::World("players/data")]
    }

    /// A save goes through a file whose name has a number after the player's UUID.
    fn has_name(&self, name: &str) -> bool {
        const UUID_LEN: usize = 36;
        let stem = name.strip_suffix("_old").unwrap_or(name).strip_suffix(".dat");
        stem.is_some_and(|stem| stem.len() <= UUID_LEN)
    }

    fn list(&self, folder: &Path, _: &Scope, finder: &mut Finder) -> Vec<PathBuf> {
        let mut files = finder.entries(folder, |name| self.has_name(name));
        // A save that was cut off leaves only the older file.
        files.iter_mut().for_each(|file| _ = file.set_extension("dat"));
        files.dedup_by(|a, b| a.as_os_str() == b.as_os_str());
        files
    }

    /// Like the game, this turns to the save before if the last one is damaged.
    fn read(&self, path: &Path, scope: &Scope, claims: &mut ClaimList) -> Result<(), Fault> {
        let is_absent = |fault: &Fault| fault.kind() == ErrorKind::Io(io::ErrorKind::NotFound);
        let last = match read(path, scope, claims) {
            Ok(true) => return Ok(()),
            Err(fault) if fault.kind() != ErrorKind::Malformed && !is_absent(&fault) => {
                return Err(fault);
            }
            last => last,
        };
        let older = path.with_extension("dat_old");
        match ensure_regular(Stamp::of(&older)).and_then(|()| read(&older, scope, claims)) {
            Ok(true) => Ok(()),
            Ok(false) if last.as_ref().is_err_and(is_absent) => Ok(()),
            Err(fault) if !is_absent(&fault) && fault.kind() != ErrorKind::Malformed => Err(fault),
            _ => last.map(drop),
        }
    }
}

/// Returns whether the file holds anything.
fn read(path: &Path, scope: &Scope, claims: &mut ClaimList) -> Result<bool, Fault> {
    nbt::read(path, Some(FIELDS), |player| {
        if let Some(home) = home(player, scope)? {
            let name = player.child("bukkit").and_then(|it| nbt::text(it, "lastKnownName"));
            claims.push(name.unwrap_or(&stem(path)), Land::column(home));
        }
        Ok(())
    })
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
