//! One race at a time.

use std::collections::BTreeSet;

use super::rig::{Rig, TICK, TIMEOUT_TICKS};
use super::world::Fault;
use crate::{
    Approval, Area, Cause, ChunkPos, Pulse, Queues, Rect, Shape, Spot, Spots, WarningKind,
};

const FIRST: ChunkPos = ChunkPos::new(0, 0);

/// A row of chunks in one region, and an area that asks for all of them at once.
fn row(count: i32, safe: bool, pages: usize) -> (Rig, Spots) {
    let mut rig = Rig::new(1, pages, (0..count).map(|x| (ChunkPos::new(x, 0), safe)));
    rig.engine.set_border(Rect::new((0, 0), (16 * count - 1, 15)));
    let spots = rig.add_area("row", Area::everywhere(), Queues::default());
    (rig, spots)
}

fn chunks(spots: &[Spot]) -> BTreeSet<ChunkPos> {
    spots.iter().map(Spot::chunk).collect()
}

fn read_but_hold_back(rig: &mut Rig) {
    rig.pulse(1000, |_, _| Approval::Accept);
    rig.run_job(0);
}

#[test]
fn an_edit_that_overtakes_a_batch_costs_that_chunk_alone() {
    let (mut rig, spots) = row(8, true, 4);
    read_but_hold_back(&mut rig);
    rig.edit(FIRST, false);
    let taken = chunks(&rig.drain(&spots));
    assert!(taken.len() == 7 && !taken.contains(&FIRST));
    let stats = rig.engine.stats();
    assert_eq!((stats.batches, stats.overtaken, rig.disk.files().reads.len()), (1, 1, 8));
}

#[test]
fn an_eviction_that_overtakes_a_batch_hides_no_edit() {
    let (mut rig, spots) = row(8, true, 1);
    read_but_hold_back(&mut rig);
    let far = rig.change(ChunkPos::new(500, 500), true);
    rig.engine.judge(&far);
    rig.edit(FIRST, false);
    rig.save(FIRST);
    let taken = chunks(&rig.drain(&spots));
    assert!(taken.len() == 7 && !taken.contains(&FIRST));
    assert_eq!(rig.engine.stats().overtaken, 8);
}

#[test]
fn an_edited_chunk_stays_unknown_until_it_is_saved_or_judged() {
    let (mut rig, spots) = row(2, true, 1);
    let second = ChunkPos::new(1, 0);
    rig.edit(FIRST, true);
    rig.edit(second, true);
    assert_eq!(rig.drain(&spots), []);
    assert_eq!(rig.disk.files().reads, []);

    rig.engine.judge(&rig.memory[&FIRST]);
    rig.save(second);
    let taken = rig.drain(&spots);
    assert!(taken.len() == 2 && taken.iter().all(|spot| rig.is_current(spot)));
    assert_eq!(rig.disk.files().reads, [rig.memory[&second]]);
}

#[test]
fn a_chunk_edited_and_saved_on_every_tick_stalls_nobody_behind_slow_workers() {
    for busy in (0..8).map(|x| ChunkPos::new(x, 0)) {
        let (mut rig, spots) = row(8, true, 4);
        for tick in 0..12 {
            rig.pulse(1000, |_, _| Approval::Accept);
            rig.edit(busy, true);
            rig.save(busy);
            if tick % 5 == 4 {
                rig.finish_work();
            }
        }
        assert_eq!(spots.len(), 7);
    }
}

#[test]
fn an_area_with_no_land_idles_and_an_edit_wakes_it() {
    let (mut rig, spots) = row(8, false, 4);
    assert_eq!(rig.drain(&spots), []);
    assert_eq!(rig.engine.area_stats("row").unwrap().tally.refused_for(Cause::Lava), 8);
    assert!((0..100).all(|_| rig.tick() == Pulse::default()));

    rig.edit(FIRST, true);
    rig.save(FIRST);
    assert!(!rig.engine.is_idle());
    assert_eq!(chunks(&rig.drain(&spots)), [FIRST].into());
}

#[test]
fn a_failure_or_a_panic_costs_a_retry() {
    for fault in [Fault::OpenFails, Fault::ReadFails, Fault::ReadPanics] {
        let (mut rig, spots) = row(8, true, 4);
        rig.disk.files().fault = fault;
        rig.disk.files().strikes = Some(2);
        assert_eq!(rig.drain(&spots).len(), 8);
        assert!(rig.engine.stats().retries >= 2 && rig.engine.take_warnings().is_empty());
    }
}

#[test]
fn a_lasting_failure_is_warned_of_is_retried_later_and_is_never_learned() {
    for fault in [Fault::OpenFails, Fault::ReadFails, Fault::ReadPanics] {
        let (mut rig, spots) = row(2, true, 4);
        rig.disk.files().fault = fault;
        assert_eq!(rig.drain(&spots), []);
        assert_eq!(rig.engine.take_warnings()[0].kind(), WarningKind::Failed);
        assert_eq!(rig.engine.stats().bad_chunks, 0);

        rig.disk.files().fault = Fault::None;
        rig.now += TIMEOUT_TICKS * TICK;
        assert_eq!(rig.drain(&spots).len(), 2);
    }
}

