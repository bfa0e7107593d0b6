//! The `scan` suite: what it costs to read worlds, in the library and through the `rtp` command.
//!
//! One-thread scans are compared with their baselines on the game-written worlds in
//! `RTP_TEST_WORLDS`, on the folders in `RTP_BENCH_WORLDS` (separated as in `PATH`), or, with
//! neither, on a generated world. The other rows use generated worlds, kept in `target/bench-worlds`.

mod command;
mod library;
mod linear;
mod peers;
mod repeated;
mod rtp;
mod spread;
mod tiles;
mod way_out;
mod worlds;

use anyhow::Result;
use tess_rtp_benches::Suite;

use crate::{rtp::Rtp, worlds::Generated};

fn main() -> Result<()> {
    let mut suite = Suite::new("scan");
    let rtp = Rtp::build()?;
    // 3,136 and 31,684 chunks, or 10,000 and 101,124.
    let [small, large] = suite.pick([448, 1424], [800, 2544]);
    let (small, large) = (Generated::obtain(&rtp, small)?, Generated::obtain(&rtp, large)?);

    // First, while this process is small: a child's peak memory starts from its parent's.
    if suite.is_quick() {
        suite.note(
            "A quick run leaves out the world of a million chunks, and repeats one world only.",
        );
        #[cfg(unix)]
        command::setup(&mut suite, &rtp, &large)?;
    } else {
        let million = Generated::obtain(&rtp, 8000)?;
        command::million(&mut suite, &rtp, &million)?;
        #[cfg(unix)]
        command::setup(&mut suite, &rtp, &million)?;
        way_out::memory(&mut suite, &rtp, &million);
        suite.group(|suite| command::lazy_pick(suite, &rtp, &large, &million));
    }
    suite.try_group(|suite| {
        command::lazy_pick(suite, &rtp, &small, &large);
        command::exclusions(suite, &rtp, &large)?;
        command::map(suite, &rtp, &small)
    })?;
    spread::measure(&mut suite, &rtp, &small)?;

    let mut subjects = worlds::named_by_environment();
    if subjects.is_empty() {
        suite.note("`RTP_TEST_WORLDS` is not set, so no game-written world was measured.");
        subjects.push(small.subject());
    }
    // Still before this process grows large, since it has a row of memory.
    if !suite.is_quick() {
        linear::pick(&mut suite, &rtp, subjects.get(1).unwrap_or(&subjects[0]))?;
    }
    suite.group(|suite| library::scaling(suite, &small, &large));
    for (number, subject) in subjects.iter().enumerate() {
        library::against_peers(&mut suite, subject)?;
        if number == 0 || !suite.is_quick() {
            repeated::measure(&mut suite, &rtp, subject)?;
        }
        if number == 0 {
            spread::on_poor_land(&mut suite, &rtp, subject)?;
        }
        linear::against_zstd(&mut suite, subject)?;
        suite.try_group(|suite| way_out::costs(suite, &rtp, subject))?;
    }
    Ok(suite.finish()?)
}
