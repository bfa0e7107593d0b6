//! Where an area's landings may lie, and the order in which they are drawn.

use std::fmt;
use std::sync::Arc;

use rtp_curve::{Figure, Shape};
use rtp_sampler::{Order, Stride};
use rtp_survey::internal::{ColumnMask, SharedFigure, Zone};

/// A part of the world to draw spots from, and the order in which to draw them.
///
/// ```
/// use tess_rtp_engine::{Area, Order, Rect, Shape};
///
/// let ring = Area::within(Shape::circle((0, 0), 5_000)?.with_hole(500)?).order(Order::Lattice);
/// let strip = Area::within(Rect::new((-9_000, -100), (9_000, 100))); // or any other `Figure`
/// # Ok::<(), rtp_curve::ShapeError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Area<F = Shape> {
    pub(crate) figure: Option<F>,
    pub(crate) order: Order,
    pub(crate) stride: Stride,
    pub(crate) asks_host: bool,
}

impl Area {
    /// Everything inside the world border.
    pub fn everywhere() -> Self {
        Self::new(None)
    }
}

impl Default for Area {
    fn default() -> Self {
        Self::everywhere()
    }
}

impl<F: Figure + Send + Sync + 'static> Area<F> {
    /// What lies inside both the border and a figure, which is measured in blocks.
    pub fn within(figure: F) -> Self {
        Self::new(Some(figure))
    }

    /// [`within`](Self::within) the figure if there is one, and else [`everywhere`](Area::everywhere).
    pub fn new(figure: Option<F>) -> Self {
        Self { figure, order: Order::default(), stride: Stride::default(), asks_host: false }
    }

    /// Sets the order of draws.
    pub fn order(self, order: Order) -> Self {
        Self { order, ..self }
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

    pub(crate) fn into_plan(self) -> Plan {
        let Self { figure, order, stride, asks_host } = self;
        Area { figure: figure.map(AnyFigure::new), order, stride, asks_host }
    }
}

/// An area as the engine keeps it, whatever the type of its figure.
pub(crate) type Plan = Area<AnyFigure>;

impl Plan {
    pub(crate) fn zone<'a>(&'a self, mask: &'a ColumnMask) -> Zone<'a> {
        Zone::new(self.figure.as_ref().map(|figure| &figure.0), mask)
    }
}

#[derive(Clone)]
pub(crate) struct AnyFigure(SharedFigure);

impl AnyFigure {
    pub(crate) fn new(figure: impl Figure + Send + Sync + 'static) -> Self {
        Self(Arc::new(figure))
    }

    pub(crate) fn shared(&self) -> SharedFigure {
        self.0.clone()
    }
}

impl fmt::Debug for AnyFigure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Figure").field(&self.0.bounds()).finish()
    }
}
