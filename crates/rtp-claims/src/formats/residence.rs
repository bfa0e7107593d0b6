//! `plugins/Residence/Save/Worlds/res_WORLD.yml`: cuboids in blocks. Subzones lie inside them.

use std::path::{Path, PathBuf};

use rtp_curve::Rect;
use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::error::Fault;
use crate::finder::Finder;
use crate::format::{Format, Place, holds_land, stem};
use crate::land::Land;
use crate::list::ClaimList;
use crate::scope::Scope;
use crate::source::Source;
use crate::syntax::{Entries, text, yaml};

#[derive(Debug)]
pub(super) struct Residence;

impl Format for Residence {
    fn source(&self) -> Source {
        Source::Residence
    }

    fn places(&self) -> &'static [Place] {
        &[Place::Server("plugins/Residence/Save/Worlds")]
    }

    fn has_name(&self, name: &str) -> bool {
        name.starts_with("res_") && name.ends_with(".yml")
    }

    fn list(&self, folder: &Path, scope: &Scope, finder: &mut Finder) -> Vec<PathBuf> {
        finder.of_world(folder, ["res_", ".yml"], scope, |file| holds_land(self, file, scope))
    }

    fn read(&self, path: &Path, scope: &Scope, claims: &mut ClaimList) -> Result<(), Fault> {
        if stem(path).strip_prefix("res_").is_some_and(|world| scope.is_other_name(world)) {
            return Ok(());
        }
        let file: File = text::parse(path, yaml::MAX_REGIONS_BYTES, yaml::parse)?;
        for (name, residence) in file.residences.unwrap_or_default().0 {
            let name = name.as_deref().unwrap_or("null");
            let lacks =
                || Fault::malformed(format!("the residence `{name:.60}` lacks its corners"));
            for (_, area) in residence.areas.filter(|it| !it.0.is_empty()).ok_or_else(lacks)?.0 {
                claims.push(name, Land::Rect(area.rect().ok_or_else(lacks)?));
            }
        }
        Ok(())
    }
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "PascalCase")]
struct File {
    residences: Option<Entries<Option<String>, Entry>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Entry {
    areas: Option<Entries<IgnoredAny, Area>>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected an area, as x1:y1:z1:x2:y2:z2")]
enum Area {
    Corners(String),
    #[serde(rename_all = "UPPERCASE")]
    Older {
        x1: i32,
        z1: i32,
        x2: i32,
        z2: i32,
    },
}

impl Area {
    fn rect(&self) -> Option<Rect> {
        match *self {
            Self::Corners(ref text) => {
                let mut numbers = text.split(':').map(|number| number.trim().parse().ok());
                let [x1, _, z1, x2, _, z2] = std::array::from_fn(|_| numbers.next().flatten());
                numbers.next().is_none().then_some(Rect::new((x1?, z1?), (x2?, z2?)))
            }
            Self::Older { x1, z1, x2, z2 } => Some(Rect::new((x1, z1), (x2, z2))),
        }
    }
}
