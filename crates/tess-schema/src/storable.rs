//! Values as bytes that mean the same on every machine.

use core::fmt::{self, Display};

/// A value that can be saved, in a fixed number of bytes.
///
/// Integers of a fixed width, floats, `bool`, `char` and `()` are storable, and so are arrays and
/// options of storable values. For an enum without fields, use
/// [`storable_enum!`](crate::storable_enum).
///
/// ```
/// use tess_schema::Storable;
///
/// #[derive(Clone, Copy)]
/// struct Wind { x: i8, y: i8 }
///
/// impl Storable for Wind {
///     const BYTES: usize = 2;
///
///     fn name() -> impl std::fmt::Display {
///         "Wind"
///     }
///
///     fn write(self, bytes: &mut [u8]) {
///         [self.x, self.y].write(bytes);
///     }
///
///     fn read(bytes: &[u8]) -> Option<Self> {
///         Storable::read(bytes).map(|[x, y]: [i8; 2]| Self { x, y })
///     }
/// }
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be saved",
    note = "use `storable_enum!` or implement `Storable`; `usize` and `isize` have no fixed width"
)]
pub trait Storable: Copy {
    /// The length of the slices that `write` and `read` are given.
    const BYTES: usize;

    /// The type's name in a save. A save with another name is refused, so change it whenever the
    /// meaning of the bytes changes.
    fn name() -> impl Display;

    /// Writes the value over `bytes`, which are zero.
    fn write(self, bytes: &mut [u8]);

    /// The value that was written as `bytes`; `None` if there is no such value.
    fn read(bytes: &[u8]) -> Option<Self>;
}

macro_rules! little_endian {
    ($($number:ident)+) => {$(
        impl Storable for $number {
            const BYTES: usize = size_of::<Self>();

            fn name() -> impl Display {
                stringify!($number)
            }

            #[inline]
            fn write(self, bytes: &mut [u8]) {
                bytes.copy_from_slice(&self.to_le_bytes());
            }

            #[inline]
            fn read(bytes: &[u8]) -> Option<Self> {
                bytes.try_into().ok().map(Self::from_le_bytes)
            }
        }
    )+};
}

little_endian!(u8 u16 u32 u64 u128 i8 i16 i32 i64 i128 f32 f64);

macro_rules! as_number {
    ($($value:ident: $number:ident),+) => {$(
        impl Storable for $value {
            const BYTES: usize = $number::BYTES;

            fn name() -> impl Display {
                stringify!($value)
            }

            #[inline]
            fn write(self, bytes: &mut [u8]) {
                $number::from(self).write(bytes);
            }

            #[inline]
            fn read(bytes: &[u8]) -> Option<Self> {
                $number::read(bytes)?.try_into().ok()
            }
        }
    )+};
}

as_number!(bool: u8, char: u32);

impl Storable for () {
    const BYTES: usize = 0;

    fn name() -> impl Display {
        "()"
    }

    fn write(self, _: &mut [u8]) {}

    fn read(_: &[u8]) -> Option<Self> {
        Some(())
    }
}

impl<V: Storable> Storable for Option<V> {
    const BYTES: usize = 1 + V::BYTES;

    fn name() -> impl Display {
        fmt::from_fn(|f| write!(f, "Option<{}>", V::name()))
    }

    #[inline]
    fn write(self, bytes: &mut [u8]) {
        if let Some(value) = self {
            bytes[0] = 1;
            value.write(&mut bytes[1..]);
        }
    }

    #[inline]
    fn read(bytes: &[u8]) -> Option<Self> {
        match bytes {
            [0, ..] => Some(None),
            [1, value @ ..] => V::read(value).map(Some),
            _ => None,
        }
    }
}

impl<V: Storable, const N: usize> Storable for [V; N] {
    const BYTES: usize = N * V::BYTES;

    fn name() -> impl Display {
        fmt::from_fn(|f| write!(f, "[{}; {N}]", V::name()))
    }

    #[inline]
    fn write(self, bytes: &mut [u8]) {
        for (at, value) in self.into_iter().enumerate() {
            value.write(&mut bytes[at * V::BYTES..][..V::BYTES]);
        }
    }

    #[inline]
    fn read(bytes: &[u8]) -> Option<Self> {
        let values: [_; N] =
            core::array::from_fn(|at| V::read(bytes.get(at * V::BYTES..)?.get(..V::BYTES)?));
        values.iter().all(Option::is_some).then(|| values.map(|value| value.expect("checked")))
    }
}

/// Makes an enum without fields [`Storable`], as the number that you give each variant.
///
/// A variant that is left out is a compile error. Adding one keeps earlier saves readable.
///
/// ```
/// use tess_schema::{Storable, storable_enum};
///
/// #[derive(Clone, Copy, Debug, PartialEq)]
/// enum Material { Air, Sand, Rock }
/// storable_enum!(Material as u8 { Air = 0, Sand = 1, Rock = 2 });
///
/// assert_eq!((Material::read(&[2]), Material::read(&[3])), (Some(Material::Rock), None));
/// ```
#[macro_export]
macro_rules! storable_enum {
    ($name:ident as $number:ty { $($variant:ident = $code:literal),+ $(,)? }) => {
        impl $crate::Storable for $name {
            const BYTES: usize = <$number as $crate::Storable>::BYTES;

            fn name() -> impl ::core::fmt::Display {
                ::core::stringify!($name)
            }

            #[inline]
            fn write(self, bytes: &mut [u8]) {
                let code: $number = match self { $(Self::$variant => $code),+ };
                $crate::Storable::write(code, bytes);
            }

            #[inline]
            fn read(bytes: &[u8]) -> ::core::option::Option<Self> {
                // Two variants with one number do not compile.
                enum _Distinct { $($variant = $code),+ }
                match <$number as $crate::Storable>::read(bytes)? {
                    $($code => ::core::option::Option::Some(Self::$variant),)+
                    _ => ::core::option::Option::None,
                }
            }
        }
    };
}
