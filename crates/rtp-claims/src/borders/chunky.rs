//! The `borders.json` of `ChunkyBorder`. The shapes are those of Chunky.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;

use super::border::{Border, Extent};
use crate::error::{ErrorKind, Fault};
use crate::format::{Format, MAX_SMALL_FILE_BYTES, Place};
use crate::list::ClaimList;
use crate::scope::Scope;
use crate::source::Source;
use crate::syntax::{json5, text};

/// A star's inner corners, as a share of its radius.
const STAR_NOTCH: f64 = 0.381_966;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Entry {
    #[serde(default)]
    center_x: f64,
    #[serde(default)]
    center_z: f64,
    radius_x: f64,
    radius_z: Option<f64>,
    shape: Option<String>,
}

#[derive(Debug)]
pub(super) struct Chunky;

impl Format for Chunky {
    fn source(&self) -> Source {
        Source::ChunkyBorder
    }

    fn places(&self) -> &'static [Place] {
        &[Place::Server("plugins/ChunkyBorder"), Place::Server("config/chunkyborder")]
    }

    fn has_name(&self, name: &str) -> bool {
        name == "borders.json"
    }

    fn read(&self, path: &Path, scope: &Scope, claims: &mut ClaimList) -> Result<(), Fault> {
        let worlds: BTreeMap<String, Entry> =
            text::parse(path, MAX_SMALL_FILE_BYTES, json5::parse)?;
        for (world, entry) in worlds {
            if claims.admits(scope.worlds.by_name(&world), &world) {
                claims.push_border(border(path, entry)?);
            }
        }
        Ok(())
    }
}

fn border(path: &Path, entry: Entry) -> Result<Border, Fault> {
    let (center, radius) = ((entry.center_x, entry.center_z), entry.radius_x);
    let regular = Extent { center, radii: (radius, radius) };
    let oblong = Extent { center, radii: (radius, entry.radius_z.unwrap_or(radius)) };
    // Angles run from east towards south.
    let ring = |corners: u32, first: f64, notch: f64| {
        regular.polygon((0..corners).map(|corner| {
            let angle = first + 360.0 * f64::from(corner) / f64::from(corners);
            let (sin, cos) = angle.to_radians().sin_cos();
            if corner % 2 == 0 { (cos, sin) } else { (notch * cos, notch * sin) }
        }))
    };
    let inside = match entry.shape.as_deref().unwrap_or("square").to_lowercase().as_str() {
        "square" => regular.rectangle(),
        "rectangle" => oblong.rectangle(),
        "circle" => regular.ellipse(),
        "ellipse" | "oval" => oblong.ellipse(),
        "triangle" => regular.polygon([(1.0, 1.0), (-1.0, 1.0), (0.0, -1.0)]),
        "diamond" => ring(4, 0.0, 1.0),
        "pentagon" => ring(5, 54.0, 1.0),
        "hexagon" => ring(6, 0.0, 1.0),
        "star" => ring(10, 54.0, STAR_NOTCH),
        shape => {
            let cause = format!("the border's shape `{shape:.40}` is not known");
            return Err(Fault::new(ErrorKind::Unsupported, cause));
        }
    };
    Border::new(Source::ChunkyBorder, path, inside)
}
