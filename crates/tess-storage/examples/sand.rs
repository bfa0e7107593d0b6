//! Falling sand in an endless world that is centred on the origin and streamed from disk.
//!
//! A cloud drifts from left to right and pours sand on hills and ledges. Only the chunks near it are
//! in memory, and only those where something moves are stepped. Then a second game loads the saved
//! chunks and draws them. Run it again and more sand falls on the same world.
//!
//!     cargo run --release --features disk --example sand [FOLDER]

use std::{
    env,
    error::Error,
    fs,
    path::{Path, PathBuf},
};

use tess_storage::{
    ActiveMask, Coord, DirtyMask, DiskStore, Edge, Shape, Stencil, StreamedWorld, TileBox, Window,
    fields, schema, shape, storable_enum,
};

use Material::{Air, Rock, Sand};

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Material {
    Air,
    Sand,
    Rock,
}
storable_enum!(Material as u8 { Air = 0, Sand = 1, Rock = 2 });

// y grows downward.
shape! { struct Land { chunk: [32, 32] } }
fields! { Fill: Material = Air; }
schema! { struct Cells { fill: Fill } }

/// Something may move in the chunk.
const MOVING: ActiveMask = ActiveMask::bit(0);
/// The chunk has come in, so a grain that rested on its edge may fall now.
const ARRIVED: DirtyMask = DirtyMask::bit(0);
const PAGES: usize = 64;
const SKY: i64 = -64;

struct Game {
    world: StreamedWorld<Land, Cells, DiskStore>,
    stencil: Stencil<Fill>,
    tick: i64,
}

impl Game {
    fn open(folder: &Path) -> Result<Self> {
        let store = DiskStore::open(folder.join("sand.tess"))?;
        let world = StreamedWorld::new(store, PAGES * 32 * 32, |mut page, _| {
            let tiles = page.bounds().tiles();
            tiles.zip(page.column_mut::<Fill>()).for_each(|(tile, fill)| *fill = terrain(tile));
        });
        // What is not in memory is solid, so no grain is lost at the edge.
        Ok(Self {
            world: world.marking_arrivals(ARRIVED),
            stencil: Stencil::new(Edge::Value(Rock)),
            tick: 0,
        })
    }

    /// Wakes the chunks whose grains a change to `tiles` could set moving.
    fn wake(&mut self, tiles: TileBox) {
        for key in Land::chunks_in(tiles.grown([1, 1, 0])) {
            if let Some(mut meta) = self.world.resident_mut().meta_mut(key) {
                meta.mark_active(MOVING);
            }
        }
    }

    /// Moves each grain that can down, then down to the left, then down to the right.
    fn step(&mut self) {
        for key in self.world.resident().dirty_chunks(ARRIVED) {
            self.world.resident_mut().meta_mut(key).expect("it is resident").clear_dirty(ARRIVED);
            self.wake(Land::chunk_bounds(key).expect("it is in bounds"));
        }
        let awake = self.world.resident().active_chunks(MOVING);
        let mut changed = Vec::new();
        self.tick += 1;
        let side = self.tick % 2 * 2 - 1;
        for dx in [0, side, -side] {
            // A grain that leaves a chunk must arrive in the next, so neighbours take part too.
            let pass = self.stencil.over(self.world.resident_mut()).around(awake.iter().copied());
            pass.for_each(|halo, mut page, marks| {
                let mut next = page.as_page().columns().fill;
                halo.map_into(&mut next, |cell| fall(cell, dx));
                marks.clear_active(MOVING);
                // A page that is only read needs no saving.
                if next != page.as_page().columns().fill {
                    page.columns_mut().fill = next;
                    changed.push(page.bounds());
                }
            });
        }
        changed.into_iter().for_each(|tiles| self.wake(tiles));
    }

    /// Pours grains along the way from `-reach` to `reach`, and returns how many.
    fn rain(&mut self, reach: i64) -> Result<usize> {
        let mut grains = 0;
        for x in -reach..reach + 64 {
            self.world.keep_around([x - 48, 0], 96)?;
            for _ in 0..3 {
                let spouts = (0..4).map(|n| Coord::xy(x + (self.tick * 7 + n * 5) % 19, SKY));
                for tile in spouts.collect::<Vec<_>>() {
                    if x < reach && self.world.get::<Fill>(tile)? == Air {
                        self.world.set::<Fill>(tile, Sand)?;
                        self.wake(TileBox::tile(tile));
                        grains += 1;
                    }
                }
                self.step();
            }
        }
        self.world.save()?;
        Ok(grains)
    }
}

/// One move of `[dx, 1]`. The tile that a grain leaves and the one that it enters see the same thing.
fn fall(cell: Window<'_, Land, Material>, dx: i64) -> Material {
    // A grain slides only off what it rests on.
    let slides = |below: Material| dx == 0 || below != Air;
    match cell.value() {
        Sand if cell[[dx, 1]] == Air && slides(cell[[0, 1]]) => Air,
        Air if cell[[-dx, -1]] == Sand && slides(cell[[-dx, 0]]) => Sand,
        material => material,
    }
}

fn terrain(Coord { x, y, .. }: Coord) -> Material {
    let hill = 36.0 + 14.0 * (x as f64 / 41.0).sin() + 5.0 * (x as f64 / 13.0).cos();
    let ledge = x.rem_euclid(90) < 34 && (0..3).contains(&(y + 8 + x.div_euclid(90) % 2 * 14));
    if ledge || y as f64 > hill { Rock } else { Air }
}

/// A binary PPM image.
fn picture(tiles: TileBox, cells: &[Material]) -> Vec<u8> {
    let header = format!("P6 {} {} 255\n", tiles.extent().x, tiles.extent().y);
    let colour = |cell: &Material| match cell {
        Air => [196, 224, 244],
        Sand => [226, 180, 84],
        Rock => [84, 78, 86],
    };
    header.bytes().chain(cells.iter().flat_map(colour)).collect()
}

fn main() -> Result {
    let folder =
        env::args_os().nth(1).map_or_else(|| env::temp_dir().join("tess-sand"), PathBuf::from);
    let grains = Game::open(&folder)?.rain(400)?;
    println!("{grains} grains fell, with {PAGES} chunks in memory");

    let (tiles, path) = (TileBox::spanning([-512, SKY], [511, 63]), folder.join("sand.ppm"));
    let cells = Game::open(&folder)?.world.view::<Fill>(tiles).to_vec()?;
    fs::write(&path, picture(tiles, &cells))?;
    let saved = cells.iter().filter(|&&cell| cell == Sand).count();
    println!("{saved} grains are in the saved world: {}", path.display());
    Ok(())
}

#[test]
fn no_grain_is_lost_to_a_border_an_eviction_or_a_save() -> Result {
    let folder = tempfile::tempdir()?;
    let grains = Game::open(folder.path())?.rain(8)?;
    let mut game = Game::open(folder.path())?;
    let tiles = TileBox::spanning([-256, SKY], [255, 63]);
    let cells = game.world.view::<Fill>(tiles).to_vec()?;
    let sand: Vec<_> = tiles.tiles().zip(cells).filter(|&(_, cell)| cell == Sand).collect();
    assert!(grains > 100 && sand.len() == grains, "{} of {grains}", sand.len());
    assert!(sand.iter().all(|(tile, _)| tile.y > -32), "all have landed");
    Ok(())
}
