//! Looking at an area's land outside the queues.

use rtp_survey::Survey;

use super::Engine;
use crate::error::Error;

impl Engine {
    /// A survey of an area within today's border and exclusions, as for judging a spot again that was given
    /// out earlier. It reads the files on the caller's thread, and knows nothing of unsaved edits.
    ///
    /// # Errors
    /// If no area has this name.
    pub fn survey(&self, area: &str) -> Result<Survey<'_>, Error> {
        Ok(self.areas[self.area_named(area)?].plan.survey(&self.site))
    }
}
