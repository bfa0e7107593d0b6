//! Tiles show the world as it is now, at any zoom.

use std::fs;
use std::io::Cursor;
use std::time::Duration;

use rtp_curve::{ChunkPos, Rect, Shape};
use rtp_map::{Kind, Layer, Rgba, Scene, Tile, TileId, Tiles};
use rtp_survey::{ChunkSet, Rule, Site, World};
use tempfile::TempDir;
use tess_rtp_demo::{Chunk, RegionFolder};

struct Land(TempDir);

impl Land {
    fn of(chunks: impl IntoIterator<Item = Chunk>) -> Self {
        let land = Self(tempfile::tempdir().unwrap());
        land.regions().write(chunks).unwrap();
        land
    }

    fn regions(&self) -> RegionFolder {
        RegionFolder::new(self.0.path().join("region"))
    }

    fn scene_with(&self, change: impl FnOnce(Site) -> Site) -> Scene {
        let dimension = World::open(self.0.path()).unwrap().dimension(None).unwrap();
        let site = change(Site::anvil(&dimension, Rule::default()).unwrap());
        Scene::new("wilds", dimension, site)
    }

    fn scene(&self) -> Scene {
        self.scene_with(|site| site)
    }
}

fn flat(x: i32, z: i32, block: &str) -> Chunk {
    Chunk::new(ChunkPos::new(x, z)).fill(.., 62..63, .., "stone").fill(.., 63..64, .., block)
}

struct Pixels(Vec<Rgba>);

impl Pixels {
    fn of(tile: &Tile) -> Self {
        let mut reader = png::Decoder::new(Cursor::new(&tile.png)).read_info().unwrap();
        let mut pixels = vec![[0; 4]; 512 * 512];
        reader.next_frame(pixels.as_flattened_mut()).unwrap();
        Self(pixels)
    }

    fn at(&self, x: usize, y: usize) -> Rgba {
        self.0[512 * y + x]
    }

    fn light(&self, x: usize, y: usize) -> u32 {
        self.at(x, y)[..3].iter().copied().map(u32::from).sum()
    }

    /// Which of red, green and blue is strongest.
    fn hue(&self, x: usize, y: usize) -> char {
        ['r', 'g', 'b'][(0..3).max_by_key(|&i| self.at(x, y)[i]).unwrap()]
    }
}

fn draw(tiles: &mut Tiles, scene: &Scene, layer: Layer, [zoom, x, z]: [i32; 3]) -> Pixels {
    let id = TileId::new(layer, zoom, x, z).unwrap();
    Pixels::of(&tiles.draw(scene, id, Duration::MAX).unwrap())
}

fn terrain(land: &Land, at: [i32; 3]) -> Pixels {
    draw(&mut Tiles::new(1 << 24), &land.scene(), Layer::Terrain, at)
}

#[test]
fn terrain_has_the_colour_of_the_top_block_its_biome_its_slope_and_its_depth() {
    let sea = |x, floor: i32| {
        let chunk = Chunk::new(ChunkPos::new(x, 0)).fill(.., floor - 1..floor, .., "sand");
        chunk.fill(.., floor..64, .., "water")
    };
    let hill = flat(0, 0, "grass_block").fill(4..8, 64..66, .., "grass_block");
    let dry = flat(1, 0, "grass_block").biome("savanna").set(3, 64, 3, "torch");
    let land = Land::of([hill.set(12, 63, 2, "lava"), dry, sea(2, 62), sea(3, 20)]);
    let seen = terrain(&land, [0, 0, 0]);

    assert_eq!(
        [seen.hue(1, 1), seen.hue(12, 2), seen.hue(40, 8), seen.hue(56, 8)],
        ['g', 'r', 'b', 'b']
    );
    assert!(seen.light(4, 8) > seen.light(2, 8) && seen.light(8, 8) < seen.light(2, 8));
    assert_ne!(seen.at(20, 8), seen.at(2, 8));
    assert_eq!(seen.at(19, 3), seen.at(20, 8));
    assert!(seen.light(56, 8) + 100 < seen.light(40, 8));
    assert_eq!(seen.at(70, 8), [0; 4]);
}

