//! The area: its dimension and its outline.

use std::sync::Arc;

use anyhow::Result;
use rtp_curve::ColumnPos;
use rtp_game::GameId;
use rtp_setup::ShapeName::{Circle, Ellipse, Rectangle, Square};

use super::{GIVING, JUDGING, set};
use crate::key::Command::{Check, Datapack, Map, Pick, Reset, Scan, Serve, Status};
use crate::key::{Key, Topic};
use crate::options::Options;
use crate::values;

const SHAPES: &[&str] = &["circle", "square", "ellipse", "rectangle"];

pub(super) static AREA: Topic = Topic {
    heading: "Area (in blocks)",
    commands: JUDGING,
    per_area: true,
    keys: &[
        Key::text("dimension", "NAME", "overworld, nether, end or NAMESPACE:NAME", dimension)
            .only(&[Pick, Scan, Check, Map, Datapack, Status, Serve, Reset])
            .unset("the one that WORLD names, or overworld")
            .example(r#""overworld""#),
        Key::text(
            "game_dimension",
            "ID",
            "The dimension's id in commands, where the server has its own, as for a plugin's extra world",
            |o, text| set(&mut o.area.game_dimension, GameId::parse(text)?),
        )
        .only(GIVING)
        .example(r#""minecraft:resources""#),
        Key::text("shape", "SHAPE", "The shape of the area", shape)
            .choices(SHAPES)
            .replaces(|o| o.area.outline.polygon = None)
            .unset("circle")
            .example(r#""ellipse""#),
        Key::text("center", "X,Z", "The centre of the area, or spawn", center)
        .alias("centre")
        .unset("0,0")
        .example("[0, 0]"),
        Key::text("radius", "BLOCKS", "Stay within this distance of the centre", |o, text| {
            set(&mut o.area.outline.radius, values::distance(text)?)
        })
        .replaces(|o| o.area.outline.polygon = None)
        .unset("all generated land inside the border")
        .example("5000"),
        Key::text("min_radius", "BLOCKS", "Stay at least this far from the centre", |o, text| {
            // It lifts the dragon's guard only if it is known which dimension it was given for.
            o.area.allow_dragon = o.area.dimension.is_some();
            set(&mut o.area.outline.min_radius, values::distance(text)?)
        })
        .replaces(|o| o.area.outline.min_radius_z = None)
        .example("200"),
        Key::text(
            "radius_z",
            "BLOCKS",
            "Half the extent of an ellipse or a rectangle along z, as the radius is along x",
            |o, text| set(&mut o.area.outline.radius_z, values::distance(text)?),
        )
        .unset("the radius")
        .example("3000"),
        Key::text("min_radius_z", "BLOCKS", "The same for its hole", |o, text| {
            set(&mut o.area.outline.min_radius_z, values::distance(text)?)
        })
        .unset("the least radius")
        .example("200"),
        Key::text(
            "rotation",
            "DEGREES",
            "Turn an ellipse or a rectangle; a positive angle turns x toward +z",
            |o, text| set(&mut o.area.outline.rotation, values::degrees(text)?),
        )
        .example("30"),
        Key::text(
            "polygon",
            "\"X,Z X,Z ...\"",
            "Stay inside a polygon, edges included, in place of a shape and a radius",
            |o, text| set(&mut o.area.outline.polygon, Arc::new(values::polygon(text)?)),
        )
        .replaces(|o| {
            o.area.outline.shape = None;
            o.area.outline.radius = None;
            drop_axes(o);
        }),
    ],
    finish: |o| Ok(o.area.outline.figure().map(drop)?),
    ..Topic::PLAIN
};

fn dimension(options: &mut Options, text: &str) -> Result<()> {
    let dimension = Some(values::dimension(text)?);
    // What was given for one dimension would send players astray, or to the dragon, in another.
    if options.area.dimension != dimension {
        options.area.game_dimension = None;
        options.area.allow_dragon = false;
    }
    set(&mut options.area.dimension, dimension)
}

fn center(options: &mut Options, text: &str) -> Result<()> {
    let outline = &mut options.area.outline;
    outline.center_on_spawn = text.trim().eq_ignore_ascii_case("spawn");
    let center = if outline.center_on_spawn { ColumnPos::default() } else { values::column(text)? };
    set(&mut outline.center, center)
}

fn shape(options: &mut Options, text: &str) -> Result<()> {
    let shape = values::choice(text, SHAPES, [Circle, Square, Ellipse, Rectangle])?;
    if !shape.has_axes() {
        drop_axes(options);
    }
    set(&mut options.area.outline.shape, shape)
}

fn drop_axes(options: &mut Options) {
    let outline = &mut options.area.outline;
    outline.radius_z = None;
    outline.min_radius_z = None;
    outline.rotation = None;
}
