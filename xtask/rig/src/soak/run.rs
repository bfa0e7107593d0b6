//! The kills, the clients and the writer.

use std::collections::{HashMap, HashSet};
use std::fs::File;
use std::net::SocketAddr;
use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use tempfile::TempDir;
use tess_rtp_demo::{ChunkPos, RegionFolder};

use super::game::SoakGame;
use super::report::Report;
use crate::http::Client;
use crate::land::{lake, meadow};
use crate::redis::Redis;
use crate::serve::Serve;
use crate::wait::eventually;

const SERVICES: usize = 4;
/// The service that has the game.
const GENERATOR: usize = 3;
/// The other two that are killed.
const REDIS: usize = SERVICES;
const GAME: usize = SERVICES + 1;
const CLIENTS: u64 = 6;
/// The land is a strip of this many chunks across, which grows at one end.
const WIDTH: i32 = 48;
/// New land keeps this many chunks free: few, so that the services often want the same ones.
const FREE_CHUNKS: usize = 600;

#[derive(Default)]
struct Seen {
    report: Report,
    addresses: [Option<SocketAddr>; SERVICES],
    rows: i32,
    /// The teleports that were not refused, and so may have happened.
    possible_teleports: usize,
    given: HashSet<ChunkPos>,
    /// With the time by which it was on disk.
    flooded: HashMap<ChunkPos, Instant>,
}

/// Runs for so many kills, about three a second. The seed fixes their order, though not how they interleave.
pub fn soak(rtp: &Path, kills: usize, seed: u64) -> Report {
    let folder = TempDir::new().unwrap();
    let (seen, is_over) = (Mutex::new(Seen::default()), AtomicBool::new(false));
    let regions = RegionFolder::new(folder.path().join("world/region"));
    add_land(&regions, &seen);
    let (mut redis, game) = (Redis::start(""), SoakGame::start(folder.path()));
    thread::scope(|scope| {
        let (seen, is_over, game) = (&seen, &is_over, &game);
        let _end = End(is_over);
        let repeat = |stream: u64, step: Box<dyn Fn(&mut Pcg64) + Send>| {
            scope.spawn(move || {
                let mut rng = Pcg64::seed_from_u64(seed ^ (stream << 32));
                while !is_over.load(Ordering::Relaxed) {
                    step(&mut rng);
                    pause(&mut rng, 30);
                }
            });
        };
        (1..=CLIENTS).for_each(|client| repeat(client, Box::new(|rng| ask(rng, game, seen))));
        repeat(CLIENTS + 2, Box::new(|rng| teleport(rng, seen)));
        repeat(CLIENTS + 1, Box::new(|rng| change_world(rng, &regions, seen)));
        kill_at_random(
            rtp,
            folder.path(),
            kills,
            Pcg64::seed_from_u64(seed),
            (&mut redis, game),
            seen,
        );
    });
    let mut seen = seen.into_inner().unwrap();
    let teleports = game.teleports();
    if teleports.len() > seen.possible_teleports {
        seen.report.surprises.push("a teleport happened that was refused".into());
    }
    seen.report.teleports = teleports.len();
    teleports.into_iter().for_each(|spot| seen.check(spot, None, &game));
    game.finish(
        rtp,
        &format!("--record {} --state state-{GENERATOR}", redis.url()),
        &mut seen.report,
    );
    seen.report
}

/// Ends the other threads, even if this one panics.
struct End<'a>(&'a AtomicBool);

impl Drop for End<'_> {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

fn kill_at_random(
    rtp: &Path,
    folder: &Path,
    kills: usize,
    mut rng: Pcg64,
    (redis, game): (&mut Redis, &SoakGame),
    seen: &Mutex<Seen>,
) {
    let (url, log) = (redis.url(), folder.join("log"));
    let start = |at: usize| {
        // All draw in the same order, and one has no state of its own.
        let state = if at > 0 { format!("--state state-{at}") } else { String::new() };
        let game = if at == GENERATOR { game.flags() } else { String::new() };
        let arguments = format!("world --seed 1 --threads 1 --record {url} {state} {game}");
        let errors = File::options().create(true).append(true).open(&log).unwrap();
        let service = Serve::start(Serve::command(rtp, folder, &arguments).stderr(errors));
        let service =
            service.unwrap_or_else(|| panic!("{}", std::fs::read_to_string(&log).unwrap()));
        seen.lock().unwrap().addresses[at] = Some(service.address());
        Some(service)
    };
    let mut services: [_; SERVICES] = std::array::from_fn(start);
    let mut victims = Vec::new();
    for _ in 0..kills {
        // Every life of the whole has spots in it, however slow the machine is.
        let (before, deadline) =
            (seen.lock().unwrap().report.spots, Instant::now() + Duration::from_secs(60));
        while seen.lock().unwrap().report.spots == before {
            assert!(
                Instant::now() < deadline,
                "no spots: {}",
                std::fs::read_to_string(&log).unwrap()
            );
            pause(&mut rng, 20);
        }
        pause(&mut rng, 400);
        // Each has its turn before any has another.
        if victims.is_empty() {
            victims.extend(0..=GAME);
        }
        let turn = below(&mut rng, victims.len() as i32);
        let victim = victims.swap_remove(turn as usize);
        if matches!(victim, GENERATOR | GAME) && below(&mut rng, 4) == 0 {
            game.let_save();
        }
        if victim == GAME {
            game.crash(|| pause(&mut rng, 300));
            seen.lock().unwrap().report.game_kills += 1;
            continue;
        }
        if victim == REDIS {
            redis.kill();
            pause(&mut rng, 300);
            assert!(redis.restart());
            seen.lock().unwrap().report.redis_kills += 1;
            continue;
        }
        let service = &mut services[victim];
        seen.lock().unwrap().addresses[victim] = None;
        let code =
            service.take().filter(|_| below(&mut rng, 4) == 0).map_or(Some(0), Serve::terminate);
        *service = start(victim);
        let report = &mut seen.lock().unwrap().report;
        report.surprises.extend((code != Some(0)).then(|| format!("exit code {code:?}")));
        report.service_kills += 1;
    }
    // However few the kills were, some generated land is used and somebody is teleported.
    eventually(|| seen.lock().unwrap().report.generated > 0 && game.has_teleported());
}

