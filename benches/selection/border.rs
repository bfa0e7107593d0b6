//! The run table alone, on a key space that nothing flat could hold.

use rtp_curve::Curve;
use rtp_runtable::RunTable;
use tess_rtp_benches::{Contender, Quantity, Row, Suite};

use crate::{
    inputs::{POOL, lookups, random_below},
    models::Model,
    radius::BORDER,
};

const MARKS: usize = 1_000_000;

pub(crate) fn measure(suite: &mut Suite) {
    let len = Curve::REGIONS.keys_within(BORDER);
    let mut keys = random_below(len, MARKS);
    let build = || {
        let mut table = RunTable::new(len);
        keys.iter().for_each(|&key| _ = table.insert(key));
        table
    };
    let table = build();
    let [mark] = suite.race_rounds(suite.pick(1, 5), [Contender::new(MARKS as u64, build)]);

    let ranks = random_below(table.good_count(), POOL);
    keys.sort_unstable();
    keys.dedup();
    for &rank in &ranks {
        let key = Model::select(&table, rank);
        assert_eq!(keys.binary_search(&key), Err((key - rank) as usize));
    }
    let [select] = suite.race([lookups(&ranks, |rank| Model::select(&table, rank))]);

    let name = |what| format!("{what}, full border, a million scattered marks");
    suite.push(Row::figure(name("Size"), Quantity::bytes(table.bytes())).at_most(40e6));
    suite.push(Row::figure(name("Select"), select));
    suite.push(Row::figure(name("Mark"), mark));
}
