//! A map: what is put on it, and which part of the world it shows.

use std::fmt;

use embedded_graphics::prelude::Point;
use rtp_anvil::Dimension;
use rtp_curve::{ChunkPos, ColumnPos, Figure, Overlap, Rect, RegionPos};
use rtp_survey::{Outcome, RegionReport, Site};

use crate::backdrop::Backdrop;
use crate::error::Error;
use crate::kind::{Kind, Style};
use crate::land::Land;
use crate::margins::{self, Legend};
use crate::outline::{Outline, Role};
use crate::view::{Bounds, INSET, View};

/// A picture of a survey, north up, with a legend. It shows the whole area and the spawn, however
/// little of them exists. Figures are in blocks.
///
/// ```
/// use rtp_curve::{Rect, Shape};
/// use rtp_map::Map;
///
/// let map = Map::new("The wilds")
///     .size(512)
///     .area(Shape::circle((0, 0), 2000)?.with_hole(500)?)
///     .border(Rect::new((-1800, -1800), (1799, 1799)));
/// assert!(map.to_png()?.starts_with(b"\x89PNG"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use]
pub struct Map<'a> {
    title: String,
    size: u16,
    outlines: Vec<Outline<'a>>,
    spawn: Option<ColumnPos>,
    backdrop: Option<Backdrop>,
    is_claimed: Box<dyn Fn(ChunkPos) -> bool + 'a>,
    land: Land,
}

impl<'a> Map<'a> {
    /// A map without land. A character of the title that is not in Latin-1 is drawn as `?`.
    pub fn new(title: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            size: 1024,
            outlines: Vec::new(),
            spawn: None,
            backdrop: None,
            is_claimed: Box::new(|_| false),
            land: Land::default(),
        }
    }

    /// Sets the most pixels that the land may take on a side: 1,024 by default, and brought into
    /// the range from 256 to 8,192.
    pub fn size(self, pixels: u16) -> Self {
        Self { size: pixels.clamp(256, 8192), ..self }
    }

    /// Draws the edge of the surveyed area as a solid line.
    pub fn area(self, figure: impl Figure + 'a) -> Self {
        self.outline(Role::Area, Box::new(figure))
    }

    /// Draws a world border as a dashed line. There may be several. The view is widened to hold
    /// one, unless that shrinks the rest to a speck.
    pub fn border(self, figure: impl Figure + 'a) -> Self {
        self.outline(Role::Border, Box::new(figure))
    }

    /// Tells the chunks that are lost to claims and homes from those that are excluded. It is asked
    /// about each chunk in the area that the survey kept out of, or left only a sliver of.
    pub fn claimed(self, is_claimed: impl Fn(ChunkPos) -> bool + 'a) -> Self {
        Self { is_claimed: Box::new(is_claimed), ..self }
    }

    /// Marks the world's spawn.
    pub fn spawn(self, spawn: impl Into<Option<ColumnPos>>) -> Self {
        Self { spawn: spawn.into(), ..self }
    }

    /// Draws the dimension's terrain under the verdicts, with the site's roof and on its threads.
    pub fn terrain(self, dimension: &Dimension, site: &Site) -> Self {
        let (roof, threads) = (site.rule().roof(), site.thread_count());
        Self { backdrop: Some(Backdrop { dimension: dimension.clone(), roof, threads }), ..self }
    }

    fn outline(mut self, role: Role, figure: Box<dyn Figure + 'a>) -> Self {
        self.outlines.push(Outline { role, figure });
        self
    }

    /// Adds what a scan found in a region file, which takes a kilobyte. Set the area, the
    /// borders and the claims first: they tell excluded chunks from those that lie outside.
    ///
    /// # Errors
    ///
    /// If there is no memory for it.
    pub fn add(&mut self, report: &RegionReport) -> Result<(), Error> {
        for (chunk, outcome) in report.chunks() {
            let kind = match outcome {
                Outcome::Absent => continue,
                _ if report.is_given(chunk) => Kind::Given,
                Outcome::Outside if !self.reaches(Rect::columns_of(chunk)) => Kind::Outside,
                Outcome::Outside if (self.is_claimed)(chunk) => Kind::Claimed,
                Outcome::Outside => Kind::Excluded,
                judged => match Kind::of(judged) {
                    Kind::Outside => self.cut_to_sliver_by(chunk),
                    kind => kind,
                },
            };
            self.land.insert(chunk, kind)?;
        }
        Ok(())
    }

    /// What left a chunk only columns too near its edge to land on.
    fn cut_to_sliver_by(&self, chunk: ChunkPos) -> Kind {
        let holds =
            |it: &Outline<'_>| it.figure.overlap(Rect::columns_of(chunk)) == Overlap::Inside;
        match self.outlines.iter().all(holds) {
            _ if (self.is_claimed)(chunk) => Kind::Claimed,
            true => Kind::Excluded,
            false => Kind::Outside,
        }
    }

    /// Whether any of the columns is inside the area and every border.
    fn reaches(&self, columns: Rect) -> bool {
        let overlaps = self.outlines.iter().map(|outline| outline.figure.overlap(columns));
        match overlaps.fold(Overlap::Inside, Overlap::and) {
            Overlap::Partly => crate::outline::halves(columns).any(|half| self.reaches(half)),
            overlap => overlap == Overlap::Inside,
        }
    }

    /// Whether any chunk that was added lies in the area.
    pub fn has_land(&self) -> bool {
        self.judged().is_some()
    }

    /// Those of `regions` that are in view and have no chunk on the map.
    ///
    /// A scan skips region files that lie wholly outside the area, so their land would be shown as
    /// not generated. Give their chunks to [`add_outside`](Self::add_outside).
    pub fn missing(&self, regions: impl IntoIterator<Item = RegionPos>) -> Vec<RegionPos> {
        let shown = self.has_land().then(|| self.view().chunks());
        let in_view =
            |region| shown.is_none_or(|it| it.intersection(Rect::chunks_of(region)).is_some());
        regions.into_iter().filter(|&region| in_view(region) && !self.land.has(region)).collect()
    }

    /// Adds chunks that exist outside the area.
    ///
    /// # Errors
    ///
    /// If there is no memory for them.
    pub fn add_outside(&mut self, chunks: impl IntoIterator<Item = ChunkPos>) -> Result<(), Error> {
        chunks.into_iter().try_for_each(|chunk| self.land.insert(chunk, Kind::Outside))
    }

    /// Draws the map, with up to seven bytes of memory for each pixel.
    ///
    /// # Errors
    ///
    /// If there is no memory for it, or the regions of its terrain cannot be listed.
    pub fn to_png(&self) -> Result<Vec<u8>, Error> {
        let view = self.view();
        let mut canvas = margins::blank_page(&view)?;
        margins::draw_grid(&mut canvas, &view);
        let mut style = Style::Flat;
        if let Some(backdrop) = &self.backdrop {
            backdrop.draw(&mut canvas, &view)?;
            style = Style::OverTerrain;
        }
        let counts = self.land.draw(&mut canvas, &view, style)?;
        let (title, has_spawn) = (&self.title, self.spawn.is_some());
        let mut legend = Legend { title, counts, outlines: Vec::new(), has_spawn, style };
        for outline in &self.outlines {
            if outline.draw(&mut canvas, &view) && !legend.outlines.contains(&outline.role) {
                legend.outlines.push(outline.role);
            }
        }
        if let Some(ColumnPos { x, z }) = self.spawn {
            let pixel = |axis, block: i32| view.pixel(axis, f64::from(block) + 0.5) as i32;
            margins::draw_spawn(&mut canvas, INSET + Point::new(pixel(0, x), pixel(1, z)));
        }
        legend.draw(&mut canvas, &view);
        canvas.to_png()
    }

    fn judged(&self) -> Option<Bounds> {
        self.land.bounds(|kind| kind != Kind::Outside)
    }

    fn view(&self) -> View {
        let bounds = |role| {
            let outlines = self.outlines.iter().filter(move |outline| outline.role == role);
            outlines.map(|outline| Bounds::of_blocks(outline.figure.bounds()))
        };
        // With no land in the area, it helps to see where the land is.
        let land = self.judged().or_else(|| self.land.bounds(|_| true));
        let spawn = self.spawn.map(|spawn| Bounds::of(spawn.chunk()));
        let all = bounds(Role::Area).chain(land).chain(spawn).reduce(Bounds::union);
        let all = all.unwrap_or(Bounds::of(ChunkPos::default()));
        let near = |both: &Bounds| both.longer_side() <= 3 * all.longer_side();
        let borders = bounds(Role::Border).map(|border| border.union(all)).filter(near);
        View::fit(borders.fold(all, Bounds::union), self.size.into())
    }
}

