//! Rows about the `rtp` command, on all cores. Times are its processor time, unless a row says otherwise.

use std::{fmt::Write, fs};

use anyhow::{Result, ensure};
use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use tess_rtp_benches::{Contender, Quantity, Row, Suite};

use crate::{rtp::Rtp, worlds::Generated};

/// Each whole scan is run once, since it takes tens of seconds. Times are by the wall clock, since
/// the first scan keeps more cores busy than the second.
pub(crate) fn million(suite: &mut Suite, rtp: &Rtp, world: &Generated) -> Result<()> {
    // This one also brings the files into the page cache, so that the first scan with state is
    // not slowed by the disk, which would flatter the second.
    let plain = rtp.on(world, "scan").run();
    ensure!(plain.peak > 0, "this system does not report peak memory");

    let state = tempfile::tempdir_in(Suite::target_dir())?;
    let mut scan = rtp.on(world, "scan").with("--state", state.path());
    let first = scan.run();

    for (flags, peak) in [("", plain.peak), (" --state", first.peak)] {
        let name = format!("Peak memory of `rtp scan{flags}`, {world}");
        suite.push(Row::figure(name, Quantity::mebibytes(peak)).at_most(128.0));
    }
    let name = format!("Second `rtp scan --state`, wall time, {world}");
    suite.group(|suite| {
        let [second] = suite.race([Contender::self_timed(1, || scan.run().wall)]);
        suite.push(Row::speedup(&name, second, "the first", first.wall.into()).at_least(50.0));
    });
    Ok(())
}

pub(crate) fn lazy_pick(suite: &mut Suite, rtp: &Rtp, small: &Generated, large: &Generated) {
    let [on_large, on_small] = suite.race([large, small].map(|world| {
        // A new seed each time, so that neither world is timed on one lucky draw.
        let mut seed = 0;
        Contender::self_timed(1, move || {
            seed += 1;
            rtp.on(world, &format!("pick -n 10 --seed {seed}")).run().time
        })
    }));
    let name = format!("`rtp pick -n 10`, {large}");
    suite.push(Row::cost(name, on_large, &small.to_string(), on_small).at_most(2.0));
}

/// The rectangles are scattered, ignore the chunk grid, and cover about a fifth of the world.
pub(crate) fn exclusions(suite: &mut Suite, rtp: &Rtp, world: &Generated) -> Result<()> {
    let (width, mut rng) = (2 * world.radius, Pcg32::seed_from_u64(1));
    let mut span = || {
        let start = i64::from(rng.next_u32() % width) - i64::from(world.radius);
        (start, start + i64::from(rng.next_u32() % (width / 100)))
    };
    let mut csv = String::from("x1,z1,x2,z2\n");
    for _ in 0..10_000 {
        let ((x1, x2), (z1, z2)) = (span(), span());
        writeln!(csv, "{x1},{z1},{x2},{z2}")?;
    }
    let folder = tempfile::tempdir_in(Suite::target_dir())?;
    let file = folder.path().join("claims.csv");
    fs::write(&file, csv)?;

    let pick = || rtp.on(world, "pick -n 1000 --seed 1");
    let [with, without] =
        suite.race([pick().with("--exclude", &file).contender(), pick().contender()]);
    let name = format!("`rtp pick -n 1000` with 10,000 exclusions, {world}");
    suite.push(Row::cost(name, with, "none", without).at_most(2.0));
    Ok(())
}

pub(crate) fn map(suite: &mut Suite, rtp: &Rtp, world: &Generated) -> Result<()> {
    let folder = tempfile::tempdir_in(Suite::target_dir())?;
    let map = rtp.on(world, "map").with("-o", &folder.path().join("map.png"));
    let [map, scan] = suite.race([map.contender(), rtp.on(world, "scan").contender()]);
    suite.push(Row::cost(format!("`rtp map`, {world}"), map, "`rtp scan`", scan).at_most(1.3));
    Ok(())
}

/// Each run gets a new server, whose region folder is a link to the world's.
#[cfg(unix)]
pub(crate) fn setup(suite: &mut Suite, rtp: &Rtp, world: &Generated) -> Result<()> {
    let new_server = || -> Result<_> {
        let server = tempfile::tempdir_in(Suite::target_dir())?;
        let own = server.path().join("world");
        fs::create_dir(&own)?;
        fs::write(server.path().join("server.properties"), "")?;
        fs::copy(world.path.join("level.dat"), own.join("level.dat"))?;
        std::os::unix::fs::symlink(
            fs::canonicalize(world.path.join("region"))?,
            own.join("region"),
        )?;
        Ok(server)
    };
    let first = new_server()?;
    let peak = rtp.on(&first, "setup --yes").run().peak;
    let name = format!("Peak memory of `rtp setup --yes`, {world}");
    suite.push(Row::figure(name, Quantity::mebibytes(peak)).at_most(128.0));

    let config = first.path().join("rtp.toml");
    let server = || new_server().expect("the first server could be made");
    suite.group(|suite| {
        let setup = Contender::self_timed(1, || rtp.on(server().path(), "setup --yes").run().time);
        let pack = Contender::self_timed(1, || {
            let server = server();
            let pack = rtp.on(&server, "datapack").with("--config", &config);
            pack.with("-o", &server.path().join("rtp.zip")).run().time
        });
        let [setup, pack] = suite.race_rounds(3, [setup, pack]);
        let name = format!("`rtp setup --yes`, {world}");
        suite.push(Row::cost(name, setup, "`rtp datapack`", pack).at_most(1.5));
    });
    Ok(())
}
