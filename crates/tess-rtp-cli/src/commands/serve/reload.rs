//! Taking in a changed config file.

use std::fs;
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, SystemTime};

use anyhow::{Result, ensure};
use log::{info, warn};
use tess_rtp::service::Reloader;

use super::areas;
use crate::args::{ServeInput, Session};

/// A change is taken in when two looks in a row find the same, so that a file is not read while it is written.
const LOOK_EVERY: Duration = Duration::from_secs(1);

pub(super) enum Event {
    Hangup,
    Stopped,
}

/// The length and the time of each file, or `None` if it is not there.
type Marks = Vec<Option<(u64, Option<SystemTime>)>>;

pub(super) struct ConfigWatch<'a> {
    input: &'a ServeInput,
    files: Vec<PathBuf>,
    /// As of the last reading.
    read: Marks,
}

impl<'a> ConfigWatch<'a> {
    pub(super) fn new(input: &'a ServeInput, session: &Session) -> Result<Self> {
        let files = input.config_files(session.setup.world())?;
        Ok(Self { input, read: marks(&files), files })
    }

    /// Runs until the service has stopped.
    pub(super) fn run(
        mut self,
        session: &mut Session,
        has_game: bool,
        service: &Reloader,
        events: &Receiver<Event>,
    ) {
        let (started_with, mut last_look) = (session.options.serve.clone(), self.read.clone());
        loop {
            let is_asked = match events.recv_timeout(LOOK_EVERY) {
                Ok(Event::Hangup) => true,
                Err(RecvTimeoutError::Timeout) => false,
                Ok(Event::Stopped) | Err(RecvTimeoutError::Disconnected) => return,
            };
            let now = marks(&self.files);
            let is_steady = std::mem::replace(&mut last_look, now.clone()) == now;
            if !is_asked && (!is_steady || now == self.read) {
                continue;
            }
            self.read = now;
            match self.reload(session, has_game, service, is_asked) {
                Ok(()) if session.options.serve == started_with => {
                    info!("took in the settings anew");
                }
                Ok(()) => {
                    warn!("took in the settings anew, but those under [serve] need a restart");
                }
                Err(error) => {
                    service.report(&format!("{error:#}; going on with the last settings"));
                }
            }
        }
    }

    fn reload(
        &self,
        session: &mut Session,
        has_game: bool,
        service: &Reloader,
        is_asked: bool,
    ) -> Result<()> {
        // With no settings, all land would be open.
        if let Some(path) = session.layers.config().path().filter(|_| !is_asked) {
            ensure!(
                fs::metadata(path).is_ok_and(|file| file.len() > 0),
                "{} is empty or gone; send SIGHUP if that is meant",
                path.display()
            );
        }
        self.input.reopen(session)?;
        let served = areas::all(session, has_game)?;
        Ok(service.set_areas(served.areas, &served.default)?)
    }
}

fn marks(files: &[PathBuf]) -> Marks {
    let mark = |path| fs::metadata(path).ok().map(|file| (file.len(), file.modified().ok()));
    files.iter().map(mark).collect()
}
