//! How far a pulse overruns its budget, under more work than the budget allows.

use std::num::NonZeroUsize;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use tess_rtp_benches::{Quantity, Row, Suite};
use tess_rtp_engine::{Area, Dimension, Engine, Queues, Rule, Shape, Site};

use crate::setup::{BUDGET, rng};
use crate::sources::Watched;

pub(crate) fn lengths(suite: &mut Suite, dimension: &Dimension) -> Result<()> {
    let pulses = suite.pick(600, 3000);
    for (name, delay) in
        [("", Duration::ZERO), (", every read 50 ms slower", Duration::from_millis(50))]
    {
        // One worker, so that on two cores the system need not take the tick's core away.
        let site =
            Site::new(Watched::new(dimension, delay), Rule::default()).threads(NonZeroUsize::MIN);
        let mut times = run(Engine::new(site)?, pulses)?;
        let p99 = p99(&mut times);
        let row = Row::cost(
            format!("99th-percentile pulse{name}"),
            p99.into(),
            "its budget",
            Quantity::from(BUDGET),
        );
        suite.push(row.at_most(1.2));
        let full = times.iter().filter(|time| **time >= BUDGET).count();
        suite.note(format!("Pulses{name}: {full} of {} used their whole budget.", times.len()));
    }
    let mut spins: Vec<_> = (0..pulses).map(|_| spin()).collect();
    let name = "For comparison, the 99th percentile of a loop that only reads the clock";
    suite.push(Row::cost(name, p99(&mut spins).into(), "its budget", Quantity::from(BUDGET)));
    Ok(())
}

fn p99(times: &mut [Duration]) -> Duration {
    *times.select_nth_unstable(times.len() * 99 / 100).1
}

/// Whatever this overruns by is the machine's doing.
fn spin() -> Duration {
    thread::sleep(BUDGET);
    let start = Instant::now();
    while start.elapsed() < BUDGET {}
    start.elapsed()
}

/// Four overlapping areas, one of which is replaced every other pulse, so that there is always a backlog to fill.
fn run(mut engine: Engine, pulses: usize) -> Result<Vec<Duration>> {
    let (clock, mut rng, mut times) = (tess_rtp_engine::SystemClock, rng(), Vec::new());
    let queues = Queues::default().backlog(8192).cold(256).hot(256);
    for number in 0..pulses {
        let (name, round) = ((number / 2 % 4).to_string(), number as i32 / 2);
        if number % 2 == 0 {
            if round >= 4 {
                engine.remove_area(&name)?;
            }
            let area = Area::within(Shape::circle((round % 7 * 40, round % 5 * -40), 1400)?);
            engine.add_area(&name, area, queues, &mut rng)?;
        }
        let start = Instant::now();
        engine.pulse(&clock, BUDGET);
        times.push(start.elapsed());
        engine.spots(&name).and_then(|spots| spots.take());
        thread::sleep(BUDGET);
    }
    Ok(times)
}
