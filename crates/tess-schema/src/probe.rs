//! Questions about types, answered in constants. Only the macros are public API.
//!
//! `TypeId` cannot be compared in a constant. But an inherent constant wins over a trait's when its
//! bounds hold, which tells whether they do.

use core::marker::PhantomData;

use crate::{Field, Has};

pub trait Otherwise {
    const HOLDS: bool = false;
}

impl<T> Otherwise for T {}

#[derive(Debug)]
pub struct Contains<F, T>(PhantomData<(F, T)>);

impl<F: Has<T>, T: Field> Contains<F, T> {
    pub const HOLDS: bool = true;
}

#[derive(Debug)]
pub struct IsField<T>(PhantomData<T>);

impl<T: Field> IsField<T> {
    pub const HOLDS: bool = true;
}

#[derive(Debug)]
pub struct Same<A, B>(PhantomData<(A, B)>);

impl<T> Same<T, T> {
    pub const HOLDS: bool = true;
}

#[doc(hidden)]
#[macro_export]
macro_rules! __holds {
    ($probe:ty) => {{
        #[allow(unused_imports)]
        use $crate::probe::Otherwise as _;
        // An item cannot see generic parameters, for which the probe would answer a wrong `false`.
        const PROBE_HOLDS: bool = <$probe>::HOLDS;
        PROBE_HOLDS
    }};
}

/// Whether a schema has a field, as a constant.
///
/// Both must be concrete types. Generic code has the bound [`Has`] and
/// [`Schema::contains`](crate::Schema::contains).
///
/// ```
/// use tess_schema::{contains, fields, schema};
///
/// fields! { Terrain: u16 = 0; Cost: f32 = 1.0; }
/// schema! { struct Ground { terrain: Terrain } }
///
/// const _: () = assert!(contains!(Ground, Terrain) && !contains!(Ground, Cost));
/// ```
#[macro_export]
macro_rules! contains {
    ($schema:ty, $tag:ty $(,)?) => {
        $crate::__holds!($crate::probe::Contains<$schema, $tag>)
    };
}

/// Whether a list of types would make a schema, as a constant: at least one, each a [`Field`], and
/// none twice.
///
/// ```
/// use tess_schema::{fields, is_valid_schema};
///
/// fields! { Terrain: u16 = 0; Cost: f32 = 1.0; }
///
/// const _: () = assert!(is_valid_schema!(Terrain, Cost));
/// const _: () = assert!(!is_valid_schema!(Terrain, Cost, Terrain));
/// ```
#[macro_export]
macro_rules! is_valid_schema {
    () => {
        false
    };
    ($only:ty $(,)?) => {
        $crate::__holds!($crate::probe::IsField<$only>)
    };
    ($first:ty, $($rest:ty),+ $(,)?) => {
        $crate::is_valid_schema!($first)
            $(&& !$crate::__holds!($crate::probe::Same<$first, $rest>))+
            && $crate::is_valid_schema!($($rest),+)
    };
}
