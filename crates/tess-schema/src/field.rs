//! Tags: types that name a field.

/// What a tile may store: any `Copy` type that borrows nothing short-lived.
///
/// With no destructor to run, resetting a column cannot fail or leak.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be stored in a tile, because it is not `Copy`",
    label = "not `Copy`",
    note = "keep the value in a table of your own, and store its index"
)]
pub trait TileValue: Copy + 'static {}

#[diagnostic::do_not_recommend]
impl<T: Copy + 'static> TileValue for T {}

/// A tag that names one value of every tile. Declare tags with [`fields!`](crate::fields).
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a field tag",
    note = "declare a tag with `fields!`"
)]
pub trait Field: 'static {
    /// The type stored for each tile.
    type Value: TileValue;

    /// What a tile holds until it is written.
    const DEFAULT: Self::Value;
}

/// The type that the field `T` stores.
pub type Value<T> = <T as Field>::Value;

/// Declares [`Field`] tags, each as `Tag: ValueType = default;`.
///
/// ```
/// tess_schema::fields! {
///     /// What it costs to walk across the tile.
///     pub Cost: f32 = 1.0;
///     pub Owner: Option<u8> = None;
/// }
/// ```
#[macro_export]
macro_rules! fields {
    ($($(#[$attribute:meta])* $vis:vis $tag:ident: $value:ty = $default:expr);+ $(;)?) => {$(
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug)]
        $vis struct $tag;

        impl $crate::Field for $tag {
            type Value = $value;
            const DEFAULT: $value = $default;
        }
    )+};
}
