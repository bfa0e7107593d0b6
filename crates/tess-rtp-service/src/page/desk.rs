//! Where the page's questions are asked.

use std::io;
use std::time::{Duration, Instant};

use rtp_map::{Layer, Tile, TileId, Tiles};
use serde_json::Value;
use tess_rtp_engine::{ColumnPos, Rect};

use super::check::check;
use super::land::{Land, WaysOut};
use super::lane::{Lane, Reply};
use super::look::ShownArea;
use super::marks::{Marks, PackSpots};
use crate::refusal::{Reason, Refusal};
use crate::threads::Threads;

const CACHE_BYTES: usize = 32 << 20;
/// How long one request may draw or count. A full queue then takes less than a client's patience.
const TURN: Duration = Duration::from_millis(120);

/// A click does not wait behind the tiles, so each has a lane.
#[derive(Debug)]
pub(crate) struct Page {
    drawing: Lane<(Tiles, WaysOut)>,
    asking: Lane<PackSpots>,
}

impl Page {
    /// `spots` counts those that the service has given out. The threads end when this is dropped.
    pub(crate) fn start(
        threads: &Threads,
        spots: impl Fn() -> u64 + Clone + Send + 'static,
    ) -> io::Result<Self> {
        let drawn = (Tiles::new(CACHE_BYTES), WaysOut::default());
        Ok(Self {
            drawing: Lane::start(threads, "tiles", drawn, spots.clone())?,
            asking: Lane::start(threads, "checks", PackSpots::default(), spots)?,
        })
    }

    pub(crate) fn tile(&self, area: ShownArea, id: TileId) -> Result<Reply<Tile>, Refusal> {
        self.drawing.ask(move |(tiles, _)| {
            let scene = match id.layer() {
                Layer::Verdicts => area.scene_with_state()?.0,
                _ => area.scene(),
            };
            tiles.draw(&scene, id, TURN).map_err(|error| Reason::Unreadable.because(error))
        })
    }

    pub(crate) fn land(&self, area: ShownArea) -> Result<Reply<Land>, Refusal> {
        self.drawing.ask(move |(tiles, ways_out)| {
            let (scene, given) = area.scene_with_state()?;
            let census = tiles.census(&scene, TURN).map_err(|it| Reason::Unreadable.because(it))?;
            let deadline = Instant::now() + TURN / 2;
            Ok(ways_out.land(&area, &scene, &census, &given, deadline))
        })
    }

    pub(crate) fn check(&self, area: ShownArea, at: ColumnPos) -> Result<Reply<Value>, Refusal> {
        self.asking
            .ask(move |_| check(&area.ready, at, &area.ask(|ledger, _| ledger.given().clone())?))
    }

    pub(crate) fn marks(&self, area: ShownArea, view: Rect) -> Result<Reply<Marks>, Refusal> {
        self.asking.ask(move |packs| {
            let ready: Vec<_> = area.ask(|ledger, name| ledger.ready(name).collect())?;
            let in_packs = packs.of(area.ready.dimension()).iter().copied();
            let waiting =
                area.handle.metrics.stock_spots().into_iter().chain(ready).chain(in_packs);
            Ok(Marks::new(&area.ready, view, waiting))
        })
    }
}
