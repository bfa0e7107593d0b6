//! One area of the pack that is being written.

use log::{info, warn};
use rtp_game::{GameId, PackArea, PackError, Release, Trigger};
use rtp_survey::{Site, Spot};
use tess_rtp_engine::Reservation;

use super::kept::Kept;
use super::rule::pack_rule;
use super::{WrittenArea, places};
use crate::area::ReadyArea;
use crate::error::{Error, Result};
use crate::game::GameDimension;
use crate::report::Shortage;

/// After so many seconds with no player, a vanilla server stops ticking.
const PAUSE_WHEN_EMPTY: u32 = 60;

pub(super) struct Part {
    pub(super) area: ReadyArea,
    /// Whether it gets places in land that is not generated.
    pub(super) generates: bool,
    pub(super) site: Site,
    pub(super) target: GameDimension,
    pub(super) kept: Option<Kept>,
    pub(super) new_spots: u64,
    pub(super) new_places: u64,
    pub(super) shortage: Option<Shortage>,
    salt: Option<u64>,
}

impl Part {
    /// An area that is one of several and has a roof does without new land, and one alone fails.
    pub(super) fn new(area: &ReadyArea, is_one_of_many: bool) -> Result<Self> {
        // Wrong settings are to show before any state is made.
        drop(area.engine_area()?);
        let settings = &area.settings().pack;
        if settings.require_tag.as_ref().is_some_and(|tag| !tag.is_one_word()) {
            warn!("require_tag is not one word, so /tag cannot give it to a player");
        }
        let generates = settings.generate
            && match PackArea::can_generate(area.rule()) {
                Err(roof @ PackError::Roof) if is_one_of_many => {
                    warn!("/trigger {} keeps to the land that exists: {roof}", settings.trigger);
                    false
                }
                checked => checked.map(|()| true)?,
            };
        // With a record the spots are unused even if they were once in a pack, as after a reset.
        let salt = area.dimension().records().then(getrandom::u64).transpose();
        Ok(Self {
            area: area.clone(),
            generates,
            site: if generates { places::site(area) } else { area.site() },
            target: area.game_dimension()?,
            kept: None,
            new_spots: 0,
            new_places: 0,
            shortage: None,
            salt: salt.map_err(|cause| Error::Random(cause.to_string()))?,
        })
    }

    pub(super) fn trigger(&self) -> &Trigger {
        &self.area.settings().pack.trigger
    }

    /// How many spots or places are to be drawn.
    pub(super) fn lacking(&self) -> usize {
        let kept = self.kept.as_ref().map_or(0, Kept::len);
        self.area.settings().pack.count.get().saturating_sub(kept) as usize
    }

    /// The area with its settings and what it keeps.
    pub(super) fn to_bare_area(&self) -> PackArea {
        let new = || PackArea::new(self.trigger().clone(), self.target.id().clone());
        let area = self.kept.as_ref().map_or_else(new, Kept::to_pack_area);
        let mut area = self.area.settings().pack.apply(area);
        if let Some(name) = self.area.name() {
            area = area.name(name);
        }
        if let Some(salt) = self.salt {
            area = area.salt(salt);
        }
        area
    }

    pub(super) fn to_pack_area(&self, drawn: &Reservation) -> Result<PackArea> {
        let (spots, places) = (drawn.unrecorded_spots(), drawn.unrecorded_places());
        let kept = self.kept.iter().flat_map(Kept::spots);
        let rule = pack_rule(&self.area, kept.chain(spots.iter().map(Spot::pos)))?;
        let mut area = self.to_bare_area().rule(rule);
        // The places are spread among the spots, so that players go to both from the start.
        let mut placed = 0;
        for (number, spot) in (1..).zip(spots) {
            let due = (places.len() as u64 * number / (spots.len() as u64 + 1)) as usize;
            area = area.places(places[placed..due].iter().copied());
            placed = due;
            // A ground that the game could not name would pass no test, so its spot is left out.
            area = area.spots(GameId::parse(spot.ground()).map(|ground| (spot.pos(), ground)));
        }
        Ok(area.places(places[placed..].iter().copied()))
    }

    pub(super) fn into_written(self) -> WrittenArea {
        let kept = self.kept.as_ref();
        WrittenArea {
            trigger: self.trigger().clone(),
            replaces: kept.map(|kept| kept.installed.path().to_owned()),
            kept: kept.map_or(0, Kept::len),
            struck_out: kept.map_or(0, Kept::struck_out),
            new: self.new_spots + self.new_places,
            places: kept.map_or(0, Kept::places) + self.new_places,
            shortage: self.shortage,
        }
    }
}

/// Says what the game of this release will not do, or do only after a restart.
pub(super) fn note_limits(parts: &[Part], release: Release) {
    let settings = || parts.iter().map(|part| &part.area.settings().pack);
    let name = release.name();
    if settings().any(|it| it.menu) {
        match release.has_menus() {
            true => info!("the menu comes with the server's next start, and not with a reload"),
            false => warn!("the pack has no menu, which needs Minecraft 1.21.6, not {name}"),
        }
    }
    if settings().any(|it| it.cooldown_seconds > PAUSE_WHEN_EMPTY)
        && release.pauses_when_empty()
        && !release.has_real_time()
    {
        info!(
            "Minecraft {name} has no real time for a pack, so cooldowns stand still while an empty \
             server is paused; pause-when-empty-seconds=0 in server.properties keeps it going"
        );
    }
    let is_choosy = |part: &&Part| part.area.rule().allowed_biomes().next().is_some();
    for part in parts.iter().filter(|part| part.generates).filter(is_choosy) {
        info!(
            "only the game knows the biome of new land, so /trigger {} passes over most of its \
             places; give it a count to match",
            part.trigger()
        );
    }
}