#[test]
fn a_roof_is_cut_off() {
    let cavern = flat(0, 0, "warped_nylium").fill(.., 90..123, .., "netherrack");
    let land = Land::of([cavern.fill(.., 123..128, .., "bedrock")]);
    assert_eq!(terrain(&land, [0, 0, 0]).hue(8, 8), 'g');
}

#[test]
fn a_chunk_is_in_its_place_at_every_zoom() {
    let land = Land::of([flat(-34, 65, "lava")]);
    let (mut tiles, scene) = (Tiles::new(1 << 24), land.scene());
    for layer in [Layer::Terrain, Layer::Verdicts] {
        for zoom in [-4, 0, 1, 3, 4, 5, 9, 16].into_iter().filter(|it| layer.zooms().contains(it)) {
            let pixel = |block: i32| ((block << 4) >> (zoom + 4)) as usize % 512;
            let (x, z) = (-34 * 16, 65 * 16);
            let seen = draw(&mut tiles, &scene, layer, [zoom, x >> (9 + zoom), z >> (9 + zoom)]);
            assert_eq!(seen.hue(pixel(x), pixel(z)), 'r', "{layer:?} {zoom}");
            let shown = seen.0.iter().filter(|pixel| pixel[3] > 0).count();
            assert_eq!(shown, 1 << (2 * (4 - zoom).max(0)), "{layer:?} {zoom}");
        }
    }
}

#[test]
fn a_tile_follows_its_regions() {
    let land = Land::of([flat(0, 0, "grass_block"), flat(32, 0, "grass_block")]);
    let (mut tiles, scene) = (Tiles::new(1 << 24), land.scene());
    let mut look = || draw(&mut tiles, &scene, Layer::Terrain, [3, 0, 0]);
    assert_eq!(look().hue(64, 0), 'g');
    land.regions()
        .timestamp(1_800_000_000)
        .write([flat(32, 0, "lava"), flat(33, 0, "lava")])
        .unwrap();
    let seen = look();
    assert_eq!([seen.hue(0, 0), seen.hue(64, 0)], ['g', 'r']);
    fs::remove_file(land.0.path().join("region/r.1.0.mca")).unwrap();
    assert_eq!(look().at(64, 0), [0; 4]);
}

#[test]
fn damage_is_drawn_as_damage_and_costs_only_its_chunk_or_region() {
    let land = Land::of([flat(0, 0, "grass_block")]);
    land.regions().write_record(ChunkPos::new(1, 0), 2, b"not zlib").unwrap();
    fs::write(land.0.path().join("region/r.1.0.mca"), [0; 100]).unwrap();
    let damage = Kind::Unreadable.overlay(4, 0);
    let seen = terrain(&land, [0, 0, 0]);
    assert_eq!((seen.hue(4, 0), seen.at(20, 0)), ('g', damage));
    assert_eq!(terrain(&land, [0, 1, 0]).at(500, 504), damage);
    let verdicts = draw(&mut Tiles::new(1 << 24), &land.scene(), Layer::Verdicts, [0, 0, 0]);
    assert_eq!(verdicts.at(20, 0), damage);
}

#[test]
fn a_distant_tile_is_drawn_bit_by_bit_and_ends_as_one_drawn_at_once() {
    let land = Land::of((0..3).map(|region| flat(32 * region, 0, "grass_block")));
    // Else the files could come of age in between, and be drawn again.
    for file in fs::read_dir(land.0.path().join("region")).unwrap() {
        let file = fs::File::options().write(true).open(file.unwrap().path()).unwrap();
        file.set_modified(std::time::UNIX_EPOCH).unwrap();
    }
    for layer in [Layer::Terrain, Layer::Verdicts] {
        let (mut tiles, id) = (Tiles::new(1 << 24), TileId::new(layer, 2, 0, 0).unwrap());
        let steps = [(); 3].map(|()| tiles.draw(&land.scene(), id, Duration::ZERO).unwrap());
        assert_eq!(steps.each_ref().map(|tile| tile.regions_left), [2, 1, 0]);
        assert!(steps[2] == Tiles::new(0).draw(&land.scene(), id, Duration::MAX).unwrap());
    }
}

