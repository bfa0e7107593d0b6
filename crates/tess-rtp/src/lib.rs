#![doc = include_str!("../README.md")]
#![no_std]

#[cfg(feature = "anvil")]
pub use rtp_anvil as anvil;
#[cfg(feature = "backlog")]
pub use rtp_backlog as backlog;
#[cfg(feature = "claims")]
pub use rtp_claims as claims;
#[cfg(feature = "config")]
pub use rtp_config as config;
#[cfg(feature = "curve")]
pub use rtp_curve as curve;
#[cfg(feature = "game")]
pub use rtp_game as game;
#[cfg(feature = "landing")]
pub use rtp_landing as landing;
#[cfg(feature = "map")]
pub use rtp_map as map;
#[cfg(feature = "runtable")]
pub use rtp_runtable as runtable;
#[cfg(feature = "sampler")]
pub use rtp_sampler as sampler;
#[cfg(feature = "setup")]
pub use rtp_setup as setup;
#[cfg(feature = "state")]
pub use rtp_state as state;
#[cfg(feature = "survey")]
pub use rtp_survey as survey;
#[cfg(feature = "meta")]
pub use tess_meta as meta;
#[cfg(feature = "demo")]
pub use tess_rtp_demo as demo;
#[cfg(feature = "engine-core")]
pub use tess_rtp_engine as engine;
#[cfg(feature = "service")]
pub use tess_rtp_service as service;
#[cfg(feature = "schema")]
pub use tess_schema as schema;
#[cfg(feature = "shape")]
pub use tess_shape as shape;
#[cfg(feature = "storage")]
pub use tess_storage as storage;
