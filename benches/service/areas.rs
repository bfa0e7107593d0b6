//! What many areas cost `rtp serve`, on a server with many players.

use std::fmt::Write;
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{fs, thread};

use anyhow::{Context, Result, ensure};
use tess_rtp_benches::{Quantity, Row, Suite};
use tess_rtp_rig::{Serve, take};

use crate::command::cpu_time;
use crate::rtp::Rtp;
use crate::servers::Server;
use crate::worlds::Generated;

const OPEN_FILES: u32 = 256;

/// What a service has used.
#[derive(Clone, Copy)]
struct Use {
    /// Processor time until it has started, filled its queues and given one spot.
    start: Duration,
    /// The rest are from when every area has given a spot.
    peak_bytes: u64,
    threads: u64,
}

pub(crate) fn rows(suite: &mut Suite, rtp: &Rtp, world: &Generated) -> Result<()> {
    if cpu_time(std::process::id()).is_err() {
        suite.note("This system has no /proc, so the cost of many areas was not measured.");
        return Ok(());
    }
    let players = suite.pick(5_000, 20_000);
    let server = Server::homes(players)?;
    for file in fs::read_dir(world.path.join("region"))? {
        let file = file?;
        fs::hard_link(
            file.path(),
            server.folder.path().join("world/region").join(file.file_name()),
        )?;
    }
    let least_of_three = |areas| -> Result<Use> {
        let runs =
            [run(rtp, &server, areas)?, run(rtp, &server, areas)?, run(rtp, &server, areas)?];
        Ok(runs.into_iter().min_by_key(|used| used.start).expect("there are three"))
    };
    let (one, fifty) = (least_of_three(1)?, least_of_three(50)?);
    let thousand = run(rtp, &server, 1000)?;

    let players = format!("{} players' files", Quantity::count(players as u64));
    let name = format!("Processor time to start 50 areas, {players}");
    suite.push(Row::cost(name, fifty.start.into(), "one area", one.start.into()).at_most(1.5));
    let more = Quantity::mebibytes(fifty.peak_bytes.saturating_sub(one.peak_bytes));
    suite.push(Row::figure("Their peak memory beyond one area's", more).at_most(64.0));
    let name = format!("Peak memory of 1,000 areas under `ulimit -n {OPEN_FILES}`, {players}");
    suite.push(Row::figure(name, Quantity::mebibytes(thousand.peak_bytes)).at_most(256.0));
    let [ours, one] = [thousand.threads, one.threads].map(Quantity::count);
    suite.push(Row::cost("Their threads", ours, "one area", one).at_most(1.0));
    Ok(())
}

/// The areas overlap, and have ten different rules among them.
fn run(rtp: &Rtp, server: &Server, areas: usize) -> Result<Use> {
    let folder = server.folder.path();
    let mut config = String::from("area = 'a0'\n");
    for n in 0..areas {
        writeln!(config, "[areas.a{n}]\nradius = {}\nlanding.min_y = {}", 5000 + n, n % 10)?;
    }
    fs::write(folder.join("rtp.toml"), config)?;
    let state = tempfile::tempdir_in(Suite::target_dir())?;
    let serve = Serve::command(&rtp.0, folder, "--seed 1");
    let mut limited = Command::new("sh");
    limited.args(["-c", &format!("ulimit -n {OPEN_FILES} && exec \"$0\" \"$@\"")]);
    limited.arg(serve.get_program()).args(serve.get_args()).arg("--state").arg(state.path());
    let service = Serve::start(limited.current_dir(folder).stderr(Stdio::null()));
    let service = service.context("the service does not start")?;

    let take_one = |n: usize| -> Result<()> {
        ensure!(take(service.address(), &format!("area=a{n}"), 1).len() == 1, "a{n} gave no spot");
        Ok(())
    };
    take_one(0)?;
    let mut start = Duration::ZERO;
    while std::mem::replace(&mut start, cpu_time(service.id())?) + Duration::from_millis(2) < start
    {
        thread::sleep(Duration::from_millis(200));
    }
    (1..areas).try_for_each(take_one)?;
    let status = fs::read_to_string(format!("/proc/{}/status", service.id()))?;
    let field = |name: &str| -> Result<u64> {
        let line = status.lines().find_map(|line| line.strip_prefix(name));
        Ok(line.and_then(|it| it.split_whitespace().next()).context("it lacks a field")?.parse()?)
    };
    Ok(Use { start, peak_bytes: field("VmHWM:")? << 10, threads: field("Threads:")? })
}
