//! Ways out under edits, saves and rewrites of the chunks that they cross.

use std::collections::BTreeSet;

use super::rig::Rig;
use crate::{Approval, Area, Cause, ChunkPos, ChunkVerdict, Queues, Rect, Rule, Shape, Spots};

/// It lies at the edge of its region, and its only way out leads east into the next.
const ROOM: ChunkPos = ChunkPos::new(31, 5);
const DOOR: ChunkPos = ChunkPos::new(32, 5);
const ASIDE: ChunkPos = ChunkPos::new(31, 7);

fn corridor(is_open: bool) -> Rig {
    let chunks = (28..35).flat_map(|x| (2..9).map(move |z| ChunkPos::new(x, z)));
    let is_floor = |at: ChunkPos| at.z == ROOM.z && at.x >= ROOM.x && (is_open || at != DOOR);
    Rig::with_rule(Rule::default(), 1, 4, chunks.map(|at| (at, is_floor(at))))
}

fn add_room(rig: &mut Rig) -> Spots {
    let room = Area::within(Shape::square((16 * ROOM.x + 8, 16 * ROOM.z + 8), 7).unwrap());
    let spots = rig.add_area("room", room, Queues::default());
    settle(rig);
    spots
}

fn settle(rig: &mut Rig) {
    (0..6).for_each(|_| _ = rig.tick());
}

#[test]
fn an_edit_withdraws_a_spot_only_if_its_way_out_crosses_the_chunk() {
    let mut rig = corridor(true);
    let spots = add_room(&mut rig);
    rig.edit(ASIDE, false);
    rig.save(ASIDE);
    assert_eq!(spots.len(), 1);

    rig.edit(DOOR, true);
    assert_eq!(spots.len(), 0);
    assert_eq!(rig.drain(&spots), [], "the file of an edited chunk is no way out");
    rig.save(DOOR);
    let way: Vec<_> = rig.drain(&spots)[0].way_out().collect();
    assert_eq!(way, [DOOR, ChunkPos::new(33, 5)]);
}

#[test]
fn a_dead_end_is_not_learned_and_comes_back_when_a_neighbour_opens() {
    let mut rig = corridor(false);
    let spots = add_room(&mut rig);
    let tally = rig.engine.area_stats("room").unwrap().tally;
    assert_eq!((spots.len(), tally.refused_for(Cause::NoWayOut)), (0, 1));
    assert_eq!(rig.engine.stats().bad_chunks, 0);

    let door = rig.change(DOOR, true);
    rig.disk.files().chunks.insert(DOOR, door);
    rig.engine.follow_files().unwrap();
    assert_eq!(rig.drain(&spots).len(), 1);
}

#[test]
fn a_rewrite_of_another_file_is_noticed_when_the_spot_is_taken() {
    for (rewritten, left) in [(ASIDE, 1), (DOOR, 0)] {
        let mut rig = corridor(true);
        add_room(&mut rig);
        let lava = rig.change(rewritten, false);
        rig.disk.files().chunks.insert(rewritten, lava);
        assert_eq!(rig.engine.take_checked("room", 1).unwrap().len(), left, "{rewritten}");
    }
}

#[test]
fn the_border_is_a_wall() {
    let mut rig = corridor(true);
    let spots = add_room(&mut rig);
    rig.engine.set_border(Rect::new((0, 0), (16 * DOOR.x + 15, 999)));
    assert_eq!(rig.drain(&spots), []);
    rig.engine.set_border(None);
    assert_eq!(rig.drain(&spots).len(), 1);
}

