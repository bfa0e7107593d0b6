//! The readers of beds and homes.
//!
//! Their files also hold players' addresses. So they read nothing but the places, and no fault
//! quotes a file.

mod beds;
mod cmi;
mod essentials;
mod ftb_essentials;
mod husk_homes;

use crate::format::Format;

pub(crate) const HOMES: &[&dyn Format] = &[
    &beds::Beds,
    &essentials::Essentials,
    &husk_homes::HuskHomes,
    &cmi::Cmi,
    &ftb_essentials::FtbEssentials,
];