#[test]
fn verdicts_and_claims_follow_the_scene() {
    let land = Land::of((0..3).map(|x| flat(x, 0, "grass_block")));
    let mut tiles = Tiles::new(1 << 24);
    let mut look = |scene: &Scene, layer| {
        let seen = draw(&mut tiles, scene, layer, [0, 0, 0]);
        [4, 20, 36].map(|x| seen.at(x, 4))
    };
    let [safe, given, claimed] =
        [Kind::Safe, Kind::Given, Kind::Claimed].map(|it| it.overlay(4, 4));
    assert_eq!(look(&land.scene(), Layer::Verdicts), [safe; 3]);
    assert_eq!(look(&land.scene(), Layer::Claims), [[0; 4]; 3]);

    let (claim, mut record) = (Rect::new((16, 0), (31, 15)), ChunkSet::new());
    record.insert(ChunkPos::new(2, 0));
    let scene = land.scene_with(|site| site.keep_out(claim));
    let scene = scene.given(record).revision(1);
    assert_eq!(look(&scene, Layer::Verdicts), [safe, [0; 4], given]);
    assert_eq!(look(&scene, Layer::Claims), [[0; 4], claimed, [0; 4]]);

    let scene = land.scene_with(|site| site.exclusions([Rect::new((-900, -900), (15, 900))]));
    assert_eq!(look(&scene.revision(2), Layer::Claims), [claimed, [0; 4], [0; 4]]);
}

#[test]
fn the_area_has_a_line_on_its_edge_and_a_veil_outside() {
    let scene = Land::of([flat(0, 0, "sand")]).scene().area(Shape::circle((0, 0), 400).unwrap());
    let seen = draw(&mut Tiles::new(0), &scene, Layer::Area, [1, 0, 0]);
    assert_eq!([seen.at(190, 0), seen.at(200, 0)], [[0; 4], [255; 4]]);
    assert!((1..255).contains(&seen.at(210, 0)[3]));
}

#[test]
fn the_cache_keeps_to_its_size() {
    let land = Land::of([flat(0, 0, "sand")]);
    let (mut tiles, scene) = (Tiles::new(60_000), land.scene());
    for zoom in 0..8 {
        draw(&mut tiles, &scene, Layer::Terrain, [zoom, 0, 0]);
        assert!((1..=60_000).contains(&tiles.cached_bytes()));
    }
}

#[test]
fn a_census_counts_the_chunks_of_the_area_and_estimates_those_it_has_no_time_for() {
    let pair =
        |region: i32| [flat(32 * region, 0, "grass_block"), flat(32 * region + 1, 0, "lava")];
    let land = Land::of((0..4).flat_map(pair));
    let scene = land.scene().area(Rect::new((0, 0), (3 * 512 - 1, 15)));
    let mut tiles = Tiles::new(1 << 24);
    for (time, regions_left) in [(Duration::ZERO, 2), (Duration::MAX, 0)] {
        let census = tiles.census(&scene, time).unwrap();
        assert_eq!((census.regions_left, census.is_estimate), (regions_left, regions_left > 0));
        assert_eq!([Kind::Safe, Kind::Harmful].map(|kind| census.chunks(kind)), [3, 3]);
        assert_eq!((census.share, census.sample.len()), (Some(6.0 / 96.0), 3 - regions_left));
    }
    let census = tiles.census(&scene, Duration::MAX).unwrap();
    assert_eq!(census.land, Some(Rect::new((0, 0), (2 * 512 + 31, 15))));
}
