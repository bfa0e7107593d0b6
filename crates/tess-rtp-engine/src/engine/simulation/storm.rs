//! Everything at once, at random.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use rtp_backlog::{Ticket, Validity};
use rtp_state::keys;

use super::rig::{Rig, TICK, TIMEOUT_TICKS};
use super::world::{Fault, Floor};
use crate::{Approval, Area, ChunkPos, ChunkVerdict, Order, Queues, Rect, Shape, Spot, Spots};

const NAMES: [&str; 3] = ["all", "ring", "frontier"];

/// Edited on every tick.
const BUSY: ChunkPos = ChunkPos::new(1, 1);

struct Storm {
    rig: Rig,
    areas: [(Option<Shape>, Spots); 3],
    border: Rect,
    exclusions: Vec<Rect>,
    /// Each area's newest backlog entry of each chunk, and the last that the host's check saw.
    selected: [BTreeMap<ChunkPos, Ticket>; 3],
    last_checked: [Option<Ticket>; 3],
    taken: BTreeSet<ChunkPos>,
    /// The chunks disturbed last, whose old verdicts may still be on their way.
    victims: VecDeque<ChunkPos>,
    /// It lasts for some jobs, so that chunks and files are given up.
    fault: Fault,
}

impl Storm {
    /// A square of chunks around the meeting of four regions, a third of them bad. In a small one, the
    /// areas keep drawing the same chunks.
    fn new(seed: u64, radius: i32) -> Self {
        let side = -radius..radius;
        let chunks = side.clone().flat_map(|x| side.clone().map(move |z| ChunkPos::new(x, z)));
        let chunks = chunks.map(|pos| (pos, (pos.x * 7 + pos.z * pos.z + seed as i32) % 3 != 0));
        let mut rig = Rig::new(seed, [1, 3, 8][seed as usize % 3], chunks);
        let ring = Shape::circle((5, -9), 90).unwrap().with_hole(20).unwrap();
        let frontier = Shape::square((16 * radius + 4, 0), 40).unwrap();
        let order = Order::ALL[seed as usize / 3 % 3];
        let queues = Queues::default().backlog(12).cold(3).hot(2);
        let areas = [
            (None, rig.add_area(NAMES[0], Area::everywhere().order(order), queues)),
            (Some(ring), rig.add_area(NAMES[1], Area::within(ring).order(order), queues)),
            (Some(frontier), rig.add_area(NAMES[2], Area::within(frontier).ask_host(true), queues)),
        ];
        let (selected, taken, victims, fault) = Default::default();
        Self {
            rig,
            areas,
            border: square(1000),
            exclusions: vec![],
            selected,
            last_checked: [None; 3],
            taken,
            victims,
            fault,
        }
    }

    /// Half the time a chunk that is on its way to a player, where a change is most dangerous.
    fn victim(&mut self) -> ChunkPos {
        let engine = &self.rig.engine;
        let queued = engine.areas.iter().flat_map(|area| {
            let hot: Vec<_> =
                area.hot.lock().ready.iter().chain(&area.cold).map(|spot| spot.chunk()).collect();
            engine.backlog.entries(area.id).map(|entry| entry.0.chunk()).chain(hot)
        });
        let mut chunks: Vec<_> =
            queued.filter(|chunk| self.rig.memory.contains_key(chunk)).collect();
        if chunks.is_empty() || self.rig.below(2) == 0 {
            chunks = self.rig.memory.keys().copied().collect();
        }
        chunks[self.rig.below(chunks.len())]
    }

