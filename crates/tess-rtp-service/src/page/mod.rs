//! What the page shows. It is worked out on two threads of its own, so that it never holds up a spot.

mod check;
mod desk;
mod land;
mod lane;
mod look;
mod marks;

pub(crate) use desk::Page;
pub(crate) use look::ShownArea;
