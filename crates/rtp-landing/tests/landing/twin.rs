//! The rule written the plain way, one block at a time, with none of the judge's short cuts.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use rtp_landing::BlockClass::{self, *};
use rtp_landing::{Cause, Id, Rule, Terrain};

use crate::grid::{Grid, columns};
use crate::walker;

type Column = (i32, i32);

pub(crate) struct Twin<'a> {
    rule: &'a Rule,
    grid: &'a Grid,
    classes: Vec<[[BlockClass; 16]; 16]>,
    usual: i32,
    /// Why the whole chunk is refused, if it is.
    refused: Option<Cause>,
    /// Ground at this height or above floats.
    islands_from: Option<i32>,
}

fn danger(class: BlockClass) -> Option<Cause> {
    match class {
        Lava => Some(Cause::Lava),
        Harmful => Some(Cause::Hazard),
        Unknown => Some(Cause::UnknownBlock),
        _ => None,
    }
}

fn porous(class: BlockClass) -> bool {
    matches!(class, Free | Obstacle)
}

/// Fails with the worst danger among blocks of one height.
fn harmless(classes: impl Iterator<Item = BlockClass> + Clone) -> Result<(), Cause> {
    let present = [Lava, Harmful, Unknown]
        .into_iter()
        .find(|&worst| classes.clone().any(|class| class == worst));
    present.and_then(danger).map_or(Ok(()), Err)
}

fn require(holds: bool, otherwise: Cause) -> Result<(), Cause> {
    if holds { Ok(()) } else { Err(otherwise) }
}

fn margin((x, z): Column) -> i32 {
    x.min(z).min(15 - x).min(15 - z)
}

/// The part of a square that lies in the chunk.
fn square((x, z): Column, radius: i32) -> Vec<Column> {
    let rows =
        (z - radius..=z + radius).flat_map(|z| (x - radius..=x + radius).map(move |x| (x, z)));
    rows.filter(|&column| margin(column) >= 0).collect()
}

impl<'a> Twin<'a> {
    pub(crate) fn new(rule: &'a Rule, grid: &'a Grid) -> Self {
        let classes =
            grid.blocks.iter().map(|layer| layer.map(|row| row.map(|block| rule.classify(block))));
        let twin = Self {
            rule,
            grid,
            classes: classes.collect(),
            usual: 0,
            refused: None,
            islands_from: None,
        };
        let (refused, islands_from) = (twin.check_chunk().err(), twin.top_of_lowest_gap());
        Self { usual: twin.usual_height().unwrap_or(0), refused, islands_from, ..twin }
    }

    fn check_chunk(&self) -> Result<(), Cause> {
        let (rule, grid) = (self.rule, self.grid);
        require(
            rule.max_inhabited_ticks().is_none_or(|max| grid.inhabited <= max),
            Cause::Inhabited,
        )?;
        require(grid.structures.iter().all(|&name| rule.allows_structure(name)), Cause::Structure)?;
        let mut places = grid.heights().flat_map(|y| columns().map(move |(x, z)| (x, y, z)));
        require(rule.allows_built() || !places.any(|at| self.is_a_players(at)), Cause::Built)
    }

    /// It knows the blocks and the structures that the seeded grids have.
    fn is_a_players(&self, at @ (x, y, z): (u8, i32, u8)) -> bool {
        let is = |(x, z): Column, y: i32, name: &str| {
            self.grid.heights().contains(&y)
                && self.grid.block(x as u8, y, z as u8).id() == name.into()
        };
        let (column, has) = ((x.into(), z.into()), |name| self.grid.structures.contains(&name));
        let is_furnished = has("village_plains") || (has("trial_chambers") && y < 32);
        if is(column, y, "chest") {
            let in_dungeon = square(column, 3).iter().any(|&near| is(near, y, "spawner"))
                || square(column, 1).iter().any(|&near| is(near, y - 1, "mossy_cobblestone"));
            return !(self.grid.loot.contains(&at)
                || in_dungeon
                || is_furnished
                || has("shipwreck"));
        }
        is(column, y, "shulker_box") || (is(column, y, "red_bed") && !is_furnished)
    }

    /// The height above the lowest gap that lies over land and is no cave.
    fn top_of_lowest_gap(&self) -> Option<i32> {
        let blocks =
            |y| columns().filter(|&(x, z)| self.at((x.into(), z.into()), y) != Free).count();
        let bottom = self.grid.bottom;
        if self.rule.roof().is_some() || blocks(bottom) <= 16 {
            return None;
        }
        let is_flat = blocks(bottom + 8) == 0;
        let is_open: Vec<_> =
            self.grid.heights().map(|y| (is_flat || y >= 63) && blocks(y) <= 16).collect();
        let has_gap =
            |top: i32, gap| (top - gap..top).all(|y| y >= bottom && is_open[(y - bottom) as usize]);
        let is_outdoors = |height| {
            (bottom..height).rev().find(|&y| self.at((8, 8), y) != Free).is_some_and(|y| {
                matches!(self.at((8, 8), y), Canopy | Water | Ice)
                    || ["grass_block", "sand"]
                        .map(Id::from)
                        .contains(&self.grid.block(8, y, 8).id())
            })
        };
        self.grid
            .heights()
            .find(|&top| has_gap(top, 48) || (has_gap(top, 24) && is_outdoors(top - 24)))
    }

