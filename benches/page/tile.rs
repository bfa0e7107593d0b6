//! What drawing a terrain tile costs, in this process and on one thread.

use std::num::NonZeroUsize;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use fastanvil::biome::Biome;
use fastanvil::{Block, HeightMode, Palette, RCoord, RegionFileLoader, Rgba, TopShadeRenderer};
use rtp_map::{Layer, Scene, TileId, Tiles};
use rtp_survey::{AnvilSource, Rule, Site, Survey, World};
use tess_rtp_benches::{Contender, Row, Suite};

use crate::worlds::Subject;

/// Cheaper than fastanvil's own, which needs the game's textures.
struct TwoColours;

impl Palette for TwoColours {
    fn pick(&self, block: &Block, _: Option<Biome>) -> Rgba {
        if block.name() == "minecraft:water" { [60, 110, 230, 255] } else { [90, 150, 60, 255] }
    }
}

/// Times are for each region. Ours include the PNG, and fastanvil's do not.
pub(crate) fn against_peers(suite: &mut Suite, subject: &Subject) -> Result<()> {
    let dimension = World::open(&subject.path)?.dimension(None)?;
    let regions = dimension.regions()?;
    // With no border, since a tile shows the chunks beyond it too.
    let rule = Rule::clone(Site::anvil(&dimension, Rule::default())?.rule());
    let site = Site::new(AnvilSource::new(&dimension), rule).threads(NonZeroUsize::MIN);
    let scene = Scene::new("bench", dimension.clone(), site.clone());
    let ids = regions.iter().map(|at| TileId::new(Layer::Terrain, 0, at.x, at.z));
    let ids: Vec<_> = ids.collect::<Option<_>>().context("a region lies beyond the world")?;
    ensure!(!ids.is_empty(), "{} has no regions", subject.path.display());

    let (count, loader) = (ids.len() as u64, RegionFileLoader::new(dimension.region_dir().into()));
    let (mut uncached, mut refused) = (Tiles::new(0), 0);
    let name = format!("A terrain tile: {}", subject.name);
    suite.group(|suite| {
        let [ours, scan, fastanvil] = suite.race([
            Contender::new(count, || {
                let tiles = ids.iter().map(|&id| uncached.draw(&scene, id, Duration::MAX));
                tiles.map(|tile| tile.expect("it can be drawn").png.len()).sum::<usize>()
            }),
            Contender::new(count, || Survey::new(&site).scan(|_| ()).expect("it can be scanned")),
            Contender::new(count, || {
                let maps = regions.iter().map(|at| {
                    let renderer = TopShadeRenderer::new(&TwoColours, HeightMode::Trust);
                    let (x, z) = (RCoord(at.x as isize), RCoord(at.z as isize));
                    fastanvil::render_region(x, z, &loader, renderer)
                });
                refused = maps.filter(Result::is_err).count();
            }),
        ]);
        suite.push(Row::cost(&name, ours, "the scan of its region", scan).at_most(2.0));
        if refused == 0 {
            suite.push(Row::speedup(&name, ours, "fastanvil's renderer", fastanvil).at_least(1.0));
        }
    });
    if refused > 0 {
        suite.note(format!("fastanvil gives up on {refused} regions of {}.", subject.name));
    }
    Ok(())
}
