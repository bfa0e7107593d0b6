//! The table of the chunks that an area reaches.

use rtp_curve::{Overlap, Rect};
use rtp_runtable::RunTable;
use rtp_sampler::{Grain, area_grain};
use rtp_state::keys::CURVE;
use rtp_survey::{ColumnMask, Zone};

use crate::area::plan::Plan;
use crate::schedule::shared_tables::SharedTables;

/// A table in which the chunks that the zone does not reach are covered.
fn whole_zone(zone: Zone<'_>) -> RunTable {
    let Some(bounds) = zone.bounds() else { return RunTable::full(CURVE.key_count()) };
    let mut chunks = bounds.columns_to_chunks();
    if area_grain(chunks) == Grain::Tile {
        // The table counts whole regions anyway. A border that cut through them would be followed tile by tile.
        let (min, max) = (
            (chunks.min_x() & !31, chunks.min_z() & !31),
            (chunks.max_x() | 31, chunks.max_z() | 31),
        );
        chunks = Rect::new(min, max);
    }
    rtp_sampler::area_table(CURVE, chunks, |chunks| {
        let inside = chunks.chunks_to_columns().intersection(bounds);
        inside.map_or(Overlap::Outside, |columns| zone.overlap(columns))
    })
}

/// The area's figure, within the regions that exist.
pub(crate) fn reached(plan: &Plan, mask: &ColumnMask, tables: &SharedTables) -> RunTable {
    let zone = plan.zone(mask);
    if plan.asks_host {
        return whole_zone(zone);
    }
    let mut open = Vec::with_capacity(tables.regions.len());
    tables.regions.keys().for_each(|region| zone.for_each_run(*region, |run| open.push(run)));
    open.sort_unstable_by_key(|run| run.start);
    let ends = [0].into_iter().chain(open.iter().map(|run| run.end));
    let starts = open.iter().map(|run| run.start).chain([CURVE.key_count()]);
    let gaps = ends.zip(starts).map(|(end, start)| end..start).filter(|gap| !gap.is_empty());
    RunTable::from_runs(CURVE.key_count(), gaps).expect("regions share no key")
}
