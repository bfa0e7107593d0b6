//! Draws a scanned world as a PNG.

mod canvas;
mod kind;
mod margins;
mod outline;
mod view;

use std::collections::BTreeMap;

use anyhow::Result;
use embedded_graphics::prelude::Point;
use tess_rtp::curve::{ChunkPos, RegionPos};

use self::canvas::{Canvas, Ink};
pub(crate) use self::kind::Kind;
use self::margins::{INSET, Legend};
pub(crate) use self::outline::{Outline, Role};
use self::view::{Bounds, View};

/// The least side, in pixels, of a black spot with a white rim.
const MARK: i32 = 7;

/// The kind of every generated chunk: a kilobyte for each region file.
#[derive(Debug, Default)]
pub(crate) struct Land {
    regions: BTreeMap<RegionPos, Box<[Option<Kind>; RegionPos::CHUNKS]>>,
}

impl Land {
    /// Sets a region's chunks, in slot order.
    pub(crate) fn insert(
        &mut self,
        region: RegionPos,
        mut kinds: impl Iterator<Item = Option<Kind>>,
    ) {
        self.regions.insert(region, Box::new(std::array::from_fn(|_| kinds.next().flatten())));
    }

    pub(crate) fn has(&self, region: RegionPos) -> bool {
        self.regions.contains_key(&region)
    }

    /// Shows the land inside the area, if any, and those outlines that do not shrink it to a speck.
    pub(crate) fn view_of_judged(&self, outlines: &[Outline], size: u16) -> Option<View> {
        let land = self.bounds(|kind| kind != Kind::Outside)?;
        let near = |both: &Bounds| both.longer_side() <= 3 * land.longer_side();
        let near = outlines.iter().map(|outline| outline.bounds().union(land)).filter(near);
        Some(View::fit(near.fold(land, Bounds::union), size.into()))
    }

    /// Shows where the area lies from the land, which is what helps when the two do not meet.
    pub(crate) fn view_of_all(&self, outlines: &[Outline], size: u16) -> View {
        let areas = outlines.iter().filter(|outline| outline.role == Role::Area);
        let all = areas.map(Outline::bounds).chain(self.bounds(|_| true)).reduce(Bounds::union);
        View::fit(all.unwrap_or(Bounds::of(ChunkPos::default())), size.into())
    }

    pub(crate) fn to_png(&self, view: &View, title: &str, outlines: &[Outline]) -> Result<Vec<u8>> {
        let mut canvas = margins::blank_page(view);
        margins::draw_grid(&mut canvas, view);
        let counts = self.draw(&mut canvas, view);
        let mut legend = Legend { title, counts, outlines: Vec::new() };
        for outline in outlines {
            if outline.draw(&mut canvas, view) && !legend.outlines.contains(&outline.role) {
                legend.outlines.push(outline.role);
            }
        }
        legend.draw(&mut canvas, view);
        Ok(canvas.to_png()?)
    }

    fn chunks(&self) -> impl Iterator<Item = (ChunkPos, Kind)> {
        self.regions.iter().flat_map(|(region, kinds)| {
            region.chunks().zip(kinds.iter()).filter_map(|(chunk, &kind)| Some((chunk, kind?)))
        })
    }

    fn bounds(&self, wanted: impl Fn(Kind) -> bool) -> Option<Bounds> {
        let chunks = self.chunks().filter(|&(_, kind)| wanted(kind));
        chunks.map(|(chunk, _)| Bounds::of(chunk)).reduce(Bounds::union)
    }

    /// Returns how many chunks of each kind are in view.
    fn draw(&self, canvas: &mut Canvas, view: &View) -> [u64; Kind::ALL.len()] {
        let mut counts = [0; Kind::ALL.len()];
        let mut votes = vec![Vote::default(); (view.columns * view.rows) as usize];
        self.chunks().for_each(|(chunk, kind)| {
            if let Some(cell) = view.cell(chunk) {
                votes[(cell.y * view.columns + cell.x) as usize].cast(kind);
                counts[kind as usize] += 1;
            }
        });
        let cells = (0..).zip(votes.chunks(view.columns as usize)).flat_map(|(y, row)| {
            (0..).zip(row).filter_map(move |(x, vote)| Some((Point::new(x, y), vote.leader?)))
        });
        // From far above, a lone region file would be one pixel that nobody finds.
        if view.cell_chunks > 8 {
            for (cell, kind) in cells.clone() {
                canvas.paint(INSET + cell - Point::new(2, 2), 5, 5, |x, y| kind.ink_at(x, y));
            }
        }
        cells.clone().for_each(|(cell, kind)| {
            draw_cell(canvas, INSET + cell * view.cell_pixels, view.cell_pixels, kind);
        });
        // Small cells get a larger mark, as long as the marks leave most of the land in sight.
        let pixels = u64::from((view.width() * view.height()).unsigned_abs());
        if view.cell_pixels < MARK && counts[Kind::Given as usize] < pixels / 1000 {
            let inset = INSET + Point::new_equal((view.cell_pixels - MARK) / 2);
            for (cell, kind) in cells.filter(|&(_, kind)| kind == Kind::Given) {
                draw_cell(canvas, inset + cell * view.cell_pixels, MARK, kind);
            }
        }
        counts
    }
}

fn draw_cell(canvas: &mut Canvas, at: Point, side: i32, kind: Kind) {
    if kind == Kind::Given && side >= MARK {
        let rim = side / 5;
        canvas.fill(at, side, side, Ink::White);
        canvas.fill(at + Point::new(rim, rim), side - 2 * rim, side - 2 * rim, Ink::Black);
    } else if kind.is_hatched() {
        canvas.paint(at, side, side, |x, y| kind.ink_at(x, y));
    } else {
        canvas.fill(at, side, side, kind.ink_at(0, 0));
    }
}

/// Boyer and Moore's majority vote among the chunks of one pixel. A spot given out always shows.
#[derive(Clone, Copy, Default)]
struct Vote {
    leader: Option<Kind>,
    lead: u16,
}

impl Vote {
    fn cast(&mut self, kind: Kind) {
        match self.leader {
            Some(Kind::Given) => {}
            Some(leader) if leader == kind => self.lead = self.lead.saturating_add(1),
            Some(_) if self.lead > 0 && kind != Kind::Given => self.lead -= 1,
            _ => *self = Self { leader: Some(kind), lead: 1 },
        }
    }
}
