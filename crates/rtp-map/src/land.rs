//! The generated chunks, and how they are drawn at any scale.

use std::collections::BTreeMap;

use embedded_graphics::prelude::Point;
use rtp_curve::{ChunkPos, RegionPos};

use crate::canvas::Canvas;
use crate::error::{Error, try_vec};
use crate::kind::{Kind, MARK, Style, draw_cell};
use crate::view::{Bounds, INSET, View};

/// The kind of every generated chunk: a kilobyte for each region file.
#[derive(Debug, Default)]
pub(crate) struct Land {
    /// Each region's place in `kinds`.
    regions: BTreeMap<RegionPos, usize>,
    kinds: Vec<[Option<Kind>; RegionPos::CHUNKS]>,
}

impl Land {
    pub(crate) fn insert(&mut self, chunk: ChunkPos, kind: Kind) -> Result<(), Error> {
        self.kinds.try_reserve(1).map_err(|_| Error::OutOfMemory)?;
        let place = *self.regions.entry(chunk.region()).or_insert_with(|| {
            self.kinds.push([None; RegionPos::CHUNKS]);
            self.kinds.len() - 1
        });
        self.kinds[place][chunk.slot()] = Some(kind);
        Ok(())
    }

    pub(crate) fn has(&self, region: RegionPos) -> bool {
        self.regions.contains_key(&region)
    }

    pub(crate) fn chunks(&self) -> impl Iterator<Item = (ChunkPos, Kind)> {
        self.regions.iter().flat_map(|(region, &place)| {
            region
                .chunks()
                .zip(&self.kinds[place])
                .filter_map(|(chunk, &kind)| Some((chunk, kind?)))
        })
    }

    pub(crate) fn bounds(&self, wanted: impl Fn(Kind) -> bool) -> Option<Bounds> {
        let chunks = self.chunks().filter(|&(_, kind)| wanted(kind));
        chunks.map(|(chunk, _)| Bounds::of(chunk)).reduce(Bounds::union)
    }

    /// Returns how many chunks of each kind are in view.
    pub(crate) fn draw(
        &self,
        canvas: &mut Canvas,
        view: &View,
        style: Style,
    ) -> Result<[u64; Kind::LISTED.len()], Error> {
        let mut counts = [0; Kind::LISTED.len()];
        let mut votes = try_vec(Vote::default(), (view.columns * view.rows) as usize)?;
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
        if view.cell_chunks > 8 && style == Style::Flat || view.cell_chunks > 32 {
            for (cell, kind) in cells.clone() {
                canvas.paint(INSET + cell - Point::new(2, 2), 5, 5, |x, y| kind.ink_at(x, y));
            }
        }
        cells.clone().for_each(|(cell, kind)| {
            draw_cell(canvas, INSET + cell * view.cell_pixels, view.cell_pixels, kind, style);
        });
        // Small cells get a larger mark, as long as the marks leave most of the land in sight.
        let pixels = u64::from((view.width() * view.height()).unsigned_abs());
        if view.cell_pixels < MARK && counts[Kind::Given as usize] < pixels / 1000 {
            let inset = INSET + Point::new_equal((view.cell_pixels - MARK) / 2);
            for (cell, kind) in cells.filter(|&(_, kind)| kind == Kind::Given) {
                draw_cell(canvas, inset + cell * view.cell_pixels, MARK, kind, style);
            }
        }
        Ok(counts)
    }
}

/// Boyer and Moore's majority vote among the chunks of one pixel. A spot given out always shows.
#[derive(Clone, Copy, Default)]
pub(crate) struct Vote {
    leader: Option<Kind>,
    lead: u16,
}

impl Vote {
    pub(crate) fn leader(self) -> Option<Kind> {
        self.leader
    }

    #[inline]
    pub(crate) fn cast(&mut self, kind: Kind) {
        match self.leader {
            Some(Kind::Given) => {}
            Some(leader) if leader == kind => self.lead = self.lead.saturating_add(1),
            Some(_) if self.lead > 0 && kind != Kind::Given => self.lead -= 1,
            _ => *self = Self { leader: Some(kind), lead: 1 },
        }
    }
}
