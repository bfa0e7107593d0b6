//! A terrain's layers, each classified when it is first needed.

use alloc::vec::Vec;
use core::ops::Range;

use super::Spot;
use crate::{BlockClass, Columns, Id, Layer, Rule, Terrain};

/// Layers in the order of their first use, which keeps the few that a search needs close together.
#[derive(Clone, Debug, Default)]
pub(super) struct Layers {
    /// For each height, its place in `read`, or 0 until it is read.
    places: Vec<u16>,
    /// The first is the air outside the terrain's heights.
    read: Vec<Layer>,
}

pub(super) struct View<'a, T: ?Sized> {
    terrain: &'a T,
    rule: &'a Rule,
    pub(super) heights: Range<i32>,
    layers: &'a mut Layers,
}

impl<'a, T: Terrain + ?Sized> View<'a, T> {
    pub(super) fn new(
        terrain: &'a T,
        rule: &'a Rule,
        heights: Range<i32>,
        layers: &'a mut Layers,
    ) -> Self {
        layers.places.clear();
        layers.places.resize(heights.len(), 0);
        layers.read.clear();
        layers.read.reserve(heights.len() + 1);
        layers.read.push(Layer::filled(BlockClass::Free));
        Self { terrain, rule, heights, layers }
    }

    #[inline]
    pub(super) fn at(&mut self, y: i32) -> &Layer {
        let place = match self.layers.places.get((y - self.heights.start) as usize) {
            None => 0,
            Some(0) => self.read(y),
            Some(&place) => place,
        };
        &self.layers.read[usize::from(place)]
    }

    #[inline(never)]
    fn read(&mut self, y: i32) -> u16 {
        let place = self.layers.read.len() as u16;
        self.layers.read.push(self.terrain.layer(y, self.rule));
        self.layers.places[(y - self.heights.start) as usize] = place;
        place
    }

    /// The name of a block at one of the terrain's heights.
    pub(super) fn name(&self, x: u8, y: i32, z: u8) -> Id<'a> {
        self.terrain.block(x, y, z).id()
    }

    /// Whether all blocks at one of the terrain's heights are free. Mostly one of them tells.
    pub(super) fn is_empty(&mut self, y: i32) -> bool {
        self.rule.classify(self.terrain.block(0, y, 0)) == BlockClass::Free
            && self.at(y).free() == Columns::ALL
    }

    /// The columns in which a player can stand with the feet at this height.
    pub(super) fn standable(&mut self, feet: i32) -> Columns {
        self.at(feet - 1).ground() & self.at(feet).free() & self.at(feet + 1).free()
    }

    /// If the biome at a spot with a floor is denied, columns that share it, the spot's among them.
    pub(super) fn denied_with(&self, spot @ Spot { x, y, z }: Spot) -> Option<Columns> {
        let allowed = match biome(self.terrain, &self.heights, spot) {
            Some(biome) => self.rule.allows_biome(biome),
            None => self.rule.allows_unlisted_biomes(),
        };
        let y = y.min(self.heights.end - 1);
        (!allowed).then(|| self.terrain.same_biome(x, y, z) | Columns::square(x, z, 1))
    }
}

/// The biome at the nearest height that the terrain has.
pub(super) fn biome<'t, T: Terrain + ?Sized>(
    terrain: &'t T,
    heights: &Range<i32>,
    spot: Spot,
) -> Option<Id<'t>> {
    if heights.is_empty() {
        return None;
    }
    terrain.biome(spot.x, spot.y.clamp(heights.start, heights.end - 1), spot.z)
}
