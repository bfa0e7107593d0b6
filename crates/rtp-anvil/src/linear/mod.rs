//! The Linear formats, `.linear` and `.b_linear`, in which many chunks share one zstd frame.
//!
//! `docs/reference/formats.md` has the layouts. Every version comes down to equal buckets of chunks, each
//! with a frame: `header` finds them, `frame` inflates one, `records` finds the chunks in it, and
//! `index` hands them out. `stream` is a cheaper way for one pass through version 1.

mod frame;
mod header;
mod index;
mod records;
mod stream;

pub(crate) use frame::FrameBuffer;
pub(crate) use index::Index;
pub(crate) use stream::Stream;
