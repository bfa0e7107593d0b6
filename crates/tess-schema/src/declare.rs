//! The macro that declares a schema.

/// Declares a [`Schema`](crate::Schema) from `name: Tag` pairs.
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
///
/// Two lists may follow the fields, after a semicolon and in this order:
///
/// - `transient` has the fields that are not saved. Their values need not be `Storable`.
/// - `formerly` has the schema's earlier names, if any, and the fields of older saves that it no
///   longer has. A save with any other such field is refused.
///
/// ```
/// # use tess_schema::{fields, schema};
/// fields! { Terrain: u16 = 0; Depth: f32 = 0.0; Light: u8 = 0; }
/// schema! {
///     struct Ground {
///         terrain: Terrain,
///         depth: Depth;
///         transient { light: Light }
///         formerly Land, Soil {
///             terrain: u8 => Terrain,                     // widened by `Into`
///             wet: bool => Depth = |wet| f32::from(wet),  // renamed, and converted by a function
///             light: u8,                                  // dropped: any type of its size will do
///         }
///     }
/// }
/// ```
#[macro_export]
macro_rules! schema {
    ($(
        $(#[$attribute:meta])*
        $vis:vis struct $name:ident {
            $($(#[$field_attribute:meta])* $field:ident: $tag:ty),+ $(,)?
            $(;
                $(transient { $($(#[$extra_attribute:meta])* $extra:ident: $extra_tag:ty),* $(,)? })?
                $(formerly $($old_name:ident),* {
                    $($old:ident: $old_value:ty $(=> $target:ty $(= $convert:expr)?)?),* $(,)?
                })?
            )?
        }
    )+) => {$(
        $crate::__columns! {
            $(#[$attribute])*
            $vis struct $name {
                $($(#[$field_attribute])* $field: $tag = false,)+
                $($($($(#[$extra_attribute])* $extra: $extra_tag = true,)*)?)?
            }
        }

        // Without `for`, a value that is not storable would be an error here instead of at a save.
        impl $crate::StorableSchema for $name
        where
            $(for<'any> $crate::Value<$tag>: $crate::Storable),+
        {
            const NAME: &'static str = ::core::stringify!($name);
            const FORMER_NAMES: &'static [&'static str] = &[$($($(::core::stringify!($old_name)),*)?)?];
            const SAVED_TILE_BYTES: usize = 0 $(+ <$crate::Value<$tag> as $crate::Storable>::BYTES)+;

            fn visit(visitor: &mut impl $crate::FieldVisitor<Self>) {
                $($crate::FieldVisitor::field::<$tag>(visitor, ::core::stringify!($field));)+
                $($($($crate::__former!(visitor, $old: $old_value $(=> $target $(= $convert)?)?);)*)?)?
            }
        }
    )+};
}

#[doc(hidden)]
#[macro_export]
macro_rules! __former {
    ($visitor:ident, $name:ident: $value:ty) => {
        $crate::FieldVisitor::dropped(
            $visitor,
            ::core::stringify!($name),
            <$value as $crate::Storable>::BYTES,
        )
    };
    ($visitor:ident, $name:ident: $value:ty => $tag:ty) => {
        $crate::__former!($visitor, $name: $value => $tag = ::core::convert::Into::into)
    };
    ($visitor:ident, $name:ident: $value:ty => $tag:ty = $convert:expr) => {
        $crate::FieldVisitor::converted::<$value, $tag>($visitor, ::core::stringify!($name), $convert)
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __columns {
    (
        $(#[$attribute:meta])*
        $vis:vis struct $name:ident {
            $($(#[$field_attribute:meta])* $field:ident: $tag:ty = $is_transient:literal,)+
        }
    ) => {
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

        $(impl $crate::Has<$tag> for $name {
            const IS_TRANSIENT: bool = $is_transient;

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
    };
}