impl fmt::Debug for Map<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut map = f.debug_struct("Map");
        map.field("title", &self.title).field("size", &self.size).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use rtp_survey::{Rule, Survey, World};
    use tess_rtp_demo::{Chunk, RegionFolder};

    use super::*;

    #[test]
    fn a_sliver_is_named_after_what_took_the_rest_of_its_chunk() {
        let folder = tempfile::tempdir().unwrap();
        let chunks = (0..4).map(|x| Chunk::new(ChunkPos::new(x, 0)).fill(.., 60..64, .., "stone"));
        RegionFolder::new(folder.path().join("region")).write(chunks).unwrap();
        let dimension = World::open(&folder).unwrap().dimension(None).unwrap();
        let [claim, exclusion, border] =
            [(0, 14), (17, 31), (0, 48)].map(|(west, east)| Rect::new((west, 0), (east, 15)));
        let site = Site::anvil(&dimension, Rule::default()).unwrap();
        let site = site.keep_out(claim).exclusions([exclusion]).border(border);

        let mut map = Map::new("").border(border).claimed(|chunk| chunk.x == 0);
        Survey::new(&site).scan(|report| map.add(report).unwrap()).unwrap();
        let kinds = Vec::from_iter(map.land.chunks().map(|(_, kind)| kind));
        assert_eq!(kinds, [Kind::Claimed, Kind::Excluded, Kind::Safe, Kind::Outside]);
    }
}