#[test]
fn the_hosts_verdict_rests_on_the_neighbours_that_it_showed() {
    let mut rig = corridor(false);
    rig.edit(ROOM, true);
    let spots = add_room(&mut rig);
    let judge = |rig: &mut Rig| {
        let verdict = rig.engine.judge_with(&rig.memory[&ROOM], |at, judge| {
            judge.terrain(&rig.memory[&at]);
            Ok(())
        });
        settle(rig);
        matches!(verdict, ChunkVerdict::Safe(_))
    };
    assert!(!judge(&mut rig) && spots.is_empty());
    rig.edit(DOOR, true);
    assert!(judge(&mut rig) && spots.len() == 1);
    rig.edit(ASIDE, true);
    rig.save(DOOR);
    assert_eq!(spots.len(), 1);
    rig.edit(DOOR, false);
    assert_eq!(rig.drain(&spots), []);

    // A host that shows no neighbours is never kept waiting for them.
    rig.engine.judge(&rig.memory[&ROOM]);
    assert_eq!(rig.drain(&spots).len(), 1);
}

/// Each chunk is one flat floor with its spot in the middle, so a way out leads two chunks away.
fn has_way_out(rig: &Rig, from: ChunkPos) -> bool {
    let (mut seen, mut to_visit) = (BTreeSet::from([from]), vec![rig.memory[&from]]);
    while let Some(here) = to_visit.pop() {
        if here.pos.x.abs_diff(from.x).max(here.pos.z.abs_diff(from.z)) == 2 {
            return true;
        }
        for (dx, dz) in [(1, 0), (-1, 0), (0, 1), (0, -1)] {
            let Some(next) = rig.memory.get(&ChunkPos::new(here.pos.x + dx, here.pos.z + dz))
            else {
                return true;
            };
            if next.safe
                && (-3..=1).contains(&(next.version - here.version))
                && seen.insert(next.pos)
            {
                to_visit.push(*next);
            }
        }
    }
    false
}

#[test]
fn in_a_storm_every_spot_has_a_way_out_when_it_is_taken_and_none_is_lost() {
    let chunks: Vec<_> = (-5..5).flat_map(|x| (-5..5).map(move |z| ChunkPos::new(x, z))).collect();
    let (mut withdrawn, mut dead_ends) = (0, 0);
    for seed in 0..20 {
        let land =
            chunks.iter().map(|&at| (at, (at.x * 7 + at.z * at.z * 3 + seed as i32) % 5 < 2));
        let mut rig = Rig::with_rule(Rule::default(), seed, 8, land);
        let spots = rig.add_area("all", Area::everywhere(), Queues::default().cold(4).hot(4));
        let (mut taken, mut unsaved) = (BTreeSet::new(), BTreeSet::new());
        for _ in 0..400 {
            let (chunk, safe) = (chunks[rig.below(chunks.len())], rig.below(2) == 0);
            match rig.below(16) {
                0..3 => {
                    rig.edit(chunk, safe);
                    unsaved.insert(chunk);
                }
                3..6 => unsaved.pop_first().into_iter().for_each(|chunk| rig.save(chunk)),
                6..9 if !rig.jobs.is_empty() => rig.run_job(0),
                9..11 if !rig.reports.is_empty() => rig.deliver(0),
                11 => {
                    let Some(spot) = spots.take() else { continue };
                    assert!(
                        rig.is_current(&spot) && has_way_out(&rig, spot.chunk()),
                        "seed {seed}"
                    );
                    assert!(taken.insert(spot.chunk()), "seed {seed}");
                }
                _ => _ = rig.pulse(200, |_, _| Approval::Accept),
            }
        }
        unsaved.into_iter().for_each(|chunk| rig.save(chunk));
        let rest: BTreeSet<_> = rig.drain(&spots).iter().map(|spot| spot.chunk()).collect();
        for chunk in chunks.iter().filter(|chunk| !taken.contains(chunk)) {
            let is_good = rig.memory[chunk].safe && has_way_out(&rig, *chunk);
            assert_eq!(rest.contains(chunk), is_good, "seed {seed}, chunk {chunk}");
        }
        withdrawn += rig.engine.stats().withdrawn;
        dead_ends += rig.engine.area_stats("all").unwrap().tally.refused_for(Cause::NoWayOut);
    }
    assert!(withdrawn > 50 && dead_ends > 50, "{withdrawn} withdrawn, {dead_ends} dead ends");
}
