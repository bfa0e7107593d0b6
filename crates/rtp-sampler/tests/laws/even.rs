//! The even order, the search for near chunks, and draws by weight.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use proptest::sample::select;
use rtp_sampler::{
    ChunkPos, Curve, Draw, EvenSampler, Key, Nearby, NormalDistance, Order, Rect, RunTable,
    TileEdge, Usage, WeightFilter, exact_area_table,
};

use crate::{circle, config, over_shape, over_table, rng, unevenness};

const CURVE: Curve = Curve::REGIONS;

fn square(side: i32) -> RunTable {
    exact_area_table(CURVE, &Rect::new((-side / 2, -side / 2), (side / 2 - 1, side / 2 - 1)))
}

fn even(table: RunTable, seed: u64) -> EvenSampler {
    EvenSampler::builder(CURVE, table).build(&mut rng(seed)).unwrap()
}

/// The mean and the least distance to a nearest neighbour, as shares of the spacing of a square grid.
fn nearest(chunks: &[ChunkPos], side: i32) -> (f64, f64) {
    let spacing = f64::from(side) / (chunks.len() as f64).sqrt();
    let distance =
        |a: &ChunkPos, b: &ChunkPos| f64::from(a.x - b.x).hypot(f64::from(a.z - b.z)) / spacing;
    let nearest =
        |a| chunks.iter().filter(|b| *b != a).map(|b| distance(a, b)).fold(f64::MAX, f64::min);
    let all: Vec<f64> = chunks.iter().map(nearest).collect();
    (all.iter().sum::<f64>() / all.len() as f64, all.into_iter().fold(f64::MAX, f64::min))
}

#[test]
fn every_prefix_is_even_and_no_grid() {
    let chunks: Vec<_> =
        even(square(128), 1).draws().take(1_024).map(|found| found.chunk).collect();
    for count in [16, 64, 100, 256, 700, 1_024] {
        let (mean, least) = nearest(&chunks[..count], 128);
        assert!(2.0 * mean >= 1.6 && least >= 0.55, "{count}: {mean}, {least}");
    }
    let mut steps = BTreeMap::new();
    for (at, a) in chunks[..64].iter().enumerate() {
        chunks[..at].iter().for_each(|b| *steps.entry((a.x - b.x, a.z - b.z)).or_insert(0) += 1);
    }
    assert!(steps.into_values().all(|count| count <= 5));
}

#[test]
fn it_goes_on_across_runs_even_with_one_key_and_an_ocean() {
    let (mut taken, mut chunks) = (RunTable::new(CURVE.key_count()), Vec::new());
    let is_land = |key| CURVE.chunk(key).unwrap().x < 0 && CURVE.chunk(key).unwrap().z < 0;
    let mut in_ocean = 0;
    for _ in 0..100 {
        let builder = EvenSampler::builder(CURVE, square(256)).taken(taken.clone());
        let mut sampler = builder.build(&mut rng(1)).unwrap();
        let found = loop {
            match sampler.try_draw(9, |key| if is_land(key) { Usage::Used } else { Usage::Unused })
            {
                Draw::Found(found) if is_land(found.key) => break found,
                draw => in_ocean += u32::from(draw != Draw::Pending),
            }
        };
        taken.insert(found.key.get());
        chunks.push(found.chunk);
    }
    let (mean, least) = nearest(&chunks, 128);
    assert!(2.0 * mean >= 1.6 && least >= 0.5, "{mean}, {least}");
    assert!(in_ocean < 100 * 400, "{in_ocean}");
}

#[test]
fn the_first_even_draw_favours_no_chunk_and_the_sequence_is_pinned() {
    let mut counts = [0; 24];
    for seed in 0..2_000 {
        counts[even(RunTable::new(24), seed).draw().unwrap().key.get() as usize] += 1;
    }
    assert!(unevenness(&counts) < 4.0);
    let keys: Vec<_> =
        even(square(64), 42).draws().step_by(400).take(4).map(|it| it.key.get()).collect();
    assert_eq!(keys, [6_626, 7_416, 5_429, 8_026]);
}

#[test]
fn the_whole_curve_can_be_drawn_evenly() {
    let mut sampler = even(RunTable::new(CURVE.key_count()), 1);
    let chunks: Vec<_> = sampler.draws().take(200).map(|found| found.chunk).collect();
    assert!(nearest(&chunks, 2 * Curve::REACH as i32).1 >= 0.55);
}

