//! Masks for editing part of an array in vector code.

/// An array of masks that are `before` up to lane `split`, and its complement from there on.
///
/// A loop that masks every lane becomes vector code, and has no exit to mispredict.
macro_rules! masks {
    ([$lane:ty; $len:expr], $before:expr, $split:expr) => {{
        static MASKS: [[$lane; $len]; 2] = [[$before; $len], [!$before; $len]];
        // A copy: the compiler would fear that stores change a borrowed table, and stay scalar.
        let masks: [$lane; $len] =
            *MASKS.as_flattened()[$len - $split..].first_chunk().expect("a lane");
        masks
    }};
}
pub(crate) use masks;
