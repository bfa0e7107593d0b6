//! Where a pack may have the game generate land.

use log::info;
use rtp_curve::{ChunkPos, ColumnPos, Rect};
use rtp_survey::{Probe, Site};

use crate::area::ReadyArea;
use crate::words::grouped;

/// The pack walks through the two chunks around a place, and cannot see the world border.
const BORDER_MARGIN: i32 = 32;
/// How far places go beyond the least radius where nothing else limits them.
const DEFAULT_REACH: u32 = 10_000;

/// The area's site, narrowed to where its places may be.
pub(super) fn site(area: &ReadyArea) -> Site {
    let mut site = area.site();
    if let Some(border) = area.dimension().border() {
        let min = (border.min_x() + BORDER_MARGIN, border.min_z() + BORDER_MARGIN);
        let max = (border.max_x() - BORDER_MARGIN, border.max_z() - BORDER_MARGIN);
        // In a smaller one no whole chunk is left, which is as it should be.
        site = site.keep_within(Rect::new(min, (max.0.max(min.0), max.1.max(min.1))));
    }
    if area.bounds().is_none() {
        let outline = &area.settings().outline;
        let reach = DEFAULT_REACH.saturating_add(outline.min_radius.unwrap_or(0)).min(30_000_000);
        info!(
            "with no --radius and no world border, the pack keeps within {} blocks of the centre",
            grouped(reach.into())
        );
        let (ColumnPos { x, z }, reach) = (outline.center, reach as i32);
        site = site.keep_within(Rect::new((x - reach, z - reach), (x + reach, z + reach)));
    }
    site
}

/// Whether every column that the pack would try in this chunk is open to players.
pub(super) fn is_open(probe: &Probe<'_>, chunk: ChunkPos) -> bool {
    let ColumnPos { x, z } = chunk.origin();
    let is_open = |dx, dz| probe.barrier(ColumnPos::new(x + dx, z + dz)).is_none();
    [4, 8, 12].into_iter().all(|dx| [4, 8, 12].into_iter().all(|dz| is_open(dx, dz)))
}
