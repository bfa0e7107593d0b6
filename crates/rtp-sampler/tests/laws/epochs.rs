use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use rtp_sampler::{
    Candidate, ChunkPos, Cursor, Curve, Draw, Key, Order, Outline, RunTable, Sampler, Shape,
    Stride, TileEdge,
};

use crate::{circle, config, over_shape, over_table, rng};

#[derive(Clone, Debug)]
enum Op {
    Draw(Cursor, u64),
    Mark(Index),
    Unmark(Index),
    MarkRange(Index, u64),
    UnmarkRange(Index, u64),
    SaveAndResume,
}

fn ops() -> impl Strategy<Value = Vec<Op>> {
    let cursors = select(&[Cursor::Direct, Cursor::Backlog][..]);
    let op = prop_oneof![
        40 => (cursors, 0..40_u64).prop_map(|(cursor, steps)| Op::Draw(cursor, steps)),
        8 => any::<Index>().prop_map(Op::Mark),
        4 => any::<Index>().prop_map(Op::Unmark),
        2 => (any::<Index>(), 0..100_u64).prop_map(|(at, len)| Op::MarkRange(at, len)),
        2 => (any::<Index>(), 0..300_u64).prop_map(|(at, len)| Op::UnmarkRange(at, len)),
        1 => Just(Op::SaveAndResume),
    ];
    prop::collection::vec(op, 0..300)
}

fn samplers() -> impl Strategy<Value = Sampler> {
    let shapes =
        (select(&[Outline::Circle, Outline::Square][..]), -99..99, -99..99, 1..16_u32, 0..16_u32)
            .prop_map(|(outline, x, z, radius, hole)| {
                Shape::new(outline, (x, z), radius).unwrap().with_hole(hole % radius).unwrap()
            });
    let edges = select(&[TileEdge::P8, TileEdge::P16, TileEdge::P32][..]);
    let strides = select(&[Stride::Adaptive, Stride::Resolution(1), Stride::UniqueRadius(9)][..]);
    (shapes, edges, select(Order::ALL), strides, any::<u64>()).prop_map(
        |(shape, edge, order, stride, seed)| {
            let curve = Curve::new(ChunkPos::new(5, -3), edge).unwrap();
            Sampler::shape_builder(curve, shape)
                .order(order)
                .stride(stride)
                .build(&mut rng(seed))
                .unwrap()
        },
    )
}

/// A sampler beside plain sets that say what it may and must yield.
struct Model {
    sampler: Sampler,
    inside: Vec<u64>,
    good: BTreeSet<u64>,
    stayed_good: BTreeSet<u64>,
    drawn: BTreeSet<u64>,
}

impl Model {
    fn new(sampler: Sampler) -> Self {
        let (curve, shape) = (sampler.curve(), sampler.shape().unwrap());
        let bounds = shape.bounds();
        let good: BTreeSet<u64> = (bounds.min_x()..=bounds.max_x())
            .flat_map(|x| (bounds.min_z()..=bounds.max_z()).map(move |z| ChunkPos::new(x, z)))
            .filter(|chunk| shape.contains(chunk.x, chunk.z))
            .map(|chunk| curve.key(chunk).unwrap().get())
            .collect();
        let inside = good.iter().copied().collect();
        Self { sampler, inside, stayed_good: good.clone(), good, drawn: BTreeSet::new() }
    }

    fn mark(&mut self, key: u64) -> bool {
        self.stayed_good.remove(&key);
        self.good.remove(&key)
    }

    fn unmark(&mut self, key: u64) -> bool {
        self.inside.binary_search(&key).is_ok() && self.good.insert(key)
    }

    fn take(&mut self, Candidate { chunk, key, .. }: Candidate) {
        assert_eq!(self.sampler.curve().key(chunk), Some(key));
        assert!(self.good.contains(&key.get()), "{chunk} is bad or outside");
        assert!(self.drawn.insert(key.get()), "{chunk} came twice");
    }

    fn apply(&mut self, op: Op) {
        match op {
            Op::Draw(cursor, steps) => {
                let before = self.sampler.steps_left();
                match self.sampler.try_draw(cursor, steps) {
                    Draw::Found(candidate) => self.take(candidate),
                    Draw::Pending => assert_eq!(self.sampler.steps_left(), before - steps),
                    Draw::Exhausted => assert!(self.stayed_good.is_subset(&self.drawn)),
                }
            }
            Op::Mark(at) => {
                let key = *at.get(&self.inside);
                assert_eq!(self.sampler.mark(Key::new(key)), self.mark(key));
            }
            Op::Unmark(at) => {
                // The next key is now and then outside the shape.
                let key = at.get(&self.inside) + 1;
                assert_eq!(self.sampler.unmark(Key::new(key)), self.unmark(key));
            }
            Op::MarkRange(at, len) => {
                let keys = *at.get(&self.inside)..at.get(&self.inside) + len;
                assert_eq!(
                    self.sampler.mark_range(keys.clone()),
                    keys.filter(|&key| self.mark(key)).count() as u64
                );
            }
            Op::UnmarkRange(at, len) => {
                let keys = *at.get(&self.inside)..at.get(&self.inside) + len;
                let expected = keys.clone().filter(|&key| self.unmark(key)).count() as u64;
                assert_eq!(self.sampler.unmark_range(keys), expected);
            }
            Op::SaveAndResume => {
                self.sampler = Sampler::from_bytes(&self.sampler.to_bytes()).unwrap();
            }
        }
    }

    fn finish_epoch(&mut self) {
        while let Some(candidate) = self.sampler.draw() {
            self.take(candidate);
        }
        assert!(self.stayed_good.is_subset(&self.drawn), "a chunk that stayed good never came");
        assert!(self.sampler.table().good_runs().flatten().eq(self.good.iter().copied()));
        self.sampler.next_epoch();
        self.stayed_good = self.good.clone();
        self.drawn.clear();
    }
}

