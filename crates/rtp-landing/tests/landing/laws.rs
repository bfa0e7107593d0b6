//! The judge against its plain twin, on seeded terrain under seeded rules.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use rtp_landing::{
    Artifact, Block, BlockClass, BlockPos, Cause, ChunkPos, Columns, Id, Judge, Layer, Row, Rule,
    Terrain,
};

use crate::grid::{Grid, columns};
use crate::twin::Twin;

const GROUND: &[&str] = &["stone", "stone", "stone", "sand", "oak_planks", "bedrock", "ice"];
const LITTER: &[&str] = &[
    "air",
    "fern",
    "oak_fence",
    "oak_leaves",
    "stone",
    "oak_planks",
    "gravel",
    "obsidian",
    "water",
    "cactus",
    "lava",
    "somemod:thing",
];

pub(crate) struct Dice(pub(crate) Pcg64);

impl Dice {
    pub(crate) fn below(&mut self, bound: usize) -> usize {
        (self.0.next_u64() % bound as u64) as usize
    }

    pub(crate) fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    fn rule(&mut self) -> Rule {
        let rule = Rule::builder()
            .safety_radius(self.pick(&[0, 1, 1, 1, 2, 3, 7]))
            .allow_built(self.below(3) == 0)
            .max_drop(self.pick(&[0, 1, 3, 3, 20]))
            .min_room(self.pick(&[1, 4, 9, 9, 10, 40, 256]));
        let rule = match self.below(6) {
            0 => rule.min_y(27 + self.below(6) as i32).max_y(32 + self.below(4) as i32),
            1 => rule.allowed_biomes(["plains"]),
            _ => rule,
        };
        self.pick(&[None, None, Some(37), Some(123)])
            .into_iter()
            .fold(rule, |rule, roof| rule.roof(roof))
            .build()
            .unwrap()
    }

    /// One or two rough storeys about the height of 32, strewn with a few kinds of block.
    fn grid(&mut self) -> Grid {
        let mut grid = Grid::air(24..42);
        for base in [self.below(5), 8 + self.below(6)].into_iter().take(1 + self.below(2)) {
            let (block, thickness) = (Block::new(self.pick(GROUND)), 1 + self.below(4));
            let (patch, roughness) = (self.pick(&[1, 2, 4, 8]), self.pick(&[1, 2, 3, 6]));
            let bumps: Vec<_> = (0..256).map(|_| self.below(roughness)).collect();
            for (x, z) in columns().map(|(x, z)| (usize::from(x), usize::from(z))) {
                let bottom = base + bumps[z / patch * 16 + x / patch];
                grid.blocks
                    .iter_mut()
                    .skip(bottom)
                    .take(thickness)
                    .for_each(|layer| layer[z][x] = block);
            }
        }
        for _ in 0..self.below(4) {
            let block = Block::new(self.pick(LITTER));
            for _ in 0..self.pick(&[5, 40, 200, 700]) {
                grid.blocks[self.below(18)][self.below(16)][self.below(16)] = block;
            }
        }
        if self.below(4) == 0 {
            grid.biomes = grid.biomes.map(|row| {
                row.map(|_| self.pick(&[Some("plains"), Some("river"), Some("river"), None]))
            });
        }
        match self.below(5) {
            0 => self.settled(grid),
            1 => self.lifted(grid),
            _ => grid,
        }
    }

    /// With traces of players, or of what the game generates.
    fn settled(&mut self, mut grid: Grid) -> Grid {
        const STRUCTURES: &[&str] = &[
            "village_plains",
            "trial_chambers",
            "shipwreck",
            "mineshaft",
            "mineshaft",
            "fortress",
        ];
        grid.inhabited = self.pick(&[0, 0, 0, 0, 0, 18_000, 18_000, 18_001]);
        grid.structures = (0..self.below(2)).map(|_| self.pick(STRUCTURES)).collect();
        let (x, y, z) = (self.below(12) as u8, 25 + self.below(16) as i32, self.below(16) as u8);
        grid = grid.set(x, y, z, self.pick(&["chest", "chest", "chest", "red_bed", "shulker_box"]));
        grid.loot.extend((self.below(4) == 0).then_some((x, y, z)));
        let (block, y) = self.pick(&[("spawner", y), ("mossy_cobblestone", y - 1)]);
        grid.set(x + 1 + self.below(4) as u8, y, z, block)
    }

