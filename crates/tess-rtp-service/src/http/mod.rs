//! The HTTP side: one thread, which only waits for sockets and for the other threads.

mod answers;
mod assets;
mod connections;
mod history;
mod limits;
mod page;
mod parameters;
mod routes;
mod strangers;

pub(crate) use connections::accept;
pub(crate) use routes::Routes;
