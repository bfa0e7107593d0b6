//! What the way out costs: beside `--way-out 0`, and beside the build that `RTP_BENCH_BASELINE` names.

use std::env;

use anyhow::Result;
use tess_rtp_benches::{Contender, Quantity, Row, Suite};

use crate::rtp::Rtp;
use crate::worlds::{Generated, Subject};

const BASELINE: &str = "the baseline build";

pub(crate) fn memory(suite: &mut Suite, rtp: &Rtp, world: &Generated) {
    let peak = rtp.on(world, "pick --all --seed 1 --format csv").run().peak;
    let name = format!("Peak memory of `rtp pick --all`, {world}");
    suite.push(Row::figure(name, Quantity::mebibytes(peak)).at_most(128.0));
}

/// A few spots lie apart, so that each walk reads its own chunks. With all, the walks share them.
pub(crate) fn costs(suite: &mut Suite, rtp: &Rtp, world: &Subject) -> Result<()> {
    let baseline = env::var_os("RTP_BENCH_BASELINE").filter(|path| !path.is_empty()).map(Rtp::at);
    let name = &world.name;
    for count in ["-n 50", "--all"] {
        let per_spot = |rtp: &Rtp, flags: &str| -> Result<Contender<'static>> {
            let words = format!("pick {count} --seed 1 --threads 1 --format csv{flags}");
            let spots = rtp.on(&world.path, &words).output()?.lines().count() as u64 - 1;
            let mut pick = rtp.on(&world.path, &words);
            Ok(Contender::self_timed(spots, move || pick.run().time))
        };
        let (with, without) = (per_spot(rtp, "")?, per_spot(rtp, " --way-out 0")?);
        let row = |flags| format!("A spot of `rtp pick {count}{flags}`, {name}");
        if let Some(baseline) = &baseline {
            let [with, without, before] = suite.race([with, without, per_spot(baseline, "")?]);
            suite.push(Row::cost(row(""), with, BASELINE, before).at_most(3.5));
            suite.push(Row::cost(row(" --way-out 0"), without, BASELINE, before).at_most(1.1));
        } else {
            let [with, without] = suite.race([with, without]);
            suite.push(Row::cost(row(""), with, "`--way-out 0`", without).at_most(3.5));
        }
    }
    if let Some(baseline) = &baseline {
        let scan = |rtp: &Rtp| rtp.on(&world.path, "scan --threads 1").contender();
        let [ours, before] = suite.race([scan(rtp), scan(baseline)]);
        suite.push(Row::cost(format!("`rtp scan`, {name}"), ours, BASELINE, before).at_most(1.05));
    }
    Ok(())
}
