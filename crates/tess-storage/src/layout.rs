//! Joins a shape and a schema, which know nothing of each other, into the type of a page.

use crate::{Columns, Field, Has, Len, Schema, Shape};

/// A [`Shape`] that pages can be sized by, as each from [`shape!`](crate::shape) is.
///
/// This is the bound for code that is generic over worlds.
pub trait PagedShape: Shape<Len: PageLen> {}

impl<S: Shape<Len: PageLen>> PagedShape for S {}

/// The inline arrays of one chunk: the struct that [`schema!`](crate::schema) declared as `F`, with
/// one element for each tile of a chunk of `S`.
pub type PageColumns<S, F> = <<S as Shape>::Len as PageLen>::Columns<F>;

/// Stable Rust cannot size an array by an associated constant, but it can take `N` out of `Len<N>`.
pub trait PageLen {
    type Columns<F: Schema>: Columns;

    fn column<F: Has<T>, T: Field>(columns: &Self::Columns<F>) -> &[T::Value];

    fn column_mut<F: Has<T>, T: Field>(columns: &mut Self::Columns<F>) -> &mut [T::Value];
}

impl<const N: usize> PageLen for Len<N> {
    type Columns<F: Schema> = F::Columns<N>;

    #[inline]
    fn column<F: Has<T>, T: Field>(columns: &F::Columns<N>) -> &[T::Value] {
        F::column(columns)
    }

    #[inline]
    fn column_mut<F: Has<T>, T: Field>(columns: &mut F::Columns<N>) -> &mut [T::Value] {
        F::column_mut(columns)
    }
}
