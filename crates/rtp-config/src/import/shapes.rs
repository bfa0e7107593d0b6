//! The `shape` of a region in the RTP plugin by `DailyStruggle`. Its bare numbers are chunks.

use anyhow::Result;
use rtp_curve::Polygon;

use super::area::{Area, whole_blocks};
use super::draft::Draft;
use super::yaml::Yaml;

/// The units that version 3 takes, with the blocks in each. A plural is read too.
const UNITS: [(&str, f64); 8] = [
    ("c chunk", 16.0),
    ("b block m meter metre", 1.0),
    ("nb netherblock", 8.0),
    ("r region", 512.0),
    ("k km kilo kilometer kilometre", 1000.0),
    ("mi mile", 1609.344),
    ("yd yard", 0.9144),
    ("ft foot feet", 0.3048),
];
/// A bare radius of more chunks than this may have been meant as blocks.
const DOUBTFUL_CHUNKS: f64 = 2000.0;

fn blocks(source: &Yaml, default_chunks: i32) -> Result<i32> {
    let Some(text) = source.text()? else { return Ok(16 * default_chunks) };
    let text = text.to_ascii_lowercase();
    let digits = text.trim_end_matches(char::is_alphabetic);
    let unit = match &text[digits.len()..] {
        "" => "c",
        unit => unit.strip_suffix('s').unwrap_or(unit),
    };
    let unit = UNITS.iter().find(|(names, _)| names.split(' ').any(|name| name == unit));
    match (digits.trim().parse::<f64>(), unit) {
        (Ok(number), Some((_, blocks))) => whole_blocks(source, number * blocks),
        _ => Err(source.expected("a number of chunks, or one with a unit such as 500b or 2km")),
    }
}

pub(super) fn read(draft: &mut Draft, mut shape: Yaml) -> Result<Area> {
    let named = shape.take("name")?;
    let name = named.text()?.unwrap_or_else(|| "circle".into()).to_ascii_lowercase();
    let (outline, variant) = name.split_once('_').unwrap_or((&name, ""));
    let center = [blocks(&shape.take("centerX")?, 0)?, blocks(&shape.take("centerZ")?, 0)?];
    let mut area = match outline {
        "circle" => ring(draft, &mut shape, "circle", 64)?,
        "square" => ring(draft, &mut shape, "square", 64)?,
        "ellipse" => ellipse(draft, &mut shape)?,
        "rectangle" => Area {
            shape: Some("rectangle"),
            // These are whole sides.
            radius: Some(blocks(&shape.take("width")?, 256)? / 2),
            radius_z: Some(blocks(&shape.take("height")?, 256)? / 2),
            ..Area::default()
        },
        "polygon" => polygon(draft, shape.take("vertices")?)?,
        _ => return Err(named.expected("CIRCLE, SQUARE, ELLIPSE, RECTANGLE or POLYGON")),
    };
    area.center = Some(center).filter(|_| area.polygon.is_none());
    if area.radius_z.is_some() {
        area.rotation = shape.take("rotation")?.number()?.filter(|&degrees| degrees != 0.0);
    }
    if let ("normal", Some(outer), Some(inner)) = (variant, area.radius, area.min_radius) {
        // The mean is a share of the ring's width, and a deviation of 1 is an eighth of that width.
        let width = f64::from(outer - inner);
        let mean = shape.take("mean")?.number()?.unwrap_or(0.5).abs() % 1.0;
        let deviation = shape.take("deviation")?.number()?.unwrap_or(1.0).abs() / 8.0;
        area.distribution = Some("normal");
        area.mean = Some(inner + (mean * width) as i32);
        area.deviation = Some((deviation * width).clamp(1.0, 30e6) as i32);
    }
    let weight = shape.take("weight")?;
    if weight.number()?.is_some_and(|weight| weight != 1.0) {
        draft.note(&weight, "not carried over; `distribution = \"normal\"` can favour a distance");
    }
    area.clearance = unique_placements(draft, &shape.take("uniquePlacements")?)?;
    draft.leave(shape);
    Ok(area)
}

fn ring(draft: &mut Draft, shape: &mut Yaml, outline: &'static str, hole: i32) -> Result<Area> {
    let radius = shape.take("radius")?;
    if radius.number().is_ok_and(|chunks| chunks > Some(DOUBTFUL_CHUNKS)) {
        draft.note(&radius, "read as chunks; version 3 reads it as blocks if it passes the border");
    }
    Ok(Area {
        shape: Some(outline),
        radius: Some(blocks(&radius, 256)?),
        min_radius: Some(blocks(&shape.take("centerRadius")?, hole)?),
        ..Area::default()
    })
}

fn ellipse(draft: &mut Draft, shape: &mut Yaml) -> Result<Area> {
    let mut area = ring(draft, shape, "ellipse", 0)?;
    area.radius_z = Some(blocks(&shape.take("radius2")?, 256)?);
    area.min_radius = area.min_radius.filter(|&blocks| blocks != 0);
    let hole_z = blocks(&shape.take("centerRadius2")?, 0)?;
    area.min_radius_z = area.min_radius.map(|hole_x| if hole_z == 0 { hole_x } else { hole_z });
    Ok(area)
}

fn polygon(draft: &mut Draft, mut vertices: Yaml) -> Result<Area> {
    let corner = |mut vertex: Yaml| match &vertex.items()[..] {
        [x, z] => Ok([blocks(x, 0)?, blocks(z, 0)?]),
        _ => Err(vertex.error("expected pairs of the form [x, z]")),
    };
    let corners = vertices.items().into_iter().map(corner).collect::<Result<Vec<_>>>()?;
    Polygon::new(corners.iter().map(|&[x, z]| (x, z))).map_err(|cause| vertices.error(cause))?;
    draft.note(
        &vertices,
        "a number without a unit is read as chunks, as in the plugin's other keys",
    );
    Ok(Area { polygon: Some(corners), ..Area::default() })
}

/// 1 keeps a chunk from coming again, and each further step clears a ring of chunks around it.
fn unique_placements(draft: &mut Draft, source: &Yaml) -> Result<Option<i32>> {
    let chunks = match source.flag() {
        Ok(on) => f64::from(u8::from(on == Some(true))),
        Err(_) if source.is_text("auto") => {
            draft.note(source, "no chunk repeats; set `clearance` to keep spots further apart");
            1.0
        }
        Err(_) => source.number()?.unwrap_or(0.0),
    };
    if chunks >= 1.0 {
        draft.state = Some("rtp-state");
    }
    Ok(Some(whole_blocks(source, 16.0 * (chunks - 1.0))?).filter(|&blocks| blocks > 0))
}
