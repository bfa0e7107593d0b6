//! Any outline on the map.

use crate::{Overlap, Rect, Shape};

/// A set of cells that can say how much of a rectangle it holds. The unit is the caller's.
///
/// Callers ask about large rectangles first and split those that are [`Partly`](Overlap::Partly)
/// inside, so the cost of a figure follows the length of its edge and not its area.
///
/// ```
/// use rtp_curve::{Figure, Overlap, Rect};
///
/// /// The land east of a river.
/// struct EastOf(i32);
///
/// impl Figure for EastOf {
///     fn bounds(&self) -> Rect {
///         Rect::new((self.0, i32::MIN), (i32::MAX, i32::MAX))
///     }
///
///     fn overlap(&self, rect: Rect) -> Overlap {
///         self.bounds().overlap(rect)
///     }
/// }
///
/// assert!(EastOf(100).contains(250, -7));
/// assert_eq!(EastOf(100).overlap(Rect::new((0, 0), (150, 9))), Overlap::Partly);
/// ```
pub trait Figure {
    /// A rectangle that holds every cell of the figure.
    fn bounds(&self) -> Rect;

    /// How much of `rect` lies in the figure.
    ///
    /// `Inside` and `Outside` must be true of every cell. `Partly` is the answer when in doubt,
    /// but never for a single cell.
    fn overlap(&self, rect: Rect) -> Overlap;

    /// Whether the cell lies in the figure.
    fn contains(&self, x: i32, z: i32) -> bool {
        self.overlap(Rect::cell(x, z)) == Overlap::Inside
    }
}

impl Figure for Rect {
    fn bounds(&self) -> Rect {
        *self
    }

    #[inline]
    fn overlap(&self, rect: Rect) -> Overlap {
        Rect::overlap(*self, rect)
    }
}

impl Figure for Shape {
    fn bounds(&self) -> Rect {
        Shape::bounds(*self)
    }

    #[inline]
    fn overlap(&self, rect: Rect) -> Overlap {
        Shape::overlap(*self, rect)
    }
}

macro_rules! forward {
    ($($(#[$attribute:meta])* $pointer:ty),*) => {$(
        $(#[$attribute])*
        impl<F: Figure + ?Sized> Figure for $pointer {
            fn bounds(&self) -> Rect {
                (**self).bounds()
            }

            #[inline]
            fn overlap(&self, rect: Rect) -> Overlap {
                (**self).overlap(rect)
            }

            #[inline]
            fn contains(&self, x: i32, z: i32) -> bool {
                (**self).contains(x, z)
            }
        }
    )*};
}

forward!(
    &F,
    alloc::boxed::Box<F>,
    #[cfg(target_has_atomic = "ptr")]
    alloc::sync::Arc<F>
);
