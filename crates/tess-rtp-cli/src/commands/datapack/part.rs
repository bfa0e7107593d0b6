//! One area of the pack that is being written.

use std::collections::{BTreeMap, HashMap};

use anyhow::{Context, Result, anyhow};
use tess_rtp::curve::BlockPos;
use tess_rtp::engine::Spot;
use tess_rtp::game::{GameId, InstalledArea, PackArea, Trigger};

use crate::args::{Common, Datapack, Draw};
use crate::commands::game_dimension::GameDimension;
use crate::config::Config;
use crate::exit::usage;
use crate::job::Job;
use crate::output::terminal;
use crate::settings::PackOptions;
use crate::{modded, packs};

pub(super) struct Part {
    /// Its name in the config file.
    pub(super) name: Option<String>,
    pub(super) job: Job,
    pub(super) options: PackOptions,
    pub(super) draw: Draw,
    pub(super) trigger: Trigger,
    pub(super) target: GameDimension,
    pub(super) earlier: Option<Earlier>,
    pub(super) drawn: Vec<Spot>,
    pub(super) ran_short: bool,
    salt: Option<u64>,
}

/// What a top-up goes on from.
pub(super) struct Earlier {
    pub(super) installed: InstalledArea,
    /// The unused spots that are still good, with the block under each.
    pub(super) passed: HashMap<BlockPos, GameId>,
}

impl Earlier {
    pub(super) fn kept(&self) -> u64 {
        self.passed.len() as u64
    }

    pub(super) fn struck_out(&self) -> u64 {
        self.installed.unused().len() as u64 - self.kept()
    }
}

impl Part {
    pub(super) fn of_one(args: &Datapack, config: &Config) -> Result<Self> {
        Self::new(args, args.common.area.as_deref().or(config.default_area()))
    }

    /// A part for each named area. The first is the one that `rtp:send` leads to: the file's
    /// default area, or else the one for new players, or else the first by name.
    pub(super) fn of_all_areas(args: &Datapack, config: &Config) -> Result<Vec<Self>> {
        let mut parts = Vec::new();
        let mut names = BTreeMap::new();
        for (name, area) in config.areas() {
            let mut part = Self::new(args, Some(name)).with_context(|| format!("area `{name}`"))?;
            part.trigger = packs::trigger_of(config, name, args.options.trigger.as_ref());
            part.options.first_join = area.datapack.first_join;
            if let Some(other) = names.insert(part.trigger.clone(), name) {
                return Err(usage(format_args!(
                    "the areas `{other}` and `{name}` both have /trigger {}; set another under \
                     [areas.NAME.datapack]",
                    part.trigger
                )));
            }
            parts.push(part);
        }
        let greets = |part: &Self| part.options.first_join == Some(true);
        parts.sort_by_key(|part| (part.name.as_deref() != config.default_area(), !greets(part)));
        let asked = args.options.first_join.or(config.top().datapack.first_join);
        match parts.iter().filter(|part| greets(part)).count() {
            _ if parts.is_empty() => {
                return Err(usage("--all-areas needs a config file with [areas.NAME] sections"));
            }
            0 if asked == Some(true) => {
                if let Some(part) = parts.iter_mut().find(|part| part.options.first_join.is_none())
                {
                    part.options.first_join = asked;
                    terminal::note(format_args!(
                        "new players go where /trigger {} leads",
                        part.trigger
                    ));
                }
            }
            0 | 1 => {}
            _ => return Err(usage("only one of the areas can have first_join = true")),
        }
        Ok(parts)
    }

    fn new(args: &Datapack, name: Option<&str>) -> Result<Self> {
        let name = name.map(str::to_owned);
        let job = Job::new(
            &args.world,
            Common { area: name.clone(), ..args.common.clone().with_draw(&args.draw) },
        )?;
        let options = args.options.clone().over(job.settings.datapack.clone());
        let draw = args.draw.clone().over(&job.settings);
        if options.require_tag.as_ref().is_some_and(|tag| !tag.is_one_word()) {
            terminal::warning("require_tag is not one word, so /tag cannot give it to a player");
        }
        // With a record the spots are unused even if they were once in a pack, as after a reset.
        let salt = job.has_record().then(getrandom::u64).transpose();
        Ok(Self {
            name,
            trigger: options.trigger.clone().unwrap_or_default(),
            target: GameDimension::new(&job, &draw)?,
            salt: salt.map_err(|cause| anyhow!("the system gives no random numbers: {cause}"))?,
            job,
            options,
            draw,
            earlier: None,
            drawn: Vec::new(),
            ran_short: false,
        })
    }

    /// The number of spots so far.
    pub(super) fn len(&self) -> u64 {
        self.earlier.as_ref().map_or(0, Earlier::kept) + self.drawn.len() as u64
    }

    pub(super) fn area(&self) -> Result<PackArea> {
        let area = match &self.earlier {
            Some(Earlier { installed, passed }) => {
                PackArea::top_up(installed, |spot| passed.get(&spot).cloned())
            }
            None => PackArea::new(self.trigger.clone(), self.target.id.clone()),
        };
        let kept = self.earlier.iter().flat_map(|earlier| earlier.passed.keys().copied());
        let rule = modded::pack_rule(&self.job, kept.chain(self.drawn.iter().map(Spot::pos)))?;
        // A ground that the game could not name would pass no test, so its spot is left out.
        let named = |spot: &Spot| GameId::parse(spot.ground()).map(|ground| (spot.pos(), ground));
        let area = self.options.apply(area).rule(rule).spots(self.drawn.iter().flat_map(named));
        let area = self.name.iter().fold(area, PackArea::name);
        Ok(self.salt.into_iter().fold(area, PackArea::salt))
    }
}
