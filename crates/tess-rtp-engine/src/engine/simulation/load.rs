//! Many files, many players, and hosts that are slow or have no files.

use std::cell::Cell;
use std::collections::VecDeque;
use std::iter;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use super::rig::{Rig, TICK, TIMEOUT_TICKS};
use super::world::Floor;
use crate::{
    Approval, Area, ChunkPos, Engine, Order, Queues, Rect, Rule, Seed, Site, Snapshot, Spot, Spots,
};

/// The even order draws only a few chunks ahead at first, and so would fill no backlog.
fn shuffled() -> Area {
    Area::everywhere().order(Order::Accumulate)
}

fn frontier() -> Area {
    shuffled().ask_host(true)
}

fn take_all(spots: &Spots) -> Vec<Spot> {
    iter::from_fn(|| spots.take()).collect()
}

#[test]
fn one_pulse_hands_out_many_files() {
    let mut rig = Rig::new(1, 64, (0..40).map(|x| (ChunkPos::new(32 * x, 0), true)));
    rig.engine.set_border(Rect::new((0, 0), (512 * 40, 15)));
    let spots = rig.add_area("row", shuffled(), Queues::default().backlog(2048).hot(40));
    assert_eq!(rig.tick().batches, 40);
    rig.tick();
    assert_eq!(spots.len(), 40);
}

#[test]
fn each_batch_counts_against_the_budget() {
    let mut rig = Rig::new(1, 512, (0..400).map(|x| (ChunkPos::new(32 * x, 0), true)));
    rig.engine.set_border(Rect::new((0, 0), (512 * 400, 15)));
    rig.add_area("row", shuffled(), Queues::default().backlog(1 << 14));
    // A full backlog, with nothing handed out yet.
    let room = std::mem::take(&mut rig.engine.most_in_progress);
    rig.pulse(1_000_000, |_, _| Approval::Accept);
    rig.engine.most_in_progress = room;
    for steps in [0, 5, 40] {
        // Both stages that hand out batches take one step even when the time is up.
        assert_eq!(rig.pulse(steps, |_, _| Approval::Accept).batches as u32, steps.max(1) + 1);
    }
}

#[test]
fn workers_give_way_only_during_the_pulses_of_a_tick() {
    let mut engine = Engine::new(Site::without_files(Rule::default())).unwrap();
    let (right_of_way, was_taken) = (engine.right_of_way.clone(), Cell::new(false));
    let clock = || {
        was_taken.set(right_of_way.is_taken());
        Duration::ZERO
    };
    let is_taken_in = |engine: &mut Engine, budget| {
        engine.add_area("new", frontier(), Queues::default(), &mut Seed::new(1)).unwrap();
        engine.pulse(&clock, budget);
        engine.remove_area("new").unwrap();
        assert!(!right_of_way.is_taken());
        was_taken.get()
    };
    assert!(is_taken_in(&mut engine, TICK));
    assert!(!is_taken_in(&mut engine, Duration::MAX));
    engine.wait(Duration::ZERO);
    assert!(!is_taken_in(&mut engine, TICK));
}

#[test]
fn a_slow_generator_that_is_asked_for_everything_never_starves() {
    let mut rig = Rig::new(1, 64, [].into_iter());
    let spots = rig.add_area("new", frontier(), Queues::default().backlog(200));
    let (mut queue, mut generated, mut taken) = (VecDeque::new(), Vec::new(), Vec::new());
    for tick in 0..20 * TIMEOUT_TICKS {
        rig.tick();
        taken.extend(take_all(&spots).iter().map(Spot::chunk));
        queue.extend(iter::from_fn(|| rig.engine.next_request()));
        if tick % 4 == 0 {
            generated.push(queue.pop_front().unwrap());
            let floor = rig.change(generated[generated.len() - 1], true);
            rig.engine.judge(&floor);
        }
    }
    assert_eq!(taken, generated, "each chunk generated is the next spot");
}

#[test]
fn requests_keep_the_order_of_release_where_some_chunks_need_a_look_at_a_file() {
    let mut rig = Rig::new(1, 64, [(ChunkPos::new(0, 0), false)].into_iter());
    rig.engine.set_border(Rect::new((16, 0), (1023, 15)));
    let spots = rig.add_area("new", frontier(), Queues::default().hot(99));
    let mut asked = Vec::new();
    for _ in 0..3 {
        rig.tick();
        asked.extend(iter::from_fn(|| rig.engine.next_request()));
    }
    for chunk in &asked {
        let floor = rig.change(*chunk, true);
        rig.engine.judge(&floor);
    }
    assert_eq!(asked.len(), 63);
    assert!(rig.drain(&spots).iter().map(Spot::chunk).eq(asked));
}

