//! The even order, clearance, weights and teams, in a picker and in a long-running engine.

use std::collections::BTreeSet;
use std::num::NonZeroUsize;
use std::time::Duration;

use tess_rtp_engine::{
    Area, ChunkPos, ChunkSet, Engine, FileRecord, NamePattern, NormalDistance, Order, Picker,
    PickerBuilder, Queues, Rect, Shape, Spot, Teams, Weights,
};

use crate::fixture::{Fixture, chunks_of, lake, meadow, rng, square, threads};

/// 40×40 chunks in four files that have gaps, with a desert in the west and a lake in the north-east.
fn country() -> Fixture {
    Fixture::new(square(-20..20).map(|pos| match pos {
        ChunkPos { x: 8.., z: ..-8 } => lake(pos),
        ChunkPos { x: ..0, .. } => meadow(pos).biome("desert"),
        _ => meadow(pos).biome("plains"),
    }))
}
const LAND: usize = 40 * 40 - 12 * 12;

fn desert(weight: f64) -> Weights {
    Weights::new().biome(NamePattern::parse("desert").unwrap(), weight).unwrap()
}

fn distance(a: &Spot, b: &Spot) -> f64 {
    f64::from(a.pos().x - b.pos().x).hypot(f64::from(a.pos().z - b.pos().z))
}

pub(crate) fn least_distance(spots: &[Spot]) -> f64 {
    let pairs =
        spots.iter().enumerate().flat_map(|(at, a)| spots[..at].iter().map(move |b| (a, b)));
    pairs.map(|(a, b)| distance(a, b)).fold(f64::MAX, f64::min)
}

fn distance_to_chunk(spot: &Spot, chunk: ChunkPos) -> f64 {
    (Rect::columns_of(chunk).squared_distance(spot.pos().x, spot.pos().z) as f64).sqrt()
}

fn teams_of(size: usize) -> Teams {
    Teams::of(NonZeroUsize::new(size).unwrap())
}

fn drain(engine: &mut Engine, count: usize) -> Vec<Spot> {
    let (ready, mut spots) = (engine.spots("a").unwrap(), Vec::new());
    while spots.len() < count && !(engine.is_idle() && ready.is_empty()) {
        engine.pulse(&|| Duration::ZERO, Duration::MAX);
        spots.extend(std::iter::from_fn(|| ready.take()).take(count - spots.len()));
        engine.wait(Duration::from_secs(60));
    }
    spots
}

#[test]
fn every_order_and_weight_gives_each_chunk_once_whatever_the_threads() {
    let world = country();
    let normal = NormalDistance::new((50, 0), 100.0, 20.0).unwrap();
    let (even, keyed) = (Area::everywhere(), Area::everywhere().order(Order::Accumulate));
    for (area, min_distance) in [
        (even.clone().weights(Weights::new()), 0),
        (even.clone().weights(Weights::new()), 70),
        (even.clone().weights(desert(0.0).distance(normal)), 0),
        (even.clone().weights(desert(3.0)), 40),
        (keyed.weights(desert(0.2).distance(normal)), 0),
    ] {
        let pick = |count, expected| {
            let builder = Picker::builder(world.site().threads(threads(count)), area.clone());
            builder
                .expect(expected)
                .min_distance(min_distance)
                .start(&mut rng(3))
                .unwrap()
                .collect::<Vec<_>>()
        };
        let spots = pick(1, 1);
        assert!(spots == pick(4, usize::MAX), "{area:?}");
        match min_distance {
            0 => assert_eq!((spots.len(), chunks_of(&spots).len()), (LAND, LAND)),
            _ => assert!(spots.len() > 40 && least_distance(&spots) >= min_distance.into()),
        }
    }
}

#[test]
fn an_engine_gives_the_pickers_even_spots_with_any_queues() {
    let (world, area) = (country(), Area::everywhere());
    let picked: Vec<_> =
        Picker::builder(world.site(), area.clone()).start(&mut rng(1)).unwrap().take(400).collect();
    assert!(least_distance(&picked[..40]) >= 60.0);
    for queues in [Queues::default(), Queues::default().backlog(3).cold(1).hot(1)] {
        let mut engine = Engine::new(world.site()).unwrap();
        engine.add_area("a", area.clone(), queues, &mut rng(1)).unwrap();
        assert!(drain(&mut engine, 400) == picked);
    }
}