proptest! {
    #![proptest_config(config(120))]

    #[test]
    fn an_epoch_yields_what_stayed_good_once_and_nothing_bad(sampler in samplers(), first in ops(), second in ops()) {
        let mut model = Model::new(sampler);
        for ops in [first, second] {
            ops.into_iter().for_each(|op| model.apply(op));
            model.finish_epoch();
        }
    }

    #[test]
    fn marks_only_delete_from_the_sequence(
        mut sampler in samplers(),
        marks in prop::collection::vec(prop::option::of(any::<Index>()), 0..200),
    ) {
        let unmarked: Vec<Candidate> = sampler.clone().draws().collect();
        let mut rest = unmarked.iter().copied();
        let mut marked = BTreeSet::new();
        for mark in marks {
            if let Some(key) = mark.map(|at| at.get(&unmarked).key) {
                sampler.mark(key);
                marked.insert(key);
            }
            prop_assert_eq!(sampler.draw(), rest.find(|candidate| !marked.contains(&candidate.key)));
        }
    }

    #[test]
    fn a_chunk_marked_when_drawn_or_at_the_turn_of_an_epoch_never_comes_again(mut sampler in samplers()) {
        let mut last = None;
        for _ in 0..5 {
            last.map(|key| sampler.mark(key));
            last = sampler.draw().map(|candidate| candidate.key);
        }
        sampler.next_epoch();
        last.map(|key| sampler.mark(key));
        let keys: Vec<_> = sampler.draws().map(|candidate| candidate.key).collect();
        prop_assert!(keys.into_iter().all(|key| sampler.is_good(key)));
    }

    #[test]
    fn the_cursors_share_one_sequence_from_its_two_ends(mut sampler in samplers(), turns: u64) {
        let sequence: Vec<Candidate> = sampler.clone().draws().collect();
        let mut rest = sequence.into_iter();
        for turn in 0.. {
            let (cursor, expected) = match turns.rotate_left(turn) & 1 {
                0 => (Cursor::Direct, rest.next()),
                _ => (Cursor::Backlog, rest.next_back()),
            };
            prop_assert_eq!(sampler.try_draw(cursor, u64::MAX), expected.map_or(Draw::Exhausted, Draw::Found));
            if expected.is_none() {
                break;
            }
        }
    }
}

#[test]
fn accumulate_never_rerolls_on_an_unchanging_table() {
    let mut holed = over_shape(circle(60), Order::Accumulate, 1);
    for key in (0..12_000).step_by(3) {
        holed.mark(Key::new(key));
    }
    holed.next_epoch();
    let ring = circle(1_875).with_hole(1_870).unwrap();
    for mut sampler in [holed, over_shape(ring, Order::Accumulate, 2)] {
        for _ in 0..sampler.table().good_count() {
            assert!(matches!(sampler.try_draw(Cursor::Direct, 1), Draw::Found(_)));
        }
        assert_eq!(sampler.try_draw(Cursor::Direct, 1), Draw::Exhausted);
    }
}

#[test]
fn an_area_with_nothing_good_is_exhausted_at_once_and_stays_so() {
    for &order in Order::ALL {
        for table in [RunTable::new(0), RunTable::full(5_000)] {
            assert_eq!(over_table(table, order, 0).try_draw(Cursor::Backlog, 0), Draw::Exhausted);
        }
        let mut sampler = over_table(RunTable::new(Curve::REGIONS.key_count()), order, 0);
        assert_eq!(sampler.mark_range(0..u64::MAX), Curve::REGIONS.key_count());
        assert_eq!(sampler.draw(), None);
        assert!(sampler.unmark(Key::new(77)));
        assert_eq!(sampler.draw(), None);
        sampler.next_epoch();
        assert_eq!(sampler.draws().map(|candidate| candidate.key.get()).collect::<Vec<_>>(), [77]);
    }
}

#[test]
fn keys_beyond_a_short_table_are_outside_the_area() {
    for &order in Order::ALL {
        let mut sampler = over_table(RunTable::new(1_500), order, 0);
        assert!(!sampler.mark(Key::new(1_500)) && !sampler.unmark(Key::new(u64::MAX)));
        assert_eq!((sampler.mark_range(2_000..3_000), sampler.unmark_range(1_400..3_000)), (0, 0));
        let keys: BTreeSet<u64> = sampler.draws().map(|candidate| candidate.key.get()).collect();
        assert!(keys.into_iter().eq(0..1_500));
    }
}

#[test]
fn draws_allocate_nothing() {
    for &order in Order::ALL {
        let mut sampler = over_shape(circle(30), order, 3);
        let marked = sampler.mark_range(100..900);
        let allocations = allocation_counter::measure(|| {
            assert_eq!(sampler.draws().count() as u64, 2_821 - marked);
        });
        assert_eq!(allocations.count_total, 0);
    }
}

#[test]
fn sequences_are_pinned() {
    let first_keys = |order| {
        let mut sampler = over_shape(circle(300), order, 42);
        [Cursor::Direct, Cursor::Direct, Cursor::Backlog].map(|cursor| {
            match sampler.try_draw(cursor, 99) {
                Draw::Found(candidate) => candidate.key.get(),
                other => panic!("{other:?}"),
            }
        })
    };
    assert_eq!(
        [Order::Accumulate, Order::Reject, Order::Lattice].map(first_keys),
        [[93_164, 92_396, 167_029], [269_781, 72_560, 267_163], [269_651, 82_265, 101_104]]
    );
}