#[test]
fn a_rejection_lasts_its_time_and_costs_no_second_read() {
    let (mut rig, spots) = row(2, true, 4);
    rig.tick();
    rig.pulse(1000, |_, spot| match spot.chunk() {
        FIRST => Approval::RejectFor(100 * TICK),
        _ => Approval::Reject,
    });
    assert_eq!(rig.drain(&spots), []);
    rig.now += 100 * TICK;
    assert_eq!(chunks(&rig.drain(&spots)), [FIRST].into());
    assert!(rig.engine.pardon(ChunkPos::new(1, 0)) && !rig.engine.pardon(FIRST));
    assert_eq!(rig.drain(&spots).len(), 1);
    assert_eq!((rig.disk.files().reads.len(), rig.engine.stats().cache_hits), (2, 2));
}

#[test]
fn overlapping_areas_share_one_batch_and_one_read_of_each_chunk() {
    let (mut rig, first) = row(8, true, 4);
    let second = rig.add_area("again", Area::everywhere(), Queues::default());
    let mut taken = rig.drain(&first);
    assert!(!taken.is_empty() && !second.is_empty());
    taken.extend(std::iter::from_fn(|| second.take()));
    assert_eq!((taken.len(), chunks(&taken).len()), (8, 8));
    assert_eq!((rig.engine.stats().batches, rig.disk.files().reads.len()), (1, 8));
}

#[test]
fn a_removed_area_gives_its_ready_spots_back() {
    let (mut rig, old) = row(8, true, 4);
    (0..3).for_each(|_| _ = rig.tick());
    let kept = old.take().unwrap();
    rig.engine.remove_area("row").unwrap();
    assert_eq!((old.take(), rig.engine.backlog.region_count()), (None, 0));
    let new = rig.add_area("row", Area::everywhere(), Queues::default());
    let taken = chunks(&rig.drain(&new));
    assert!(taken.len() == 7 && !taken.contains(&kept.chunk()));
}

#[test]
fn a_rewrite_that_nobody_reported_is_noticed_on_the_next_visit() {
    let (mut rig, spots) = row(8, true, 4);
    (0..3).for_each(|_| _ = rig.tick());
    assert_eq!(spots.len(), 8);
    let flooded = rig.change(FIRST, false);
    rig.disk.files().chunks.insert(FIRST, flooded);
    rig.save(ChunkPos::new(5, 0));
    (0..3).for_each(|_| _ = rig.tick());
    let taken = chunks(&rig.drain(&spots));
    assert!(taken.len() == 7 && !taken.contains(&FIRST));
    assert_eq!(rig.disk.files().reads.len(), 8 + 2);
}

#[test]
fn a_paused_refill_draws_nothing_and_lets_the_queued_through() {
    let (mut rig, spots) = row(8, true, 4);
    assert_eq!(rig.pulse(0, |_, _| Approval::Accept).drawn, 1);
    rig.engine.pause_refill(true);
    assert_eq!((0..5).map(|_| rig.tick().drawn).sum::<usize>(), 0);
    assert_eq!(spots.len(), 1);
    rig.engine.pause_refill(false);
    assert_eq!(rig.drain(&spots).len(), 8);
}

#[test]
fn a_request_that_the_host_ignores_blocks_the_head_only_for_a_while() {
    let mut rig = Rig::new(1, 4, [].into_iter());
    let area = Area::within(Shape::square((16, 16), 15).unwrap()).ask_host(true);
    let spots = rig.add_area("new", area, Queues::default());
    rig.tick();
    let requests: Vec<_> = std::iter::from_fn(|| rig.engine.next_request()).collect();
    assert_eq!(requests.len(), 4);
    for chunk in &requests[1..] {
        let floor = rig.change(*chunk, true);
        rig.engine.judge(&floor);
    }
    rig.tick();
    assert!(spots.is_empty());
    rig.now += TIMEOUT_TICKS * TICK;
    assert!(rig.drain(&spots).iter().map(Spot::chunk).eq(requests[1..].iter().copied()));
}

#[test]
fn land_saved_into_a_new_region_joins_the_area() {
    let mut rig = Rig::new(1, 4, [(FIRST, true)].into_iter());
    let spots = rig.add_area("all", Area::everywhere(), Queues::default());
    assert_eq!(rig.drain(&spots).len(), 1);
    let new = [ChunkPos::new(-70, 900), ChunkPos::new(3, 3)];
    for chunk in new {
        rig.change(chunk, true);
        rig.save(chunk);
    }
    assert_eq!(chunks(&rig.drain(&spots)), new.into());
}

#[test]
fn a_survey_budget_below_one_page_still_gives_spots() {
    let (mut rig, spots) = row(8, true, 0);
    assert_eq!(rig.drain(&spots).len(), 8);
}

#[test]
fn the_ends_of_every_range_harm_nothing() {
    let (mut rig, spots) = row(8, true, 4);
    let ends = [i32::MIN, -(1 << 27), -(1 << 22) - 1, -1_875_001, 1_875_000, 1 << 22, i32::MAX];
    for chunk in ends.iter().flat_map(|x| ends.map(|z| ChunkPos::new(*x, z))) {
        rig.edit(chunk, true);
        rig.engine.judge(&rig.memory[&chunk]);
        rig.save(chunk);
        assert!(!rig.engine.pardon(chunk));
    }
    rig.engine.exclude(Rect::new((i32::MIN, i32::MIN), (i32::MAX, -1)));
    rig.engine.set_border(Rect::new((i32::MIN, i32::MIN), (i32::MAX, i32::MAX)));
    rig.engine.remove_area("row").unwrap();
    let queues = Queues::default().backlog(usize::MAX).cold(usize::MAX).hot(usize::MAX);
    let all = rig.add_area("all", Area::everywhere(), queues);
    assert_eq!((rig.drain(&all).len(), spots.len()), (8, 0));
}