    /// Moving an edge derives the tables afresh, which would bring back a chunk that was lost.
    fn disturb(&mut self, edges_move: bool) {
        let (chunk, safe) = (self.victim(), self.rig.below(3) != 0);
        self.victims.push_front(chunk);
        self.victims.truncate(12);
        let rig = &mut self.rig;
        match rig.below(40) {
            0..8 => rig.edit(chunk, safe),
            8..14 => {
                rig.edit(chunk, safe);
                rig.save(chunk);
            }
            14..20 => rig.save(chunk),
            20..25 => _ = rig.engine.judge(&rig.memory[&chunk]),
            29..34 => {
                rig.edit(chunk, safe);
                rig.engine.judge(&rig.memory[&chunk]);
            }
            25 if self.exclusions.len() < 4 => {
                let (x, z) = (chunk.origin().x + 3, chunk.origin().z - 5);
                self.exclusions.push(Rect::new((x, z), (x + 20, z + 14)));
                rig.engine.exclude(self.exclusions[self.exclusions.len() - 1]);
            }
            26 if edges_move => {
                self.border = square(40 + rig.below(200) as i32);
                rig.engine.set_border(self.border);
            }
            27 if edges_move => {
                self.areas[1].0 = Shape::circle((5, -9), 30 + rig.below(90) as u32).ok();
                rig.engine.reshape_area(NAMES[1], self.areas[1].0).unwrap();
            }
            28 => rig.engine.pause_refill(safe),
            _ => {}
        }
    }

    fn tick(&mut self, stormy: bool) {
        self.rig.edit(BUSY, true);
        if self.rig.below(2) == 0 {
            self.rig.save(BUSY);
        }
        let (steps, mood) = (if stormy { self.rig.below(30) } else { 1000 }, self.rig.below(12));
        self.rig.pulse(steps as u32, |name, spot| {
            let area = NAMES.iter().position(|other| *other == name).unwrap();
            let ticket = Some(self.selected[area][&spot.chunk()]);
            assert!(self.last_checked[area] <= ticket, "promoted out of the order of selection");
            self.last_checked[area] = ticket;
            match mood {
                0 if stormy => Approval::Later,
                1 if stormy => Approval::RejectFor(7 * TICK),
                _ => Approval::Accept,
            }
        });
        for (area, selected) in self.rig.engine.areas.iter().zip(&mut self.selected) {
            selected.extend(
                self.rig.engine.backlog.entries(area.id).map(|entry| (entry.0.chunk(), entry.0)),
            );
        }
        self.work(stormy);
        if let Some(chunk) = self.rig.engine.next_request().filter(|_| !stormy || mood != 2) {
            let known = self.rig.memory.get(&chunk).copied();
            let floor = known.unwrap_or_else(|| self.rig.change(chunk, chunk.z % 2 == 0));
            if mood % 2 == 0 {
                self.rig.engine.judge(&floor);
            }
            if mood % 2 == 1 || !stormy {
                self.rig.save(chunk);
            }
        }
    }

    /// Reading and reporting are apart, so that edits fall before, between and after them.
    fn work(&mut self, stormy: bool) {
        let rig = &mut self.rig;
        if !stormy {
            rig.disk.files().fault = Fault::None;
            return rig.finish_work();
        }
        if !rig.jobs.is_empty() && rig.below(3) != 0 {
            let faults = [Fault::OpenFails, Fault::ReadFails, Fault::ReadPanics];
            if rig.below(4) == 0 {
                self.fault = faults.get(rig.below(12)).copied().unwrap_or_default();
            }
            let at = rig.below(rig.jobs.len());
            rig.disk.files().fault = self.fault;
            rig.run_job(at);
        }
        if !rig.reports.is_empty() && rig.below(2) == 0 {
            let at = rig.below(rig.reports.len());
            rig.deliver(at);
        }
    }

    fn allows(&self, area: usize, x: i32, z: i32) -> bool {
        self.border.contains(x, z)
            && self.areas[area].0.is_none_or(|shape| shape.contains(x, z))
            && !self.exclusions.iter().any(|rect| rect.contains(x, z))
    }

    fn assert_sound(&self, area: usize, spot: &Spot) {
        assert!(self.rig.is_current(spot), "stale or unsafe: {spot:?}");
        assert!(self.allows(area, spot.pos().x, spot.pos().z), "outside: {spot:?}");
    }

