//! The world, the config file and the flags that most commands take.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;
use tess_rtp::anvil::World;
use tess_rtp::config::{Config, Layers, Options};
use tess_rtp::setup::{ReadyArea, Setup, StatePlace};

use super::flags::FlagsOf;
use crate::commands::demo;
use crate::interrupt::Temporary;

/// `COMMAND` is a `config::Command` as a number.
#[derive(Args, Debug)]
pub(crate) struct Input<const COMMAND: u8> {
    /// A server, world, dimension or region folder; it is only ever read [default: the current one]
    #[arg(allow_negative_numbers = true)]
    pub(crate) world: Option<PathBuf>,
    /// Read settings from this file; flags win over it [default: rtp.toml in the server's folder, or in the current one]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Read no config file
    #[arg(long, overrides_with = "config")]
    no_config: bool,
    /// Use this named area of the config file
    #[arg(long, value_name = "NAME")]
    pub(crate) area: Option<String>,
    #[command(flatten)]
    flags: FlagsOf<COMMAND>,
}

#[derive(Args, Debug)]
pub(crate) struct InputOrDemo<const COMMAND: u8> {
    /// Use a generated world in a temporary folder
    #[arg(long, conflicts_with = "world")]
    pub(crate) demo: bool,
    #[command(flatten)]
    input: Input<COMMAND>,
}

/// What a command works on.
pub(crate) struct Session {
    pub(crate) setup: Setup,
    pub(crate) layers: Layers,
    /// The area that `--area` names.
    pub(crate) area: Option<String>,
    /// Those of that area, or else of the file's default one.
    pub(crate) options: Options,
    _demo: Option<Temporary>,
}

impl<const COMMAND: u8> Input<COMMAND> {
    pub(crate) fn open(&self) -> Result<Session> {
        let world = self.world();
        let layers = self.layers(world.as_ref().ok())?;
        let options = layers.options(self.area.as_deref())?;
        let setup = options.setup(world?)?;
        Ok(Session { setup, layers, area: self.area.clone(), options, _demo: None })
    }

    pub(crate) fn world(&self) -> Result<World> {
        match &self.world {
            Some(path) => Ok(World::open(path)?),
            None => World::open(Path::new("."))
                .context("run rtp in the server's folder, or name the world"),
        }
    }

    pub(crate) fn layers(&self, world: Option<&World>) -> Result<Layers> {
        self.layers_or(|| Ok(Config::find(world)?))
    }

    fn layers_or(&self, find: impl FnOnce() -> Result<Config>) -> Result<Layers> {
        let config = match &self.config {
            Some(path) => Config::read(path)?,
            None if self.no_config => Config::default(),
            None => find()?,
        };
        Ok(Layers::new(config).with_flags(self.flags.0.clone()))
    }
}

impl<const COMMAND: u8> InputOrDemo<COMMAND> {
    pub(crate) fn open(&self) -> Result<Session> {
        if !self.demo {
            return self.input.open();
        }
        // A server's own settings and state are not for this world.
        let layers = self.input.layers_or(|| Ok(Config::default()))?;
        let options = layers.options(self.input.area.as_deref())?;
        let mut settings = options.settings()?;
        if settings.state == StatePlace::Default {
            settings.state = StatePlace::Memory;
        }
        let folder = demo::temporary(settings.threads)?;
        let setup = Setup::new(World::open(folder.path())?, settings);
        Ok(Session { setup, layers, area: self.input.area.clone(), options, _demo: Some(folder) })
    }

    /// The files that its settings come from, or would if they were there.
    pub(crate) fn config_files(&self, world: &World) -> Result<Vec<PathBuf>> {
        Ok(match &self.input.config {
            Some(path) => vec![path.clone()],
            None if self.demo || self.input.no_config => Vec::new(),
            None => Config::places(Some(world))?,
        })
    }

    /// Reads the config file anew into a session that this has opened. The areas go on with the claims that have
    /// been followed so far, unless a setting of the whole world has changed.
    pub(crate) fn reopen(&self, session: &mut Session) -> Result<()> {
        let world = session.setup.world();
        let layers = match self.demo {
            true => self.input.layers_or(|| Ok(Config::default()))?,
            false => self.input.layers(Some(world))?,
        };
        let options = layers.options(self.input.area.as_deref())?;
        let (mut settings, before) = (options.settings()?, session.setup.settings());
        if self.demo && settings.state == StatePlace::Default {
            settings.state = StatePlace::Memory;
        }
        ensure!(
            (&settings.state, &settings.record, settings.dry_run)
                == (&before.state, &before.record, before.dry_run),
            "a change of state, record or dry_run needs a restart"
        );
        // A world knows the dimensions that it had when it was opened.
        let world = if self.demo { World::open(world.path())? } else { self.input.world()? };
        if settings != *before || !world.dimensions().eq(session.setup.world().dimensions()) {
            session.setup = Setup::new(world, settings);
        }
        (session.layers, session.options) = (layers, options);
        Ok(())
    }
}

impl Session {
    /// The area of a command that works in one.
    pub(crate) fn area(&mut self) -> Result<ReadyArea> {
        Ok(self.setup.area(self.options.area.clone())?)
    }

    /// An area of a command that works in all. `None` is the top of the config file.
    pub(crate) fn one_of_many(&mut self, name: Option<&str>) -> Result<ReadyArea> {
        if self.area.is_some() {
            return self.area();
        }
        let mut area = || Ok(self.setup.area(self.layers.one_of_many(name)?.area)?);
        match name {
            Some(name) => Result::with_context(area(), || format!("area `{name}`")),
            None => area(),
        }
    }
}
