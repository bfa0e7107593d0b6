//! One area of the pack that is being written.

use std::collections::HashMap;

use log::warn;
use rtp_curve::BlockPos;
use rtp_game::{GameId, InstalledArea, PackArea, Trigger};
use rtp_survey::Spot;

use super::WrittenArea;
use super::rule::pack_rule;
use crate::area::ReadyArea;
use crate::error::{Error, Result};
use crate::game::GameDimension;
use crate::report::Shortage;

pub(super) struct Part {
    pub(super) area: ReadyArea,
    pub(super) target: GameDimension,
    pub(super) kept: Option<Kept>,
    pub(super) drawn: Vec<Spot>,
    pub(super) shortage: Option<Shortage>,
    salt: Option<u64>,
}

/// What a top-up goes on from.
pub(super) struct Kept {
    pub(super) installed: InstalledArea,
    /// The unused spots that are still good, with the block under each.
    pub(super) passed: HashMap<BlockPos, GameId>,
}

impl Part {
    pub(super) fn new(area: &ReadyArea) -> Result<Self> {
        // Wrong settings are to show before any state is made.
        drop(area.engine_area()?);
        if area.settings().pack.require_tag.as_ref().is_some_and(|tag| !tag.is_one_word()) {
            warn!("require_tag is not one word, so /tag cannot give it to a player");
        }
        // With a record the spots are unused even if they were once in a pack, as after a reset.
        let salt = area.dimension().records().then(getrandom::u64).transpose();
        Ok(Self {
            area: area.clone(),
            target: area.game_dimension()?,
            kept: None,
            drawn: Vec::new(),
            shortage: None,
            salt: salt.map_err(|cause| Error::Random(cause.to_string()))?,
        })
    }

    pub(super) fn trigger(&self) -> &Trigger {
        &self.area.settings().pack.trigger
    }

    /// The number of spots so far.
    pub(super) fn len(&self) -> u64 {
        (self.kept.as_ref().map_or(0, |kept| kept.passed.len()) + self.drawn.len()) as u64
    }

    pub(super) fn to_pack_area(&self) -> Result<PackArea> {
        let area = match &self.kept {
            Some(Kept { installed, passed }) => {
                PackArea::top_up(installed, |spot| passed.get(&spot).cloned())
            }
            None => PackArea::new(self.trigger().clone(), self.target.id().clone()),
        };
        let kept = self.kept.iter().flat_map(|kept| kept.passed.keys().copied());
        let rule = pack_rule(&self.area, kept.chain(self.drawn.iter().map(Spot::pos)))?;
        // A ground that the game could not name would pass no test, so its spot is left out.
        let named = |spot: &Spot| GameId::parse(spot.ground()).map(|ground| (spot.pos(), ground));
        let area = self.area.settings().pack.apply(area);
        let mut area = area.rule(rule).spots(self.drawn.iter().flat_map(named));
        if let Some(name) = self.area.name() {
            area = area.name(name);
        }
        if let Some(salt) = self.salt {
            area = area.salt(salt);
        }
        Ok(area)
    }

    pub(super) fn into_written(self) -> WrittenArea {
        let kept = self.kept.as_ref().map_or(0, |kept| kept.passed.len());
        let unused = self.kept.as_ref().map_or(0, |kept| kept.installed.unused().len());
        WrittenArea {
            trigger: self.trigger().clone(),
            replaces: self.kept.map(|kept| kept.installed.path().to_owned()),
            kept: kept as u64,
            struck_out: (unused - kept) as u64,
            new: self.drawn.len() as u64,
            shortage: self.shortage,
        }
    }
}
