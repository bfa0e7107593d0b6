//! Where an area's landings may lie, and how they are spread.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use rtp_curve::Figure;
use rtp_sampler::Stride;
use rtp_survey::{ColumnMask, SharedFigure, Site, Survey, Zone};

use super::order::Order;
use super::weights::Weights;

/// A part of the world to draw spots from, and the order in which to draw them. The default is
/// [`everywhere`](Self::everywhere).
///
/// ```
/// use tess_rtp_engine::{Area, Order, Rect, Shape};
///
/// let ring = Area::within(Shape::circle((0, 0), 5_000)?.with_hole(500)?).clearance(100);
/// let strip = Area::within(Rect::new((-9_000, -100), (9_000, 100))).order(Order::Reject);
/// # Ok::<(), rtp_curve::ShapeError>(())
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct Area {
    pub(crate) figure: Option<SharedFigure>,
    pub(crate) order: Order,
    pub(crate) stride: Stride,
    pub(crate) clearance: u32,
    pub(crate) min_distance: u32,
    pub(crate) reuse_after: Option<Duration>,
    pub(crate) weights: Weights,
    pub(crate) asks_host: bool,
}

impl Area {
    /// Everything inside the world border.
    pub fn everywhere() -> Self {
        Self::default()
    }

    /// What lies inside both the border and a figure, which is measured in blocks.
    pub fn within(figure: impl Figure + Send + Sync + 'static) -> Self {
        Self { figure: Some(Arc::new(figure)), ..Self::default() }
    }

    /// [`within`](Self::within) the figure if there is one, and else [`everywhere`](Self::everywhere).
    pub fn new(figure: Option<impl Figure + Send + Sync + 'static>) -> Self {
        figure.map_or_else(Self::everywhere, Self::within)
    }

    /// Sets the order of draws. The default is [`Order::Even`].
    pub fn order(self, order: impl Into<Order>) -> Self {
        Self { order: order.into(), ..self }
    }

    /// Sets the order back to [`Order::Even`].
    pub fn even(self) -> Self {
        self.order(Order::Even)
    }

    /// Gives no spot nearer than this many blocks to any column of a chunk that was given out. For a
    /// [`Ledger`](crate::Ledger) or a picker those are the chunks of its record and not its own spots, which
    /// [`min_distance`](Self::min_distance) keeps apart.
    pub fn clearance(self, blocks: u32) -> Self {
        Self { clearance: blocks, ..self }
    }

    /// Keeps each spot at least this many blocks on the map from the spots before it in this run. Chunks passed
    /// over stay available to later runs.
    pub fn min_distance(self, blocks: u32) -> Self {
        Self { min_distance: blocks, ..self }
    }

    /// Lets a [`Ledger`](crate::Ledger) or a picker that has no fresh chunk left give one again that was last given
    /// out so long ago, oldest first, if it still passes the rule. By default none comes again, and teams never do.
    pub fn reuse_after(self, age: impl Into<Option<Duration>>) -> Self {
        Self { reuse_after: age.into(), ..self }
    }

    /// Makes some chunks come sooner than others, in any order.
    pub fn weights(self, weights: Weights) -> Self {
        Self { weights, ..self }
    }

    /// Sets the stride of [`Order::Accumulate`].
    pub fn stride(self, stride: Stride) -> Self {
        Self { stride, ..self }
    }

    /// Also draws chunks that are ungenerated or unsaved, and asks the host for them through
    /// [`Engine::next_request`](crate::Engine::next_request). By default they are skipped.
    pub fn ask_host(self, asks_host: bool) -> Self {
        Self { asks_host, ..self }
    }

    /// Its figure, in blocks. `None` is everywhere.
    pub fn figure(&self) -> Option<&SharedFigure> {
        self.figure.as_ref()
    }

    /// A survey of the site within this area.
    pub fn survey<'a>(&self, site: &'a Site) -> Survey<'a> {
        match &self.figure {
            Some(figure) => Survey::new(site).within(Arc::clone(figure)),
            None => Survey::new(site),
        }
    }

    /// The columns that the figure and a site's [mask](Site::mask) leave.
    pub fn zone<'a>(&'a self, mask: &'a ColumnMask) -> Zone<'a> {
        Zone::new(self.figure.as_ref(), mask)
    }

    pub(crate) fn is_even(&self) -> bool {
        self.order == Order::Even
    }

    /// For a run with no end, whose spots are too many to keep: its chunks stand for them.
    pub(crate) fn endless(self) -> Self {
        Self { clearance: self.clearance.max(self.min_distance), min_distance: 0, ..self }
    }
}

impl fmt::Debug for Area {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Area")
            .field("bounds", &self.figure.as_ref().map(|figure| figure.bounds()))
            .field("order", &self.order)
            .field("clearance", &self.clearance)
            .field("min_distance", &self.min_distance)
            .field("weights", &self.weights)
            .finish_non_exhaustive()
    }
}