    /// Raised over a gap that is about as high as an island's must be, above land or the void.
    fn lifted(&mut self, grid: Grid) -> Grid {
        let (depth, surface) = (self.pick(&[0, 4, 10, 10]), self.pick(&[56, 63, 63, 70]));
        let (land, gap) =
            self.pick(&[("grass_block", 20), ("water", 20), ("stone", 20), ("stone", 44)]);
        let below = Grid::air(surface - depth..surface + gap + self.below(10) as i32);
        let pillar = self.pick(&[0, 0, 4, 5]);
        let mut below = below.layers(..surface, land).fill(..pillar, .., ..4, "stone");
        below.blocks.extend(grid.blocks);
        below
    }

    fn columns(&mut self) -> Columns {
        let (edge, share) = (self.below(16) as u8, self.pick(&[1, 1, 10]));
        let some = Columns::from_fn(|x, _| x <= edge && self.below(share) == 0);
        self.pick(&[Columns::ALL, some])
    }
}

/// A grid that takes all of the trait's fast paths.
struct Quick<'a> {
    grid: &'a Grid,
    layers: Vec<Layer>,
    asked: RefCell<BTreeSet<i32>>,
    artifacts: Vec<(Artifact, BlockPos)>,
}

impl<'a> Quick<'a> {
    fn new(grid: &'a Grid, rule: &Rule) -> Self {
        let layers = grid.heights().map(|y| Terrain::layer(grid, y, rule)).collect();
        let artifacts = RefCell::new(Vec::new());
        grid.find_artifact(&|artifact, at| {
            artifacts.borrow_mut().push((artifact, at));
            false
        });
        Self { grid, layers, asked: RefCell::default(), artifacts: artifacts.take() }
    }
}

