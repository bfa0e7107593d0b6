//! `rtp status`.

use anyhow::{Context, Result};
use serde_json::{Value, json};
use tess_rtp::anvil::DimensionId;
use tess_rtp::game::{GameId, Installed, InstalledArea, Trigger};
use tess_rtp::survey::Outcome;

use super::scan::scan_with;
use crate::args::{Common, ReportFormat, Status};
use crate::config::Config;
use crate::exit::{Ending, usage};
use crate::job::Job;
use crate::output::terminal::{self, BOLD, counted, grouped, printable};
use crate::state::IfAbsent;
use crate::{output, packs};

struct Row {
    /// `None` is the area at the top of the config file, or of the flags alone.
    name: Option<String>,
    dimension: String,
    /// `None`, like `left`, for a trigger of an installed pack whose area this run does not know.
    given: Option<u64>,
    /// Safe chunks that are not given out.
    left: Option<u64>,
    pack: Option<InstalledArea>,
}

pub(super) fn run(args: Status) -> Result<Ending> {
    let config = args.common.config.as_deref().map(Config::read).transpose()?.unwrap_or_default();
    let options = args.options.over(config.commands.status);
    let names: Vec<Option<&String>> = match &args.common.area {
        None if !config.areas().is_empty() => config.areas().keys().map(Some).collect(),
        area => vec![area.as_ref()],
    };
    let job = |name: Option<&String>| {
        Job::new(&args.world, Common { area: name.cloned(), ..args.common.clone() })
    };
    let first = job(names[0])?;
    if !first.has_record() {
        return Err(usage("status needs the state; pass --state DIR"));
    }
    let (world, installed) = packs::installed(&first)?;
    let top = config.top().datapack.trigger.clone().unwrap_or_default();
    let trigger =
        |name: &Option<&String>| name.map_or(top.clone(), |it| trigger_of(&config, &installed, it));
    let mut areas: Vec<_> = names.iter().map(|name| (*name, trigger(name))).collect();
    // A pack that was written with no --area runs beside the named ones, or is the default one's.
    let is_unclaimed =
        installed.triggers().any(|(it, _)| *it == top) && areas.iter().all(|it| it.1 != top);
    if is_unclaimed && args.common.area.is_none() {
        areas.insert(0, (None, top));
    }

    let read =
        |trigger: &Trigger| installed.area(trigger).context("cannot read the installed pack");
    let (mut rows, mut first) = (Vec::new(), Some(first));
    for (name, trigger) in areas {
        let job = first.take_if(|_| name == names[0]).map_or_else(|| job(name), Ok)?;
        let own = job.dimension.game_id().map(DimensionId::as_str);
        let dimension = job.settings.place.game_dimension.as_ref().map(GameId::as_str).or(own);
        let pack = read(&trigger)?.filter(|pack| Some(pack.dimension().as_str()) == dimension);
        rows.push(Row::count(&job, name.cloned(), pack)?);
    }
    for (trigger, _) in installed.triggers().filter(|_| args.common.area.is_none()) {
        if rows.iter().flat_map(|row| &row.pack).all(|pack| pack.trigger() != trigger) {
            rows.extend(read(trigger)?.map(Row::of_pack));
        }
    }
    rows.iter().flat_map(|row| &row.pack).for_each(|pack| packs::warn_if_never_saved(&world, pack));
    match options.format.unwrap_or(ReportFormat::Text) {
        ReportFormat::Text => output::print(&table(&rows))?,
        ReportFormat::Json => {
            output::print_json(&json!({ "areas": rows.iter().map(Row::json).collect::<Value>() }))?;
        }
    }
    let low: Vec<_> =
        rows.iter().flat_map(|row| row.shortages(options.warn_below.unwrap_or(0))).collect();
    low.iter().for_each(terminal::warning);
    Ok(if low.is_empty() { Ending::Done } else { Ending::TooFew })
}

/// The trigger that a named area has in the installed pack, or would have in one of all areas.
fn trigger_of(config: &Config, installed: &Installed, name: &str) -> Trigger {
    installed.trigger_of(name).cloned().unwrap_or_else(|| packs::trigger_of(config, name, None))
}

impl Row {
    fn count(job: &Job, name: Option<String>, pack: Option<InstalledArea>) -> Result<Self> {
        let (mut given, mut left) = (0, 0);
        scan_with(job, &job.open_state(IfAbsent::Warn)?, |region| {
            for (chunk, outcome) in region.chunks() {
                if region.is_given(chunk) {
                    given += u64::from(job.reaches(chunk));
                } else {
                    left += u64::from(matches!(outcome, Outcome::Safe(_)));
                }
            }
        })?;
        Ok(Self {
            name,
            dimension: job.dimension.id().to_string(),
            given: Some(given),
            left: Some(left),
            pack,
        })
    }

    fn of_pack(pack: InstalledArea) -> Self {
        let (name, dimension) = (pack.name().map(str::to_owned), pack.dimension().to_string());
        Self { name, dimension, given: None, left: None, pack: Some(pack) }
    }

    fn pack_left(&self) -> Option<u64> {
        self.pack.as_ref().map(|pack| (pack.unused().len() + pack.stocked()) as u64)
    }

    fn shortages(&self, least: u64) -> impl Iterator<Item = String> {
        let is_low = |&left: &u64| left < least;
        let pack = self.pack.as_ref().zip(self.pack_left().filter(is_low)).map(|(pack, left)| {
            format!("/trigger {} has {} left in its pack", pack.trigger(), counted(left, "spot"))
        });
        let name = self.name.as_ref().map_or(String::new(), |name| format!(" `{name}`"));
        let land = self.left.filter(is_low);
        pack.into_iter()
            .chain(land.map(|left| format!("the area{name} has {} left", counted(left, "chunk"))))
    }

    fn json(&self) -> Value {
        let pack = self.pack.as_ref().map(|pack| {
            json!({
                "path": pack.path().to_string_lossy(),
                "trigger": pack.trigger().as_str(),
                "left": self.pack_left(),
                "stock": pack.stocked(),
            })
        });
        json!({ "name": self.name, "dimension": self.dimension, "given": self.given, "left": self.left, "pack": pack })
    }

    fn cells(&self) -> [String; 6] {
        let none = || "-".to_owned();
        [
            self.name.as_deref().map_or_else(none, |name| printable(name).into()),
            self.dimension.clone(),
            self.pack.as_ref().map_or_else(none, |pack| pack.trigger().to_string()),
            self.given.map_or_else(none, grouped),
            self.left.map_or_else(none, grouped),
            self.pack_left().map_or_else(none, grouped),
        ]
    }
}

fn table(rows: &[Row]) -> String {
    let head = ["area", "dimension", "trigger", "given out", "chunks left", "left in pack"]
        .map(String::from);
    let rows: Vec<_> = rows.iter().map(Row::cells).collect();
    let line = |cells: &[String; 6]| {
        let pad = |(column, cell): (usize, &String)| {
            let widths = rows.iter().chain([&head]).map(|row| row[column].chars().count());
            let width = widths.max().unwrap_or(0).min(60);
            if column < 3 { format!("{cell:width$}") } else { format!("{cell:>width$}") }
        };
        cells.iter().enumerate().map(pad).collect::<Vec<_>>().join("  ")
    };
    rows.iter()
        .fold(format!("{BOLD}{}{BOLD:#}\n", line(&head)), |text, row| text + &line(row) + "\n")
}
