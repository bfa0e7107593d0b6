#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod area;
mod claims;
mod dimension;
mod dragon;
mod draw;
mod error;
mod game;
pub mod history;
mod live;
mod pack;
mod report;
mod settings;
mod setup;
mod state;
mod terrain;
mod threads;
pub mod words;

pub use area::ReadyArea;
pub use dimension::ReadyDimension;
pub use draw::Drawing;
pub use error::Error;
pub use game::{GameDimension, InstalledPacks, Teleports, Visits};
pub use live::Live;
pub use pack::{Earlier, PackPlan, WrittenArea, WrittenPack};
pub use report::{Coverage, Explanation, KeptOut, Land, Reason, Registry, Shortage, Statement};
pub use rtp_anvil::{DimensionId, World};
pub use rtp_survey::Spot;
pub use settings::{
    AreaFigure, AreaSettings, BiomeLists, Distribution, Grouping, Outline, PackSettings, Settings,
    ShapeName, Spread, StatePlace,
};
pub use setup::Setup;
pub use state::{Access, Freed, Reset, State};
pub use tess_rtp_engine::Order;
pub use threads::thread_count;