impl Terrain for Quick<'_> {
    fn position(&self) -> ChunkPos {
        self.grid.position()
    }

    fn heights(&self) -> Range<i32> {
        self.grid.heights()
    }

    fn block(&self, x: u8, y: i32, z: u8) -> Block<'_> {
        self.grid.block(x, y, z)
    }

    fn biome(&self, x: u8, y: i32, z: u8) -> Option<Id<'_>> {
        Terrain::biome(self.grid, x, y, z)
    }

    fn inhabited_ticks(&self) -> u64 {
        self.grid.inhabited
    }

    fn find_structure(&self, wanted: &dyn Fn(Id<'_>) -> bool) -> Option<Id<'_>> {
        self.grid.find_structure(wanted)
    }

    fn find_artifact(&self, wanted: &dyn Fn(Artifact, BlockPos) -> bool) -> Option<BlockPos> {
        self.artifacts.iter().find(|&&(artifact, at)| wanted(artifact, at)).map(|found| found.1)
    }

    fn layer(&self, y: i32, _: &Rule) -> Layer {
        assert!(self.asked.borrow_mut().insert(y), "layer {y} was asked for twice");
        self.layers[(y - self.grid.bottom) as usize]
    }

    fn same_biome(&self, x: u8, _: i32, z: u8) -> Columns {
        Columns::square(x & !3, z & !3, 4)
    }
}

/// Whether a block of this class can be what decided for this cause.
fn explains(class: Option<BlockClass>, cause: Cause) -> bool {
    use BlockClass::*;
    match cause {
        Cause::Water => class == Some(Water),
        Cause::Lava => class == Some(Lava),
        Cause::Hazard => class == Some(Harmful),
        Cause::UnknownBlock => class == Some(Unknown),
        Cause::FallingBlock => class == Some(Loose),
        Cause::Drop => matches!(class, Some(Free | Obstacle)),
        Cause::UnfitGround => matches!(class, Some(Solid | Canopy | Obstacle)),
        Cause::Built => matches!(class, Some(Floor | Obstacle)),
        Cause::Obstructed => matches!(class, Some(Canopy | Obstacle) | None),
        _ => class.is_none(),
    }
}

#[test]
fn the_judge_equals_its_plain_twin() {
    let mut judge = Judge::new();
    let mut outcomes = BTreeMap::new();
    for seed in 0..300 {
        let mut dice = Dice(Pcg64::seed_from_u64(seed));
        let (rule, grid, within) = (dice.rule(), dice.grid(), dice.columns());
        let twin = Twin::new(&rule, &grid);
        let quick = Quick::new(&grid, &rule);

        let verdict = judge.judge(&rule, &quick, within);
        let found = verdict
            .map(|spot| (spot.feet.x, spot.feet.y, spot.feet.z))
            .map_err(|refusal| refusal.cause);
        assert_eq!(found, twin.judge(|x, z| within.contains(x, z)), "seed {seed}");

        for _ in 0..24 {
            let (x, z) = (dice.below(16) as u8, dice.below(16) as u8);
            quick.asked.take();
            let verdict = judge.explain(&rule, &quick, x, z);
            let found = verdict
                .map(|spot| spot.feet.y)
                .map_err(|refusal| (refusal.cause, refusal.feet.map(|feet| feet.y)));
            assert_eq!(found, twin.explain((x.into(), z.into())), "seed {seed}, column {x}, {z}");
            if let Err(refusal) = verdict {
                let class = refusal.block.map(|(at, _)| twin.at((at.x, at.z), at.y));
                assert!(explains(class, refusal.cause), "seed {seed}: {refusal:?}");
            }
            *outcomes.entry(verdict.err().map(|refusal| refusal.cause)).or_insert(0) += 1;
        }
    }
    // Safe, and each cause but `Unfinished` and `NoWayOut`.
    assert_eq!(outcomes.len(), 1 + Cause::ALL.len() - 2, "{outcomes:?}");
    assert!(outcomes.values().all(|&count| count >= 3), "{outcomes:?}");
}

#[test]
fn a_layer_gives_back_the_classes_it_was_made_of() {
    let mut dice = Dice(Pcg64::seed_from_u64(1));
    let classes: Vec<_> = (0..256).map(|_| dice.pick(BlockClass::ALL)).collect();
    let class = |x: u8, z: u8| classes[usize::from(16 * z + x)];
    let layer = Layer::from_rows(|z| Row::from_fn(|x| class(x, z)));
    for &wanted in BlockClass::ALL {
        assert_eq!(layer.of(wanted), Columns::from_fn(|x, z| class(x, z) == wanted));
        assert_eq!(Layer::filled(wanted), Layer::from_rows(|_| Row::from_fn(|_| wanted)));
    }
}

#[test]
fn columns_behave_as_a_set() {
    let mut dice = Dice(Pcg64::seed_from_u64(2));
    let (mut set, mut model) = (Columns::NONE, BTreeSet::new());
    for _ in 0..300 {
        let (x, z) = (dice.below(256) as u8, dice.below(256) as u8);
        if dice.below(3) > 0 {
            set.insert(x, z);
            model.insert((x % 16, z % 16));
        } else {
            set.remove(x, z);
            model.remove(&(x % 16, z % 16));
        }
        assert_eq!((set.len(), set.is_empty()), (model.len(), model.is_empty()));
        assert!(columns().all(|(x, z)| set.contains(x, z) == model.contains(&(x, z))));

        let side = dice.pick(&[0, 1, 4, 9, 16, 255]);
        let spans = |from: u8, at: u8| at >= from % 16 && at - from % 16 < side;
        assert_eq!(
            Columns::square(x, z, side),
            Columns::from_fn(|at_x, at_z| spans(x, at_x) && spans(z, at_z))
        );
    }
}