    /// Under a sky, the height of the ground that most of the chunk has.
    fn usual_height(&self) -> Option<i32> {
        let columns = columns().map(|(x, z)| (x.into(), z.into()));
        let floors = columns.filter_map(|at| Some((at, *self.floors(at).first()?)));
        let is_natural = |at, feet| !matches!(self.at(at, feet - 1), Floor | Ice);
        let floors: Vec<_> = floors.map(|(at, feet)| (feet, is_natural(at, feet))).collect();
        let heights: BTreeSet<_> = floors.iter().map(|floor| floor.0).collect();
        let middle = |void: usize| {
            heights.iter().rev().copied().find(|&height| {
                let passed = floors.iter().filter(|&&(feet, natural)| natural && feet >= height);
                passed.count() >= void + floors.iter().filter(|floor| floor.0 < height).count()
            })
        };
        middle(256 - floors.len()).or_else(|| middle(0))
    }

    /// Lower is better.
    fn merit(&self, column @ (x, z): Column, feet: i32) -> (bool, bool, bool) {
        let class = |x: i32, y, z: i32| match margin((x, z)) {
            0.. => self.at((x, z), y),
            _ => Unknown,
        };
        let at_edge = walker::search(&class, (x, feet, z), 3, |(x, _, z)| margin((x, z)) == 0);
        let is_far = self.rule.roof().is_none() && (feet - self.usual).abs() > 3;
        (at_edge.is_err(), is_far, !self.level(column, feet))
    }

    pub(crate) fn at(&self, (x, z): Column, y: i32) -> BlockClass {
        self.classes
            .get((y - self.grid.bottom) as usize)
            .map_or(Free, |layer| layer[z as usize][x as usize])
    }

    /// The chunk's spot as x, y and z.
    pub(crate) fn judge(&self, within: impl Fn(u8, u8) -> bool) -> Result<(i32, i32, i32), Cause> {
        self.refused.map_or(Ok(()), Err)?;
        let columns = columns().filter(|&(x, z)| within(x, z)).map(|(x, z)| (x.into(), z.into()));
        let columns: Vec<_> = columns.filter(|&column| margin(column) >= self.radius()).collect();
        let verdicts: Vec<_> = columns.iter().map(|&column| self.column(column)).collect();
        let spots = columns
            .iter()
            .zip(&verdicts)
            .filter_map(|(&column, verdict)| Some((column, verdict.ok()?)));
        let best = spots.min_by_key(|&(column, feet)| {
            (self.merit(column, feet), self.order(feet), Reverse(margin(column)))
        });
        if let Some(((x, z), y)) = best {
            return Ok((x, y, z));
        }
        let causes = verdicts.iter().filter_map(|verdict| Some(verdict.err()?.0));
        let count = |cause| causes.clone().filter(|&other| other == cause).count();
        Err(causes
            .clone()
            .min_by_key(|&cause| (Reverse(count(cause)), cause))
            .unwrap_or(Cause::ChunkEdge))
    }

    /// The height of the column's spot, or the cause and the height that was tried.
    pub(crate) fn explain(&self, column: Column) -> Result<i32, (Cause, Option<i32>)> {
        self.refused.map_or(Ok(()), |cause| Err((cause, None)))?;
        let feet = self.column(column)?;
        if margin(column) >= self.radius() { Ok(feet) } else { Err((Cause::ChunkEdge, Some(feet))) }
    }

    fn radius(&self) -> i32 {
        self.rule.safety_radius().into()
    }

    fn column(&self, column: Column) -> Result<i32, (Cause, Option<i32>)> {
        let mut floors = self.floors(column);
        floors.sort_by_key(|&feet| self.order(feet));
        let safe = floors.iter().copied().filter(|&feet| self.check(column, feet).is_ok());
        if let Some(feet) = safe.min_by_key(|&feet| self.merit(column, feet)) {
            return Ok(feet);
        }
        if let Some(&feet) = floors.first() {
            return Err((self.check(column, feet).unwrap_err(), Some(feet)));
        }
        let buried = self
            .rule
            .roof()
            .is_some_and(|roof| (self.grid.bottom..roof).any(|y| self.at(column, y) != Free));
        Err((if buried { Cause::Obstructed } else { Cause::Void }, None))
    }

