//! The page's requests to the release build of `rtp serve`. Times are wall time.

use std::net::SocketAddr;
use std::path::Path;
use std::process::Stdio;
use std::sync::atomic::{AtomicBool, Ordering};
use std::{fs, thread};

use anyhow::Result;
use tess_rtp_benches::{Contender, Quantity, Row, Suite, machine_time, wall_time};
use tess_rtp_rig::{Client, Serve};

use crate::clients;
use crate::rtp::Rtp;
use crate::worlds::Generated;

fn scratch() -> tempfile::TempDir {
    tempfile::tempdir_in(Suite::target_dir()).expect("the target folder can be written")
}

fn serve(rtp: &Rtp, world: &Generated, folder: &Path) -> Serve {
    let mut command = Serve::command(&rtp.0, folder, "--seed 1 --state state");
    Serve::start(command.arg(&world.path).stderr(Stdio::null())).expect("the service starts")
}

fn connect(address: SocketAddr) -> Client {
    Client::connect(address).expect("the service listens")
}

/// Returns whether the answer is whole.
fn get(client: &mut Client, path: &str) -> bool {
    let reply = client.request(&format!("GET /v1/{path}"), "").expect("the service answers");
    assert!(matches!(reply.status, 200 | 202), "{path}: {reply:?}");
    reply.status == 200
}

/// The tiles of a layer that cover the world.
fn tiles(world: &Generated, layer: &str, zoom: u32) -> Vec<String> {
    let half = world.radius.div_ceil(512 << zoom) as i32;
    let places = (-half..half).flat_map(|x| (-half..half).map(move |z| (x, z)));
    places.map(|(x, z)| format!("tiles/default/{layer}/{zoom}/{x}/{z}.png")).collect()
}

pub(crate) fn cached_tile(suite: &mut Suite, rtp: &Rtp, world: &Generated) {
    let (folder, path) = (scratch(), "tiles/default/terrain/0/0/0.png");
    suite.group(|suite| {
        let cached = Contender::self_timed(100, || {
            let service = serve(rtp, world, folder.path());
            let mut client = connect(service.address());
            get(&mut client, path);
            wall_time(|| (0..100).all(|_| get(&mut client, path)))
        });
        let drawn = Contender::self_timed(4, || {
            let service = serve(rtp, world, folder.path());
            let mut client = connect(service.address());
            // The first one reads the tables of colours.
            get(&mut client, path);
            let others = ["0/-1", "-1/0", "-1/-1", "1/0"];
            let paths = others.map(|at| format!("tiles/default/terrain/0/{at}.png"));
            wall_time(|| paths.iter().all(|path| get(&mut client, path)))
        });
        let [cached, drawn] = suite.race_rounds(3, [cached, drawn]);
        suite.push(
            Row::cost("A cached tile over HTTP", cached, "one drawn anew", drawn).at_most(0.1),
        );
    });
}

/// A window of about 1,000 pixels asks a new service for what the page does, and in its order, until all
/// layers but the terrain are whole. Then it looks at all the terrain, which fills the cache.
pub(crate) fn first_view(suite: &mut Suite, rtp: &Rtp, world: &Generated) -> Result<()> {
    let folder = scratch();
    rtp.on(world, "scan").with("--state", &folder.path().join("state")).run();
    let zoom = world.radius.div_ceil(512).next_power_of_two().ilog2();
    let view = |service: &Serve| {
        let mut client = connect(service.address());
        get(&mut client, "status");
        get(&mut client, "land");
        let layers = ["verdicts", "area", "borders", "claims"];
        let (mut open, terrain) =
            (layers.map(|it| tiles(world, it, zoom)).concat(), tiles(world, "terrain", zoom));
        loop {
            open.retain(|path| !get(&mut client, path));
            if open.is_empty() {
                break;
            }
            terrain.iter().for_each(|path| _ = get(&mut client, path));
        }
    };
    suite.group(|suite| {
        let service = serve(rtp, world, folder.path());
        let [time] = suite.measure(|| [wall_time(|| view(&service))]);
        let name = format!("The first view of {world} with stored verdicts, wall time");
        suite.push(Row::cost(name, time, "2 s", Quantity::nanos(2e9)).at_most(1.0));
    });

    let service = serve(rtp, world, folder.path());
    let mut client = connect(service.address());
    view(&service);
    let close = tiles(world, "terrain", 0).into_iter().take(100);
    for path in tiles(world, "terrain", zoom).into_iter().chain(close) {
        while !get(&mut client, &path) {}
    }
    let Ok(status) = fs::read_to_string(format!("/proc/{}/status", service.id())) else {
        suite.note("This system has no /proc, so the service's memory was not measured.");
        return Ok(());
    };
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"));
    let peak = Quantity::mebibytes(1024 * peak.unwrap_or_default().trim().parse::<u64>()?);
    let name = format!("The service's peak memory after all terrain of {world}");
    suite.push(Row::figure(name, peak).at_most(128.0));
    Ok(())
}

/// Three connections, as the page has, pull tiles of which none is cached.
pub(crate) fn spots_beside_tiles(suite: &mut Suite, rtp: &Rtp, world: &Generated) {
    let spots = suite.pick(8_000, 30_000);
    let paths = [tiles(world, "terrain", 0), tiles(world, "terrain", 1)].concat();
    let served = |pullers: usize| {
        let paths = &paths;
        Contender::self_timed(spots, move || {
            let (folder, is_done) = (scratch(), &AtomicBool::new(false));
            let service = serve(rtp, world, folder.path());
            let address = service.address();
            thread::scope(|scope| {
                for first in 0..pullers {
                    scope.spawn(move || {
                        let (mut client, own) =
                            (connect(address), paths.iter().cycle().skip(first));
                        let own =
                            own.step_by(pullers).take_while(|_| !is_done.load(Ordering::Relaxed));
                        own.for_each(|path| _ = get(&mut client, path));
                    });
                }
                let time = machine_time(Some(service.id()), || clients::take(address, spots, 1));
                is_done.store(true, Ordering::Relaxed);
                time
            })
        })
    };
    suite.group(|suite| {
        let [beside, alone] = suite.race_rounds(3, [served(3), served(0)]);
        let name = format!("A spot while a client pulls tiles, {world}");
        suite.push(Row::speedup(name, beside, "with no tiles", alone).at_least(0.5));
    });
}
