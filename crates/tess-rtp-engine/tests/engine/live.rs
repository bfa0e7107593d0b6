use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, mpsc};
use std::time::{Duration, UNIX_EPOCH};
use std::{fs, iter, thread};

use tess_rtp_engine::{
    AnvilSource, Approval, Area, BlockPos, ChunkPos, Engine, Error, Listing, Order, Queues, Rect,
    RegionPos, RegionReader, Rule, Shape, Site, Snapshot, Source, SourceError, Spot, Spots, State,
    SystemClock,
};

use crate::fixture::{Fixture, chunks_of, lake, meadow, rng, threads};

static_assertions::assert_impl_all!(Engine: Send, Sync);
static_assertions::assert_impl_all!(Spots: Send, Sync, Clone);
static_assertions::assert_impl_all!(Snapshot: Send, Sync);
static_assertions::assert_impl_all!(State: Send, Sync);
static_assertions::assert_impl_all!(Error: Send, Sync);

fn pulse_until(engine: &mut Engine, mut done: impl FnMut(&Engine) -> bool) {
    let clock = SystemClock;
    while !done(engine) {
        engine.pulse(&clock, Duration::from_millis(1));
        thread::yield_now();
    }
}

fn drain(engine: &mut Engine, spots: &Spots) -> Vec<Spot> {
    let mut taken = Vec::new();
    pulse_until(engine, |engine| {
        taken.extend(iter::from_fn(|| spots.take()));
        engine.is_idle()
    });
    taken
}

#[test]
fn many_threads_take_each_chunk_once_from_overlapping_areas() {
    let world = Fixture::lakeland();
    let mut engine = Engine::new(world.site()).unwrap();
    let areas = [Area::everywhere(), Area::within(Shape::circle((0, 0), 90).unwrap())];
    let queues = Queues::default().cold(2).hot(2);
    let spots = [0, 1]
        .map(|at| engine.add_area(["a", "b"][at], areas[at].clone(), queues, &mut rng(1)).unwrap());
    assert!(matches!(
        engine.add_area("a", areas[0].clone(), queues, &mut rng(1)),
        Err(Error::DuplicateArea(_))
    ));

    let (taken, over) = (Mutex::new(Vec::new()), AtomicBool::new(false));
    thread::scope(|scope| {
        for spots in spots.iter().chain(&spots) {
            scope.spawn(|| {
                while !over.load(Ordering::Acquire) || !spots.is_empty() {
                    match spots.take() {
                        Some(spot) => taken.lock().unwrap().push(spot),
                        None => thread::sleep(Duration::from_micros(200)),
                    }
                }
            });
        }
        pulse_until(&mut engine, Engine::is_idle);
        over.store(true, Ordering::Release);
    });
    let taken = taken.into_inner().unwrap();
    assert_eq!((taken.len(), chunks_of(&taken).len()), (192, 192));
}

#[test]
fn a_take_that_waits_gets_the_next_spot_or_times_out() {
    let world = Fixture::new([meadow(ChunkPos::new(0, 0))]);
    let mut engine = Engine::new(world.site()).unwrap();
    let spots = engine.add_area("all", Area::everywhere(), Queues::default(), &mut rng(1)).unwrap();
    assert_eq!(spots.take_timeout(Duration::from_millis(1)), None);
    thread::scope(|scope| {
        let taker = scope.spawn(|| spots.take_timeout(Duration::MAX));
        pulse_until(&mut engine, |_| taker.is_finished());
        assert_eq!(taker.join().unwrap().unwrap().chunk(), ChunkPos::new(0, 0));
    });
}

#[test]
fn an_area_and_a_site_take_any_figure() {
    let world = Fixture::lakeland();
    let (strip, base) = (Rect::new((-128, 0), (127, 31)), Shape::square((0, 0), 64).unwrap());
    let mut engine = Engine::new(world.site().keep_out(base)).unwrap();
    let spots = engine.add_area("strip", Area::within(strip), Queues::default(), &mut rng(1));
    let spots = spots.unwrap();
    let taken = drain(&mut engine, &spots);
    let allowed = |pos: BlockPos| strip.contains(pos.x, pos.z) && !base.contains(pos.x, pos.z);
    assert!(taken.len() == 12 && taken.iter().map(Spot::pos).all(allowed));

    engine.set_kept_within([Rect::new((0, 0), (999, 999))]);
    engine.set_kept_out(None::<Rect>);
    assert_eq!(drain(&mut engine, &spots).len(), 6);
}