#[test]
fn the_even_order_outlasts_changes_to_its_area() {
    let (world, queues) = (country(), Queues::default().backlog(8).cold(1).hot(1));
    let mut engine = Engine::new(world.site()).unwrap();
    engine.add_area("a", Area::everywhere(), queues, &mut rng(1)).unwrap();
    let mut spots = Vec::new();
    for _ in 0..10 {
        spots.extend(drain(&mut engine, 4));
        engine.set_exclusions([]);
    }
    assert!(least_distance(&spots) >= 48.0);
    engine.give_back(spots.drain(..20).map(|spot| spot.chunk()));
    spots.extend(drain(&mut engine, usize::MAX));
    assert_eq!((spots.len(), chunks_of(&spots).len()), (LAND, LAND));
}

#[test]
fn weights_hold_within_a_run_and_across_short_ones() {
    let (world, area) = (country(), Area::everywhere().weights(desert(0.25)));
    let in_desert = |spots: &[Spot]| spots.iter().filter(|spot| spot.pos().x < 0).count();
    // 800 chunks at a quarter beside 656 at full weight make 23%, and without weights it is 55%.
    let spots: Vec<_> =
        Picker::builder(world.site(), area.clone()).start(&mut rng(1)).unwrap().take(200).collect();
    assert!((32..62).contains(&in_desert(&spots)), "{}", in_desert(&spots));
    // With no stored verdicts, since how many a run reads ahead depends on timing, and they change the next run.
    let run = |seed| {
        let record =
            FileRecord::builder(world.path("state"), "minecraft:overworld").open().unwrap();
        let builder = Picker::builder(world.site(), area.clone()).record(record);
        builder.expect(8).start(&mut rng(seed)).unwrap().next_committed(8).unwrap()
    };
    let spots: Vec<_> = (0..25).flat_map(run).collect();
    assert!((32..70).contains(&in_desert(&spots)), "{}", in_desert(&spots));
    assert!(Weights::new().biome(NamePattern::parse("desert").unwrap(), f64::NAN).is_err());
}

#[test]
fn a_picker_clears_exactly_its_record() {
    let world = country();
    let before = chunks_of(&world.pick(6, 1));
    let is_clear = |spot: &Spot| before.iter().all(|chunk| distance_to_chunk(spot, *chunk) >= 75.0);
    let all = Picker::builder(world.site(), Area::everywhere()).start(&mut rng(1)).unwrap();
    let cleared: Vec<_> =
        world.picker(Area::everywhere().clearance(75), 2).next_committed(LAND).unwrap();
    assert_eq!(chunks_of(&cleared), all.filter(is_clear).map(|spot| spot.chunk()).collect());
}

#[test]
fn an_engine_clears_its_own_spots_and_those_of_others() {
    let world = country();
    let mut engine = Engine::new(world.site()).unwrap();
    engine.add_area("a", Area::everywhere().clearance(90), Queues::default(), &mut rng(1)).unwrap();
    let mut spots = drain(&mut engine, 1);
    let others: ChunkSet = (-20..20).map(|x| ChunkPos::new(x, 3)).collect();
    engine.mark_given(&others);
    spots.extend(drain(&mut engine, usize::MAX));
    assert!(spots.len() > 10);
    for (at, spot) in spots.iter().enumerate().skip(1) {
        let mut given = others.iter().chain(spots[..at].iter().map(Spot::chunk));
        assert!(given.all(|chunk| distance_to_chunk(spot, chunk) >= 90.0));
    }
}

#[test]
fn a_distance_that_cannot_be_met_reads_little() {
    let world = country();
    let mut picker = Picker::builder(world.site(), Area::everywhere())
        .expect(2)
        .min_distance(2_000)
        .start(&mut rng(1))
        .unwrap();
    assert_eq!(picker.next_committed(2).unwrap().len(), 1);
    assert!(picker.stats().chunks_read < 30, "{:?}", picker.stats());
}

