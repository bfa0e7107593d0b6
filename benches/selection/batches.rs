//! Marks in sorted batches, against the quickest way that roaring has for the same keys.

use roaring::RoaringBitmap;
use rtp_runtable::RunTable;
use tess_rtp_benches::{Contender, Row, Suite};

use crate::{
    comparison::least,
    radius::radius_name,
    terrain::{Marks, Terrain},
};

/// The batch is every bad key, marked in a table that has none, as when a world is scanned.
pub(crate) fn measure(suite: &mut Suite, terrain: Terrain, radius: u32) {
    let (marks, _) = Marks::generate(terrain, radius);
    let keys: Vec<u64> = marks.runs().flatten().collect();
    let narrow = || keys.iter().map(|&key| key as u32);
    let ours = || {
        let mut table = RunTable::new(marks.len());
        table.insert_sorted(keys.iter().copied());
        table
    };
    let appended = || RoaringBitmap::from_sorted_iter(narrow()).expect("sorted keys");
    assert!(ours().iter().eq(appended().iter().map(u64::from)));

    let count = keys.len() as u64;
    let [ours, appended, extended] = suite.race([
        Contender::new(count, ours),
        Contender::new(count, appended),
        Contender::new(count, || narrow().collect::<RoaringBitmap>()),
    ]);
    let name = format!("Sorted batch, per key, {}, {}", terrain.name(), radius_name(radius));
    let row = Row::cost(name, ours, "roaring", least(appended, extended));
    suite.push(if terrain == Terrain::Smooth { row.at_most(1.0) } else { row });
}
