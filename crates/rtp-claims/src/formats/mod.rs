//! The readers of claims. A new plugin is one more file here, a line in [`CLAIMS`] and a variant of
//! `Source`.

mod factions;
mod flan;
pub(crate) mod ftb;
mod ftb_chunks;
mod grief_defender;
mod grief_prevention;
pub(crate) mod husk;
mod husk_claims;
mod husk_towns;
mod lands;
pub(crate) mod mca_selector;
mod open_parties;
mod plot_squared;
mod red_protect;
mod residence;
mod towny;
mod unread;
mod world_guard;

use std::path::Path;

use crate::borders::BORDERS;
use crate::format::Format;
use crate::homes::HOMES;

pub(crate) const CLAIMS: &[&dyn Format] = &[
    &world_guard::WorldGuard,
    &grief_prevention::GriefPrevention,
    &towny::Towny,
    &lands::Lands,
    &residence::Residence,
    &red_protect::RedProtect,
    &factions::Board,
    &factions::MassiveBoard,
    &grief_defender::GriefDefender,
    &plot_squared::PlotSquared,
    &husk_claims::HuskClaims,
    &husk_towns::HuskTowns,
    &ftb_chunks::FtbChunks,
    &open_parties::OpenParties,
    &flan::Flan,
    &mca_selector::McaSelector,
];

/// Every format of claims, homes and borders. Those of one source are next to each other.
pub(crate) fn all() -> impl Iterator<Item = &'static dyn Format> {
    let unread = unread::UNREAD.iter().map(|plugin| plugin as &dyn Format);
    [CLAIMS, HOMES, BORDERS].into_iter().flatten().copied().chain(unread)
}

/// The format of a file that the admin named, and may have renamed.
pub(crate) fn of_file(path: &Path) -> &'static dyn Format {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let lower = name.to_lowercase();
    let otherwise: &dyn Format = match lower.rsplit('.').next() {
        Some("yml" | "yaml") => &world_guard::WorldGuard,
        Some("json") => &factions::MassiveBoard,
        _ => &mca_selector::McaSelector,
    };
    let mut formats = CLAIMS.iter().copied();
    formats.find(|format| format.has_name(&name) || format.has_name(&lower)).unwrap_or(otherwise)
}
