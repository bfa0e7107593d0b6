//! The ways to make a sampler.

use rand_core::Rng;
use rtp_curve::{Curve, Shape};
use rtp_runtable::RunTable;

use crate::area::{Boundary, check_len};
use crate::epoch::Settings;
use crate::{Error, Order, Sampler, Stride};

/// The options of a [`Sampler`], from [`Sampler::builder`] or [`Sampler::shape_builder`].
///
/// ```
/// use rtp_sampler::{Curve, Order, RunTable, Sampler, Seed};
///
/// // Four region files, with one chunk of each in every phase.
/// let builder = Sampler::builder(Curve::REGIONS, RunTable::new(4 * 1024));
/// let mut sampler = builder.order(Order::Lattice).build(&mut Seed::new(1))?;
/// assert_eq!(sampler.draws().take_while(|candidate| candidate.phase == 0).count(), 4);
/// # Ok::<(), rtp_sampler::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct SamplerBuilder {
    curve: Curve,
    area: Area,
    order: Order,
    stride: Stride,
    table_is_marks: bool,
}

#[derive(Clone, Debug)]
enum Area {
    Table(RunTable),
    Shape(Shape),
}

impl Sampler {
    /// A sampler of the disc of `radius` chunks around the chunk `(x, z)`.
    ///
    /// # Errors
    ///
    /// If the radius is zero, or as [`new`](Self::new).
    pub fn circle<R: Rng + ?Sized>(
        center: (i32, i32),
        radius: u32,
        rng: &mut R,
    ) -> Result<Self, Error> {
        Self::new(Shape::circle(center, radius)?, rng)
    }

    /// A sampler of a shape of chunks, on the curve [around](Curve::around) it and with the default options.
    ///
    /// # Errors
    ///
    /// If the radius is beyond [`Curve::REACH`], or the centre beyond [`Curve::MAX_CENTER`].
    pub fn new<R: Rng + ?Sized>(shape: Shape, rng: &mut R) -> Result<Self, Error> {
        Self::shape_builder(Curve::around(shape)?, shape).build(rng)
    }

    /// Starts a sampler of the keys that `table` does not cover. The table may be shorter than the curve.
    pub fn builder(curve: Curve, table: RunTable) -> SamplerBuilder {
        SamplerBuilder::new(curve, Area::Table(table))
    }

    /// Starts a sampler of a shape of chunks. It draws nothing outside the shape, at any radius and whatever
    /// is unmarked.
    pub fn shape_builder(curve: Curve, shape: Shape) -> SamplerBuilder {
        SamplerBuilder::new(curve, Area::Shape(shape))
    }
}

impl SamplerBuilder {
    fn new(curve: Curve, area: Area) -> Self {
        Self {
            curve,
            area,
            order: Order::default(),
            stride: Stride::default(),
            table_is_marks: false,
        }
    }

    /// Sets the order. The default is [`Order::Accumulate`].
    pub fn order(self, order: Order) -> Self {
        Self { order, ..self }
    }

    /// Sets the stride, which only [`Order::Accumulate`] uses. The default is [`Stride::Adaptive`].
    pub fn stride(self, stride: Stride) -> Self {
        Self { stride, ..self }
    }

    /// Says that the keys which the table covers are marks, such as bad chunks learned earlier, and not the edge
    /// of the area. [`Sampler::expand_to`] then carries them over, and the sampler keeps no copy of the table.
    pub fn table_is_marks(self) -> Self {
        Self { table_is_marks: true, ..self }
    }

    /// Starts epoch 0, keyed by one `u64` from `rng`.
    ///
    /// # Errors
    ///
    /// If the table or the shape goes beyond the curve.
    pub fn build<R: Rng + ?Sized>(self, rng: &mut R) -> Result<Sampler, Error> {
        let (table, boundary) = match self.area {
            Area::Table(table) if self.table_is_marks => (table, Boundary::None),
            Area::Table(table) => (table.clone(), Boundary::Table(table)),
            Area::Shape(shape) => {
                let boundary = Boundary::of_shape(self.curve, shape)?;
                (boundary.outside().cloned().unwrap_or(RunTable::new(0)), boundary)
            }
        };
        let settings = Settings {
            curve: self.curve,
            order: self.order,
            stride: self.stride,
            key: rng.next_u64(),
        };
        check_len(self.curve, &table)?;
        Ok(Sampler::start(settings, table, boundary))
    }
}
