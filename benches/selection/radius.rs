//! The radii that rows are named by.

use tess_rtp_benches::Quantity;

/// The radius of Minecraft's world border, in chunks.
pub(crate) const BORDER: u32 = 1_875_000;

pub(crate) fn radius_name(radius: u32) -> String {
    match radius {
        BORDER => "full border".into(),
        _ => format!("radius {}", Quantity::count(radius.into())),
    }
}
