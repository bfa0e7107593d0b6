//! Why an area gave fewer spots than were asked for.

use std::num::NonZeroU64;

use rtp_claims::Source;
use rtp_survey::Tally;

use super::coverage::Coverage;
use super::reasons::{Reason, reasons};
use crate::area::ReadyArea;
use crate::dragon;
use crate::settings::Grouping;
use crate::words::{counted, grouped};

/// Why an area gave fewer spots than were asked for.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Shortage {
    /// A line that says what was found, and leads to the reasons.
    pub headline: String,
    /// What became of the other chunks, commonest first.
    pub reasons: Vec<Reason>,
    /// Set if generating more of the area would help.
    pub coverage: Option<Coverage>,
}

impl Shortage {
    pub(crate) fn new(
        area: &ReadyArea,
        grouping: Grouping,
        wanted: Option<NonZeroU64>,
        drawn: u64,
        tally: &Tally,
    ) -> Self {
        let unit = if grouping.size.is_some() { "group" } else { "spot" };
        let found = match wanted.map(|wanted| counted(wanted.get(), unit)) {
            Some(wanted) if grouping.all_or_nothing => {
                format!("found fewer than {wanted}, so none is given or recorded")
            }
            Some(wanted) if drawn > 0 => format!("found only {} of {wanted}", grouped(drawn)),
            _ => format!("found no {unit}"),
        };
        let passed_over = [
            Reason::new("excluded", kept_out(area), tally.outside),
            Reason::new("given", "given out before; `rtp reset` frees them", tally.given),
            Reason::new("known_bad", "found unsafe before; `rtp scan` says why", tally.known_bad),
            Reason::new("too_near", no_room(area, grouping), tally.rejected),
        ];
        let reasons = reasons(tally, passed_over);
        let headline = if reasons.is_empty() {
            let other = if tally.safe > 0 { "other " } else { "" };
            format!("{found}: the area has no {other}generated chunk inside the world border")
        } else {
            format!("{found}; the chunks that gave none:")
        };
        let coverage = Some(area.coverage_after_draw(tally)).filter(Coverage::can_grow);
        Self { headline, reasons, coverage }
    }
}

/// The engine counts all these chunks as one, so this names each cause that the area has.
fn kept_out(area: &ReadyArea) -> String {
    let found = area.claims();
    let sources = || found.claims().counts().map(|(source, _)| source);
    let causes = [
        sources().any(|it| !it.is_home() && it != Source::Exclusion).then_some("claimed"),
        sources().any(|it| it == Source::Home).then_some("near a bed"),
        sources().any(|it| it.is_home() && it != Source::Home).then_some("near a home"),
        Some("excluded, or outside the area"),
    ];
    let causes = causes.into_iter().flatten().collect::<Vec<_>>().join(", ");
    if area.guards_dragon() { format!("{causes}, or {}", dragon::HINT) } else { causes }
}

/// Why a safe chunk may be passed over.
fn no_room(area: &ReadyArea, grouping: Grouping) -> String {
    let spread = &area.settings().spread;
    let causes = [
        (spread.min_distance > 0).then_some("nearer to another spot than --min-distance"),
        (spread.clearance > 0).then_some("nearer to a chunk in the record than --clearance"),
        grouping.size.map(|_| "no room for a whole group"),
    ];
    causes.into_iter().flatten().collect::<Vec<_>>().join(", or ")
}
