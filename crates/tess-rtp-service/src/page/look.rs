//! An area as the page sees it, and places in its answers.

use rtp_map::Scene;
use rtp_setup::ReadyArea;
use rtp_state::VerdictStore;
use tess_rtp_engine::{ChunkSet, Ledger, Rect};

use crate::handle::AreaHandle;
use crate::refusal::{Reason, Refusal};

/// A box of blocks in an answer. Both corners are inside.
#[derive(Debug, serde::Serialize)]
pub(super) struct Corners {
    min_x: i32,
    min_z: i32,
    max_x: i32,
    max_z: i32,
}

impl From<Rect> for Corners {
    fn from(rect: Rect) -> Self {
        Self { min_x: rect.min_x(), min_z: rect.min_z(), max_x: rect.max_x(), max_z: rect.max_z() }
    }
}

#[derive(Debug, serde::Serialize)]
pub(super) struct Column {
    pub(super) x: i32,
    pub(super) z: i32,
}

/// A served area that has a map.
#[derive(Debug)]
pub(crate) struct ShownArea {
    pub(super) handle: AreaHandle,
    pub(super) ready: ReadyArea,
}

impl ShownArea {
    pub(crate) fn of(handle: AreaHandle) -> Result<Self, Refusal> {
        let ready = handle.ready.clone().ok_or_else(|| {
            Reason::NoArea.because("only an area from `ServedArea::ready` has a map")
        })?;
        Ok(Self { handle, ready })
    }

    /// Its terrain and limits. It costs the worker nothing.
    pub(super) fn scene(&self) -> Scene {
        let Self { handle, ready } = self;
        // Before the site, so that a change in between is not taken for drawn.
        let revision = handle.serial << 32 | ready.dimension().version();
        let scene = Scene::new(&handle.name, ready.dimension().files().clone(), ready.site());
        match ready.figure() {
            Some(figure) => scene.revision(revision).area(figure.clone()),
            None => scene.revision(revision),
        }
    }

    /// The same with the record, and with the stored verdicts to read.
    pub(super) fn scene_with_state(&self) -> Result<(Scene, ChunkSet), Refusal> {
        let (given, store) =
            self.ask(|ledger, _| (ledger.given().clone(), ledger.verdicts().cloned()))?;
        let scene = self.scene().given(given.clone()).verdicts(store.map(VerdictStore::read_only));
        Ok((scene, given))
    }

    /// Waits for the worker.
    pub(super) fn ask<T: Send + 'static>(
        &self,
        question: impl FnOnce(&mut Ledger, &str) -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        self.handle.with(question).blocking_recv().map_err(|_| Refusal::stopping())
    }
}
