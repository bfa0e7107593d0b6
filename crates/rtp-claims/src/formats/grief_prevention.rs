//! `plugins/GriefPreventionData/ClaimData/ID.yml`: one claim a file, of any world, in blocks.

use std::path::{Path, PathBuf};

use rtp_curve::Rect;
use serde::Deserialize;

use crate::error::Fault;
use crate::finder::Finder;
use crate::format::{Format, MAX_SMALL_FILE_BYTES, Place, property, stem};
use crate::land::Land;
use crate::list::ClaimList;
use crate::scope::Scope;
use crate::source::Source;
use crate::syntax::{text, yaml};

#[derive(Debug)]
pub(super) struct GriefPrevention;

impl Format for GriefPrevention {
    fn source(&self) -> Source {
        Source::GriefPrevention
    }

    fn places(&self) -> &'static [Place] {
        &[Place::Server("plugins/GriefPreventionData/ClaimData")]
    }

    /// The oldest versions give a file no extension.
    fn has_name(&self, name: &str) -> bool {
        name.strip_suffix(".yml").unwrap_or(name).parse::<i64>().is_ok()
    }

    fn list(&self, folder: &Path, _: &Scope, finder: &mut Finder) -> Vec<PathBuf> {
        let mut path = folder.with_file_name("database.properties");
        let in_sql = finder.settings(&path, |path| {
            text::parse(path, MAX_SMALL_FILE_BYTES, |text| {
                Ok(property(text, &["jdbcUrl"]).is_some())
            })
        });
        let in_sql = in_sql.or_else(|| {
            path.set_file_name("config.yml");
            let config: Config = finder.settings(&path, yaml::read_settings)?;
            Some(!config.grief_prevention?.database?.url?.is_empty())
        });
        if in_sql == Some(true) {
            finder.stored_in_sql(&path, self.source());
        }
        // The plugin loads a claim whatever its file is called.
        finder.entries(folder, |name| {
            self.has_name(name) || name.ends_with(".yml") && !name.starts_with('_')
        })
    }

    fn read(&self, path: &Path, scope: &Scope, claims: &mut ClaimList) -> Result<(), Fault> {
        let claim = text::parse(path, MAX_SMALL_FILE_BYTES, |text| match path.extension() {
            _ if text.trim().is_empty() => Ok(None),
            Some(_) => yaml::parse(text).map(Some),
            None => Ok(Some(File::of_bare_lines(text))),
        })?;
        let Some(claim) = claim else {
            claims.remarks.push("it is empty, so the plugin has lost this claim".to_owned());
            return Ok(());
        };
        let (world, lesser) = corner(claim.lesser.as_deref(), "Lesser")?;
        let (_, greater) = corner(claim.greater.as_deref(), "Greater")?;
        // A subdivision lies inside its parent.
        if claim.parent.is_none_or(|parent| parent == -1)
            && claims.admits(scope.worlds.find(world, world), world)
        {
            claims.push(&stem(path), Land::Rect(Rect::new(lesser, greater)));
        }
        Ok(())
    }
}

#[derive(Default, Deserialize)]
struct File {
    #[serde(rename = "Lesser Boundary Corner")]
    lesser: Option<String>,
    #[serde(rename = "Greater Boundary Corner")]
    greater: Option<String>,
    #[serde(rename = "Parent Claim ID")]
    parent: Option<i64>,
}

impl File {
    fn of_bare_lines(text: &str) -> Self {
        let mut corners = text.lines().filter(|line| line.contains(';')).map(str::to_owned);
        Self { lesser: corners.next(), greater: corners.next(), parent: None }
    }
}

/// The world and the column of `WORLD;X;Y;Z`.
fn corner<'a>(text: Option<&'a str>, which: &str) -> Result<(&'a str, (i32, i32)), Fault> {
    let parse = || {
        let mut parts = text?.rsplitn(4, ';').map(str::trim);
        let (z, x) = (parts.next()?.parse().ok()?, parts.nth(1)?.parse().ok()?);
        Some((parts.next()?, (x, z)))
    };
    parse()
        .ok_or_else(|| Fault::malformed(format!("expected `{which} Boundary Corner: WORLD;X;Y;Z`")))
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Config {
    grief_prevention: Option<Settings>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Settings {
    database: Option<Database>,
}

#[derive(Deserialize)]
#[serde(rename_all = "UPPERCASE")]
struct Database {
    url: Option<String>,
}
