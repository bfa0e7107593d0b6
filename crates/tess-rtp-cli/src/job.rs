//! Puts the flags, the config file and the world together for the engine.

use std::fs;
use std::path::Path;

use anyhow::Result;
use tess_rtp::anvil::{Dimension, World};
use tess_rtp::claims::Found;
use tess_rtp::curve::{ChunkPos, Figure, Overlap, Rect};
use tess_rtp::engine::Area;
use tess_rtp::landing::Rule;
use tess_rtp::state::RedisServer;
use tess_rtp::survey::{AnvilSource, Site, Survey};

use crate::args::Common;
use crate::config::Config;
use crate::dimension::{check_files, read_border, roof};
use crate::exit::usage;
use crate::output::file::resolve;
use crate::output::terminal;
use crate::output::warnings::Warnings;
use crate::settings::{AreaFigure, Layer, Spread, StateFlags};
use crate::state::{IfAbsent, State};
use crate::threads;

/// The settings of a run, all read and checked. Making one writes nothing.
#[derive(Debug)]
pub(crate) struct Job {
    pub(crate) config: Config,
    pub(crate) world: World,
    pub(crate) dimension: Dimension,
    pub(crate) rule: Rule,
    pub(crate) shape: Option<AreaFigure>,
    pub(crate) border: Option<Rect>,
    /// Claims, homes, exclusions and plugins' borders. The site obeys them.
    pub(crate) claims: Found,
    /// The flags over the named area over the top of the config file.
    pub(crate) settings: Layer,
    pub(crate) site: Site,
    pub(crate) state: StateFlags,
    pub(crate) record: Option<RedisServer>,
    pub(crate) verbose: bool,
}

impl Job {
    pub(crate) fn new(world: &Path, flags: Common) -> Result<Self> {
        let config = flags.config.as_deref().map(Config::read).transpose()?.unwrap_or_default();
        flags.biomes.check_flags(&config.newer_names).map_err(usage)?;
        let area = config.area(flags.area.as_deref()).map_err(usage)?;
        let shapes_the_area = flags.place.center.is_some() || flags.place.shape.is_some();
        let settings = flags.layer().over(area);
        let world_options = flags.world.over(config.world.clone());
        let run = flags.run.over(config.run.clone());
        let shape = settings.place.to_figure().map_err(usage)?;
        if shapes_the_area && shape.is_none() && !settings.spread.has_center() {
            terminal::warning("--center and --shape do nothing without --radius or --min-radius");
        }

        let world = World::open(world)?;
        let dimension = world.dimension(settings.place.dimension.as_ref())?;
        check_files(&dimension)?;
        let border = read_border(&dimension, world_options.ignore_unreadable_border)?;

        let base = match roof(&dimension, &world_options)? {
            Some(height) => config.blocks.rule().roof(height),
            None => config.blocks.rule(),
        };
        let rule = settings.rule(base).map_err(usage)?;

        let claims = crate::claims::find(&settings.claims, &world, &dimension)?;
        let site = Site::new(AnvilSource::new(&dimension), rule.clone())
            .border(border)
            .exclusions(crate::dragon::island(&dimension, &settings.place))
            .threads(threads::count(run.threads));
        let job = Self {
            settings,
            state: flags.state.over(config.state.clone()),
            record: flags.record.server(&config.record)?,
            verbose: run.verbose,
            config,
            world,
            dimension,
            rule,
            shape,
            border,
            site: crate::claims::obey(site, &claims),
            claims,
        };
        if let Some(state) = &job.state.state {
            job.refuse_inside_world(state)?;
        }
        Ok(job)
    }

    /// The area as the engine takes it, with its order, clearance and weights.
    pub(crate) fn area(&self, spread: &Spread) -> Result<Area> {
        spread.area(&self.settings.place, &self.config.newer_names).map_err(usage)
    }

    /// Whether any of the chunk is inside both the area and the border.
    pub(crate) fn reaches(&self, chunk: ChunkPos) -> bool {
        let columns = Rect::columns_of(chunk);
        let inside = self.border.map_or(Some(columns), |border| border.intersection(columns));
        inside.is_some_and(|inside| {
            self.shape.as_ref().is_none_or(|shape| shape.overlap(inside) != Overlap::Outside)
        })
    }

    pub(crate) fn warnings(&self) -> Warnings {
        Warnings::new(&self.dimension, self.verbose)
    }

    /// Whether the chunks given out are remembered.
    pub(crate) fn has_record(&self) -> bool {
        self.state.state.is_some() || self.record.is_some()
    }

    pub(crate) fn open_state(&self, absent: IfAbsent) -> Result<State> {
        State::open(&self.state, self.record.as_ref(), &self.dimension, absent, None)
    }

    pub(crate) fn survey<'a>(&'a self, state: &'a State) -> Survey<'a> {
        let survey = self.shape.iter().cloned().fold(Survey::new(&self.site), Survey::within);
        let given = state.record.as_ref().map(|record| record.given());
        survey.given(given).verdicts(state.verdicts.clone())
    }

    pub(crate) fn refuse_inside_world(&self, path: &Path) -> Result<()> {
        let resolved = resolve(path);
        // Either may be a link that leads out of the world's folder.
        let regions = self.dimension.region_dir();
        let folders = self.world.folders().into_iter().chain([regions]);
        match folders.flat_map(fs::canonicalize).find(|folder| resolved.starts_with(folder)) {
            Some(folder) => Err(usage(format_args!(
                "{} is inside the world {}, where rtp never writes; choose a path outside it",
                path.display(),
                folder.display()
            ))),
            None => Ok(()),
        }
    }
}
