//! Drawing an area's spots, in a program that waits for them.

use std::num::NonZeroU64;
use std::time::SystemTime;

use log::warn;
use rtp_game::PlayerName;
use rtp_state::{History, HistoryEntry};
use rtp_survey::Spot;
use tess_rtp_engine::Picker;

use crate::area::ReadyArea;
use crate::error::Result;
use crate::report::{Shortage, Warnings};
use crate::settings::Grouping;
use crate::state::{Access, State};

/// The spots of one run, from [`ReadyArea::draw`].
#[derive(Debug)]
pub struct Drawing {
    area: ReadyArea,
    picker: Picker,
    warnings: Warnings,
    /// `None` asks for all.
    wanted: Option<NonZeroU64>,
    grouping: Grouping,
    /// Spots, or groups.
    drawn: u64,
    /// `None` if the spots are given to nobody yet, or are not remembered.
    history: Option<History>,
    player: Option<PlayerName>,
}

impl ReadyArea {
    /// Up to `count` spots, which are in the record when this returns.
    ///
    /// # Errors
    /// As [`draw`](Self::draw) and [`Drawing::take`].
    pub fn pick(&self, count: u64) -> Result<Vec<Spot>> {
        let Some(count) = NonZeroU64::new(count) else { return Ok(Vec::new()) };
        let mut drawing = self.draw(Some(count), Grouping::default())?;
        let spots = drawing.take(count.get())?;
        drawing.finish();
        Ok(spots)
    }

    /// Starts to draw so many spots or groups. `None` asks for a [listing](Access::List) of all.
    ///
    /// # Errors
    /// If the settings do not fit each other, or the state cannot be used.
    pub fn draw(&self, wanted: Option<NonZeroU64>, grouping: Grouping) -> Result<Drawing> {
        let (spread, dimension) = (&self.settings().spread, self.dimension());
        let expected = wanted.and_then(|wanted| usize::try_from(wanted.get()).ok());
        let mut picker = Picker::builder(self.site(), self.engine_area()?)
            .expect(expected.unwrap_or(usize::MAX))
            .all_or_nothing(grouping.all_or_nothing);
        if let Some(teams) = grouping.teams(&self.settings().outline, wanted)? {
            picker = picker.teams(teams);
        }
        if grouping.evenly && spread.has_weights() {
            warn!("--distribution and --biome-weight do nothing with --evenly");
        }
        let mut rng = spread.generator()?;

        // The state is opened last, so that wrong settings leave none behind.
        let access = if wanted.is_some() { Access::Give } else { Access::List };
        let State { record, verdicts } = dimension.open_state(access)?;
        let mut picker = picker.record(record).verdicts(verdicts).start(&mut rng)?;
        if spread.reuse_after.is_some() {
            picker.follow_times(&dimension.waiting()?)?;
        }
        let is_kept = access == Access::Give && dimension.records();
        Ok(Drawing {
            area: self.clone(),
            picker,
            warnings: Warnings::new(dimension),
            wanted,
            grouping,
            drawn: 0,
            history: dimension.state_folder()?.filter(|_| is_kept).map(History::new),
            player: None,
        })
    }
}

impl Drawing {
    /// Names the player whom the spots are for, in the history.
    #[must_use]
    pub fn for_player(self, player: Option<PlayerName>) -> Self {
        Self { player, ..self }
    }

    /// Up to `most` further spots or groups, which are in the record when this returns.
    ///
    /// # Errors
    /// If the state cannot be written.
    pub fn take(&mut self, most: u64) -> Result<Vec<Spot>> {
        let left = self.wanted.map_or(u64::MAX, |wanted| wanted.get() - self.drawn);
        let count = usize::try_from(left.min(most)).unwrap_or(usize::MAX);
        let spots = self.picker.next_committed(count)?;
        self.drawn += (spots.len() / self.grouping.members()) as u64;
        self.warnings.extend(self.picker.take_warnings());
        if let Some(Err(error)) = self.history.as_ref().map(|it| it.append(&self.entries(&spots))) {
            warn!("spots are left out of the history: {error}");
            self.history = None;
        }
        Ok(spots)
    }

    fn entries(&self, spots: &[Spot]) -> Vec<HistoryEntry> {
        let (area, time) = (&self.area, SystemTime::now());
        let entry = |spot: &Spot| HistoryEntry {
            time,
            player: self.player.as_ref().map(PlayerName::to_string),
            area: area.name().unwrap_or("default").to_owned(),
            dimension: area.dimension_name().to_owned(),
            pos: spot.pos(),
            biome: spot.biome().to_string(),
            ground: spot.ground().to_string(),
        };
        spots.iter().map(entry).collect()
    }

    /// Logs the warnings about chunks. If there were too few spots, it says why.
    pub fn finish(mut self) -> Option<Shortage> {
        let tally = self.picker.tally();
        self.warnings.expect_in_all(tally.unreadable);
        self.warnings.log();
        let is_short = self.drawn < self.wanted.map_or(1, NonZeroU64::get);
        is_short.then(|| Shortage::new(&self.area, self.grouping, self.wanted, self.drawn, &tally))
    }
}
