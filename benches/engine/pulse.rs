//! How far a pulse overruns its budget, under more work than the budget allows.

use std::num::NonZeroUsize;
use std::thread;
use std::time::Duration;

use anyhow::Result;
use tess_rtp_benches::{Row, Suite, call_time};
use tess_rtp_engine::{Area, Dimension, Engine, Order, Queues, Rule, Shape, Site};

use crate::setup::{BUDGET, rng};
use crate::sources::Watched;

pub(crate) fn lengths(suite: &mut Suite, dimension: &Dimension) {
    let pulses = suite.pick(600, 3000);
    for (name, delay) in
        [("", Duration::ZERO), (", every read 50 ms slower", Duration::from_millis(50))]
    {
        // One worker, so that on two cores the tick has a core to itself.
        let site =
            Site::new(Watched::new(dimension, delay), Rule::default()).threads(NonZeroUsize::MIN);
        let [median, p99] = suite.measure(|| {
            let mut times = run(site, pulses).expect("the engine runs");
            times.sort_unstable();
            [50, 99].map(|percent| times[pulses * percent / 100])
        });
        let row = |what, time| {
            Row::cost(format!("{what} pulse{name}"), time, "its budget", BUDGET.into())
        };
        // It shows that there is work for the whole budget.
        suite.push(row("Median", median));
        suite.push(row("99th-percentile", p99).at_most(1.2));
    }
}

/// Four overlapping areas, one of which is replaced every other pulse, so that there is always a backlog to fill.
fn run(site: Site, pulses: usize) -> Result<Vec<Duration>> {
    let mut engine = Engine::new(site)?;
    let (clock, mut rng, mut times) = (tess_rtp_engine::SystemClock, rng(), Vec::new());
    let queues = Queues::default().backlog(8192).cold(256).hot(256);
    for number in 0..pulses {
        let (name, round) = ((number / 2 % 4).to_string(), number as i32 / 2);
        if number % 2 == 0 {
            if round >= 4 {
                engine.remove_area(&name)?;
            }
            let area = Area::within(Shape::circle((round % 7 * 40, round % 5 * -40), 1400)?)
                .order(Order::Accumulate);
            engine.add_area(&name, area, queues, &mut rng)?;
        }
        times.push(call_time(|| engine.pulse(&clock, BUDGET)));
        engine.spots(&name).and_then(|spots| spots.take());
        thread::sleep(BUDGET);
    }
    Ok(times)
}
