//! One pass over an area: a fixed sequence of steps, each of which names a different key.
//!
//! The steps fall into phases, and each phase is shuffled by a permutation of its own. Nothing here sees the
//! live table, which is why marks cannot change the sequence.

use rtp_curve::{ChunkPos, Curve, Key};
use rtp_runtable::RunTable;

use crate::area::tile_table;
use crate::permutation::{BLOCK, derive};
use crate::{Order, Permutation, Stride, lattice};

/// Which of a sampler's two cursors a draw moves.
///
/// They start at opposite ends of the epoch and stop where they meet. So they never yield the same chunk, and
/// until then neither changes what the other yields.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Cursor {
    /// For draws that someone waits for.
    Direct,
    /// For draws that fill a queue ahead of need.
    Backlog,
}

/// What stays the same from epoch to epoch.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Settings {
    pub(crate) curve: Curve,
    pub(crate) order: Order,
    pub(crate) stride: Stride,
    pub(crate) key: u64,
}

impl Settings {
    /// The length of the domain of an epoch over `table`.
    pub(crate) fn domain_len(&self, table: &RunTable) -> u64 {
        match self.order {
            Order::Accumulate => table.len(),
            Order::Reject | Order::Lattice => table.len().div_ceil(self.curve.edge().area()),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Epoch {
    pub(crate) settings: Settings,
    pub(crate) number: u64,
    /// What was good at the start: keys for `Accumulate`, tiles for the other orders.
    pub(crate) domain: RunTable,
    plan: Plan,
    heads: [Head; 2],
}

/// How many steps and phases an epoch has, and its keyed choices.
#[derive(Clone, Debug)]
struct Plan {
    steps: u64,
    /// A power of two.
    phases: u64,
    /// Flips bits of each phase's residue or lattice offset, so that the key decides which comes first.
    mask: u64,
    /// Added to every rank. Phases differ in size by one, which would favour the ranks of the smaller ones.
    rotation: u64,
    shuffle_key: u64,
}

/// A cursor's place.
#[derive(Clone, Debug)]
struct Head {
    taken: u64,
    phase: u64,
    /// The steps of `phase` that are still ahead.
    ahead: u64,
    shuffle: Permutation,
    /// The number of the block of `shuffle` that was last used, and the keys of its steps.
    block: (Option<u64>, [u64; BLOCK]),
}

impl Epoch {
    pub(crate) fn start(settings: Settings, number: u64, table: &RunTable) -> Self {
        let domain = match settings.order {
            Order::Accumulate => table.clone(),
            Order::Reject | Order::Lattice => tile_table(settings.curve, table),
        };
        let plan = Plan::new(&settings, number, domain.good_count());
        let heads = [plan.head(Cursor::Direct, 0), plan.head(Cursor::Backlog, 0)];
        Self { settings, number, domain, plan, heads }
    }

    /// `None` if the cursors would have passed each other.
    pub(crate) fn resume(
        settings: Settings,
        number: u64,
        domain: RunTable,
        [direct, backlog]: [u64; 2],
    ) -> Option<Self> {
        let plan = Plan::new(&settings, number, domain.good_count());
        if direct.saturating_add(backlog) > plan.steps {
            return None;
        }
        let heads = [plan.head(Cursor::Direct, direct), plan.head(Cursor::Backlog, backlog)];
        Some(Self { settings, number, domain, plan, heads })
    }

    pub(crate) fn taken(&self) -> [u64; 2] {
        [self.heads[0].taken, self.heads[1].taken]
    }

    pub(crate) fn steps_left(&self) -> u64 {
        self.plan.steps - self.heads[0].taken - self.heads[1].taken
    }

    pub(crate) fn phases(&self) -> u64 {
        self.plan.phases
    }

    /// Passes over all the steps that are left.
    pub(crate) fn finish(&mut self, cursor: Cursor) {
        self.heads[cursor as usize].taken += self.steps_left();
    }

    /// The next key and its phase, or `None` once the cursors have met.
    #[inline]
    pub(crate) fn step(&mut self, cursor: Cursor) -> Option<(Key, u64)> {
        if self.steps_left() == 0 {
            return None;
        }
        let head = &mut self.heads[cursor as usize];
        if head.ahead == 0 {
            let phase = if cursor == Cursor::Direct { head.phase + 1 } else { head.phase - 1 };
            *head = self.plan.enter(phase, head.taken);
        }
        let index =
            if cursor == Cursor::Direct { head.shuffle.len() - head.ahead } else { head.ahead - 1 };
        head.ahead -= 1;
        head.taken += 1;
        let (phase, number) = (head.phase, index / BLOCK as u64);
        if head.block.0 != Some(number) {
            self.fill(cursor, number);
        }
        Some((Key::new(self.heads[cursor as usize].block.1[index as usize % BLOCK]), phase))
    }

    /// Works out a block of steps ahead. The processor overlaps them, and would wait for each one alone.
    fn fill(&mut self, cursor: Cursor, number: u64) {
        let Head { phase, ref shuffle, .. } = self.heads[cursor as usize];
        let mut keys = shuffle.block(number);
        for value in &mut keys[..shuffle.block_len(number)] {
            let key = self.key(phase, *value);
            *value =
                key.expect("every step lies within the domain, and the domain on the curve").get();
        }
        self.heads[cursor as usize].block = (Some(number), keys);
    }

    #[inline]
    fn key(&self, phase: u64, value: u64) -> Option<Key> {
        let (curve, plan) = (self.settings.curve, &self.plan);
        let area = curve.edge().area();
        match self.settings.order {
            Order::Accumulate => {
                let rank = value * plan.phases + plan.residue(phase) + plan.rotation;
                self.domain.select(rank.checked_sub(plan.steps).unwrap_or(rank)).map(Key::new)
            }
            Order::Reject => {
                Some(Key::new(self.domain.select(value / area)? * area + value % area))
            }
            Order::Lattice => {
                let origin = curve.tile_origin(Key::new(self.domain.select(value)? * area))?;
                let (x, z) = lattice::offset(curve.edge(), phase, plan.mask);
                curve.key(ChunkPos::new(origin.x + x, origin.z + z))
            }
        }
    }
}

impl Plan {
    fn new(settings: &Settings, number: u64, good: u64) -> Self {
        let edge = settings.curve.edge();
        let (steps, phases) = match settings.order {
            Order::Accumulate => (good, settings.stride.resolve(edge, good)),
            Order::Reject => (good * edge.area(), 1),
            Order::Lattice => (good * edge.area(), edge.area()),
        };
        let key = derive(settings.key, number);
        // Scaling 64 random bits to at most 2⁴⁵ steps is biased by less than 2⁻¹⁹.
        let rotation = ((u128::from(derive(key, 1)) * u128::from(steps)) >> 64) as u64;
        Self { steps, phases, mask: derive(key, 0), rotation, shuffle_key: derive(key, 2) }
    }

    /// The remainder of the ranks in a phase. Reversed bits make each phase halve the gaps left so far.
    fn residue(&self, phase: u64) -> u64 {
        (phase.reverse_bits().rotate_left(self.phases.trailing_zeros()) ^ self.mask)
            & (self.phases - 1)
    }

    /// At least 1, unless the epoch is empty.
    fn phase_len(&self, phase: u64) -> u64 {
        self.steps.saturating_sub(self.residue(phase)).div_ceil(self.phases)
    }

    fn enter(&self, phase: u64, taken: u64) -> Head {
        let shuffle = Permutation::new(self.phase_len(phase), derive(self.shuffle_key, phase));
        Head { taken, phase, ahead: shuffle.len(), shuffle, block: (None, [0; BLOCK]) }
    }

    /// The place of a cursor after `taken` steps, at most all of them.
    fn head(&self, cursor: Cursor, taken: u64) -> Head {
        let nth = |passed| if cursor == Cursor::Direct { passed } else { self.phases - 1 - passed };
        let (mut passed, mut into_phase) = (0, taken);
        while into_phase > self.phase_len(nth(passed)) {
            into_phase -= self.phase_len(nth(passed));
            passed += 1;
        }
        let head = self.enter(nth(passed), taken);
        Head { ahead: head.ahead - into_phase, ..head }
    }
}
