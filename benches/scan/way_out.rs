//! What the way out costs, beside `--way-out 0`.

use anyhow::Result;
use tess_rtp_benches::{Contender, Quantity, Row, Suite};

use crate::rtp::Rtp;
use crate::worlds::{Generated, Subject};

pub(crate) fn memory(suite: &mut Suite, rtp: &Rtp, world: &Generated) {
    let peak = rtp.on(world, "pick --all --seed 1 --format csv").run().peak;
    let name = format!("Peak memory of `rtp pick --all`, {world}");
    suite.push(Row::figure(name, Quantity::mebibytes(peak)).at_most(128.0));
}

/// A few spots lie apart, so that each walk reads its own chunks. With all, the walks share them.
pub(crate) fn costs(suite: &mut Suite, rtp: &Rtp, world: &Subject) -> Result<()> {
    let name = &world.name;
    for count in ["-n 50", "--all"] {
        let per_spot = |flags: &str| -> Result<Contender<'static>> {
            let words = format!("pick {count} --seed 1 --threads 1 --format csv{flags}");
            let spots = rtp.on(&world.path, &words).output()?.lines().count() as u64 - 1;
            let mut pick = rtp.on(&world.path, &words);
            Ok(Contender::self_timed(spots, move || pick.run().time))
        };
        let [with, without] = suite.race([per_spot("")?, per_spot(" --way-out 0")?]);
        let row = format!("A spot of `rtp pick {count}`, {name}");
        suite.push(Row::cost(row, with, "`--way-out 0`", without).at_most(3.5));
    }
    Ok(())
}
