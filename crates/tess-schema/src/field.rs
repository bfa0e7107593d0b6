//! Tags: types that name a field.

/// A tag that names one value of every tile. Declare tags with [`fields!`](crate::fields).
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a field tag",
    note = "declare a tag with `fields!`"
)]
pub trait Field: 'static {
    /// The type stored for each tile. With no destructor to run, a reset cannot fail or leak.
    type Value: Copy + 'static;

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
