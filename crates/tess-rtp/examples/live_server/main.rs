//! A game server at 20 ticks a second: 500 players ask for a teleport while others pour lava, and every
//! spot is checked against the blocks as they are at that moment.
//!
//! Run it with `cargo run --release -p tess-rtp --example live_server`.

mod world;

use std::collections::{HashSet, VecDeque};
use std::error::Error;
use std::thread;
use std::time::{Duration, Instant};

use tess_rtp::engine::rand_core::Rng;
use tess_rtp::engine::{
    Approval, Area, Engine, Queues, Rule, Seed, Site, Spot, SystemClock, World,
};

use self::world::LiveWorld;

const TICK: Duration = Duration::from_millis(50);
const BUDGET: Duration = Duration::from_millis(1);

/// Ticks before the storm, and players who ask in each tick of it.
const CALM: u32 = 10;
const ARRIVALS: usize = 25;

fn main() -> Result<(), Box<dyn Error>> {
    serve(500, 768)
}

fn serve(players: usize, radius: u32) -> Result<(), Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    let mut world = LiveWorld::generate(folder.path(), radius)?;
    let mut rng = Seed::new(1);

    let dimension = World::open(folder.path())?.dimension(None)?;
    let mut engine = Engine::new(Site::anvil(&dimension, Rule::default())?)?;
    let spots = engine.add_area("wild", Area::everywhere(), Queues::default(), &mut rng)?;

    let (mut queue, mut waits, mut pulses) = (VecDeque::new(), Vec::new(), Vec::new());
    let (opened, mut landed) = (Instant::now(), HashSet::new());
    for tick in 0.. {
        let mut approved = Vec::new();
        let start = Instant::now();
        engine.pulse_with(&SystemClock, BUDGET, |_, spot| {
            if is_claimed(spot) {
                return Approval::RejectFor(Duration::from_secs(600));
            }
            approved.push(spot.pos());
            Approval::Accept
        });
        pulses.push(start.elapsed());

        // The worst that can happen: lava on spots that are ready to be handed out.
        for pos in approved.into_iter().filter(|_| rng.next_u32().is_multiple_of(8)) {
            world.pour_lava(pos);
            engine.edited(pos.chunk());
        }
        if tick % 10 == 0 {
            world.save()?.into_iter().for_each(|chunk| engine.saved(chunk));
        }

        if tick >= CALM {
            let arrivals = ARRIVALS.min(players - waits.len() - queue.len());
            queue.extend(std::iter::repeat_n(Instant::now(), arrivals));
        }
        let mut handed_out = Vec::new();
        while let Some((asked, spot)) =
            queue.front().and_then(|asked| Some((*asked, spots.take()?)))
        {
            queue.pop_front();
            waits.push(asked.elapsed());
            handed_out.push(spot);
        }
        for spot in handed_out {
            world.check(spot.pos())?;
            if is_claimed(&spot) || !landed.insert(spot.chunk()) {
                return Err(format!("{} is claimed, or its chunk came twice", spot.pos()).into());
            }
        }
        if waits.len() == players {
            break;
        }
        if engine.is_idle() && !queue.is_empty() {
            return Err(format!("the land ran out after {} players", waits.len()).into());
        }
        thread::sleep((TICK * (tick + 1)).saturating_sub(opened.elapsed()));
    }

    let stats = engine.stats();
    println!(
        "{players} players landed safely in {} ticks, each in a chunk of their own",
        pulses.len()
    );
    println!("wait:  {}", percentiles(waits));
    println!("pulse: {}", percentiles(pulses));
    println!(
        "{} chunks read in {} batches; {} ready spots withdrawn after edits",
        stats.chunks_read, stats.batches, stats.withdrawn
    );
    Ok(())
}

/// A land-claim plugin's answer.
fn is_claimed(spot: &Spot) -> bool {
    spot.pos().x.abs() < 48 && spot.pos().z.abs() < 48
}

fn percentiles(mut times: Vec<Duration>) -> String {
    times.sort_unstable();
    let at = |percent: usize| times[(times.len() - 1) * percent / 100];
    format!("median {:.1?}, 99th percentile {:.1?}, longest {:.1?}", at(50), at(99), at(100))
}

#[test]
fn a_small_storm_lands_everybody_safely() -> Result<(), Box<dyn Error>> {
    serve(60, 192)
}