    fn floors(&self, column: Column) -> Vec<i32> {
        let at = |y| self.at(column, y);
        let feet = self.grid.heights().map(|ground| ground + 1);
        match self.rule.roof() {
            None => feet
                .filter(|feet| !matches!(at(feet - 1), Free | Obstacle | Canopy))
                .max()
                .into_iter()
                .collect(),
            Some(roof) => feet
                .filter(|&y| {
                    y + 1 < roof && at(y - 1) != Free && at(y) == Free && at(y + 1) == Free
                })
                .collect(),
        }
    }

    /// Lower comes first.
    fn order(&self, feet: i32) -> (bool, bool, bool, i32) {
        let (min, max) = self.rule.y_range().into_inner();
        match self.rule.roof() {
            None => {
                (false, false, false, 2 * (feet - self.usual).abs() - i32::from(feet > self.usual))
            }
            Some(_) => (feet < min, feet > max, feet < 32, (feet - 32).abs()),
        }
    }

    fn level(&self, column: Column, feet: i32) -> bool {
        let open =
            |&column: &Column| self.standable(column, feet) && self.at(column, feet + 2) == Free;
        !matches!(self.at(column, feet - 1), Floor | Ice)
            && square(column, 1).into_iter().filter(open).count() == 9
    }

    fn standable(&self, column: Column, feet: i32) -> bool {
        self.at(column, feet - 1).is_ground()
            && self.at(column, feet) == Free
            && self.at(column, feet + 1) == Free
    }

    fn check(&self, column: Column, feet: i32) -> Result<(), Cause> {
        let at = |y| self.at(column, y);
        let square = square(column, self.radius());

        require(at(feet - 1) != Water, Cause::Water)?;
        harmless([at(feet - 1)].into_iter())?;
        require(at(feet - 1).is_ground(), Cause::UnfitGround)?;
        require(at(feet - 1) != Floor || self.rule.allows_built(), Cause::Built)?;
        let under_ice = (feet - 9..feet).rev().map(at).find(|&class| class != Ice);
        require(under_ice != Some(Water), Cause::Water)?;
        require(self.standable(column, feet), Cause::Obstructed)?;
        require(self.rule.y_range().contains(&feet), Cause::Height)?;
        require(self.islands_from.is_none_or(|from| feet - 1 < from), Cause::Floating)?;

        for y in feet - 1..=feet + 2 {
            harmless(square.iter().map(|&near| self.at(near, y)))?;
        }

        let mut falling = square.clone();
        for y in (feet - 1 - i32::from(self.rule.max_drop())..=feet).rev() {
            harmless(falling.iter().map(|&near| self.at(near, y)))?;
            falling.retain(|&near| porous(self.at(near, y)));
        }
        require(falling.is_empty(), Cause::Drop)?;

        let support = (feet - 9..feet).rev().map(at).find(|&class| class != Loose);
        require(!matches!(support, Some(Free | Water | Lava | Harmful)), Cause::FallingBlock)?;

        for y in feet + 2..self.grid.heights().end {
            let exposed = |near, from| (from..y).all(|between| porous(self.at(near, between)));
            if exposed(column, feet + 2) {
                harmless([at(y)].into_iter())?;
                require(at(y) != Water, Cause::Water)?;
                require(at(y) != Loose, Cause::FallingBlock)?;
            }
            require(
                !square.iter().any(|&near| self.at(near, y) == Lava && exposed(near, feet + 3)),
                Cause::Lava,
            )?;
        }

        let allowed = match self.grid.biomes[column.1 as usize / 4][column.0 as usize / 4] {
            Some(biome) => self.rule.allows_biome(biome),
            None => self.rule.allowed_biomes().next().is_none(),
        };
        require(allowed, Cause::DeniedBiome)?;
        require(self.has_room(column, feet), Cause::WalledIn)
    }

    fn has_room(&self, column: Column, feet: i32) -> bool {
        let (mut seen, mut columns, mut to_visit) =
            (BTreeSet::new(), BTreeSet::new(), vec![(column, feet)]);
        while let Some((from @ (x, z), y)) = to_visit.pop() {
            if !seen.insert((from, y)) {
                continue;
            }
            columns.insert(from);
            if columns.len() >= self.rule.min_room().into() {
                return true;
            }
            for to in [(x + 1, z), (x - 1, z), (x, z + 1), (x, z - 1)]
                .into_iter()
                .filter(|&to| margin(to) >= 0)
            {
                for to_y in y - 1..=y + 1 {
                    let head = y.max(to_y) + 1;
                    if self.standable(to, to_y)
                        && self.at(from, head) == Free
                        && self.at(to, head) == Free
                    {
                        to_visit.push((to, to_y));
                    }
                }
            }
        }
        false
    }
}
