//! Falling sand in an endless world that is centred on the origin and streamed from disk.
//!
//! A cloud drifts from left to right and pours sand on hills and ledges. Only the chunks near it are
//! in memory, and only those where something moves are stepped. Then a second game loads the saved
//! chunks and draws them. Run it again and more sand falls on the same world.
//!
//!     cargo run --release --example sand [FOLDER]

use std::{
    env,
    error::Error,
    fs, io,
    path::{Path, PathBuf},
};

use tess_storage::{
    ActiveMask, ChunkCoord, ChunkKey, Coord, Edge, Page, Shape, SparseWorld, Stencil, TileBox,
    Window, fields, schema, shape, storable_enum,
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
const PAGES: usize = 48;
const SKY: i64 = -64;

struct Game {
    world: SparseWorld<Land, Cells>,
    stencil: Stencil<Fill>,
    folder: PathBuf,
    tick: i64,
}

impl Game {
    fn open(folder: &Path) -> Result<Self> {
        fs::create_dir_all(folder)?;
        let world = SparseWorld::with_budget(PAGES * SparseWorld::<Land, Cells>::PAGE_BYTE_SIZE);
        // What is not in memory is solid, so no grain is lost at the edge.
        Ok(Self { world, stencil: Stencil::new(Edge::Value(Rock)), folder: folder.into(), tick: 0 })
    }

    /// Loads or generates a chunk, and saves the one that makes room for it.
    fn stream_in(&mut self, key: ChunkKey) -> Result {
        let admission = self.world.ensure_resident_saving(key, |page| save(&self.folder, page))?;
        if !admission.is_some_and(|admission| admission.is_fresh()) {
            return Ok(());
        }
        let tiles = Land::chunk_bounds(key).ok_or("the end of the world")?;
        let path = file(&self.folder, Land::chunk_of(tiles.origin()));
        let named = |error: &dyn Error| format!("{}: {error}", path.display());
        match fs::read(&path) {
            Ok(bytes) => self.world.load_page(key, &bytes).map_err(|error| named(&error))?,
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                self.world.view_mut::<Fill>(tiles).fill_with(terrain);
                self.world.mark_saved(key); // It can be generated again.
            }
            Err(error) => return Err(named(&error).into()),
        }
        self.wake(tiles);
        Ok(())
    }

    /// Wakes the chunks whose grains a change to `tiles` could set moving.
    fn wake(&mut self, tiles: TileBox) {
        for key in Land::chunks_in(tiles.grown([1, 1, 0])) {
            if let Some(mut meta) = self.world.meta_mut(key) {
                meta.mark_active(MOVING);
            }
        }
    }

    /// Moves each grain that can down, then down to the left, then down to the right.
    fn step(&mut self) {
        // A grain that leaves a chunk must arrive in the next, so neighbours take part too.
        let awake = self.world.active_chunks(MOVING).into_iter().filter_map(Land::chunk_bounds);
        let chunks: Vec<_> =
            awake.flat_map(|tiles| Land::chunks_in(tiles.grown([1, 1, 0]))).collect();
        let mut changed = Vec::new();
        self.tick += 1;
        let side = self.tick % 2 * 2 - 1;
        for dx in [0, side, -side] {
            let pass = self.stencil.over(&mut self.world).only(chunks.iter().copied());
            pass.for_each(|halo, mut page, marks| {
                let before = page.columns_mut().fill;
                halo.map_into(page.column_mut::<Fill>(), |cell| fall(cell, dx));
                marks.clear_active(MOVING);
                changed.extend((page.columns_mut().fill != before).then(|| page.bounds()));
            });
        }
        changed.into_iter().for_each(|tiles| self.wake(tiles));
    }

    /// Pours grains along the way from `-reach` to `reach`, and returns how many.
    fn rain(&mut self, reach: i64) -> Result<usize> {
        let mut grains = 0;
        for x in -reach..reach + 64 {
            for key in Land::chunks_in(TileBox::spanning([x - 160, SKY], [x + 48, 63])) {
                self.stream_in(key)?;
            }
            for _ in 0..3 {
                let spouts = (0..4).map(|n| Coord::xy(x + (self.tick * 7 + n * 5) % 19, SKY));
                for tile in spouts.collect::<Vec<_>>() {
                    if x < reach && self.world[(Fill, tile)] == Air {
                        self.world[(Fill, tile)] = Sand;
                        self.wake(TileBox::tile(tile));
                        grains += 1;
                    }
                }
                self.step();
            }
        }
        self.world.save_changes(|page| save(&self.folder, page))?;
        Ok(grains)
    }

    /// The tiles of a box that may be far larger than memory, row by row.
    fn read(&mut self, tiles: TileBox) -> Result<Vec<Material>> {
        let mut cells = vec![Air; tiles.tiles().count()];
        for key in Land::chunks_in(tiles) {
            self.stream_in(key)?;
            self.world.view::<Fill>(tiles).copy_to_slice(&mut cells);
        }
        Ok(cells)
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

fn file(folder: &Path, chunk: ChunkCoord) -> PathBuf {
    folder.join(format!("chunk.{}.{}.tess", chunk.x, chunk.y))
}

/// Writes beside the file and renames, so that a crash leaves the old save or the new.
fn save(folder: &Path, page: Page<'_, Land, Cells>) -> io::Result<()> {
    let (path, new) = (file(folder, page.coord()), folder.join("chunk.new"));
    fs::write(&new, page.to_bytes())?;
    fs::rename(new, path)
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
    let cells = Game::open(&folder)?.read(tiles)?;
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
    let cells = game.read(tiles)?;
    let sand: Vec<_> = tiles.tiles().zip(cells).filter(|&(_, cell)| cell == Sand).collect();
    assert!(grains > 100 && sand.len() == grains, "{} of {grains}", sand.len());
    assert!(sand.iter().all(|(tile, _)| tile.y > -32), "all have landed");
    Ok(())
}
