//! `rtp serve` and the record: the rate with many clients, the cost of a commit, idling, memory, the
//! game and the history.

mod areas;
mod clients;
mod command;
mod commits;
mod game;
mod history;
mod memory;
#[allow(dead_code, reason = "the scan suite uses the rest")]
#[path = "../scan/rtp.rs"]
mod rtp;
#[allow(dead_code, reason = "the claims suite uses the rest")]
#[path = "../claims/servers.rs"]
mod servers;
#[allow(dead_code, reason = "the engine suite uses the rest")]
#[path = "../engine/sources.rs"]
mod sources;
#[allow(dead_code, reason = "the scan suite uses the rest")]
#[path = "../scan/worlds.rs"]
mod worlds;

use anyhow::Result;
use tess_rtp_benches::Suite;
use tess_rtp_rig::Redis;

use self::rtp::Rtp;
use self::worlds::Generated;

fn main() -> Result<()> {
    let mut suite = Suite::new("service");
    suite.note(match Redis::program() {
        Some(program) => {
            format!("Redis is `{program}` on this machine, with `appendfsync always`.")
        }
        None => {
            "Neither valkey-server nor redis-server is on the path, so their rows are left out."
                .into()
        }
    });
    let rtp = Rtp::build()?;
    let world = Generated::obtain(&rtp, suite.pick(1280, 2560))?;
    let redis = Redis::program().map(|_| Redis::start(""));

    suite.group(|suite| command::rates(suite, &rtp, &world, redis.as_ref()));
    command::idle(&mut suite, &rtp, &world, redis.as_ref())?;
    areas::rows(&mut suite, &rtp, &world)?;
    commits::rows(&mut suite, redis.as_ref())?;
    memory::row(&mut suite)?;
    game::first_spot(&mut suite, &rtp);
    game::ocean(&mut suite, &rtp);
    game::share_of_time(&mut suite, &rtp);
    game::teleports(&mut suite, &rtp);
    history::rows(&mut suite)?;
    Ok(suite.finish()?)
}