fn ask(rng: &mut Pcg64, game: &SoakGame, seen: &Mutex<Seen>) {
    let address = seen.lock().unwrap().addresses[below(rng, SERVICES as i32) as usize];
    let (line, asked_at) = (format!("POST /v1/spots?count={}", 1 + below(rng, 4)), Instant::now());
    let reply = address.map(|it| Client::connect(it)?.request(&line, ""));
    let Some(Ok(reply)) = reply else { return };
    let seen = &mut *seen.lock().unwrap();
    match reply.status {
        200 => reply.spots().into_iter().for_each(|spot| seen.check(spot, Some(asked_at), game)),
        409 => {}
        503 => seen.report.refusals += 1,
        _ => seen.report.surprises.push(reply.body),
    }
}

fn teleport(rng: &mut Pcg64, seen: &Mutex<Seen>) {
    pause(rng, 300);
    let address = seen.lock().unwrap().addresses[GENERATOR];
    let Some(Ok(mut client)) = address.map(Client::connect) else { return };
    let reply = client.request("POST /v1/teleport?player=Alex", "");
    let seen = &mut *seen.lock().unwrap();
    match reply {
        Ok(reply) if matches!(reply.status, 404 | 409 | 503) => {}
        Ok(reply) if !matches!(reply.status, 200 | 504) => seen.report.surprises.push(reply.body),
        _ => seen.possible_teleports += 1,
    }
}

impl Seen {
    fn check(&mut self, spot @ [x, y, z]: [i32; 3], asked_at: Option<Instant>, game: &SoakGame) {
        let chunk = ChunkPos::new(x >> 4, z >> 4);
        let is_generated = game.has_made_land(chunk);
        let is_land =
            is_generated || (0..WIDTH).contains(&chunk.x) && (0..self.rows).contains(&chunk.z);
        let is_dry = self.flooded.get(&chunk).is_none_or(|since| Some(*since) > asked_at);
        self.report.spots += 1;
        self.report.generated += usize::from(is_generated);
        self.report.not_safe.extend((!(y == 64 && is_land && is_dry)).then_some(spot));
        self.report.repeated.extend((!self.given.insert(chunk)).then_some(spot));
    }
}

fn change_world(rng: &mut Pcg64, regions: &RegionFolder, seen: &Mutex<Seen>) {
    add_land(regions, seen);
    // Among the newest rows, where spots wait.
    let rows = seen.lock().unwrap().rows;
    let chunk = ChunkPos::new(below(rng, WIDTH), rows - 1 - below(rng, rows.min(40)));
    regions.write([lake(chunk)]).unwrap();
    let Seen { report, given, flooded, .. } = &mut *seen.lock().unwrap();
    report.floods += usize::from(!given.contains(&chunk) && !flooded.contains_key(&chunk));
    flooded.entry(chunk).or_insert_with(Instant::now);
}

fn add_land(regions: &RegionFolder, seen: &Mutex<Seen>) {
    loop {
        let row = {
            let mut seen = seen.lock().unwrap();
            // A kill wastes the spots of the requests under way.
            let wasted = 8 * (seen.report.service_kills + seen.report.redis_kills);
            if (seen.rows * WIDTH) as usize
                >= seen.given.len().saturating_sub(seen.report.generated)
                    + seen.report.floods
                    + wasted
                    + FREE_CHUNKS
            {
                return;
            }
            seen.rows += 1;
            seen.rows - 1
        };
        regions.write((0..WIDTH).map(|x| meadow(ChunkPos::new(x, row)))).unwrap();
    }
}

fn below(rng: &mut Pcg64, bound: i32) -> i32 {
    (rng.next_u32() % bound as u32) as i32
}

fn pause(rng: &mut Pcg64, most_milliseconds: i32) {
    thread::sleep(Duration::from_millis(below(rng, most_milliseconds) as u64));
}
