//! Any bytes as a run table's `.bin` file: what is accepted is sound, and survives a round trip.

#![no_main]

use libfuzzer_sys::fuzz_target;
use rtp_runtable::RunTable;
use tess_rtp_fuzz::seeds::{self, BIN_CONFIG};

fuzz_target!(init: seeds::plant(seeds::run_tables), |bytes: &[u8]| {
    let _ = RunTable::from_bytes(bytes, BIN_CONFIG);
    if let Some(Ok(table)) = repaired(bytes).map(|it| RunTable::from_bytes(&it, BIN_CONFIG)) {
        check(&table);
    }
});

/// Makes the number of runs and the checksum true, or no change would get past them.
fn repaired(bytes: &[u8]) -> Option<Vec<u8>> {
    let (header, runs) = bytes.split_at_checked(32)?;
    let run_len = 2 * usize::from(header[7]);
    let count = runs.len().checked_div(run_len)?;
    let header = [&header[..24], &(count as u32).to_be_bytes()].concat();
    let runs = &runs[..count * run_len];
    let checksum = crc32fast::hash(&[&header, runs].concat());
    Some([&header[..], &checksum.to_be_bytes(), runs].concat())
}

fn check(table: &RunTable) {
    let (mut covered, mut end) = (0, None);
    for run in table.runs() {
        assert!(end < Some(run.start) && run.start < run.end && run.end <= table.len());
        assert!(table.contains(run.start) && table.contains(run.end - 1));
        covered += run.end - run.start;
        end = Some(run.end);
        if run.end < table.len() {
            assert_eq!(table.rank(run.end), run.end - covered);
            assert_eq!(table.select(run.end - covered), Some(run.end));
        }
    }
    assert_eq!((table.covered_count(), table.good_count()), (covered, table.len() - covered));
    assert_eq!(table.select(table.good_count()), None);
    let again = RunTable::from_bytes(&table.to_bytes(BIN_CONFIG), BIN_CONFIG).unwrap();
    assert!(again.len() == table.len() && again.runs().eq(table.runs()));
}
