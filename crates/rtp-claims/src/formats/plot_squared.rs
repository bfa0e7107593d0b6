//! `plugins/PlotSquared/storage.db`: claimed plots, in the grid that `config/worlds.yml` gives.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use rtp_curve::Rect;
use serde::Deserialize;

use crate::error::Fault;
use crate::finder::Finder;
use crate::format::{Format, Place};
use crate::land::Land;
use crate::list::ClaimList;
use crate::scope::Scope;
use crate::source::Source;
use crate::syntax::{cut, sqlite, yaml};

const STORAGE: &str = "config/storage.yml";
const WORLDS: &str = "config/worlds.yml";

/// The bits of a plot that is merged with its neighbour, and takes the road between them.
const MERGED_EAST: i64 = 4;
const MERGED_SOUTH: i64 = 2;

#[derive(Debug)]
pub(super) struct PlotSquared;

impl Format for PlotSquared {
    fn source(&self) -> Source {
        Source::PlotSquared
    }

    fn places(&self) -> &'static [Place] {
        &[Place::Server("plugins/PlotSquared")]
    }

    fn has_name(&self, name: &str) -> bool {
        name == "storage.db"
    }

    fn list(&self, folder: &Path, _: &Scope, finder: &mut Finder) -> Vec<PathBuf> {
        let path = folder.join(STORAGE);
        let storage: Storage = finder.settings(&path, yaml::read_settings).unwrap_or_default();
        if storage.mysql.is_some_and(|mysql| mysql.r#use == Some(true)) {
            finder.stored_in_sql(&path, self.source());
        }
        let name = storage.sqlite.and_then(|sqlite| sqlite.db);
        let file = folder.join(format!("{}.db", name.as_deref().unwrap_or("storage")));
        Vec::from_iter(finder.exists(&file).then_some(file))
    }

    fn companions(&self, path: &Path) -> Vec<PathBuf> {
        let settings = [STORAGE, WORLDS].map(|name| path.with_file_name(name));
        sqlite::companions(path).into_iter().chain(settings).collect()
    }

    fn read(&self, path: &Path, scope: &Scope, claims: &mut ClaimList) -> Result<(), Fault> {
        let mut finder = Finder::default();
        let storage = finder.settings(&path.with_file_name(STORAGE), yaml::read_settings);
        let prefix = storage.and_then(|storage: Storage| storage.prefix).unwrap_or_default();
        let grids = finder.settings(&path.with_file_name(WORLDS), yaml::read_settings::<Grids>);
        if let Some(error) = finder.faults.pop() {
            return Err(Fault::new(error.kind(), error));
        }
        let grids = grids.and_then(|grids| grids.worlds).unwrap_or_default();
        sqlite::read(path, |database| {
            let (plots, settings) = (format!("{prefix}plot"), format!("{prefix}plot_settings"));
            let (merged, join) = match database.has_table(&settings) {
                true => (
                    "s.merged",
                    format!("LEFT JOIN {} s ON s.plot_plot_id = p.id", sqlite::quoted(&settings)),
                ),
                false => ("0", String::new()),
            };
            let plots = sqlite::quoted(&plots);
            let query =
                format!("SELECT p.world, p.plot_id_x, p.plot_id_z, {merged} FROM {plots} p {join}");
            let mut name = String::new();
            database.each_row(&query, |row| {
                let area = row.text(0);
                // `WORLD;AREA` has a grid of its own.
                let world = cut(&area, b';').map_or(&*area, |(world, _)| world);
                if claims.admits(scope.worlds.by_name(world), world) {
                    let grid = grids.get(&*area).ok_or_else(|| {
                        Fault::malformed(format!(
                            "{WORLDS} gives no size for the plots of `{area:.60}`"
                        ))
                    })?;
                    let (x, z) = (row.block(1)?, row.block(2)?);
                    name.clear();
                    name.extend([
                        itoa::Buffer::new().format(x),
                        ";",
                        itoa::Buffer::new().format(z),
                    ]);
                    claims.push(&name, grid.plot((x, z), row.number(3).unwrap_or(0.0) as i64));
                }
                Ok(())
            })
        })
    }
}

#[derive(Default, Deserialize)]
struct Grids {
    worlds: Option<BTreeMap<String, Grid>>,
}

#[derive(Deserialize)]
struct Grid {
    plot: Option<Plot>,
    road: Option<Road>,
}

#[derive(Deserialize)]
struct Plot {
    size: Option<u16>,
}

#[derive(Deserialize)]
struct Road {
    width: Option<u16>,
    offset: Option<Offset>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
struct Offset {
    x: i32,
    z: i32,
}

impl Grid {
    fn plot(&self, (x, z): (i32, i32), merged: i64) -> Land {
        let size = i64::from(self.plot.as_ref().and_then(|plot| plot.size).unwrap_or(42));
        let road = i64::from(self.road.as_ref().and_then(|road| road.width).unwrap_or(7));
        let offset = self.road.as_ref().and_then(|road| road.offset).unwrap_or_default();
        let span = |id: i32, offset: i32, side: i64| {
            let last = i64::from(offset) + i64::from(id) * (size + road) - road / 2 - 1;
            let beyond = if merged & side == 0 { 0 } else { road };
            [last - size + 1, last + beyond]
                .map(|at| at.clamp(i32::MIN.into(), i32::MAX.into()) as i32)
        };
        let [west, east] = span(x, offset.x, MERGED_EAST);
        let [north, south] = span(z, offset.z, MERGED_SOUTH);
        Land::Rect(Rect::new((west, north), (east, south)))
    }
}

#[derive(Default, Deserialize)]
struct Storage {
    prefix: Option<String>,
    sqlite: Option<Backend>,
    mysql: Option<Backend>,
}

#[derive(Deserialize)]
struct Backend {
    r#use: Option<bool>,
    db: Option<String>,
}
