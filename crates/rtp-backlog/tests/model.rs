//! The backlog against one plain list of entries.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use rtp_backlog::{AreaId, Backlog, Batch, Limits, OfferError, Ticket, Validity};
use rtp_curve::{ChunkPos, RegionPos};

static_assertions::assert_impl_all!(Backlog<String>: Send, Sync);

const CAPACITY: usize = 9;

#[derive(Clone, Copy, Debug, PartialEq)]
enum State {
    Waiting,
    Deferred,
    Good(u8),
}

#[derive(Clone, Debug)]
enum Op {
    Offer(usize, i32),
    Set(usize, Option<State>),
    Promote(usize),
    CheckOut,
    CheckIn(usize),
    ReplaceArea(usize),
}

fn op() -> impl Strategy<Value = Op> {
    let state = prop_oneof![
        1 => Just(Some(State::Waiting)),
        1 => Just(Some(State::Deferred)),
        4 => any::<u8>().prop_map(|value| Some(State::Good(value))),
        4 => Just(None),
    ];
    prop_oneof![
        20 => (0..3usize, -64..64).prop_map(|(area, x)| Op::Offer(area, x)),
        30 => (0..30usize, state).prop_map(|(age, state)| Op::Set(age, state)),
        10 => (0..3usize).prop_map(Op::Promote),
        6 => Just(Op::CheckOut),
        6 => (0..4usize).prop_map(Op::CheckIn),
        1 => (0..3usize).prop_map(Op::ReplaceArea),
    ]
}

struct Pair {
    real: Backlog<u8>,
    areas: [AreaId; 3],
    /// The reference: live entries of all areas, oldest first.
    live: Vec<(Ticket, State)>,
    issued: Vec<Ticket>,
    out: Vec<Batch>,
}

impl Pair {
    fn apply(&mut self, op: Op) {
        match op {
            Op::Offer(area, x) => {
                let area = self.areas[area];
                let full = self.real.entries(area).count() == CAPACITY;
                match self.real.offer(area, ChunkPos::new(x, 0)) {
                    Ok(ticket) if !full => {
                        self.live.push((ticket, State::Waiting));
                        self.issued.push(ticket);
                    }
                    other => assert!(full && other == Err(OfferError::Full)),
                }
            }
            Op::Set(age, state) => {
                let Some(&ticket) = self.issued.iter().rev().nth(age) else { return };
                let accepted = match state {
                    Some(State::Waiting) => self.real.reopen(ticket),
                    Some(State::Deferred) => self.real.defer(ticket),
                    Some(State::Good(value)) => self.real.validate(ticket, value),
                    None => self.real.invalidate(ticket),
                };
                let at = self.live.iter().position(|(other, _)| *other == ticket);
                assert_eq!(accepted, at.is_some());
                match (at, state) {
                    (Some(at), Some(state)) => self.live[at].1 = state,
                    (Some(at), None) => drop(self.live.remove(at)),
                    (None, _) => {}
                }
            }
            Op::Promote(area) => {
                let area = self.areas[area];
                let head = self.live.iter().position(|(ticket, _)| ticket.area() == area);
                let expected = head.and_then(|at| match self.live[at].1 {
                    State::Good(value) => Some((self.live.remove(at).0.chunk(), value)),
                    _ => None,
                });
                assert_eq!(self.real.promote(area), expected);
            }
            Op::CheckOut => {
                let waiting = self.live.iter().filter(|e| e.1 == State::Waiting).map(|e| e.0);
                let free = |region: &RegionPos| self.out.iter().all(|b| b.region() != *region);
                let region = waiting.clone().map(|ticket| ticket.chunk().region()).find(free);
                let expected: Vec<_> =
                    waiting.filter(|ticket| Some(ticket.chunk().region()) == region).collect();
                let batch = self.real.check_out();
                assert_eq!(batch.as_ref().map(Batch::region), region);
                assert_eq!(batch.as_ref().map_or(&[][..], Batch::tickets), expected);
                self.out.extend(batch);
            }
            Op::CheckIn(at) if at < self.out.len() => self.real.check_in(self.out.remove(at)),
            Op::CheckIn(_) => {}
            Op::ReplaceArea(at) => {
                let old = self.areas[at];
                assert!(self.real.remove_area(old) && !self.real.remove_area(old));
                assert_eq!(self.real.offer(old, ChunkPos::new(0, 0)), Err(OfferError::NoSuchArea));
                self.live.retain(|(ticket, _)| ticket.area() != old);
                self.areas[at] = self.real.add_area(Limits::new(CAPACITY));
            }
        }
    }

