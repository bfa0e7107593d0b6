//! What an area says of its land.

mod coverage;
mod explain;
mod land;
mod reasons;
mod registry;
mod scan;
mod shortage;
mod unmet;
mod warnings;

pub use self::coverage::Coverage;
pub use self::explain::{Explanation, Statement};
pub use self::land::Land;
pub use self::reasons::Reason;
pub use self::registry::Registry;
pub use self::scan::KeptOut;
pub use self::shortage::Shortage;
pub(crate) use self::unmet::warn_of_numbered_biomes;
pub(crate) use self::warnings::Warnings;
