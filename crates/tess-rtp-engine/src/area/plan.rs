//! An area as an engine keeps it.

use std::ops::Deref;

use rtp_survey::{ColumnMask, Site, Survey, Zone};

use super::settings::Area;

#[derive(Clone, Debug)]
pub(crate) struct Plan {
    pub(crate) area: Area,
    /// Its own border, exclusions and claims, in place of the engine's.
    pub(crate) limits: Option<Site>,
}

impl Plan {
    /// `mask` is the engine's.
    pub(crate) fn zone<'a>(&'a self, mask: &'a ColumnMask) -> Zone<'a> {
        self.area.zone(self.limits.as_ref().map_or(mask, Site::mask))
    }

    /// `site` is the engine's.
    pub(crate) fn survey<'a>(&'a self, site: &'a Site) -> Survey<'a> {
        self.area.survey(self.limits.as_ref().unwrap_or(site))
    }
}

impl Deref for Plan {
    type Target = Area;

    fn deref(&self) -> &Area {
        &self.area
    }
}
