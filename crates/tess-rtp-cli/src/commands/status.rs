//! `rtp status`.

use std::collections::BTreeMap;

use anyhow::Result;
use serde_json::{Value, json};
use tess_rtp::config::ReportFormat;
use tess_rtp::game::{InstalledArea, Release, Trigger};
use tess_rtp::setup::words::{counted, grouped, printable};
use tess_rtp::setup::{self, Access, InstalledPacks, Land, ReadyArea};

use crate::args::Session;
use crate::exit::Ending;
use crate::output::terminal::{self, BOLD};
use crate::output::{self, progress};

struct Row {
    /// `None` is the area at the top of the config file, or of the flags alone.
    name: Option<String>,
    dimension: String,
    /// `None` for a trigger of an installed pack whose area this run does not know.
    land: Option<Land>,
    pack: Option<InstalledArea>,
    /// Whether its settings or its pack have the game generate land.
    generates: bool,
}

pub(super) fn run(mut session: Session) -> Result<Ending> {
    let installed = InstalledPacks::read(session.setup.world())?;
    let read = |trigger: &Trigger| installed.packs().area(trigger).map_err(setup::Error::from);
    let mut rows = Vec::new();
    let mut version = None;
    for (name, trigger) in areas(&session, &installed)? {
        let area = session.one_of_many(name.as_deref())?;
        let pack =
            read(&trigger)?.filter(|pack| pack.dimension().as_str() == area.dimension_name());
        version = version.or(area.dimension().files().data_version().ok().flatten());
        rows.push(Row::count(&area, pack)?);
    }
    for (trigger, _) in installed.packs().triggers().filter(|_| session.area.is_none()) {
        if rows.iter().flat_map(|row| &row.pack).all(|pack| pack.trigger() != trigger) {
            rows.extend(read(trigger)?.map(Row::of_pack));
        }
    }
    rows.iter().flat_map(|row| &row.pack).for_each(|pack| installed.warn_if_never_saved(pack));
    let packs = rows.iter().flat_map(|row| &row.pack).map(|pack| (pack.path(), pack));
    BTreeMap::from_iter(packs).values().for_each(|pack| installed.warn_if_outdated(pack, version));
    match session.options.status_format {
        ReportFormat::Text => output::print(&table(&rows))?,
        ReportFormat::Json => {
            output::print_json(&json!({ "areas": rows.iter().map(Row::json).collect::<Value>() }))?;
        }
    }
    if rows.iter().flat_map(|row| row.land).any(|land| land.is_estimate) {
        terminal::note("the chunks left are an estimate: only a sample was tried for a way out");
    }
    for row in rows.iter().filter(|row| !row.generates) {
        if let Some(land) = row.land.filter(|land| land.coverage.is_short()) {
            let name = row.name.as_ref().map_or(String::new(), |name| format!("area `{name}`: "));
            terminal::note(format_args!("{name}{}", land.coverage));
        }
    }
    if rows.iter().any(|row| row.generates) {
        terminal::note("the chunks left are those that exist; the game generates more as needed");
    }
    let low: Vec<_> =
        rows.iter().flat_map(|row| row.shortages(session.options.warn_below)).collect();
    low.iter().for_each(terminal::warning);
    Ok(if low.is_empty() { Ending::Done } else { Ending::TooFew })
}

/// The name of each area to show, with the trigger that it has in the installed pack, or would have.
fn areas(session: &Session, installed: &InstalledPacks) -> Result<Vec<(Option<String>, Trigger)>> {
    let names = match &session.area {
        Some(name) => vec![name.as_str()],
        None => session.layers.config().area_names().collect(),
    };
    let mut areas = Vec::new();
    for name in names {
        let trigger = installed.packs().trigger_of(name).cloned();
        let trigger = trigger.map_or_else(|| session.layers.trigger_among_all(name), Ok)?;
        areas.push((Some(name.to_owned()), trigger));
    }
    // A pack that was written with no --area runs beside the named ones, or is the default one's.
    let top = &session.options.area.pack.trigger;
    let is_unclaimed = installed.packs().triggers().any(|(it, _)| it == top)
        && areas.iter().all(|it| it.1 != *top);
    if areas.is_empty() || is_unclaimed && session.area.is_none() {
        areas.insert(0, (session.options.area.name.clone(), top.clone()));
    }
    Ok(areas)
}

impl Row {
    fn count(area: &ReadyArea, pack: Option<InstalledArea>) -> Result<Self> {
        let land = area.land(&area.dimension().open_state(Access::Read)?, progress::of_scan())?;
        let name = area.name().map(str::to_owned);
        let has_places = pack.as_ref().is_some_and(|pack| pack.places().len() > 0);
        let generates = area.settings().pack.generate || has_places;
        let dimension = area.dimension().id().to_string();
        Ok(Self { name, dimension, land: Some(land), pack, generates })
    }

    fn of_pack(pack: InstalledArea) -> Self {
        let name = pack.name().map(str::to_owned);
        Self {
            name,
            dimension: pack.dimension().to_string(),
            land: None,
            pack: Some(pack),
            generates: false,
        }
    }

    fn pack_left(&self) -> Option<u64> {
        self.pack.as_ref().map(|pack| pack.waiting().count() as u64)
    }

    fn shortages(&self, least: u64) -> impl Iterator<Item = String> {
        let is_low = |&left: &u64| left < least;
        let pack = self.pack.as_ref().zip(self.pack_left().filter(is_low)).map(|(pack, left)| {
            format!("/trigger {} has {} left in its pack", pack.trigger(), counted(left, "spot"))
        });
        let name = self.name.as_ref().map_or(String::new(), |name| format!(" `{name}`"));
        let left = |land: Land| match (self.generates, land.coverage.total) {
            (false, _) => land.left,
            (true, None) => u64::MAX,
            (true, Some(total)) => {
                land.left + (total - land.coverage.generated).saturating_sub(land.given)
            }
        };
        let land = self.land.map(left).filter(is_low);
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
                "places": pack.unused_places().len(),
                "game_version": pack.release().map(Release::name),
            })
        });
        json!({
            "name": self.name,
            "dimension": self.dimension,
            "given": self.land.map(|land| land.given),
            "left": self.land.map(|land| land.left),
            "pack": pack,
            "left_is_estimate": self.land.map(|land| land.is_estimate),
            "generated": self.land.map(|land| land.coverage.generated),
            "chunks": self.land.and_then(|land| land.coverage.total),
        })
    }

    fn cells(&self) -> [String; 6] {
        let none = || "-".to_owned();
        [
            self.name.as_deref().map_or_else(none, |name| printable(name).into()),
            self.dimension.clone(),
            self.pack.as_ref().map_or_else(none, |pack| pack.trigger().to_string()),
            self.land.map_or_else(none, |land| grouped(land.given)),
            self.land.map_or_else(none, |land| grouped(land.left)),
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