    fn validate(&self) {
        let tickets = || self.live.iter().map(|entry| entry.0);
        for region in (-2..2).map(|x| RegionPos::new(x, 0)) {
            assert!(
                self.real.tickets_in(region).eq(tickets().filter(|t| t.chunk().region() == region))
            );
        }
        let held = tickets().map(|t| t.chunk().region()).chain(self.out.iter().map(Batch::region));
        assert_eq!(self.real.region_count(), held.collect::<BTreeSet<_>>().len());
        for area in self.areas {
            let live = self.real.entries(area).filter(|e| *e.1 != Validity::Invalidated);
            assert!(live.map(|entry| entry.0).eq(tickets().filter(|t| t.area() == area)));
            let good =
                self.live.iter().filter(|e| e.0.area() == area && matches!(e.1, State::Good(_)));
            let depth = self.real.depth(area).unwrap();
            assert_eq!(depth.validated, good.count());
            let len = depth.unverified + depth.validated + depth.invalidated;
            assert_eq!(len, self.real.entries(area).count());
            assert!(depth.invalidated <= CAPACITY / 4);
        }
    }
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Config::with_cases(100) })]

    #[test]
    fn backlog_equals_a_plain_list(ops in prop::collection::vec(op(), 0..400)) {
        let mut real = Backlog::new();
        let areas = [(); 3].map(|()| real.add_area(Limits::new(CAPACITY)));
        let mut pair = Pair { real, areas, live: vec![], issued: vec![], out: vec![] };
        for op in ops {
            pair.apply(op);
            pair.validate();
        }
    }
}

#[test]
fn refill_starts_below_the_low_mark_and_runs_until_full() {
    let mut backlog = Backlog::new();
    let area = backlog.add_area(Limits::new(8).refill_below(3));
    let fill = |backlog: &mut Backlog<()>| {
        let mut offered = 0;
        while backlog.wants_refill(area) {
            let ticket = backlog.offer(area, ChunkPos::new(offered, 0)).unwrap();
            backlog.validate(ticket, ());
            offered += 1;
        }
        offered
    };
    assert_eq!(fill(&mut backlog), 8);
    for _ in 0..5 {
        backlog.promote(area).unwrap();
        assert!(!backlog.wants_refill(area));
    }
    backlog.promote(area).unwrap();
    assert_eq!(fill(&mut backlog), 6);
}

#[test]
fn cleaning_makes_room_behind_a_blocked_head() {
    let mut backlog = Backlog::<()>::new();
    let area = backlog.add_area(Limits::new(8));
    let tickets: Vec<_> =
        (0..8).map(|x| backlog.offer(area, ChunkPos::new(x, 0)).unwrap()).collect();
    tickets[1..7].iter().for_each(|ticket| assert!(backlog.invalidate(*ticket)));
    assert!(backlog.entries(area).map(|entry| entry.0).eq([tickets[0], tickets[7]]));
    assert!(backlog.wants_refill(area));
}

#[test]
fn a_crowded_region_comes_in_several_batches_oldest_first() {
    let mut backlog = Backlog::new();
    let area = backlog.add_area(Limits::new(1024));
    let offered: Vec<_> =
        RegionPos::new(-1, 3).chunks().map(|c| backlog.offer(area, c).unwrap()).collect();
    let (mut seen, mut batches) = (Vec::new(), 0);
    while let Some(batch) = backlog.check_out() {
        seen.extend(batch.tickets().iter().copied().filter(|ticket| backlog.validate(*ticket, ())));
        backlog.check_in(batch);
        batches += 1;
    }
    assert_eq!((seen, batches), (offered, 8));
}

#[cfg(feature = "serde")]
#[test]
fn deserialized_limits_are_checked() {
    let limits = Limits::new(8).refill_below(3);
    let read = |text: &str| serde_json::from_str::<Limits>(text);
    assert_eq!(read(&serde_json::to_string(&limits).unwrap()).unwrap(), limits);
    assert!(read(r#"{"capacity": 0, "low_mark": 0}"#).is_err());
    assert!(read(r#"{"capacity": 4, "low_mark": 5}"#).is_err());
}
