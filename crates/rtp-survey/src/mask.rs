//! The columns that are open to landings in every area.

use std::sync::Arc;

use rtp_curve::RectIndex;
use rtp_curve::{Figure, Overlap, Rect};

/// The game lets no border reach further.
const WORLD: Rect = Rect::new((-29_999_984, -29_999_984), (29_999_983, 29_999_983));

/// A figure that workers can share.
pub type SharedFigure = Arc<dyn Figure + Send + Sync>;

/// The world border, the exclusions, and the figures that the host keeps landings in or out of.
#[derive(Clone)]
pub struct ColumnMask {
    /// `None` if no column is inside.
    pub(crate) border: Option<Rect>,
    pub(crate) exclusions: Arc<RectIndex<()>>,
    /// Landings lie inside all of these.
    pub within: Vec<SharedFigure>,
    /// Landings lie in none of these.
    pub kept_out: Vec<SharedFigure>,
}

impl Default for ColumnMask {
    fn default() -> Self {
        let (within, kept_out) = Default::default();
        Self { border: Some(WORLD), exclusions: Arc::default(), within, kept_out }
    }
}

impl ColumnMask {
    /// `None` is the widest border of the game.
    pub fn set_border(&mut self, border: Option<Rect>) {
        self.border = border.unwrap_or(WORLD).intersection(WORLD);
    }

    /// How much of these columns is excluded or kept out of. In doubt it is `Partly`, as for a [`Figure`].
    pub fn barred(&self, columns: Rect) -> Overlap {
        let exclusions = &self.exclusions;
        let excluded = match exclusions.hull().and_then(|hull| hull.intersection(columns)) {
            None => Overlap::Outside,
            // A look-up costs as much as its rectangle is large.
            Some(near) if near.width().max(near.depth()) > 512 => Overlap::Partly,
            Some(near) => exclusions
                .touching(near)
                .fold(Overlap::Outside, |so_far, (rect, ())| so_far.or(rect.overlap(columns))),
        };
        self.kept_out.iter().fold(excluded, |so_far, figure| so_far.or(figure.overlap(columns)))
    }

    /// Adds to the exclusions.
    pub fn exclude(&mut self, rects: impl IntoIterator<Item = Rect>) {
        let exclusions = Arc::make_mut(&mut self.exclusions);
        rects.into_iter().for_each(|rect| exclusions.insert(rect, ()));
    }

    /// Whether one is a clone of the other, or made of the same shared parts. Equal figures that were made
    /// apart count as different.
    pub fn is_same(&self, other: &Self) -> bool {
        let same = |ours: &[SharedFigure], theirs: &[SharedFigure]| {
            ours.len() == theirs.len() && ours.iter().zip(theirs).all(|(a, b)| Arc::ptr_eq(a, b))
        };
        self.border == other.border
            && (Arc::ptr_eq(&self.exclusions, &other.exclusions)
                || (self.exclusions.hull().is_none() && other.exclusions.hull().is_none()))
            && same(&self.within, &other.within)
            && same(&self.kept_out, &other.kept_out)
    }

    /// Removes all exclusions.
    pub fn clear_exclusions(&mut self) {
        self.exclusions = Arc::default();
    }
}

impl std::fmt::Debug for ColumnMask {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("ColumnMask").field("border", &self.border).finish_non_exhaustive()
    }
}
