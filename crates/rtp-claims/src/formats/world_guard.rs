//! `plugins/WorldGuard/worlds/WORLD/regions.yml`: cuboids and polygons, in blocks.

use std::fmt;
use std::path::{Path, PathBuf};

use rtp_curve::Rect;
use serde::de::{IgnoredAny, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::error::Fault;
use crate::finder::Finder;
use crate::format::{Format, Place, holds_land, is_filed_elsewhere};
use crate::land::{Land, block};
use crate::list::ClaimList;
use crate::scope::Scope;
use crate::source::Source;
use crate::syntax::{text, yaml};

#[derive(Debug)]
pub(super) struct WorldGuard;

impl Format for WorldGuard {
    fn source(&self) -> Source {
        Source::WorldGuard
    }

    fn places(&self) -> &'static [Place] {
        &[Place::Server("plugins/WorldGuard/worlds")]
    }

    fn has_name(&self, name: &str) -> bool {
        name == "regions.yml"
    }

    fn list(&self, folder: &Path, scope: &Scope, finder: &mut Finder) -> Vec<PathBuf> {
        let path = folder.with_file_name("config.yml");
        let config = finder.settings(&path, yaml::read_settings::<Config>);
        if config.and_then(|config| config.regions?.sql?.r#use) == Some(true) {
            finder.stored_in_sql(&path, self.source());
        }
        let holds_land = |folder: &Path| holds_land(self, &folder.join("regions.yml"), scope);
        let mut files = finder.of_world(folder, ["", ""], scope, holds_land);
        files.iter_mut().for_each(|folder| folder.push("regions.yml"));
        // A save writes the `.tmp`, deletes the file, and renames the one to the other.
        files.retain(|file| {
            [file, &file.with_added_extension("tmp"), file].iter().any(|it| finder.exists(it))
        });
        files
    }

    fn read(&self, path: &Path, scope: &Scope, claims: &mut ClaimList) -> Result<(), Fault> {
        let file: File = text::parse(path, yaml::MAX_REGIONS_BYTES, yaml::parse)?;
        let stray = file.stray.map(|key| format!("`{key:.60}` is not indented under `regions`"));
        let Some(regions) = file.regions else {
            return stray.map_or(Ok(()), |it| Err(Fault::malformed(it)));
        };
        if !is_filed_elsewhere(path, scope) {
            *claims = regions.claims;
        }
        claims.remarks.extend(stray.map(|stray| format!("{stray}, so it is not obeyed")));
        regions.fault.map_or(Ok(()), Err)
    }
}

#[derive(Default, Deserialize)]
struct Config {
    regions: Option<RegionSettings>,
}

#[derive(Deserialize)]
struct RegionSettings {
    sql: Option<Sql>,
}

#[derive(Deserialize)]
struct Sql {
    r#use: Option<bool>,
}

#[derive(Default)]
struct File {
    regions: Option<Regions>,
    /// Another key: a region that has lost its indent, or a sign of another kind of file.
    stray: Option<String>,
}

impl<'de> Deserialize<'de> for File {
    fn deserialize<D: Deserializer<'de>>(file: D) -> Result<Self, D::Error> {
        file.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for File {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("the key `regions`")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut keys: A) -> Result<Self, A::Error> {
        while let Some(key) = keys.next_key::<String>()? {
            if key == "regions" && self.regions.is_none() {
                self.regions = keys.next_value()?;
            } else {
                keys.next_value::<IgnoredAny>()?;
                self.stray.get_or_insert(key);
            }
        }
        Ok(self)
    }
}

/// Each region becomes a claim as it is parsed. Like the plugin, this goes on after a faulty one.
#[derive(Default)]
struct Regions {
    claims: ClaimList,
    fault: Option<Fault>,
}

impl<'de> Deserialize<'de> for Regions {
    fn deserialize<D: Deserializer<'de>>(regions: D) -> Result<Self, D::Error> {
        regions.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for Regions {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("regions by name")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut regions: A) -> Result<Self, A::Error> {
        // A region may be called `null`.
        while let Some((name, region)) = regions.next_entry::<Option<String>, Region>()? {
            let name = name.as_deref().unwrap_or("null");
            match region.land() {
                Ok(Some(land)) => self.claims.push(name, land),
                Err(lack) if self.fault.is_none() && name != "__global__" => {
                    self.fault =
                        Some(Fault::malformed(format!("the region `{name:.60}` lacks {lack}")));
                }
                _ => {}
            }
        }
        Ok(self)
    }
}

#[derive(Deserialize)]
struct Region {
    r#type: Option<String>,
    min: Option<Point>,
    max: Option<Point>,
    points: Option<Vec<Point>>,
    flags: Option<Flags>,
}

#[derive(Deserialize)]
struct Flags {
    passthrough: Option<String>,
}

/// Older versions write floats.
#[derive(Clone, Copy, Deserialize)]
struct Point {
    x: Option<f64>,
    z: Option<f64>,
}

impl Point {
    fn column(self) -> Option<(i32, i32)> {
        self.x.and_then(block).zip(self.z.and_then(block))
    }
}

impl Region {
    /// `None` if it protects no land. The error is what it lacks.
    fn land(self) -> Result<Option<Land>, &'static str> {
        let is = |text: &Option<String>, word| {
            text.as_ref().is_some_and(|it| it.eq_ignore_ascii_case(word))
        };
        if is(&self.r#type, "global") || self.flags.is_some_and(|it| is(&it.passthrough, "allow")) {
            Ok(None)
        } else if is(&self.r#type, "cuboid") {
            let corner = |point: Option<Point>| point?.column();
            let (min, max) =
                corner(self.min).zip(corner(self.max)).ok_or("an x or z of min or max")?;
            Ok(Some(Land::Rect(Rect::new(min, max))))
        } else if is(&self.r#type, "poly2d") {
            let corners: Option<Vec<_>> =
                self.points.into_iter().flatten().map(Point::column).collect();
            corners
                .and_then(|corners| Land::polygon(&corners))
                .map(Some)
                .ok_or("points with an x and a z")
        } else {
            Err("a type of cuboid, poly2d or global")
        }
    }
}
