//! All that the server does for the engine: a pulse each tick, and word of edits and saves.

use std::collections::VecDeque;
use std::time::Duration;

use anyhow::Result;
use rtp_setup::{Live, ReadyArea};
use valence::prelude::*;

use crate::land::Land;

const BUDGET: Duration = Duration::from_millis(1);
/// What the ledger calls an area with no name.
const AREA: &str = "";

pub struct Teleports {
    live: Live,
    area: ReadyArea,
    waiting: VecDeque<Entity>,
    /// Off for the control, in which players must come to grief.
    reports_edits: bool,
}

impl Teleports {
    pub fn new(live: Live, area: ReadyArea, reports_edits: bool) -> Self {
        Self { live, area, waiting: VecDeque::new(), reports_edits }
    }

    pub fn request(&mut self, player: Entity) {
        self.waiting.push_back(player);
    }

    pub fn edited(&mut self, chunk: ChunkPos) {
        if self.reports_edits {
            self.live.edited(rtp_curve::ChunkPos::new(chunk.x, chunk.z));
        }
    }

    pub fn saved(&mut self, chunk: ChunkPos) {
        if self.reports_edits {
            self.live.saved(rtp_curve::ChunkPos::new(chunk.x, chunk.z));
        }
    }

    /// The spots that the next players would get, as `X,Y,Z`.
    pub fn ready(&mut self) -> Vec<String> {
        self.live.ledger().ready(AREA).map(|at| format!("{},{},{}", at.x, at.y, at.z)).collect()
    }
}

pub fn tick(
    mut teleports: NonSendMut<Teleports>,
    mut players: Query<(&mut Client, &mut Position)>,
    land: Res<Land>,
) -> Result<()> {
    let Teleports { live, area, waiting, .. } = &mut *teleports;
    live.pulse(BUDGET);
    while let Some(&player) = waiting.front() {
        if let Ok((mut client, mut position)) = players.get_mut(player) {
            if let Some(spot) = live.try_take(area)? {
                let at = spot.pos();
                position.set([f64::from(at.x) + 0.5, f64::from(at.y), f64::from(at.z) + 0.5]);
                client.send_chat_message(format!("spot {},{},{}", at.x, at.y, at.z));
            } else if live.ledger().is_exhausted(AREA) && land.is_saved() {
                client.send_chat_message("spot");
            } else {
                break;
            }
        }
        waiting.pop_front();
    }
    Ok(())
}