#[test]
fn weights_set_the_density() {
    let weight = |chunk: ChunkPos| [1.0, 0.5, 0.1, 0.0][chunk.x.rem_euclid(4) as usize];
    let draws = over_table(square(256), Order::Reject, 1).weighted(weight, &mut rng(2));
    let mut counts = [0_i32; 4];
    draws.take(3_200).for_each(|found| counts[found.chunk.x.rem_euclid(4) as usize] += 1);
    assert!(
        counts.iter().zip([2_000, 1_000, 200, 0]).all(|(a, b)| (a - b).abs() <= b / 8),
        "{counts:?}"
    );
}

#[test]
fn distances_are_normal() {
    for (mean, deviation, expected) in [(100.0, 15.0, (100.0, 15.0)), (0.0, 50.0, (39.9, 30.1))] {
        let normal = NormalDistance::new((0, 0), mean, deviation).unwrap();
        let sampler = over_shape(circle(220), Order::Reject, 1);
        let draws =
            sampler.weighted(|chunk| normal.weight(chunk.x, chunk.z), &mut rng(2)).take(400);
        let distances: Vec<_> =
            draws.map(|it| f64::from(it.chunk.x).hypot(it.chunk.z.into())).collect();
        let mean = distances.iter().sum::<f64>() / 400.0;
        let deviation =
            (distances.iter().map(|it| (it - mean).powi(2)).sum::<f64>() / 400.0).sqrt();
        assert!(
            (mean - expected.0).abs() < 4.0 && (deviation - expected.1).abs() < 3.0,
            "{mean}, {deviation}"
        );
    }
    for (mean, deviation) in [(-1.0, 1.0), (1.0, 0.0), (f64::NAN, 1.0), (1.0, f64::INFINITY)] {
        assert!(NormalDistance::new((0, 0), mean, deviation).is_err());
    }
}

#[test]
fn the_twelfth_pass_admits_everything() {
    let mut filter = WeightFilter::new(&mut rng(1));
    for _ in 1..12 {
        assert!(!filter.admits(Key::new(1), 0.0));
        filter.postpone(1.0);
        filter.next_pass();
    }
    assert!(filter.admits(Key::new(1), 0.0));
}

fn tables() -> impl Strategy<Value = RunTable> {
    (1..3_000_u64, prop::collection::vec((0..3_000_u64, 0..200_u64), 0..20)).prop_map(
        |(len, runs)| {
            let mut table = RunTable::new(len);
            runs.into_iter()
                .for_each(|(at, run)| _ = table.insert_range(at.min(len)..(at + run).min(len)));
            table
        },
    )
}

