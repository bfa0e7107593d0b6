//! The kinds of block state that bear on safety.

/// Which of a block's properties matter, besides `waterlogged`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum States {
    Plain,
    /// Waterlogged unless it says otherwise.
    Wet,
    /// In the way from two layers on.
    Layers,
    /// A full block when double.
    Slab,
}
