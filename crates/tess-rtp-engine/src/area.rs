//! Where an area's landings may lie, and the order in which they are drawn.

use std::fmt;
use std::sync::Arc;

use rtp_curve::{Figure, Shape};
use rtp_sampler::{Order, Stride};
use rtp_survey::internal::{ColumnMask, SharedFigure, Zone};

use crate::weights::Weights;

/// A part of the world to draw spots from, and the order in which to draw them.
///
/// ```
/// use tess_rtp_engine::{Area, Rect, Shape};
///
/// let ring = Area::within(Shape::circle((0, 0), 5_000)?.with_hole(500)?).even().clearance(100);
/// let strip = Area::within(Rect::new((-9_000, -100), (9_000, 100))); // or any other `Figure`
/// # Ok::<(), rtp_curve::ShapeError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Area<F = Shape, W = ()> {
    pub(crate) figure: Option<F>,
    pub(crate) order: Order,
    pub(crate) stride: Stride,
    pub(crate) even: bool,
    pub(crate) clearance: u32,
    pub(crate) weights: W,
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
        let (order, stride) = Default::default();
        Self { figure, order, stride, even: false, clearance: 0, weights: (), asks_host: false }
    }
}

impl<F: Figure + Send + Sync + 'static, W: Into<Weights>> Area<F, W> {
    /// Sets the order of draws, in place of the [even](Self::even) one.
    pub fn order(self, order: Order) -> Self {
        Self { order, even: false, ..self }
    }

    /// Draws in the even order: each spot lies far from all chunks given out before, and there is no grid to
    /// guess. See [`EvenSampler`](rtp_sampler::EvenSampler).
    pub fn even(self) -> Self {
        Self { even: true, ..self }
    }

    /// Gives no spot nearer than this many blocks to any column of a chunk that was given out. For a
    /// [`Picker`](crate::Picker) those are the chunks of its record and not its own spots, which
    /// [`min_distance`](crate::PickerBuilder::min_distance) keeps apart.
    pub fn clearance(self, blocks: u32) -> Self {
        Self { clearance: blocks, ..self }
    }

    /// Makes some chunks come sooner than others, in any order.
    pub fn weights(self, weights: Weights) -> Area<F, Weights> {
        self.map(|figure| figure, |_| weights)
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
        self.map(AnyFigure::new, Into::into)
    }

    fn map<G, V>(
        self,
        to_figure: impl FnOnce(F) -> G,
        to_weights: impl FnOnce(W) -> V,
    ) -> Area<G, V> {
        let Self { figure, order, stride, even, clearance, weights, asks_host } = self;
        let (figure, weights) = (figure.map(to_figure), to_weights(weights));
        Area { figure, order, stride, even, clearance, weights, asks_host }
    }
}

/// An area as the engine keeps it, whatever the type of its figure.
pub(crate) type Plan = Area<AnyFigure, Weights>;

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
