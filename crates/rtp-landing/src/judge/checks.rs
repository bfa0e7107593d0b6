//! The checks of the rule at one height, in the order in which they give a column its cause.

use super::tally::{Culprits, Note, Notes};
use super::{Search, Spot};
use crate::BlockClass::{self, Floor, Free, Harmful, Ice, Lava, Loose, Unknown, Water};
use crate::flood::{HARMLESS_FALL, Limits};
use crate::{Cause, Columns, Layer, Terrain};

const DANGERS: [(BlockClass, Cause); 3] =
    [(Lava, Cause::Lava), (Harmful, Cause::Hazard), (Unknown, Cause::UnknownBlock)];

/// A hollow under more loose blocks than this does not count: only the lowest of them can start to
/// fall, and nothing that a player does on the surface disturbs it.
const LOOSE_DEPTH: i32 = 8;

/// Thicker ice than this is land, whatever it lies on.
const ICE_DEPTH: i32 = 8;

/// The columns that are still thought safe at one height of the feet.
struct Sieve<'a, N> {
    feet: i32,
    live: Columns,
    notes: &'a mut N,
}

impl<N: Notes> Sieve<'_, N> {
    /// Strikes out the columns within `radius` of some blocks at height `y`.
    #[inline]
    fn blame(&mut self, cause: Cause, y: i32, blocks: Columns, radius: u8) {
        if !blocks.is_empty() {
            self.strike(cause, blocks.grown(radius), Some(Culprits { y, blocks, radius }));
        }
    }

    /// The same, for those blocks among some columns of a layer that are dangerous.
    #[inline]
    fn blame_dangers(&mut self, y: i32, layer: &Layer, among: Columns, radius: u8) {
        if !(among & layer.dangerous()).is_empty() {
            for (class, cause) in DANGERS {
                self.blame(cause, y, among & layer.of(class), radius);
            }
        }
    }

    fn strike(&mut self, cause: Cause, columns: Columns, culprits: Option<Culprits>) {
        let columns = columns & self.live;
        self.live -= columns;
        self.notes.add(Note { cause, columns, feet: Some(self.feet), culprits });
    }

    /// `None` once no column is left, so that `?` spares the remaining checks.
    #[inline]
    fn any_left(&self) -> Option<()> {
        (!self.live.is_empty()).then_some(())
    }
}

