//! Polygons, concave too, exact in integers.

use alloc::vec::Vec;

use crate::edges::{Edge, Edges};
use crate::frame::{Frame, Solid};
use crate::{Figure, Outline, Overlap, Rect};

/// Why corners make no [`Polygon`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PolygonError {
    /// There are fewer than three corners.
    #[error("a polygon needs at least 3 different corners, and this has {0}")]
    TooFewCorners(usize),
    /// There are more than [`Polygon::MAX_CORNERS`].
    #[error("a polygon may have at most {} corners", Polygon::MAX_CORNERS)]
    TooManyCorners,
    /// All the corners lie on one line.
    #[error("the polygon's corners all lie on one line")]
    Flat,
    /// Two edges cross, touch or overlap. Each is given by its two ends.
    #[error(
        "the polygon crosses itself: the edge from {},{} to {},{} meets the one from {},{} to {},{}",
        .0[0].0, .0[0].1, .0[1].0, .0[1].1, .1[0].0, .1[0].1, .1[1].0, .1[1].1
    )]
    Crossing([(i32, i32); 2], [(i32, i32); 2]),
}

/// The cells inside a closed chain of straight edges, and those on the edges.
///
/// The unit is the caller's. The corners may run either way round.
///
/// ```
/// use rtp_curve::{Figure, Polygon};
///
/// let corner = Polygon::new([(0, 0), (60, 0), (60, 10), (10, 10), (10, 60), (0, 60)])?;
/// assert!(corner.contains(60, 5) && !corner.contains(11, 11));
/// assert!(Polygon::new([(0, 0), (9, 9), (9, 0), (0, 9)]).is_err()); // it crosses itself
/// # Ok::<(), rtp_curve::PolygonError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Polygon {
    edges: Edges,
    hole: Option<Solid>,
}

impl Polygon {
    /// The most corners that [`new`](Self::new) takes. The search for a crossing can take their square in steps.
    pub const MAX_CORNERS: usize = 4096;

    /// The polygon with these corners, each `(x, z)`. A corner given twice in a row counts once, and so does
    /// the first if it is repeated at the end.
    ///
    /// # Errors
    ///
    /// If there are too few or too many corners, they lie on one line, or the outline crosses or touches itself.
    pub fn new(corners: impl IntoIterator<Item = (i32, i32)>) -> Result<Self, PolygonError> {
        let mut corners: Vec<_> = corners.into_iter().collect();
        corners.dedup();
        if corners.len() > 1 && corners.first() == corners.last() {
            corners.pop();
        }
        if corners.len() > Self::MAX_CORNERS {
            return Err(PolygonError::TooManyCorners);
        }
        let polygon = Self::even_odd(corners)?;
        let edges = &polygon.edges;
        if edges.corners.iter().all(|corner| edges.get(0).side(*corner) == 0) {
            return Err(PolygonError::Flat);
        }
        match crossing(edges) {
            Some([a, b]) => Err(PolygonError::Crossing([a.from, a.to], [b.from, b.to])),
            None => Ok(polygon),
        }
    }

    /// The figure of any chain of corners, even one that crosses itself. It holds the cells on its edges, and
    /// those from which a ray crosses an odd number of edges.
    ///
    /// ```
    /// # use rtp_curve::{Figure, Polygon};
    /// let bow_tie = Polygon::even_odd([(0, 0), (10, 10), (10, 0), (0, 10)])?;
    /// assert!(bow_tie.contains(1, 5) && !bow_tie.contains(5, 1));
    /// # Ok::<(), rtp_curve::PolygonError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If there are fewer than three corners.
    pub fn even_odd(corners: impl IntoIterator<Item = (i32, i32)>) -> Result<Self, PolygonError> {
        let corners: Vec<_> = corners.into_iter().collect();
        if corners.len() < 3 {
            return Err(PolygonError::TooFewCorners(corners.len()));
        }
        Ok(Self { edges: Edges::new(corners), hole: None })
    }

    /// This polygon without the cells nearer to `center` than `radius`. Zero means no hole.
    #[must_use]
    pub fn with_hole(self, center: (i32, i32), radius: u32) -> Self {
        let (frame, radii) = (Frame::new(center), (radius, radius));
        let hole = Solid { frame, outline: Outline::Circle, radii, closed: false };
        Self { hole: (radius > 0).then_some(hole), ..self }
    }

    /// The corners, each `(x, z)`.
    pub fn corners(&self) -> &[(i32, i32)] {
        &self.edges.corners
    }

    /// Whether a ray to the east from a cell that is on no edge crosses an odd number of them.
    fn encloses(&self, x: i32, z: i32) -> bool {
        let mut inside = false;
        self.edges.find(Rect::new((x, z), (i32::MAX, z)), |_, edge| {
            let southward = edge.to.1 > z;
            inside ^= (edge.from.1 > z) != southward && (edge.side((x, z)) > 0) == southward;
            false
        });
        inside
    }
}

impl Figure for Polygon {
    fn bounds(&self) -> Rect {
        self.edges.bounds()
    }

    fn overlap(&self, rect: Rect) -> Overlap {
        let (x, z) = (rect.min_x(), rect.min_z());
        let solid = match self.edges.find(rect, |_, edge| edge.line_meets(rect)) {
            Some(_) if rect == Rect::cell(x, z) => Overlap::Inside,
            Some(_) => Overlap::Partly,
            None if self.encloses(x, z) => Overlap::Inside,
            None => Overlap::Outside,
        };
        self.hole.map_or(solid, |hole| solid.and(!hole.overlap(rect)))
    }
}

/// Two edges that share a point other than the corner between neighbours. Neighbours need no test: where one
/// folds back on the other, the next edge starts or ends on one of them.
fn crossing(edges: &Edges) -> Option<[Edge; 2]> {
    let count = edges.corners.len();
    (0..count).find_map(|first| {
        let edge = edges.get(first);
        let apart = |second: usize| second > first + 1 && (second + 1) % count != first;
        let second =
            edges.find(edge.bounds(), |second, other| apart(second) && edge.meets(other))?;
        Some([edge, edges.get(second)])
    })
}
