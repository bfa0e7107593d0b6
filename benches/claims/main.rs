//! The `claims` suite: what it costs to read a server's claims, to look them up and to watch them.

mod databases;
mod lookup;
mod peers;
mod reading;
mod servers;

use std::env;

use anyhow::Result;
use tess_rtp_benches::Suite;

fn main() -> Result<()> {
    if let Some(server) = env::var_os(reading::ONLY_READ_VAR) {
        return servers::search(server.as_ref(), rtp_claims::Search::new()).map(drop);
    }
    let mut suite = Suite::new("claims");
    reading::run(&mut suite)?;
    lookup::run(&mut suite)?;
    Ok(suite.finish()?)
}
