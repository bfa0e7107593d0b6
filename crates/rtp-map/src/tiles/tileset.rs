//! Drawing a tile, or finding that the last one still holds.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::cache::Cache;
use super::census::Census;
use super::figures;
use super::mosaic::{Mosaic, Piece, Stamps, hash, regions_in};
use super::position::{Layer, TileId};
use super::relief::Relief;
use super::scene::Scene;
use super::verdicts::{self, Verdicts};
use crate::error::Error;
use crate::picture::Picture;

/// What a B-tree takes for one stamp.
const STAMP_BYTES: usize = 32;

/// A picture of 512×512 pixels, which is clear where there is nothing to show.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tile {
    /// The picture, as a PNG.
    pub png: Arc<[u8]>,
    /// A hash of the PNG.
    pub digest: u64,
    /// The regions that the time did not suffice for. Drawing the tile again goes on with them.
    pub regions_left: usize,
}

#[derive(Debug)]
struct Drawn {
    tile: Tile,
    /// The scene's revision for a layer of figures.
    revision: u64,
    stamps: Stamps,
}

/// Draws tiles on the calling thread, and keeps those used last. Only the part of a tile whose region
/// has changed is drawn anew.
///
/// ```
/// use std::time::Duration;
/// use rtp_map::{Layer, Scene, TileId, Tiles};
/// use rtp_survey::{Rule, Site, World};
///
/// # let folder = tempfile::tempdir()?;
/// # tess_rtp_demo::DemoWorld::new(1).radius(16).write(folder.path())?;
/// let overworld = World::open(folder.path())?.dimension(None)?;
/// let site = Site::anvil(&overworld, Rule::default())?;
/// let scene = Scene::new("wilds", overworld, site);
///
/// let mut tiles = Tiles::new(32 << 20);
/// let region = TileId::new(Layer::Terrain, 0, -1, 0).expect("it lies in the world");
/// let tile = tiles.draw(&scene, region, Duration::MAX)?;
/// assert!(tile.png.starts_with(b"\x89PNG"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Tiles {
    /// By a hash of whose they are. Areas share their terrain.
    drawn: Cache<(u64, TileId), Drawn>,
    relief: Relief,
    verdicts: Verdicts,
}

impl Tiles {
    /// Keeps at most so many bytes: half for tiles, and half for what distant ones are made from.
    pub fn new(cache_bytes: usize) -> Self {
        Self {
            drawn: Cache::new(cache_bytes / 2),
            relief: Relief::new(cache_bytes / 10 * 4),
            verdicts: Verdicts::new(cache_bytes / 10),
        }
    }

    /// The bytes that it keeps now.
    pub fn cached_bytes(&self) -> usize {
        self.drawn.bytes() + self.relief.bytes() + self.verdicts.bytes()
    }

    /// The tile as the files and the scene are now. A damaged chunk or region is drawn as damage.
    ///
    /// A distant tile shows thousands of regions. It begins none after `time` but the first, and counts
    /// the others in [`regions_left`](Tile::regions_left).
    ///
    /// # Errors
    /// If the regions cannot be listed, or the stored verdicts cannot be read.
    pub fn draw(&mut self, scene: &Scene, id: TileId, time: Duration) -> Result<Tile, Error> {
        let deadline = after(time);
        let figure = match id.layer {
            Layer::Terrain | Layer::Verdicts => return self.draw_regions(scene, id, deadline),
            Layer::Claims => |scene: &Scene, id| figures::kept_out(id, |it| scene.in_kept_out(it)),
            Layer::Borders => |scene: &Scene, id| figures::borders(id, |it| scene.in_borders(it)),
            Layer::Area => |scene: &Scene, id| figures::area(id, |it| scene.in_area(it)),
        };
        let key = (hash(&scene.name), id);
        match self.drawn.get(&key) {
            Some(drawn) if drawn.revision == scene.revision => Ok(drawn.tile.clone()),
            _ => self.keep(key, &figure(scene, id), scene.revision, Stamps::new()),
        }
    }

    /// Counts the area's chunks by the verdicts that its tiles show. It begins no region after `time` but
    /// the first, and has those that it knows stand for the others.
    ///
    /// # Errors
    /// As for [`draw`](Self::draw).
    pub fn census(&mut self, scene: &Scene, time: Duration) -> Result<Census, Error> {
        Census::take(&mut self.verdicts, scene, after(time))
    }

    fn draw_regions(
        &mut self,
        scene: &Scene,
        id: TileId,
        deadline: Instant,
    ) -> Result<Tile, Error> {
        let (folder, rule) = (scene.dimension.region_dir(), scene.site.rule());
        let regions = regions_in(id, scene)?.into_iter();
        let (owner, mut pieces): (_, Vec<_>) = if id.layer == Layer::Terrain {
            (
                hash((folder, rule.roof())),
                regions.filter_map(|it| Piece::of(scene, it, 0)).collect(),
            )
        } else {
            let piece = |region| {
                let given = scene.given.in_region(region).fold(0, |sum, chunk| sum ^ hash(chunk));
                Piece::of(scene, region, hash((scene.revision, given)))
            };
            let pieces = regions.filter(|&it| verdicts::is_reached(scene, it)).filter_map(piece);
            (hash((&scene.name, folder, rule.fingerprint())), pieces.collect())
        };

        // A tile that has lost a region is begun afresh.
        let is_kept = |drawn: &&Drawn| {
            let kept = pieces.iter().filter(|piece| drawn.stamps.contains_key(&piece.region));
            kept.count() == drawn.stamps.len()
        };
        let last = self.drawn.get(&(owner, id)).filter(is_kept);
        let stamp_of = |piece: &Piece| last.and_then(|it| it.stamps.get(&piece.region).copied());
        pieces.retain(|piece| stamp_of(piece) != Some(piece.stamp));
        // Holes come first, so that regions that keep changing cannot hold them up.
        pieces.sort_by_key(|it| {
            (stamp_of(it).is_some(), i64::from(it.region.x).pow(2) + i64::from(it.region.z).pow(2))
        });
        let (picture, mut stamps) = match last {
            Some(last) if pieces.is_empty() => return Ok(last.tile.clone()),
            Some(last) => (Picture::from_png(&last.tile.png)?, last.stamps.clone()),
            None => (Picture::clear(TileId::SIDE), Stamps::new()),
        };

        let mut mosaic = Mosaic { tile: id, picture, stamps: Stamps::new() };
        if id.layer == Layer::Terrain {
            self.relief.draw(scene, &mut mosaic, &pieces, deadline);
        } else {
            let draw = |piece: &_, kinds: &_| verdicts::draw(&mut mosaic, piece, kinds);
            self.verdicts.visit(scene, &pieces, deadline, draw)?;
        }
        let regions_left = pieces.len() - mosaic.stamps.len();
        stamps.append(&mut mosaic.stamps);
        Ok(Tile { regions_left, ..self.keep((owner, id), &mosaic.picture, 0, stamps)? })
    }

    fn keep(
        &mut self,
        key: (u64, TileId),
        picture: &Picture,
        revision: u64,
        stamps: Stamps,
    ) -> Result<Tile, Error> {
        let png = picture.to_png()?;
        let bytes = png.len() + STAMP_BYTES * stamps.len();
        let tile = Tile { digest: hash(&png), png: png.into(), regions_left: 0 };
        self.drawn.put(key, Drawn { tile: tile.clone(), revision, stamps }, bytes);
        Ok(tile)
    }
}

fn after(time: Duration) -> Instant {
    Instant::now() + time.min(Duration::from_secs(1 << 20))
}
