//! The readers. A new plugin is one more file here, a line in [`ALL`] and a variant of `Source`.

mod ftb_chunks;
mod grief_prevention;
mod homes;
pub(crate) mod mca_selector;
mod nbt;
mod open_parties;
mod towny;
mod world_guard;

use std::path::Path;

use crate::borders::{chunky, world_border};
use crate::format::Format;
use crate::source::Kind;

/// Every format of claims, homes and borders.
pub(crate) const ALL: &[&dyn Format] = &[
    &world_guard::WorldGuard,
    &grief_prevention::GriefPrevention,
    &towny::Towny,
    &ftb_chunks::FtbChunks,
    &open_parties::OpenParties,
    &mca_selector::McaSelector,
    &homes::Homes,
    &chunky::Chunky,
    &world_border::WorldBorder,
];

pub(crate) fn of_claims() -> impl Iterator<Item = &'static dyn Format> {
    ALL.iter().copied().filter(|format| format.source().kind() == Kind::Claim)
}

/// The format of a file that the admin named, and may have renamed.
pub(crate) fn of_file(path: &Path) -> &'static dyn Format {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_yaml = name.ends_with(".yml") || name.ends_with(".yaml");
    let otherwise: &dyn Format =
        if is_yaml { &world_guard::WorldGuard } else { &mca_selector::McaSelector };
    of_claims().find(|format| format.has_name(&name)).unwrap_or(otherwise)
}
