//! Schemas: lists of fields, laid out as one array for each.

use core::any::TypeId;

use crate::Field;

/// A list of distinct fields. Declare one with [`schema!`](crate::schema).
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a schema",
    note = "declare a schema with `schema!`"
)]
pub trait Schema: 'static {
    /// The fields of `N` tiles: a struct with one `[Value; N]` for each field.
    type Columns<const N: usize>: Columns;

    /// The number of fields.
    const FIELD_COUNT: usize;

    /// The sum of the sizes of the fields' values, without padding.
    const TILE_BYTE_SIZE: usize;

    /// The tag of each field.
    const TAGS: &'static [TypeId];

    /// Whether the schema has the field `T`. For a constant, see [`contains!`](crate::contains).
    #[inline]
    fn contains<T: Field>() -> bool {
        Self::TAGS.contains(&TypeId::of::<T>())
    }
}

/// The arrays of a [`Schema`] for some number of tiles.
pub trait Columns: Copy + 'static {
    /// Every tile at its defaults. A reference, so that it can be copied from heap to heap however
    /// large it is.
    const BLANK: &'static Self;

    /// Puts every tile back to its defaults, in place.
    fn reset(&mut self);
}

/// A [`Schema`] that has the field `T`.
///
/// ```
/// use tess_schema::{Columns, Has, fields, schema};
///
/// fields! { Terrain: u16 = 0; Cost: f32 = 1.5; }
/// schema! { struct Ground { terrain: Terrain, cost: Cost } }
///
/// fn total_cost<F: Has<Cost>>(tiles: &F::Columns<4>) -> f32 {
///     F::column(tiles).iter().sum()
/// }
/// assert_eq!(total_cost::<Ground>(Ground::BLANK), 6.0);
/// ```
#[diagnostic::on_unimplemented(
    message = "the schema `{Self}` has no field `{T}`",
    label = "not a field of this schema",
    note = "add `{T}` to the `schema!` that declares `{Self}`"
)]
pub trait Has<T: Field>: Schema {
    /// Whether saves leave the field out, so that a write to it needs no saving.
    const IS_TRANSIENT: bool = false;

    /// The array of `T`.
    fn column<const N: usize>(columns: &Self::Columns<N>) -> &[T::Value; N];

    /// The array of `T`, to write.
    fn column_mut<const N: usize>(columns: &mut Self::Columns<N>) -> &mut [T::Value; N];
}
