//! The edges of a polygon under a tree of bounding rectangles, with exact tests on them.

use alloc::vec::Vec;

use crate::Rect;

/// A line segment, with both its ends.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    pub(crate) from: (i32, i32),
    pub(crate) to: (i32, i32),
}

impl Edge {
    pub(crate) fn bounds(self) -> Rect {
        Rect::new(self.from, self.to)
    }

    /// 1 or -1 for the side of the edge's line that a point is on, and 0 if it is on the line.
    #[inline]
    pub(crate) fn side(self, point: (i32, i32)) -> i32 {
        let offset = |(x, z): (i32, i32)| {
            [i64::from(x) - i64::from(self.from.0), i64::from(z) - i64::from(self.from.1)]
                .map(i128::from)
        };
        let ([along_x, along_z], [x, z]) = (offset(self.to), offset(point));
        (along_x * z - along_z * x).signum() as i32
    }

    /// Whether the two share a point.
    pub(crate) fn meets(self, other: Self) -> bool {
        self.bounds().intersection(other.bounds()).is_some()
            && self.side(other.from) * self.side(other.to) <= 0
            && other.side(self.from) * other.side(self.to) <= 0
    }

    /// Whether the edge's line passes through or touches the rectangle.
    #[inline]
    pub(crate) fn line_meets(self, rect: Rect) -> bool {
        let (west, east, north, south) = (rect.min_x(), rect.max_x(), rect.min_z(), rect.max_z());
        let corners = [(west, north), (east, north), (east, south), (west, south)];
        corners.map(|corner| self.side(corner)).iter().sum::<i32>().abs() < 4
    }
}

/// A closed chain of edges. Neighbours in the chain are near each other, so halving it makes a fair index.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Edges {
    pub(crate) corners: Vec<(i32, i32)>,
    /// Node 1 is the root, node n lies around nodes 2n and 2n + 1, and the second half are the edges' own.
    nodes: Vec<Rect>,
}

impl Edges {
    /// There must be a corner.
    pub(crate) fn new(corners: Vec<(i32, i32)>) -> Self {
        let count = corners.len();
        let mut edges = Self { corners, nodes: Vec::new() };
        edges.nodes = (0..2 * count).map(|node| edges.get(node % count).bounds()).collect();
        for node in (1..count).rev() {
            edges.nodes[node] = edges.nodes[2 * node].hull(edges.nodes[2 * node + 1]);
        }
        edges
    }

    pub(crate) fn bounds(&self) -> Rect {
        self.nodes[1]
    }

    /// The edge that starts at this corner.
    #[inline]
    pub(crate) fn get(&self, index: usize) -> Edge {
        let to = *self.corners.get(index + 1).unwrap_or(&self.corners[0]);
        Edge { from: self.corners[index], to }
    }

    /// The number of an edge whose bounds meet `rect` and that passes `test`.
    #[inline]
    pub(crate) fn find(
        &self,
        rect: Rect,
        mut test: impl FnMut(usize, Edge) -> bool,
    ) -> Option<usize> {
        self.find_under(1, rect, &mut test)
    }

    fn find_under(
        &self,
        node: usize,
        rect: Rect,
        test: &mut impl FnMut(usize, Edge) -> bool,
    ) -> Option<usize> {
        self.nodes[node].intersection(rect)?;
        match node.checked_sub(self.corners.len()) {
            Some(index) => test(index, self.get(index)).then_some(index),
            None => self
                .find_under(2 * node, rect, test)
                .or_else(|| self.find_under(2 * node + 1, rect, test)),
        }
    }
}
