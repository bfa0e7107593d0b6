//! What a host says of an area: its figure, order, weights and queues.

pub(crate) mod order;
pub(crate) mod plan;
pub(crate) mod queues;
pub(crate) mod settings;
pub(crate) mod weights;
