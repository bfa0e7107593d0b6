//! An area whose settings are checked, and whose limits are read.

use std::sync::Arc;

use rtp_claims::Found;
use rtp_landing::Rule;
use rtp_survey::{Site, Survey};
use tess_rtp_engine::Area;

use crate::dimension::ReadyDimension;
use crate::dragon;
use crate::error::Result;
use crate::report;
use crate::settings::{AreaFigure, AreaSettings};
use crate::state::State;

/// An area that is ready to give spots, from [`Setup::area`](crate::Setup::area). A clone is cheap.
#[derive(Clone, Debug)]
pub struct ReadyArea {
    dimension: ReadyDimension,
    settings: Arc<AreaSettings>,
    figure: Option<AreaFigure>,
    /// It has the rule, and none of the limits.
    bare_site: Site,
}

impl ReadyArea {
    pub(crate) fn new(
        dimension: ReadyDimension,
        settings: AreaSettings,
        figure: Option<AreaFigure>,
    ) -> Result<Self> {
        let bare_site = dimension.prepare(&settings)?;
        let area = Self { dimension, settings: settings.into(), figure, bare_site };
        report::warn_of_numbered_biomes(&area);
        Ok(area)
    }

    /// Its name, if it was given one.
    pub fn name(&self) -> Option<&str> {
        self.settings.name.as_deref()
    }

    /// The settings that it was made from.
    pub fn settings(&self) -> &AreaSettings {
        &self.settings
    }

    /// What it shares with the other areas of its dimension.
    pub fn dimension(&self) -> &ReadyDimension {
        &self.dimension
    }

    /// Its edge, or `None` if only the borders limit it.
    pub fn figure(&self) -> Option<&AreaFigure> {
        self.figure.as_ref()
    }

    /// The rule that judges its chunks.
    pub fn rule(&self) -> &Rule {
        self.bare_site.rule()
    }

    /// The claims, homes, exclusions and plugins' borders that it obeys now.
    pub fn claims(&self) -> Found {
        self.dimension.limits_of(&self.settings.claims).1
    }

    /// Those in a line, such as `3 Towny claims, 1 bed`, or `None` if there are none but exclusions.
    pub fn obeyed(&self) -> Option<String> {
        crate::claims::summary(&self.claims())
    }

    /// Its chunks and rule with every limit, as of the last [refresh](ReadyDimension::refresh).
    /// This is the one place where they are put together, so none can be left out.
    pub fn site(&self) -> Site {
        let (border, found) = self.dimension.limits_of(&self.settings.claims);
        let mut site = self.bare_site.clone().border(border);
        if self.guards_dragon() {
            site = site.exclusions(dragon::island());
        }
        for border in found.borders() {
            site = site.keep_within(border.clone());
        }
        if found.claims().is_empty() { site } else { site.keep_out(found.claims().clone()) }
    }

    /// Its figure, order, clearance and weights, as the engine takes them with the
    /// [`site`](Self::site).
    ///
    /// # Errors
    /// If the settings of its [`Spread`](crate::Spread) do not fit each other.
    pub fn engine_area(&self) -> Result<Area> {
        self.settings.spread.area(&self.settings.outline, self.figure.clone())
    }

    /// A survey of the area on its [`site`](Self::site), which knows what the state does.
    pub fn survey<'a>(&self, site: &'a Site, state: Option<&'a State>) -> Survey<'a> {
        let mut survey = Survey::new(site);
        if let Some(figure) = &self.figure {
            survey = survey.within(figure.clone());
        }
        if let Some(state) = state {
            survey = survey.given(state.record.given()).verdicts(state.verdicts.clone());
        }
        survey
    }

    pub(crate) fn guards_dragon(&self) -> bool {
        dragon::is_guarded(self.dimension.files(), &self.settings)
    }
}