proptest! {
    #![proptest_config(config(24))]

    #[test]
    fn the_even_order_gives_each_good_chunk_once(table in tables(), taken in tables(), seed: u64) {
        let is_taken = |key: &u64| *key < taken.len() && taken.contains(*key);
        let expected: Vec<u64> = table.good_runs().flatten().filter(|key| !is_taken(key)).collect();
        let mut sampler = EvenSampler::builder(CURVE, table).taken(taken.clone()).build(&mut rng(seed)).unwrap();
        let mut keys: Vec<u64> = sampler.draws().map(|found| found.key.get()).collect();
        keys.sort_unstable();
        prop_assert_eq!(keys, expected);
    }

    #[test]
    fn neither_early_marks_nor_late_answers_change_the_even_order(table in tables(), bad in tables(), seed: u64) {
        let is_bad = |key: Key| key.get() < bad.len() && bad.contains(key.get());
        let sequence = |knows: bool| {
            let (mut sampler, mut keys, mut asked) = (even(table.clone(), seed), Vec::new(), 0);
            bad.runs().filter(|_| knows).for_each(|run| _ = sampler.mark_range(run));
            loop {
                let usage = |key| {
                    asked += 1;
                    match is_bad(key) {
                        _ if !knows && asked % 3 == 0 => Usage::Undecided,
                        true => Usage::Unused,
                        false => Usage::Used,
                    }
                };
                match sampler.try_draw(if knows { 1_000 } else { 3 }, usage) {
                    Draw::Found(found) => keys.extend(Some(found.key).filter(|key| !is_bad(*key))),
                    Draw::Pending => {}
                    Draw::Exhausted => return keys,
                }
            }
        };
        prop_assert_eq!(sequence(true), sequence(false));
    }

    #[test]
    fn weights_lose_no_chunk(table in tables(), order in select(Order::ALL), seed: u64) {
        let weight = |at: ChunkPos| [1.0, 1e-300, f64::NAN, 0.0, -1.0, 7.0, 0.3][(at.x + at.z).rem_euclid(7) as usize];
        let draws = over_table(table.clone(), order, seed).weighted(weight, &mut rng(seed));
        let mut keys: Vec<u64> = draws.map(|found| found.key.get()).collect();
        keys.sort_unstable();
        prop_assert!(keys.into_iter().eq(table.good_runs().flatten()));
    }

    #[test]
    fn nearby_equals_a_linear_search(
        edge in select(&[TileEdge::P8, TileEdge::P32][..]),
        scale in select(&[1, 9, 400, 40_000][..]),
        members in prop::collection::btree_set((-50..50, -50..50), 0..80),
        questions in prop::collection::vec((-60..60, -60..60, 0..30_u64), 100),
    ) {
        let curve = Curve::new(ChunkPos::new(5, -3), edge).unwrap();
        let members: BTreeSet<_> = members.iter().map(|(x, z)| ChunkPos::new(x * scale, z * scale)).collect();
        let (mut table, mut by_key) = (RunTable::new(curve.key_count()), Nearby::new(curve));
        for key in members.iter().map(|chunk| curve.key(*chunk).unwrap()) {
            prop_assert!(table.insert(key.get()) && by_key.insert(key));
        }
        let at_once = Nearby::from_table(curve, table);
        for (x, z, distance) in questions {
            let (at, squared) = (ChunkPos::new(x * scale, z * scale), (distance * scale as u64).pow(2));
            let expected = members.iter().any(|it| Rect::cell(it.x, it.z).squared_distance(at.x, at.z) < squared);
            prop_assert_eq!([by_key.any_nearer(at, squared), at_once.any_nearer(at, squared)], [expected; 2]);
        }
    }

    #[test]
    fn nearby_follows_its_edits(
        edge in select(&[TileEdge::P8, TileEdge::P16, TileEdge::P32][..]),
        first in prop::collection::btree_set(0..6_000_u64, 0..60),
        edits in prop::collection::vec((0..6_000_u64, select(&[0, 0, 0, 0, 1, 70, 900, 1 << 40][..])), 60),
    ) {
        let curve = Curve::new(ChunkPos::new(5, -3), edge).unwrap();
        let mut set = Nearby::from_table(curve, first.iter().copied().collect());
        let mut model = first;
        for (key, removed) in edits {
            if removed == 0 {
                prop_assert_eq!(set.insert(Key::new(key)), model.insert(key));
            } else {
                let gone = model.extract_if(key..key + removed, |_| true).count() as u64;
                prop_assert_eq!(set.remove_range(key..key + removed), gone);
                let next = model.range(key / 2..).next().copied().unwrap_or(key);
                prop_assert_eq!(set.remove(Key::new(next)), model.remove(&next));
            }
            prop_assert_eq!(set.is_empty(), model.is_empty());
            let at = curve.chunk(Key::new(key + 3)).unwrap();
            let members = model.iter().map(|key| curve.chunk(Key::new(*key)).unwrap());
            let least = members.map(|it| Rect::cell(it.x, it.z).squared_distance(at.x, at.z)).min();
            prop_assert!(!set.any_nearer(at, least.unwrap_or(1 << 20)));
            prop_assert!(least.is_none_or(|least| set.any_nearer(at, least + 1)));
        }
    }
}

#[test]
fn nearby_holds_more_scattered_chunks_than_it_has_bitmaps_for() {
    let chunks = || (0..30_000).map(|n| ChunkPos::new(n % 200 * 16, n / 200 * 16));
    let mut set = Nearby::new(CURVE);
    assert!(chunks().all(|chunk| set.insert(CURVE.key(chunk).unwrap())));
    assert!(chunks().all(|chunk| set.any_nearer(ChunkPos::new(chunk.x - 1, chunk.z), 2)));
    assert_eq!(set.remove_range(0..u64::MAX), 30_000);
}

#[test]
fn a_hurried_sampler_spends_no_tries_on_marked_chunks_and_still_gives_each_other_once() {
    // One key in 32 is good, as on islands.
    let draw_all = |is_hurried| {
        let builder = EvenSampler::builder(Curve::REGIONS, RunTable::new(16_384));
        let mut sampler = builder.build(&mut rtp_sampler::Seed::new(1)).unwrap();
        for region in 0..16 {
            sampler.hurry(is_hurried && region >= 8);
            sampler.mark_range(region * 1024 + 32..(region + 1) * 1024);
        }
        let (mut keys, mut steps) = (BTreeSet::new(), 0);
        loop {
            match sampler.try_draw(1, |_| Usage::Used) {
                Draw::Found(found) => assert!(keys.insert(found.key.get())),
                Draw::Pending => steps += 1,
                Draw::Exhausted => break,
            }
        }
        assert!(keys.len() == 512 && keys.iter().all(|key| key % 1024 < 32));
        steps
    };
    let (calm, hurried) = (draw_all(false), draw_all(true));
    assert!(hurried < 512 * 10 && calm > 10 * hurried, "{calm} and {hurried} steps");
}
