//! The settings, one file for each topic.
//!
//! A topic is a struct that derives clap's `Args` and serde's `Deserialize`, so that a field is
//! both a flag and a key of the config file. Its `over` method says how a stronger source (the
//! flags, then a named area, then the top of the file) combines with a weaker one. Its part of the
//! file that `rtp init` writes is in `config/template/`.
//!
//! The topics in [`Layer`] can differ between areas. `config` reads the others once.

mod area;
mod biomes;
mod blocks;
mod claims;
mod datapack;
mod figure;
mod landing;
mod layer;
pub(crate) mod readers;
mod record;
mod run;
mod spread;
mod state;
mod structures;
pub(crate) mod teams;
mod world;

pub(crate) use self::area::Place;
pub(crate) use self::biomes::Biomes;
pub(crate) use self::blocks::Blocks;
pub(crate) use self::claims::ClaimOptions;
pub(crate) use self::datapack::PackOptions;
pub(crate) use self::figure::AreaFigure;
pub(crate) use self::landing::Landing;
pub(crate) use self::layer::Layer;
pub(crate) use self::record::RecordFlags;
pub(crate) use self::run::RunOptions;
pub(crate) use self::spread::Spread;
pub(crate) use self::state::StateFlags;
pub(crate) use self::world::WorldOptions;