#[test]
fn a_host_without_files_waits_for_no_worker_and_its_hot_queue_follows_demand() {
    let mut rig = Rig::new(1, 64, [].into_iter());
    rig.engine.set_border(Rect::new((0, 0), (2047, 2047)));
    let spots = rig.add_area("new", frontier(), Queues::default().backlog(512));
    let mut tick = |take: bool| {
        rig.tick();
        while let Some(chunk) = rig.engine.next_request() {
            let floor = rig.change(chunk, true);
            rig.engine.judge(&floor);
        }
        assert_eq!(rig.engine.stats().batches, 0);
        if take { take_all(&spots).len() } else { spots.len() }
    };
    assert_eq!([true; 5].map(&mut tick), [0, 32, 64, 128, 256]);
    (0..40).for_each(|_| _ = tick(false));
    tick(true);
    assert!(tick(false) <= 64);
}

#[test]
fn a_hosts_bad_verdicts_survive_a_snapshot_with_files_or_without() {
    let lava = Floor { pos: ChunkPos::new(3, 3), version: 1, safe: false };
    let rig = Rig::new(1, 4, [(lava.pos, false)].into_iter());
    for site in [Site::without_files(Rule::default()), Site::new(rig.disk, Rule::default())] {
        let mut engine = Engine::new(site.clone()).unwrap();
        engine.judge(&lava);
        for _ in 0..2 {
            let snapshot = Snapshot::from_bytes(&engine.snapshot().to_bytes()).unwrap();
            assert!(snapshot.bad_chunks().eq([lava.pos]));
            engine = Engine::builder(site.clone()).resume(snapshot).build().unwrap();
        }
    }
}

#[test]
fn the_backlog_refills_below_its_threshold() {
    let drawn_after_ten_taken = |queues: Queues| {
        let mut rig = Rig::new(1, 4, (0..1024).map(|at| (ChunkPos::new(at % 32, at / 32), true)));
        let spots = rig.add_area("all", shuffled(), queues.backlog(100).cold(1).hot(10));
        (0..5).for_each(|_| _ = rig.tick());
        take_all(&spots);
        rig.tick().drawn
    };
    assert_eq!(drawn_after_ten_taken(Queues::default()), 0);
    assert_eq!(drawn_after_ten_taken(Queues::default().refill_below(95)), 10);
}

#[test]
fn refill_pauses_above_the_memory_limit_and_goes_on_below_it() {
    let builder = || Engine::builder(Site::without_files(Rule::default())).memory_limit(1 << 20);
    let used = Arc::new(AtomicUsize::new(2 << 20));
    let gauge = used.clone();
    let mut engines = [builder().memory_gauge(move || gauge.load(Ordering::Relaxed)), builder()]
        .map(|builder| builder.build().unwrap());
    let mut drawn_at = |now: Duration| {
        engines.each_mut().map(|engine| {
            _ = engine.add_area("new", frontier(), Queues::default(), &mut Seed::new(1));
            (engine.pulse(&|| now, Duration::MAX).drawn, engine.stats().over_memory_limit)
        })
    };
    assert_eq!(drawn_at(TICK), [(0, true); 2]);
    used.store(0, Ordering::Relaxed);
    assert_eq!(drawn_at(40 * TICK), [(1024, false), (0, true)], "its own cache is larger");
}

#[test]
fn an_unbounded_area_reaches_the_corners_of_the_border_and_nothing_beyond() {
    let mut rig = Rig::new(1, 4, [].into_iter());
    rig.add_area("new", frontier(), Queues::default());
    let border = Rect::new((-100_005, -70_001), (90_003, 100_009));
    rig.engine.set_border(border);
    let regions = (196 + 176) * (137 + 196);
    assert_eq!(rig.engine.area_stats("new").unwrap().undrawn, regions * 1024);
    rig.tick();
    let reaches = |chunk| border.intersection(Rect::columns_of(chunk)).is_some();
    assert_eq!(iter::from_fn(|| rig.engine.next_request()).filter(|at| reaches(*at)).count(), 1024);
}

#[test]
fn the_even_order_does_not_wait_for_verdicts_in_a_rush() {
    let land = (0..64 * 64).map(|at| (ChunkPos::new(at % 64, at / 64), at % 5 > 0));
    let mut rig = Rig::new(1, 16, land);
    let spots = rig.add_area("all", Area::everywhere(), Queues::default());
    let mut taken = 0;
    for _ in 0..12 {
        rig.tick();
        taken += take_all(&spots).len();
    }
    assert!(taken >= 500, "{taken}");
}
