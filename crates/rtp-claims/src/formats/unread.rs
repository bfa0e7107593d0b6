//! Plugins and mods that keep claims or homes, and have no reader. Their folder stops a search.

use std::path::{Path, PathBuf};

use crate::error::{ErrorKind, Fault};
use crate::finder::Finder;
use crate::format::{Format, Place};
use crate::list::ClaimList;
use crate::scope::Scope;
use crate::source::Source;

#[derive(Debug)]
pub(super) struct Unread(Source, &'static [Place]);

macro_rules! plugin {
    ($kind:ident, $name:literal) => {
        Unread(Source::$kind($name), &[Place::Server(concat!("plugins/", $name))])
    };
}

pub(super) const UNREAD: &[Unread] = &[
    plugin!(UnreadClaims, "UltimateClaims"),
    plugin!(UnreadClaims, "SimpleClaimSystem"),
    plugin!(UnreadClaims, "Dominion"),
    plugin!(UnreadClaims, "Kingdoms"),
    plugin!(UnreadClaims, "ClaimChunk"),
    plugin!(UnreadClaims, "CrashClaim"),
    plugin!(UnreadClaims, "MedievalFactions"),
    plugin!(UnreadClaims, "PreciousStones"),
    plugin!(UnreadHomes, "SetHome"),
    plugin!(UnreadHomes, "MultipleHomes"),
    plugin!(UnreadHomes, "UltimateHomes"),
];

impl Format for Unread {
    fn source(&self) -> Source {
        self.0
    }

    fn places(&self) -> &'static [Place] {
        self.1
    }

    /// With its data in SQL, a plugin's folder holds only its settings.
    fn has_name(&self, _: &str) -> bool {
        true
    }

    fn list(&self, folder: &Path, _: &Scope, finder: &mut Finder) -> Vec<PathBuf> {
        let is_used = !finder.entries(folder, |name| self.has_name(name)).is_empty();
        Vec::from_iter(is_used.then(|| folder.to_owned()))
    }

    fn changes_in_place(&self) -> bool {
        false
    }

    fn read(&self, _: &Path, _: &Scope, _: &mut ClaimList) -> Result<(), Fault> {
        Err(Fault::new(ErrorKind::Unsupported, "there is no reader for this plugin's files"))
    }
}