impl<T: Terrain + ?Sized> Search<'_, T> {
    /// The innermost safe spot among the columns of a floor, from each of which `known_room`
    /// columns are already known to be in reach. One that is cut off from the chunk's edge is only
    /// kept as a last resort.
    pub(super) fn safe_spot(
        &mut self,
        feet: i32,
        floor: Columns,
        known_room: u16,
        notes: &mut impl Notes,
    ) -> Option<Spot> {
        let sieve = &mut Sieve { feet, live: floor - self.memory.passed_over.at(feet), notes };
        sieve.any_left()?;
        self.check_stance(sieve)?;
        if !self.rule.y_range().contains(&feet) {
            sieve.strike(Cause::Height, Columns::ALL, None);
            return None;
        }
        if self.floats(feet) {
            sieve.strike(Cause::Floating, Columns::ALL, None);
            return None;
        }
        self.check_square(sieve)?;
        self.check_drops(sieve)?;
        self.check_footing(sieve)?;
        self.check_overhead(sieve)?;
        loop {
            let (x, z) = sieve.live.innermost()?;
            let spot = Spot { x, y: feet, z };
            if let Some(denied) = self.view.denied_with(spot) {
                sieve.strike(Cause::DeniedBiome, denied, None);
            } else if known_room < self.rule.min_room()
                && let Some(pen) = self.memory.room.pen(&mut self.view, spot, self.rule.min_room())
            {
                self.strike_pen(sieve, pen);
            } else if self.reaches_edge(spot) {
                return Some(spot);
            } else {
                self.last_resort.get_or_insert(spot);
                sieve.live -= self.memory.passed_over.at(feet);
            }
        }
    }

    /// Whether the player can walk to the chunk's edge. If not, the same goes for every place that
    /// they can walk to, so those are passed over from now on.
    fn reaches_edge(&mut self, Spot { x, y, z }: Spot) -> bool {
        let (flood, view, mut at_edge) = (&mut self.memory.flood, &mut self.view, false);
        flood.clear();
        flood.enter(y, Columns::square(x, z, 1));
        while !flood.is_done() {
            let limits = Limits { columns: Columns::ALL, fall: HARMLESS_FALL };
            flood.step(limits, &mut |y| Some(view.at(y).into()), &mut |_, columns| {
                at_edge |= !(columns & Columns::RIM).is_empty();
            });
            if at_edge {
                return true;
            }
        }
        for (feet, columns) in flood.reached() {
            *self.memory.passed_over.at_mut(feet) |= columns;
        }
        false
    }

    /// Strikes out the columns of a pen that is too small, each for its biome if that is denied.
    fn strike_pen(&mut self, sieve: &mut Sieve<'_, impl Notes>, pen: Columns) {
        let mut unasked = pen & sieve.live;
        while let Some((x, z)) = unasked.innermost() {
            if let Some(denied) = self.view.denied_with(Spot { x, y: sieve.feet, z }) {
                sieve.strike(Cause::DeniedBiome, denied, None);
            }
            unasked &= sieve.live;
            unasked.remove(x, z);
        }
        sieve.strike(Cause::WalledIn, pen, None);
    }

    /// The ground is fit and natural, and the feet and the head are free.
    fn check_stance(&mut self, sieve: &mut Sieve<'_, impl Notes>) -> Option<()> {
        let y = sieve.feet - 1;
        let layer = self.view.at(y);
        let unfit = sieve.live - layer.ground();
        if !unfit.is_empty() {
            sieve.blame(Cause::Water, y, unfit & layer.of(Water), 0);
            sieve.blame_dangers(y, layer, unfit, 0);
            sieve.blame(Cause::UnfitGround, y, unfit, 0);
            sieve.any_left()?;
        }
        if !self.rule.allows_built() {
            sieve.blame(Cause::Built, y, sieve.live & layer.of(Floor), 0);
            sieve.any_left()?;
        }
        let mut ice = sieve.live & self.view.at(y).of(Ice);
        for y in (y - ICE_DEPTH..y).rev() {
            if ice.is_empty() {
                break;
            }
            let below = self.view.at(y);
            sieve.blame(Cause::Water, y, ice & below.of(Water), 0);
            sieve.any_left()?;
            ice &= below.of(Ice);
        }
        for y in [sieve.feet, sieve.feet + 1] {
            sieve.blame(Cause::Obstructed, y, sieve.live - self.view.at(y).free(), 0);
        }
        sieve.any_left()
    }

    /// Nothing dangerous is in the square, from the ground to one above the head.
    fn check_square(&mut self, sieve: &mut Sieve<'_, impl Notes>) -> Option<()> {
        for y in sieve.feet - 1..=sieve.feet + 2 {
            sieve.blame_dangers(y, self.view.at(y), Columns::ALL, self.rule.safety_radius());
        }
        sieve.any_left()
    }

    /// A fall in any column of the square ends soon, on a harmless full block or in water.
    fn check_drops(&mut self, sieve: &mut Sieve<'_, impl Notes>) -> Option<()> {
        let radius = self.rule.safety_radius();
        let deepest = sieve.feet - 1 - i32::from(self.rule.max_drop());
        let mut falling = sieve.live.grown(radius);
        for y in (deepest..=sieve.feet).rev() {
            if falling.is_empty() {
                break;
            }
            let layer = self.view.at(y);
            sieve.blame_dangers(y, layer, falling, radius);
            falling &= layer.porous();
        }
        sieve.blame(Cause::Drop, deepest, falling, radius);
        sieve.any_left()
    }

    /// Loose ground rests on something. Generated sand can hang in the air until it is disturbed.
    fn check_footing(&mut self, sieve: &mut Sieve<'_, impl Notes>) -> Option<()> {
        let mut loose = sieve.live & self.view.at(sieve.feet - 1).of(Loose);
        for y in (sieve.feet - LOOSE_DEPTH..sieve.feet).rev() {
            if loose.is_empty() {
                break;
            }
            let below = self.view.at(y - 1);
            let gives_way = below.of(Free) | below.of(Water) | below.of(Lava) | below.of(Harmful);
            sieve.blame(Cause::FallingBlock, y, loose & gives_way, 0);
            loose &= below.of(Loose);
        }
        sieve.any_left()
    }

    /// Nothing can fall on the player, and no lava can pour into the square. Lava in a chunk that
    /// nobody has visited has not begun to flow.
    fn check_overhead(&mut self, sieve: &mut Sieve<'_, impl Notes>) -> Option<()> {
        let radius = self.rule.safety_radius();
        let first = sieve.feet + 2;
        // Under a sky the column itself is already known to be clear.
        let mut own = if self.rule.roof().is_some() { sieve.live } else { Columns::NONE };
        let mut square = sieve.live.grown(radius);
        for y in first..self.view.heights.end {
            if square.is_empty() {
                break;
            }
            let layer = self.view.at(y);
            if !(square & layer.covering()).is_empty() {
                sieve.blame_dangers(y, layer, own, 0);
                sieve.blame(Cause::Water, y, own & layer.of(Water), 0);
                sieve.blame(Cause::FallingBlock, y, own & layer.of(Loose), 0);
                sieve.blame(Cause::Lava, y, square & layer.of(Lava), radius);
            }
            own &= layer.porous();
            // Lava on a ledge just above the square spills into it, so the first layer hides none.
            if y > first {
                square &= layer.porous();
            }
        }
        sieve.any_left()
    }
}
