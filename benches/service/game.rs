//! Rows about `rtp serve` beside the rig's model of a game, in which a new chunk has a set cost.

use std::process::Stdio;
use std::thread;
use std::time::{Duration, Instant};

use tempfile::TempDir;
use tess_rtp_benches::{Quantity, Row, Suite, wall_time};
use tess_rtp_demo::RegionFolder;
use tess_rtp_rig::{
    Client, Flavour, Game, GameState, Land, Player, Serve, eventually, meadow, square, take,
};

use crate::command::scratch;
use crate::rtp::Rtp;

/// The low end of what a real server takes.
const CHUNK_TIME: Duration = Duration::from_millis(300);

/// The fields are dropped in this order.
struct Server {
    service: Serve,
    game: Game,
    _folder: TempDir,
}

/// `land` is half the side of the meadow that the world has already, in chunks.
fn start(
    rtp: &Rtp,
    flavour: Flavour,
    players: usize,
    (land, chunk_time): (i32, Duration),
    flags: &str,
) -> Server {
    let folder = scratch();
    let world = folder.path().join("world");
    RegionFolder::new(world.join("region"))
        .write(square(land).map(meadow))
        .expect("it can be written");
    let mut land = Land::overworld(world);
    (land.chunk_time, land.ring_time) = (chunk_time, 2 * chunk_time);
    let players = vec![Player::new("Alex"); players];
    let game =
        Game::start(GameState { flavour, players, land: Some(land), ..GameState::default() });
    game.rcon.answer_at_once();
    game.write_properties(folder.path(), "word");
    let mut command = Serve::command(&rtp.0, folder.path(), &format!("world {flags}"));
    let service = Serve::start(command.stderr(Stdio::null())).expect("the service starts");
    Server { service, game, _folder: folder }
}

pub(crate) fn first_spot(suite: &mut Suite, rtp: &Rtp) {
    for flavour in [Flavour::Vanilla, Flavour::Paper, Flavour::Folia] {
        let begin = Instant::now();
        let server = start(rtp, flavour, 0, (0, CHUNK_TIME), "--generate --radius 5000");
        eventually(|| !take(server.service.address(), "", 1).is_empty());
        let name = format!("First spot of an empty world, {flavour:?}, {CHUNK_TIME:?} a chunk");
        let limit = Duration::from_secs(10) + 2 * CHUNK_TIME;
        suite.push(
            Row::cost(name, begin.elapsed().into(), "10 s and two chunks", limit.into())
                .at_most(1.0),
        );
    }
}

pub(crate) fn ocean(suite: &mut Suite, rtp: &Rtp) {
    let server = start(rtp, Flavour::Paper, 0, (0, Duration::ZERO), "--generate --radius 20000");
    let count = suite.pick(40, 200);
    while server.game.state().land().ever_forced.len() < count {
        take(server.service.address(), "", 100);
        thread::sleep(Duration::from_millis(100));
    }
    let forced = server.game.state().land().ever_forced.clone();
    let ocean = forced.iter().filter(|chunk| Land::is_ocean(**chunk)).count();
    let [ocean, all] = [ocean, forced.len()].map(|count| Quantity::count(count as u64));
    suite.push(
        Row::cost("Forced chunks in the ocean, which is 40% of the world", ocean, "all", all)
            .at_most(0.05),
    );
}

/// A client takes every spot at once, so the reserve is always low.
pub(crate) fn share_of_time(suite: &mut Suite, rtp: &Rtp) {
    let (chunk_time, time) = suite.pick((CHUNK_TIME / 10, 8), (CHUNK_TIME, 60));
    let server = start(rtp, Flavour::Vanilla, 1, (0, chunk_time), "--generate --radius 20000");
    let (begin, mut spots) = (Instant::now(), 0);
    while begin.elapsed().as_secs() < time {
        spots += take(server.service.address(), "", 100).len();
        thread::sleep(Duration::from_millis(100));
    }
    assert!(spots > 0, "no land was generated");
    let name = format!("The game's time on commands with a player online, {chunk_time:?} a chunk");
    let busy = server.game.state().busy;
    suite.push(
        Row::cost(name, busy.into(), "the time that passed", begin.elapsed().into()).at_most(0.05),
    );
}

/// One after another, each recorded on disk first.
pub(crate) fn teleports(suite: &mut Suite, rtp: &Rtp) {
    let count = suite.pick(200, 1000);
    let run = || {
        let server = start(rtp, Flavour::Vanilla, 1, (24, Duration::ZERO), "");
        let mut client = Client::connect(server.service.address()).expect("the service listens");
        let mut teleport = || {
            let reply = client.request("POST /v1/teleport?player=Alex", "").expect("it answers");
            assert_eq!(reply.status, 200, "{reply:?}");
        };
        [wall_time(|| (0..count).for_each(|_| teleport())) / count]
    };
    suite.group(|suite| {
        let [time] = suite.measure(run);
        suite.push(
            Row::figure("Teleports a second, to one client", time.per_second()).at_least(200.0),
        );
    });
}