#[test]
fn teams_stay_together_and_use_up_every_chunk_that_they_stand_in() {
    let world = country();
    let builder = |count| Picker::builder(world.site().threads(threads(count)), Area::everywhere());
    let start = |builder: PickerBuilder| {
        builder.teams(teams_of(230).radius(13)).min_distance(100).start(&mut rng(1)).unwrap()
    };
    let spots = start(builder(3).state(world.state().unwrap())).next_committed(4).unwrap();
    assert!(spots.len() == 4 * 230 && spots == start(builder(1)).next_committed(4).unwrap());
    for (at, team) in spots.chunks(230).enumerate() {
        assert!(
            team.iter().all(|member| distance(member, &team[0]) <= 13.0)
                && least_distance(team) >= 1.0
        );
        assert!(spots[..at * 230].iter().all(|a| team.iter().all(|b| distance(a, b) >= 100.0)));
    }
    let (used, rest) = (chunks_of(&spots), chunks_of(&world.pick(9_999, 2)));
    assert!(used.len() > 4 && used.is_disjoint(&rest) && used.len() + rest.len() == LAND);
}

#[test]
fn a_shortfall_can_record_nothing() {
    let world = Fixture::lakeland();
    let builder = Picker::builder(world.site(), Area::everywhere()).state(world.state().unwrap());
    assert_eq!(
        builder.all_or_nothing(true).start(&mut rng(1)).unwrap().next_committed(193).unwrap(),
        []
    );
    assert_eq!(world.pick(999, 2).len(), 192);
}

#[test]
fn teams_at_equal_angles_turn_to_miss_the_lake() {
    let (world, ring) = (country(), Shape::circle((0, 0), 260).unwrap().with_hole(220).unwrap());
    let mut used = BTreeSet::new();
    for seed in 0..3 {
        let builder =
            Picker::builder(world.site(), Area::within(ring)).state(world.state().unwrap());
        let spots = builder
            .teams(teams_of(2).evenly(ring))
            .start(&mut rng(seed))
            .unwrap()
            .next_committed(6)
            .unwrap();
        let firsts: Vec<_> = spots.iter().step_by(2).collect();
        let gaps: Vec<_> = (0..6).map(|n| distance(firsts[n], firsts[(n + 1) % 6])).collect();
        assert!(gaps.iter().all(|gap| (220.0..260.0).contains(gap)), "{gaps:?}");
        assert!(chunks_of(&spots).into_iter().all(|chunk| used.insert(chunk)));
    }
}

#[test]
fn no_spot_at_equal_angles_lacks_a_way_out() {
    // Every chunk is a safe floor inside a wall, but for the outermost, which only keep the edge far away.
    let cell = |pos: ChunkPos| {
        let walled = meadow(pos).fill(.., 4..8, .., "cobblestone").fill(1..15, 4..8, 1..15, "air");
        if pos.x.abs().max(pos.z.abs()) < 5 { walled } else { meadow(pos) }
    };
    let (world, ring) = (Fixture::new(square(-6..7).map(cell)), Shape::circle((8, 8), 40).unwrap());
    let builder = Picker::builder(world.site(), Area::within(ring)).teams(teams_of(1).evenly(ring));
    let mut picker = builder.start(&mut rng(1)).unwrap();
    assert_eq!(picker.next_committed(3).unwrap(), []);
    assert!(picker.tally().safe > 3);
}

#[test]
fn too_many_teams_for_a_ring_give_those_that_fit() {
    let (world, ring) = (country(), Shape::circle((0, 0), 120).unwrap().with_hole(60).unwrap());
    let builder = Picker::builder(world.site(), Area::within(ring)).teams(teams_of(1).evenly(ring));
    let spots = builder.start(&mut rng(1)).unwrap().next_committed(5_000).unwrap();
    assert!(spots.len() > 100 && chunks_of(&spots).len() == spots.len(), "{}", spots.len());
}