#[test]
fn a_checked_take_and_a_look_at_the_files_follow_a_server_that_reports_nothing() {
    let (flooded, dry, new) = (ChunkPos::new(0, 0), ChunkPos::new(1, 0), ChunkPos::new(99, -99));
    let world = Fixture::new([meadow(flooded), meadow(dry)]);
    let mut engine = Engine::new(world.site()).unwrap();
    let spots = engine.add_area("all", Area::everywhere(), Queues::default(), &mut rng(1)).unwrap();
    pulse_until(&mut engine, Engine::is_idle);
    assert_eq!(spots.len(), 2);

    world.regions().write([lake(flooded), meadow(new)]).unwrap();
    let mut taken = engine.take_checked("all", 9).unwrap();
    taken.extend(drain(&mut engine, &spots));
    assert_eq!(chunks_of(&taken), [dry].into());

    engine.follow_files().unwrap();
    engine.give_back([dry]);
    assert_eq!(chunks_of(&drain(&mut engine, &spots)), [dry, new].into());
}

#[test]
fn a_direct_draw_needs_no_pulse_and_shares_no_chunk_with_the_queues() {
    let world = Fixture::lakeland();
    let mut engine = Engine::new(world.site().border(Rect::new((-128, -128), (127, 127)))).unwrap();
    let spots = engine.add_area("all", Area::everywhere(), Queues::default(), &mut rng(1)).unwrap();
    let mut taken: Vec<_> = (0..20).map(|_| engine.take_or_draw("all").unwrap().unwrap()).collect();
    taken.extend(drain(&mut engine, &spots));
    assert_eq!((taken.len(), chunks_of(&taken).len()), (192, 192));
    assert_eq!(engine.take_or_draw("all").unwrap(), None);
}

#[test]
fn taking_a_spot_allocates_nothing() {
    let world = Fixture::lakeland();
    let mut engine = Engine::new(world.site()).unwrap();
    let spots = engine.add_area("all", Area::everywhere(), Queues::default(), &mut rng(1)).unwrap();
    pulse_until(&mut engine, |_| spots.len() == 32);
    let counts =
        allocation_counter::measure(|| assert_eq!(iter::from_fn(|| spots.take()).count(), 32));
    assert_eq!(counts.count_total, 0);
}

#[test]
fn an_area_grows_without_a_repeat_or_a_second_read() {
    let world = Fixture::lakeland();
    let mut engine = Engine::new(world.site().border(Rect::new((-64, -64), (63, 63)))).unwrap();
    let small = Shape::square((0, 0), 64).unwrap();
    let spots =
        engine.add_area("all", Area::within(small), Queues::default(), &mut rng(1)).unwrap();
    let mut taken = drain(&mut engine, &spots);
    assert_eq!(taken.len(), 48);
    engine.reshape_area("all", None).unwrap();
    engine.set_border(None);
    taken.extend(drain(&mut engine, &spots));
    assert_eq!((taken.len(), chunks_of(&taken).len(), engine.stats().chunks_read), (192, 192, 256));
}

#[test]
fn a_restarted_server_repeats_nothing_that_was_queued() {
    let world = Fixture::lakeland();
    let mut state = world.state().unwrap();
    let start = |state: &State| {
        let snapshot = state.load(&world.site()).unwrap();
        let mut engine = Engine::builder(world.site()).resume(snapshot).build().unwrap();
        let queues = Queues::default().cold(1).hot(20);
        let spots = engine.add_area("all", Area::everywhere(), queues, &mut rng(1)).unwrap();
        (engine, spots)
    };
    let (mut engine, spots) = start(&state);
    pulse_until(&mut engine, |engine| engine.stats().given_chunks == 21);
    state.store(engine.snapshot()).unwrap();
    let before = chunks_of(&iter::from_fn(|| spots.take()).collect::<Vec<_>>());

    let (mut engine, spots) = start(&state);
    let after = chunks_of(&drain(&mut engine, &spots));
    assert!(!before.is_empty() && after.len() == 192 - 21 && after.is_disjoint(&before));
}

