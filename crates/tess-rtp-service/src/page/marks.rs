//! What the map marks in a box: claims with their names, and spots that wait.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use rtp_claims::Source;
use rtp_setup::{InstalledPacks, ReadyArea, ReadyDimension};
use serde::Serialize;
use tess_rtp_engine::{BlockPos, Rect};

use super::look::{Column, Corners};

/// Of more claims, the largest are named.
const MOST_CLAIMS: usize = 300;
/// They are chosen from so many.
const MOST_CLAIMS_SEEN: usize = 20_000;
const MOST_SPOTS: usize = 2000;
/// The game saves what a pack has used only every few minutes.
const PACKS_HOLD: Duration = Duration::from_secs(30);

#[derive(Debug, Serialize)]
pub(crate) struct Marks {
    claims: Vec<Claim>,
    more_claims: bool,
    waiting: Vec<Column>,
}

#[derive(Debug, Serialize)]
struct Claim {
    kind: &'static str,
    source: String,
    name: String,
    #[serde(flatten)]
    bounds: Corners,
}

impl Marks {
    pub(super) fn new(
        area: &ReadyArea,
        view: Rect,
        waiting: impl Iterator<Item = BlockPos>,
    ) -> Self {
        let found = area.claims();
        let claims = found.claims().within(view).filter_map(|it| Some((it, it.bounds()?)));
        let mut claims: Vec<_> = claims.take(MOST_CLAIMS_SEEN).collect();
        claims.sort_by_key(|(_, bounds)| std::cmp::Reverse(bounds.width().max(bounds.depth())));
        let named = claims.iter().take(MOST_CLAIMS).map(|(claim, bounds)| Claim {
            kind: match claim.source() {
                Source::Exclusion => "exclusion",
                source if source.is_home() => "home",
                _ => "claim",
            },
            source: claim.source().to_string(),
            name: claim.name().to_owned(),
            bounds: (*bounds).into(),
        });
        let waiting = waiting.filter(|at| view.contains(at.x, at.z)).take(MOST_SPOTS);
        Self {
            claims: named.collect(),
            more_claims: claims.len() > MOST_CLAIMS,
            waiting: waiting.map(|BlockPos { x, z, .. }| Column { x, z }).collect(),
        }
    }
}

/// The spots that wait in the installed packs, by dimension, and when they were read.
#[derive(Debug, Default)]
pub(super) struct PackSpots(HashMap<String, (Instant, Vec<BlockPos>)>);

impl PackSpots {
    /// A pack that cannot be read shows none. `rtp status` says why.
    pub(super) fn of(&mut self, dimension: &ReadyDimension) -> &[BlockPos] {
        self.0.retain(|_, (since, _)| since.elapsed() < PACKS_HOLD);
        let read = || {
            let Ok(installed) = InstalledPacks::read(dimension.world()) else { return Vec::new() };
            let (packs, id) = (installed.packs(), dimension.files().game_id());
            let areas = packs.triggers().filter_map(|(trigger, _)| packs.area(trigger).ok()?);
            let areas =
                areas.filter(|it| id.is_some_and(|id| id.as_str() == it.dimension().as_str()));
            areas.flat_map(|area| area.unused().collect::<Vec<_>>()).collect()
        };
        &self.0.entry(dimension.id().to_string()).or_insert_with(|| (Instant::now(), read())).1
    }
}
