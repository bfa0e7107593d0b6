//! The top of the file, a named area and the flags, put together.

use std::collections::BTreeMap;

use log::{info, warn};
use rtp_curve::ColumnPos;
use rtp_game::Trigger;
use rtp_setup::{AreaSettings, Distribution, PackSettings};

use crate::config::Config;
use crate::error::Error;
use crate::keys::DATAPACK;
use crate::layer::Flags;
use crate::options::{DatapackOptions, Options};

/// A switch that only one area of a pack can have on.
struct Role {
    flag: &'static str,
    players: &'static str,
    switch: fn(&mut PackSettings) -> &mut bool,
}

const ROLES: [Role; 2] = [
    Role { flag: "first-join", players: "new players", switch: |it| &mut it.first_join },
    Role { flag: "on-respawn", players: "players with no bed", switch: |it| &mut it.on_respawn },
];

/// A config file and the flags that win over it.
#[derive(Clone, Debug, Default)]
pub struct Layers {
    config: Config,
    flags: Flags,
}

impl Layers {
    /// The file's settings, with no flag.
    pub fn new(config: Config) -> Self {
        Self { config, flags: Flags::default() }
    }

    /// The same file under these flags.
    #[must_use]
    pub fn with_flags(self, flags: Flags) -> Self {
        Self { flags, ..self }
    }

    /// The file.
    pub fn config(&self) -> &Config {
        &self.config
    }

    /// The flags.
    pub fn flags(&self) -> &Flags {
        &self.flags
    }

    /// The settings of a run in one area: the one of this name, or else the file's default one, or
    /// else the top of the file.
    ///
    /// # Errors
    /// If there is no such area, or a flag is wrong.
    pub fn options(&self, area: Option<&str>) -> Result<Options, Error> {
        let options = self.resolve(area.or(self.config.default_area()), true)?;
        let area = &options.area;
        if (self.flags.has("center") || self.flags.has("shape"))
            && area.spread.distribution != Distribution::Normal
            && matches!(area.outline.figure(), Ok(None))
        {
            warn!("--center and --shape do nothing without --radius or --min-radius");
        }
        Ok(options)
    }

    /// The settings of one area in a run of several, whose flags were not given for it alone.
    /// `None` is the top of the file.
    ///
    /// # Errors
    /// As [`options`](Self::options).
    pub fn one_of_many(&self, area: Option<&str>) -> Result<Options, Error> {
        self.resolve(area, self.config.area_names().len() == 0)
    }

    fn resolve(&self, name: Option<&str>, is_alone: bool) -> Result<Options, Error> {
        let mut options = self.config.area(name).map_err(Error::usage)?;
        self.flags.0.apply(&mut options)?;
        options.record.url_is_flag = self.flags.has("record");
        if self.flags.has("record-password-file") && options.record.url.is_none() {
            return Err(Error::usage("--record-password-file does nothing without --record"));
        }
        // Only a least radius that was given for the End itself, around 0,0, lets the dragon in.
        let area = &mut options.area;
        if self.flags.has("min-radius") {
            area.allow_dragon = is_alone || self.flags.has("dimension");
        }
        area.allow_dragon &= area.outline.center == ColumnPos::default();
        Ok(options)
    }

    /// The trigger of a named area in a pack of all areas: its own, or else the pack's with the
    /// area's name after it, as in `rtp_wilds`.
    ///
    /// # Errors
    /// If a flag is wrong.
    pub fn trigger_among_all(&self, area: &str) -> Result<Trigger, Error> {
        if self.config.area_sets(area, "trigger") {
            return Ok(self.config.area(Some(area)).map_err(Error::usage)?.area.pack.trigger);
        }
        Ok(self.top_of_pack()?.area.pack.trigger.for_area(area))
    }

    /// A datapack and its areas: the one of this name, or else those that the settings ask for. The
    /// first is the file's default area, or else the one for new players, or else the first by name.
    ///
    /// # Errors
    /// If a flag is wrong, or two areas have the same trigger or both greet new players.
    pub fn pack(&self, area: Option<&str>) -> Result<(DatapackOptions, Vec<AreaSettings>), Error> {
        let mut top = self.top_of_pack()?;
        if area.is_some() || !top.datapack.all_areas {
            let options = self.options(area)?;
            return Ok((options.datapack, vec![options.area]));
        }
        let mut areas = Vec::new();
        let mut triggers = BTreeMap::new();
        for name in self.config.area_names() {
            let mut area = self.one_of_many(Some(name))?.area;
            area.pack.trigger = self.trigger_among_all(name)?;
            let mut own = self.config.area(Some(name)).map_err(Error::usage)?.area.pack;
            for Role { flag, switch, .. } in ROLES {
                *switch(&mut area.pack) = self.config.area_sets(name, flag) && *switch(&mut own);
            }
            if let Some(other) = triggers.insert(area.pack.trigger.clone(), name) {
                return Err(Error::usage(format_args!(
                    "the areas `{other}` and `{name}` both have /trigger {}; set another under \
                     [areas.NAME.datapack]",
                    area.pack.trigger
                )));
            }
            areas.push(area);
        }
        if areas.is_empty() {
            return Err(Error::usage("--all-areas needs a config file with [areas.NAME] sections"));
        }
        let default = self.config.default_area();
        areas.sort_by_key(|area| (area.name.as_deref() != default, !area.pack.first_join));
        for role in ROLES {
            self.give_to_one(&role, &mut areas, *(role.switch)(&mut top.area.pack))?;
        }

        let mut pack = top.datapack;
        pack.plan.alias = Some(top.area.pack.trigger);
        Ok((pack, areas))
    }

    /// The top of the file under the flags of the pack. Those of the area may fit only a named one.
    fn top_of_pack(&self) -> Result<Options, Error> {
        let mut top = self.config.area(None).map_err(Error::usage)?;
        self.flags.0.apply_topic(&DATAPACK, &mut top)?;
        Ok(top)
    }

    /// `is_asked` says whether one of the areas is to have the role, if none asks for it.
    fn give_to_one(
        &self,
        role: &Role,
        areas: &mut [AreaSettings],
        is_asked: bool,
    ) -> Result<(), Error> {
        let Role { flag, players, switch } = role;
        match areas.iter_mut().map(|area| usize::from(*switch(&mut area.pack))).sum() {
            0 if is_asked => {
                let refuses = |name: &str| self.config.area_sets(name, flag);
                if let Some(area) =
                    areas.iter_mut().find(|it| !it.name.as_deref().is_some_and(refuses))
                {
                    *switch(&mut area.pack) = true;
                    info!("{players} go where /trigger {} leads", area.pack.trigger);
                }
                Ok(())
            }
            0 | 1 => Ok(()),
            _ => Err(Error::usage(format_args!(
                "only one of the areas can have {} = true",
                flag.replace('-', "_")
            ))),
        }
    }
}
