//! Races between the host's own verdicts, its requests and the files.

use std::iter;

use super::rig::{Rig, TIMEOUT_TICKS};
use crate::{Approval, Area, ChunkPos, Queues, Rect, Shape, Spot};

const FIRST: ChunkPos = ChunkPos::new(0, 0);

/// The whole of the first chunk, and a corner of it that leaves out its best landing.
fn whole_and_corner() -> (Area, Area) {
    let square = |center, radius| Area::within(Shape::square(center, radius).unwrap());
    (square((8, 8), 7), square((2, 2), 2))
}

fn judge(rig: &mut Rig, chunk: ChunkPos) {
    rig.engine.judge(&rig.memory[&chunk]);
}

#[test]
fn an_edit_voids_one_areas_verdict_while_another_waits_for_the_host() {
    let mut rig = Rig::new(1, 4, [(FIRST, true)].into_iter());
    rig.edit(FIRST, true);
    judge(&mut rig, FIRST);
    let (whole, corner) = whole_and_corner();
    let spots = rig.add_area("whole", whole, Queues::default());
    rig.add_area("corner", corner.ask_host(true), Queues::default());
    rig.tick();
    assert_eq!(rig.engine.area_stats("whole").unwrap().backlog.validated, 1);
    assert_eq!(rig.engine.next_request(), Some(FIRST));

    rig.edit(FIRST, false);
    assert_eq!(rig.drain(&spots), []);
}

#[test]
fn a_save_brings_back_a_chunk_whose_host_verdict_lay_beyond_the_edge() {
    let mut rig = Rig::new(1, 4, [(FIRST, true)].into_iter());
    rig.edit(FIRST, true);
    judge(&mut rig, FIRST);
    let spots = rig.add_area("corner", whole_and_corner().1, Queues::default());
    assert_eq!(rig.drain(&spots), []);
    rig.save(FIRST);
    assert_eq!(rig.drain(&spots).len(), 1);
}

#[test]
fn a_file_that_lags_behind_never_overrules_the_host() {
    for on_disk in [None, Some(false), Some(true)] {
        let mut rig = Rig::new(1, 4, on_disk.map(|safe| (FIRST, safe)).into_iter());
        rig.change(FIRST, true);
        judge(&mut rig, FIRST);
        let (whole, corner) = whole_and_corner();
        let spots = rig.add_area("corner", corner, Queues::default());
        assert_eq!(rig.drain(&spots), [], "{on_disk:?}");
        let spots = rig.add_area("whole", whole, Queues::default());
        assert!(matches!(&rig.drain(&spots)[..], [spot] if rig.is_current(spot)), "{on_disk:?}");
    }
}

#[test]
fn saves_that_never_finish_a_chunk_block_the_head_only_for_a_while() {
    let mut rig = Rig::new(1, 4, [].into_iter());
    let area = Area::within(Shape::square((16, 16), 15).unwrap()).ask_host(true);
    let spots = rig.add_area("new", area, Queues::default());
    rig.tick();
    let requests: Vec<_> = iter::from_fn(|| rig.engine.next_request()).collect();
    for chunk in &requests[1..] {
        rig.change(*chunk, true);
        judge(&mut rig, *chunk);
    }
    rig.engine.saved(requests[0]);
    for _ in 0..TIMEOUT_TICKS + 2 {
        rig.tick();
        if let Some(chunk) = rig.engine.next_request() {
            rig.engine.saved(chunk);
        }
    }
    assert_eq!(spots.len(), 3);
}

#[test]
fn the_host_is_not_asked_for_land_beyond_a_shrunken_border() {
    let mut rig = Rig::new(1, 4, [].into_iter());
    let area = Area::within(Shape::square((32, 32), 31).unwrap()).ask_host(true);
    let spots = rig.add_area("new", area, Queues::default());
    rig.tick();
    rig.engine.set_border(Rect::columns_of(FIRST));
    assert_eq!(iter::from_fn(|| rig.engine.next_request()).collect::<Vec<_>>(), [FIRST]);
    rig.change(FIRST, true);
    judge(&mut rig, FIRST);
    assert!(rig.drain(&spots).iter().map(Spot::chunk).eq([FIRST]));
}

#[test]
fn verdicts_from_the_host_evict_no_batch_from_a_small_cache() {
    let mut rig = Rig::new(1, 2, (0..4).map(|x| (ChunkPos::new(32 * x, 0), true)));
    rig.engine.set_border(Rect::new((0, 0), (2000, 15)));
    let spots = rig.add_area("row", Area::everywhere(), Queues::default());
    for tick in 0..40 {
        rig.pulse(1000, |_, _| Approval::Accept);
        let far = rig.change(ChunkPos::new(32 * tick, 500), true);
        rig.engine.judge(&far);
        if tick % 4 == 3 {
            rig.finish_work();
        }
    }
    assert_eq!((spots.len(), rig.engine.stats().overtaken), (4, 0));
}
