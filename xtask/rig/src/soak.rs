//! Three services on one Redis, which are all killed and restarted at random while a writer changes the world.
//!
//! The writer floods chunks, for good, and adds new land. A spot is unsafe if its chunk was never land, or was
//! flooded before the spot was asked for.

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

use crate::http::Client;
use crate::land::{lake, meadow};
use crate::redis::Redis;
use crate::serve::Serve;

const SERVICES: usize = 3;
const CLIENTS: u64 = 6;
/// The land is a strip of this many chunks across, which grows at one end.
const WIDTH: i32 = 48;
/// New land keeps this many chunks free: few, so that the services often want the same ones.
const FREE_CHUNKS: usize = 600;

/// What a soak did, and what went wrong in it.
#[derive(Debug, Default)]
pub struct Report {
    /// Spots that clients got.
    pub spots: usize,
    /// Those of them whose chunk had come before.
    pub repeated: Vec<[i32; 3]>,
    /// Those of them that were unsafe.
    pub not_safe: Vec<[i32; 3]>,
    /// Answers other than 200, 409 and 503, and exit codes other than 0.
    pub surprises: Vec<String>,
    /// Answers of 503.
    pub refusals: usize,
    /// Chunks that were flooded before anybody got them.
    pub floods: usize,
    /// Times that a service was ended.
    pub service_kills: usize,
    /// Times that Redis was killed.
    pub redis_kills: usize,
}

impl Report {
    /// Whether nothing went wrong, and there was something that could have.
    pub fn is_clean(&self) -> bool {
        let happened = [self.spots, self.floods, self.service_kills, self.redis_kills];
        self.repeated.is_empty()
            && self.not_safe.is_empty()
            && self.surprises.is_empty()
            && !happened.contains(&0)
    }
}

#[derive(Default)]
struct Seen {
    report: Report,
    addresses: [Option<SocketAddr>; SERVICES],
    rows: i32,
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
    thread::scope(|scope| {
        let (seen, is_over) = (&seen, &is_over);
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
        (1..=CLIENTS).for_each(|client| repeat(client, Box::new(|rng| ask(rng, seen))));
        repeat(CLIENTS + 1, Box::new(|rng| change_world(rng, &regions, seen)));
        kill_at_random(rtp, folder.path(), kills, Pcg64::seed_from_u64(seed), seen);
    });
    seen.into_inner().unwrap().report
}

/// Ends the other threads, even if this one panics.
struct End<'a>(&'a AtomicBool);

impl Drop for End<'_> {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

fn kill_at_random(rtp: &Path, folder: &Path, kills: usize, mut rng: Pcg64, seen: &Mutex<Seen>) {
    let mut redis = Redis::start("");
    let (url, log) = (redis.url(), folder.join("log"));
    let start = |at: usize| {
        // All draw in the same order, and one has no state of its own.
        let state = if at > 0 { format!("--state state-{at}") } else { String::new() };
        let arguments = format!("world --seed 1 --threads 1 --record {url} {state}");
        let errors = File::options().create(true).append(true).open(&log).unwrap();
        let service = Serve::start(Serve::command(rtp, folder, &arguments).stderr(errors));
        let service =
            service.unwrap_or_else(|| panic!("{}", std::fs::read_to_string(&log).unwrap()));
        seen.lock().unwrap().addresses[at] = Some(service.address());
        Some(service)
    };
    let mut services: [_; SERVICES] = std::array::from_fn(start);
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
        let victim = below(&mut rng, SERVICES as i32 + 1) as usize;
        let Some(service) = services.get_mut(victim) else {
            redis.kill();
            pause(&mut rng, 300);
            assert!(redis.restart());
            seen.lock().unwrap().report.redis_kills += 1;
            continue;
        };
        seen.lock().unwrap().addresses[victim] = None;
        let code =
            service.take().filter(|_| below(&mut rng, 4) == 0).map_or(Some(0), Serve::terminate);
        *service = start(victim);
        let report = &mut seen.lock().unwrap().report;
        report.surprises.extend((code != Some(0)).then(|| format!("exit code {code:?}")));
        report.service_kills += 1;
    }
}

fn ask(rng: &mut Pcg64, seen: &Mutex<Seen>) {
    let address = seen.lock().unwrap().addresses[below(rng, SERVICES as i32) as usize];
    let (line, asked_at) = (format!("POST /v1/spots?count={}", 1 + below(rng, 4)), Instant::now());
    let reply = address.map(|it| Client::connect(it)?.request(&line, ""));
    let Some(Ok(reply)) = reply else { return };
    let Seen { report, rows, given, flooded, .. } = &mut *seen.lock().unwrap();
    match reply.status {
        200 => {}
        409 => return,
        503 => return report.refusals += 1,
        _ => return report.surprises.push(reply.body),
    }
    for spot @ [x, y, z] in reply.spots() {
        let chunk = ChunkPos::new(x >> 4, z >> 4);
        let is_land = y == 64 && (0..WIDTH).contains(&chunk.x) && (0..*rows).contains(&chunk.z);
        let is_safe = is_land && flooded.get(&chunk).is_none_or(|since| *since > asked_at);
        report.spots += 1;
        report.not_safe.extend((!is_safe).then_some(spot));
        report.repeated.extend((!given.insert(chunk)).then_some(spot));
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
                >= seen.given.len() + seen.report.floods + wasted + FREE_CHUNKS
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
