//! The even order: random tries, each kept only if it is far from the chunks in use.

mod builder;
mod gap;
mod sampler;

pub use builder::EvenBuilder;
pub use sampler::{EvenSampler, Usage};
