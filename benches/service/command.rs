//! Rows about the release build of `rtp serve`.

use std::path::Path;
use std::process::Stdio;
use std::time::Duration;
use std::{fs, thread};

use anyhow::{Context, Result};
use tempfile::TempDir;
use tess_rtp_benches::{Contender, Row, Suite, machine_time};
use tess_rtp_rig::{Game, GameState, RconServer, Redis, Serve, eventually};

use crate::clients::{self, CLIENTS};
use crate::rtp::Rtp;
use crate::worlds::Generated;

pub(crate) fn scratch() -> TempDir {
    tempfile::tempdir_in(Suite::target_dir()).expect("the target folder can be written")
}

fn serve(rtp: &Rtp, world: &Generated, folder: &Path, flags: &str) -> Serve {
    let mut command = Serve::command(&rtp.0, folder, flags);
    Serve::start(command.arg(&world.path).stderr(Stdio::null())).expect("the service starts")
}

/// Both sides start a process on an empty record, so no spot is judged before the clock starts.
/// The clients and Redis count as ours, and so does time in which all of them wait.
pub(crate) fn rates(suite: &mut Suite, rtp: &Rtp, world: &Generated, redis: Option<&Redis>) {
    let spots = suite.pick(8_000, 30_000);
    for redis in [None].into_iter().chain(redis.map(Some)) {
        let record = redis.map(|redis| format!(" --record {}", redis.url())).unwrap_or_default();
        let empty = || (redis.map(|redis| redis.run("FLUSHALL")), scratch()).1;
        let served = |count| {
            let flags =
                format!("--seed 1 {}", if redis.is_some() { &record } else { "--state state" });
            Contender::self_timed(spots, move || {
                let folder = empty();
                machine_time(redis.map(Redis::id), || {
                    let service = serve(rtp, world, folder.path(), &flags);
                    clients::take(service.address(), spots, count);
                })
            })
        };
        let picked = Contender::self_timed(spots, || {
            let folder = empty();
            let pick = rtp.on(world, &format!("pick --seed 1 --format json -n {spots}{record}"));
            let mut pick = if redis.is_some() { pick } else { pick.with("--state", folder.path()) };
            machine_time(redis.map(Redis::id), || pick.run())
        });
        let [by_one, by_ten, picked] =
            suite.race_rounds(suite.pick(2, 3), [served(1), served(10), picked]);
        let kind = if redis.is_some() { "Redis" } else { "files" };
        for (count, ours) in [(1, by_one), (10, by_ten)] {
            let name = format!("A spot to {CLIENTS} clients with `count={count}`, {kind}, {world}");
            suite.push(
                Row::speedup(name, ours, &format!("`rtp pick -n {spots}`"), picked).at_least(0.5),
            );
        }
    }
}

/// With all that it does unasked: following the files and the record, looking after a stock, and being ready to generate.
pub(crate) fn idle(
    suite: &mut Suite,
    rtp: &Rtp,
    world: &Generated,
    redis: Option<&Redis>,
) -> Result<()> {
    let (folder, game) =
        (scratch(), Game::start(GameState { stock: Some([].into()), ..GameState::default() }));
    fs::write(folder.path().join("word"), RconServer::PASSWORD)?;
    let record = redis.map(|redis| (redis.run("FLUSHALL"), format!("--record {}", redis.url())).1);
    let rcon = format!("--rcon {} --rcon-password-file word", game.rcon.address());
    let service = serve(
        rtp,
        world,
        folder.path(),
        &format!("--state state --generate {rcon} {}", record.unwrap_or_default()),
    );
    if cpu_time(service.id()).is_err() {
        suite.note("This system has no /proc, so the idle service was not measured.");
        return Ok(());
    }
    // Until it has filled its queues and the stock, and has looked at each spot of that twice.
    let mut last = Duration::ZERO;
    eventually(|| {
        thread::sleep(Duration::from_millis(1500));
        let before = std::mem::replace(&mut last, cpu_time(service.id()).unwrap_or_default());
        last - before < Duration::from_millis(30)
    });
    let time = Duration::from_secs(suite.pick(4, 12));
    let used = || {
        let now = || cpu_time(service.id()).expect("the service runs");
        let before = now();
        thread::sleep(time);
        [now() - before]
    };
    let name = format!("Processor time of the idle service in {time:?}, {world}");
    suite.group(|suite| {
        let [used] = suite.measure(used);
        suite.push(Row::cost(&name, used, "1% of a core", (time / 100).into()).at_most(1.0));
    });
    Ok(())
}

/// Of all its threads, to the nanosecond.
pub(crate) fn cpu_time(process: u32) -> Result<Duration> {
    let threads = fs::read_dir(format!("/proc/{process}/task"))?.map(|thread| {
        let figures = fs::read_to_string(thread?.path().join("schedstat"))?;
        Ok(Duration::from_nanos(figures.split(' ').next().context("it is empty")?.parse()?))
    });
    threads.sum()
}
