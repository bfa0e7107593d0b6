//! The live map: what a tile costs, how soon the first view shows, and what the page takes from spots.

#[path = "../service/clients.rs"]
mod clients;
#[allow(dead_code, reason = "the scan suite uses the rest")]
#[path = "../scan/rtp.rs"]
mod rtp;
mod served;
mod tile;
#[allow(dead_code, reason = "the scan suite uses the rest")]
#[path = "../scan/worlds.rs"]
mod worlds;

use anyhow::Result;
use tess_rtp_benches::Suite;

use self::rtp::Rtp;
use self::worlds::Generated;

fn main() -> Result<()> {
    let mut suite = Suite::new("page");
    for subject in worlds::named_by_environment() {
        tile::against_peers(&mut suite, &subject)?;
    }
    let rtp = Rtp::build()?;
    tile::against_peers(&mut suite, &Generated::obtain(&rtp, 512)?.subject())?;

    let world = Generated::obtain(&rtp, suite.pick(1280, 2560))?;
    served::cached_tile(&mut suite, &rtp, &world);
    served::spots_beside_tiles(&mut suite, &rtp, &world);
    let viewed = Generated::obtain(&rtp, suite.pick(1280, 8000))?;
    served::first_view(&mut suite, &rtp, &viewed)?;
    Ok(suite.finish()?)
}
