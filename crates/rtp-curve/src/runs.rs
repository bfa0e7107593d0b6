//! From a figure to the runs of keys in it, at a cost that follows its outline and not its area.

use core::ops::Range;

use crate::{Curve, Key, Overlap, Rect, spiral};

/// The smallest piece that [`Curve::for_each_run`] tells apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Grain {
    /// A chunk counts unless it is wholly outside the figure.
    Chunk,
    /// A tile counts, with all its keys, unless it is wholly outside the figure.
    Tile,
}

impl Curve {
    /// Calls `visit` with each longest run of keys in a figure, in ascending order.
    ///
    /// The figure is what lies within `bounds` and, by `overlap`, not outside; both speak of chunks.
    /// `overlap` is asked only about rectangles within the bounds. What the curve does not reach is left out.
    ///
    /// ```
    /// use rtp_curve::{Curve, Grain, Shape};
    ///
    /// let shape = Shape::square((500, -20), 10)?;
    /// let mut keys = 0;
    /// Curve::REGIONS.for_each_run(shape.bounds(), Grain::Chunk, |rect| shape.overlap(rect), |run| {
    ///     keys += run.end - run.start;
    /// });
    /// assert_eq!(keys, 21 * 21);
    /// # Ok::<(), rtp_curve::ShapeError>(())
    /// ```
    pub fn for_each_run(
        self,
        bounds: Rect,
        grain: Grain,
        overlap: impl FnMut(Rect) -> Overlap,
        visit: impl FnMut(Range<u64>),
    ) {
        let mut walk = Walk { curve: self, bounds, grain, overlap, visit, open: 0..0 };
        let central = Line { index: 0, start: (0, 0), heading: (1, 0), len: 1 };
        let overlap = walk.judge_tiles(central.rect());
        walk.line(central, overlap);
        walk.rings(1, self.last_ring());
        walk.flush();
    }
}

/// Consecutive tiles along one side of a ring.
#[derive(Clone, Copy)]
struct Line {
    index: u64,
    start: (i32, i32),
    heading: (i32, i32),
    len: i32,
}

impl Line {
    #[inline]
    fn tile(self, steps: i32) -> (i32, i32) {
        (self.start.0 + steps * self.heading.0, self.start.1 + steps * self.heading.1)
    }

    #[inline]
    fn rect(self) -> Rect {
        Rect::new(self.start, self.tile(self.len - 1))
    }

    #[inline]
    fn halves(self) -> [Self; 2] {
        let half = self.len / 2;
        let index = self.index + half as u64;
        [
            Self { len: half, ..self },
            Self { index, start: self.tile(half), len: self.len - half, ..self },
        ]
    }
}

/// Halves whatever the figure's outline crosses: bands of rings, then lines of tiles, then squares of chunks.
struct Walk<O, V> {
    curve: Curve,
    bounds: Rect,
    grain: Grain,
    overlap: O,
    visit: V,
    /// The run that the next keys may still extend.
    open: Range<u64>,
}

impl<O: FnMut(Rect) -> Overlap, V: FnMut(Range<u64>)> Walk<O, V> {
    /// Rings `first..=last`, with `first` above zero.
    fn rings(&mut self, first: u32, last: u32) {
        let tiles = spiral::tiles_within(first - 1)..spiral::tiles_within(last);
        let (near, far) = (first as i32, last as i32);
        let sides = [
            Rect::new((near, 1 - near), (far, far)),
            Rect::new((near - 1, near), (-far, far)),
            Rect::new((-near, near - 1), (-far, -far)),
            Rect::new((1 - near, -near), (far, -far)),
        ];
        match sides.map(|side| self.judge_tiles(side)) {
            [Overlap::Outside, Overlap::Outside, Overlap::Outside, Overlap::Outside] => {}
            [Overlap::Inside, Overlap::Inside, Overlap::Inside, Overlap::Inside] => {
                self.take_tiles(tiles);
            }
            overlaps if first == last => {
                let len = 2 * near;
                let starts =
                    [(near, 1 - near), (near - 1, near), (-near, near - 1), (1 - near, -near)];
                let headings = [(0, 1), (-1, 0), (0, -1), (1, 0)];
                for side in 0..4 {
                    let index = tiles.start + side as u64 * len as u64;
                    let line = Line { index, start: starts[side], heading: headings[side], len };
                    self.line(line, overlaps[side]);
                }
            }
            _ => {
                let middle = first.midpoint(last);
                self.rings(first, middle);
                self.rings(middle + 1, last);
            }
        }
    }

    fn line(&mut self, line: Line, overlap: Overlap) {
        match overlap {
            Overlap::Outside => {}
            Overlap::Partly if line.len > 1 => {
                let halves = line.halves();
                // Judging both before going into either lets the processor work on the two at once.
                let overlaps =
                    [self.judge_tiles(halves[0].rect()), self.judge_tiles(halves[1].rect())];
                self.line(halves[0], overlaps[0]);
                self.line(halves[1], overlaps[1]);
            }
            Overlap::Partly if self.grain == Grain::Chunk => {
                let edge = self.curve.edge();
                self.quarters(line.index * edge.area(), edge.chunks() as i32 / 2);
            }
            Overlap::Partly | Overlap::Inside => {
                self.take_tiles(line.index..line.index + line.len as u64);
            }
        }
    }

    /// Four squares of `side` chunks from key `start` on: a Hilbert curve fills each before the next.
    fn quarters(&mut self, start: u64, side: i32) {
        let (center, area) = (self.curve.center(), (side * side) as u64);
        for start in (0..4).map(|quarter| start + quarter * area) {
            let Some(chunk) = self.curve.chunk(Key::new(start)) else { return };
            let x = center.x + ((chunk.x - center.x) & -side);
            let z = center.z + ((chunk.z - center.z) & -side);
            match self.judge(Rect::new((x, z), (x + side - 1, z + side - 1))) {
                Overlap::Outside => {}
                Overlap::Partly if side > 1 => self.quarters(start, side / 2),
                Overlap::Partly | Overlap::Inside => self.take(start..start + area),
            }
        }
    }

    #[inline]
    fn judge_tiles(&mut self, tiles: Rect) -> Overlap {
        let (center, edge) = (self.curve.center(), self.curve.edge().chunks() as i32);
        let corner = |x, z, inset| (center.x + x * edge + inset, center.z + z * edge + inset);
        let first = corner(tiles.min_x(), tiles.min_z(), 0);
        self.judge(Rect::new(first, corner(tiles.max_x(), tiles.max_z(), edge - 1)))
    }

    #[inline]
    fn judge(&mut self, chunks: Rect) -> Overlap {
        match self.bounds.intersection(chunks) {
            None => Overlap::Outside,
            Some(part) if part == chunks => (self.overlap)(part),
            Some(part) => (self.overlap)(part).and(Overlap::Partly),
        }
    }

    fn take_tiles(&mut self, tiles: Range<u64>) {
        let area = self.curve.edge().area();
        self.take(tiles.start * area..tiles.end * area);
    }

    fn take(&mut self, keys: Range<u64>) {
        if keys.start != self.open.end {
            self.flush();
            self.open.start = keys.start;
        }
        self.open.end = keys.end;
    }

    fn flush(&mut self) {
        if !self.open.is_empty() {
            (self.visit)(self.open.clone());
        }
    }
}