    /// Most spots are withdrawn before anybody takes them, so every spot is checked wherever it waits.
    fn audit(&self) {
        let engine = &self.rig.engine;
        for (area, queues) in engine.areas.iter().enumerate() {
            queues
                .hot
                .lock()
                .ready
                .iter()
                .chain(&queues.cold)
                .for_each(|spot| self.assert_sound(area, spot));
            for (_, validity) in engine.backlog.entries(queues.id) {
                if let Validity::Validated(spot) = validity {
                    self.assert_sound(area, spot);
                }
            }
        }
        // The next visit to the file would mend these, and so hide that they were ever wrong.
        for chunk in &self.victims {
            let is_bad = engine.tables.bad.contains(keys::key(*chunk).unwrap());
            assert!(!is_bad || !self.rig.memory[chunk].safe, "learned as bad: {chunk}");
            if let Some(ChunkVerdict::Safe(spot)) = engine.cache.verdict(*chunk) {
                assert!(self.rig.is_current(&spot), "stale in the cache: {spot:?}");
            }
        }
    }

    /// A safe chunk with room for a landing that nobody has got.
    fn left_over(&self) -> Option<&Floor> {
        let reachable = |floor: &&Floor| {
            let origin = floor.pos.origin();
            (1..15).any(|x| (1..15).any(|z| self.allows(0, origin.x + x, origin.z + z)))
        };
        let safe = self.rig.memory.values().filter(|floor| floor.safe && floor.pos != BUSY);
        safe.filter(|floor| !self.taken.contains(&floor.pos)).find(reachable)
    }

    fn take(&mut self, area: usize) -> bool {
        let Some(spot) = self.areas[area].1.take() else { return false };
        self.assert_sound(area, &spot);
        assert!(self.taken.insert(spot.chunk()), "repeated: {spot:?}");
        true
    }
}

fn square(radius: i32) -> Rect {
    Rect::new((-radius, -radius), (radius, radius))
}

#[test]
fn spots_are_current_in_order_and_given_once_and_none_is_lost() {
    let (mut overtaken, mut retries, mut withdrawn, mut in_the_storm) = (0, 0, 0, 0);
    for seed in 0..18 {
        let radius = if seed % 2 == 0 { 7 } else { 3 };
        let mut storm = Storm::new(seed, radius);
        for tick in 0..350 {
            storm.tick(true);
            storm.audit();
            storm.disturb(tick < 200);
            storm.audit();
            let area = storm.rig.below(if radius == 7 { 6 } else { 60 });
            in_the_storm += usize::from(area < 3 && storm.take(area));
        }

        // The storm passes, but for the busy chunk.
        storm.rig.engine.pause_refill(false);
        let unsaved = storm.rig.memory.values().filter(|floor| {
            let key = keys::key(floor.pos).unwrap();
            storm.rig.engine.tables.unsaved.contains(key)
                || !storm.rig.disk.files().chunks.contains_key(&floor.pos)
        });
        unsaved
            .map(|floor| floor.pos)
            .collect::<Vec<_>>()
            .into_iter()
            .for_each(|pos| storm.rig.save(pos));
        for tick in 0..250 + 2 * TIMEOUT_TICKS {
            storm.tick(false);
            (0..3).for_each(|area| while storm.take(area) {});
            if tick % 10 == 0 && storm.left_over().is_none() {
                break;
            }
        }
        assert_eq!(storm.left_over(), None, "lost with seed {seed}");
        let stats = storm.rig.engine.stats();
        overtaken += stats.overtaken;
        retries += stats.retries;
        withdrawn += stats.withdrawn;
    }
    let met = (overtaken, retries, withdrawn, in_the_storm);
    assert!(met.0 > 100 && met.1 > 100 && met.2 > 100 && met.3 > 300, "too mild a storm: {met:?}");
}
