//! The map shows the land where it is, within the stated size.

use std::fs::File;
use std::io::BufReader;

use crate::harness::{Sandbox, lake, meadow};

const SAFE: [u8; 3] = [0x00, 0x9e, 0x73];
const WATER: [u8; 3] = [0x6e, 0xc3, 0xff];
const LAVA: [u8; 3] = [0xc8, 0x46, 0x00];
const BLACK: [u8; 3] = [0; 3];
/// What the coordinates take on the left and at the top, and the legend on the right.
const MARGINS: [usize; 3] = [118, 64, 380];

struct Picture {
    width: usize,
    height: usize,
    rgb: Vec<u8>,
}

impl Picture {
    fn of(sandbox: &Sandbox, options: &str) -> Self {
        sandbox.rtp(&format!("map world -o map.png --size 256 {options}")).exits(0);
        let mut decoder =
            png::Decoder::new(BufReader::new(File::open(sandbox.path("map.png")).unwrap()));
        decoder.set_transformations(png::Transformations::EXPAND);
        let mut reader = decoder.read_info().unwrap();
        let mut rgb = vec![0; reader.output_buffer_size().unwrap()];
        let frame = reader.next_frame(&mut rgb).unwrap();
        Self { width: frame.width as usize, height: frame.height as usize, rgb }
    }

    /// The pixels of this colour within the land's frame.
    fn find(&self, colour: [u8; 3]) -> Vec<(usize, usize)> {
        let pixels = self.rgb.chunks(3).enumerate().filter(|(_, pixel)| *pixel == colour);
        let places = pixels.map(|(index, _)| (index % self.width, index / self.width));
        places
            .filter(|&(x, y)| x >= MARGINS[0] && y >= MARGINS[1] && x < self.width - MARGINS[2])
            .collect()
    }
}

#[test]
fn north_is_up_and_east_is_right_at_any_scale_within_the_stated_size() {
    for reach in [1, 200, 1_800_000] {
        let sandbox = Sandbox::new();
        let lava = meadow(-reach, reach).fill(.., 63..64, .., "lava");
        sandbox
            .regions("world/region")
            .write([meadow(-reach, -reach), lake(reach, -reach), lava])
            .unwrap();
        let picture = Picture::of(&sandbox, "");
        let [north_west, north_east, south_west] =
            [SAFE, WATER, LAVA].map(|colour| picture.find(colour)[0]);
        assert!(north_east.0 > north_west.0 && north_east.1 == north_west.1);
        assert!(south_west.1 > north_west.1 && south_west.0 == north_west.0);
        assert!(picture.width <= 256 + 498 && picture.height <= 606);
    }
}

#[test]
fn spots_given_out_and_outlines_are_marked() {
    let sandbox = Sandbox::with_meadow(4);
    let marks = |options| Picture::of(&sandbox, options).find(BLACK).len();
    assert_eq!(marks("--state state"), 0);
    sandbox.pick("-n 1 --state state").exits(0);
    let one = marks("--state state");
    sandbox.pick("-n 2 --state state").exits(0);
    assert!(one > 0 && marks("--state state") == 3 * one);

    assert!(marks("--radius 40") > 0);
    assert!(marks("--radius 29000000") > 0);
    tess_rtp::demo::Level::new(1).border(0.0, 0.0, 80.0).write(sandbox.path("world")).unwrap();
    assert!(marks("") > 0);
}

#[test]
fn an_area_without_land_is_called_so() {
    let sandbox = Sandbox::with_meadow(1);
    for (center, empty) in [("0,0", false), ("200,200", true), ("9000,0", true)] {
        let run = sandbox.rtp(&format!("map world -o map.png --radius 20 --center {center}"));
        assert_eq!(run.exits(0).err.contains("no generated chunk"), empty, "{center}");
    }
}

#[test]
fn claims_and_the_borders_of_plugins_are_drawn() {
    const CLAIM: [u8; 3] = [0xff, 0xf2, 0x3c];
    let sandbox = Sandbox::with_meadow(4);
    sandbox.write("plugins/Towny/data/townblocks/world/-4_-4_16.data", "");
    assert_eq!(Picture::of(&sandbox, "--no-claims").find(CLAIM), []);
    let picture = Picture::of(&sandbox, "--claim-margin 0");
    let (claim, safe) = (picture.find(CLAIM), picture.find(SAFE));
    assert!(claim.len() > 100 && claim.iter().all(|pixel| pixel.0 < safe[0].0));
    assert_eq!(picture.find(BLACK), []);

    sandbox.write("plugins/WorldBorder/config.yml", "worlds: {world: {radius: 50}}");
    assert!(Picture::of(&sandbox, "").find(BLACK).len() > 200);
}

#[test]
fn the_whole_area_and_the_spawn_are_shown_however_little_land_exists() {
    let sandbox = Sandbox::with_meadow(2);
    let land = |options| Picture::of(&sandbox, options).find(SAFE).len();
    assert!(land("--radius 2000") > 0 && land("--radius 2000") * 100 < land(""));

    tess_rtp::demo::Level::new(1).spawn(900, 0).write(sandbox.path("world")).unwrap();
    let picture = Picture::of(&sandbox, "");
    let (spawn, safe) = (picture.find(BLACK), picture.find(SAFE));
    assert!(!spawn.is_empty() && spawn.iter().all(|pixel| pixel.0 > safe[0].0 + 200));
}

#[test]
fn terrain_shows_through_the_verdicts() {
    let sandbox = Sandbox::new();
    let beach = meadow(0, 0).fill(8.., 63..64, .., "red_sand");
    sandbox.regions("world/region").write([beach]).unwrap();
    let red = |options| {
        let is_red = |pixel: &&[u8]| pixel[0] > 150 && pixel[1] < 130 && pixel[2] < 70;
        Picture::of(&sandbox, options).rgb.chunks(3).filter(is_red).count()
    };
    // Half of a chunk of 32×32 pixels.
    assert_eq!([red(""), red("--terrain")], [0, 512]);
}