#[test]
fn one_stored_snapshot_clears_a_whole_cold_queue_for_handing_out() {
    let world = Fixture::lakeland();
    let mut engine = Engine::new(world.site()).unwrap();
    let queues = Queues::default().cold(10).hot(30);
    let spots = engine.add_area("all", Area::everywhere(), queues, &mut rng(1)).unwrap();
    let mut stored = engine.snapshot();
    for ready in [0, 10, 20] {
        while engine.stats().given_chunks < ready + 10 {
            engine.pulse_with(&SystemClock, Duration::MAX, |_, spot| {
                if stored.is_given(spot.chunk()) { Approval::Accept } else { Approval::Later }
            });
            thread::yield_now();
        }
        assert_eq!(spots.len() as u64, ready);
        stored = engine.snapshot();
    }
}

#[test]
fn the_region_cache_keeps_to_its_budget_and_notices_a_rewrite() {
    let (first, second) = (RegionPos::new(0, 0), RegionPos::new(1, 0));
    let world = Fixture::new([meadow(first.chunk(0)), meadow(second.chunk(0))]);
    let age = |name| {
        let file = fs::File::options().write(true).open(world.path("world/region").join(name));
        file.unwrap().set_modified(UNIX_EPOCH).unwrap();
    };
    ["r.0.0.mca", "r.1.0.mca"].into_iter().for_each(age);
    let mut reader = AnvilSource::with_cache_budget(&world.dimension(), 16 << 10).reader();
    let listing = reader.open(first).unwrap();
    assert!(Arc::ptr_eq(&listing, &reader.open(first).unwrap()));
    reader.open(second).unwrap();
    assert!(!Arc::ptr_eq(&listing, &reader.open(first).unwrap()));

    world.regions().write([lake(ChunkPos::new(1, 0))]).unwrap();
    assert_ne!(listing, reader.open(first).unwrap());
}

/// Its readers block until they are let go, and count themselves in the `Arc`.
#[derive(Clone)]
struct Stuck(Arc<Mutex<mpsc::Receiver<()>>>);

impl Source for Stuck {
    fn regions(&self) -> Result<Vec<RegionPos>, SourceError> {
        Ok((0..50).map(|x| RegionPos::new(x, 0)).collect())
    }

    fn reader(&self) -> Box<dyn RegionReader> {
        Box::new(self.clone())
    }
}

impl RegionReader for Stuck {
    fn open(&mut self, _: RegionPos) -> Result<Arc<Listing>, SourceError> {
        self.0.lock().unwrap().recv().unwrap_err();
        Ok(Arc::new(Listing::empty()))
    }

    fn read(
        &mut self,
        _: ChunkPos,
        _: &mut tess_rtp_engine::ChunkJudge,
    ) -> Result<(), SourceError> {
        Ok(())
    }
}

#[test]
fn stuck_workers_block_no_pulse_and_end_with_the_engine() {
    let (release, gate) = mpsc::channel();
    let source = Stuck(Arc::new(Mutex::new(gate)));
    let mut engine =
        Engine::new(Site::new(source.clone(), Rule::default()).threads(threads(2))).unwrap();
    engine
        .add_area(
            "all",
            Area::everywhere().order(Order::Accumulate),
            Queues::default(),
            &mut rng(1),
        )
        .unwrap();
    for _ in 0..100 {
        engine.pulse(&|| Duration::ZERO, Duration::MAX);
    }
    assert_eq!((engine.stats().batches, engine.stats().batches_in_flight), (50, 50));
    drop(release);
    drop(engine);
    assert_eq!(Arc::strong_count(&source.0), 1);
}

#[test]
fn a_dropped_engine_leaves_no_spot_to_go_stale() {
    let world = Fixture::lakeland();
    let mut engine = Engine::new(world.site()).unwrap();
    let spots = engine.add_area("all", Area::everywhere(), Queues::default(), &mut rng(1)).unwrap();
    pulse_until(&mut engine, |_| !spots.is_empty());
    drop(engine);
    assert_eq!(spots.take(), None);
}
