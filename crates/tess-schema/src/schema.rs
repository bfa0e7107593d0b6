//! Schemas: lists of fields, laid out as one array for each.

use core::any::TypeId;

use crate::{Field, Storable};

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

    #[doc(hidden)]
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

/// A [`Schema`] that can be saved. Each from [`schema!`](crate::schema) is one if the values of all
/// its fields are [`Storable`].
pub trait StorableSchema: Schema {
    #[doc(hidden)]
    const NAME: &'static str;

    #[doc(hidden)]
    const SAVED_TILE_BYTES: usize;

    #[doc(hidden)]
    fn visit(visitor: &mut impl FieldVisitor<Self>)
    where
        Self: Sized;
}

/// Is shown each field of the schema `F`, in order.
#[doc(hidden)]
pub trait FieldVisitor<F> {
    fn field<T: Field<Value: Storable>>(&mut self, name: &'static str)
    where
        F: Has<T>;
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
    /// The array of `T`.
    fn column<const N: usize>(columns: &Self::Columns<N>) -> &[T::Value; N];

    /// The array of `T`, to write.
    fn column_mut<const N: usize>(columns: &mut Self::Columns<N>) -> &mut [T::Value; N];
}

/// Declares a [`Schema`] from `name: Tag` pairs.
///
/// The result is a plain `Copy` struct with one array for each field, generic over their length.
/// Its bare name stands for the schema. Attributes, such as further derives, are passed on.
///
/// A tag that is listed twice is a compile error: conflicting implementations of `Has<Tag>`.
///
/// ```
/// use tess_schema::{fields, schema};
///
/// fields! { pub Terrain: u16 = 0; pub Cost: f32 = 1.0; }
/// schema! {
///     #[derive(Debug, PartialEq)]
///     pub struct Ground { terrain: Terrain, cost: Cost }
/// }
///
/// let two_tiles: Ground<2> = Ground { terrain: [3, 4], cost: [1.0, 2.5] };
/// ```
#[macro_export]
macro_rules! schema {
    ($(
        $(#[$attribute:meta])*
        $vis:vis struct $name:ident { $($(#[$field_attribute:meta])* $field:ident: $tag:ty),+ $(,)? }
    )+) => {$(
        // Const parameters are not hygienic, so theirs is a name that no tag is likely to have.
        #[derive(Clone, Copy)]
        $(#[$attribute])*
        $vis struct $name<const TILES_PER_COLUMN: usize = 1> {$(
            $(#[$field_attribute])*
            #[doc = concat!("The `", stringify!($tag), "` of each tile.")]
            $vis $field: [<$tag as $crate::Field>::Value; TILES_PER_COLUMN],
        )+}

        impl $crate::Schema for $name {
            type Columns<const TILES_PER_COLUMN: usize> = $name<TILES_PER_COLUMN>;

            const FIELD_COUNT: usize = <Self as $crate::Schema>::TAGS.len();
            const TILE_BYTE_SIZE: usize = 0 $(+ ::core::mem::size_of::<$crate::Value<$tag>>())+;
            const TAGS: &'static [::core::any::TypeId] = &[$(::core::any::TypeId::of::<$tag>()),+];
        }

        impl<const TILES_PER_COLUMN: usize> $crate::Columns for $name<TILES_PER_COLUMN> {
            const BLANK: &'static Self =
                &Self { $($field: [<$tag as $crate::Field>::DEFAULT; TILES_PER_COLUMN]),+ };

            #[inline]
            fn reset(&mut self) {
                $(self.$field.fill(<$tag as $crate::Field>::DEFAULT);)+
            }
        }

        // Without `for`, a value that is not storable would be an error here instead of at a save.
        impl $crate::StorableSchema for $name
        where
            $(for<'any> $crate::Value<$tag>: $crate::Storable),+
        {
            const NAME: &'static str = ::core::stringify!($name);
            const SAVED_TILE_BYTES: usize = 0 $(+ <$crate::Value<$tag> as $crate::Storable>::BYTES)+;

            fn visit(visitor: &mut impl $crate::FieldVisitor<Self>) {
                $($crate::FieldVisitor::field::<$tag>(visitor, ::core::stringify!($field));)+
            }
        }

        $(impl $crate::Has<$tag> for $name {
            #[inline]
            fn column<const TILES_PER_COLUMN: usize>(
                columns: &$name<TILES_PER_COLUMN>,
            ) -> &[$crate::Value<$tag>; TILES_PER_COLUMN] {
                &columns.$field
            }

            #[inline]
            fn column_mut<const TILES_PER_COLUMN: usize>(
                columns: &mut $name<TILES_PER_COLUMN>,
            ) -> &mut [$crate::Value<$tag>; TILES_PER_COLUMN] {
                &mut columns.$field
            }
        })+
    )+};
}
