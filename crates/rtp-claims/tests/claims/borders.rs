//! Plugins' borders never reach beyond the plugin's own line, and end close to it.

use rtp_curve::{Figure, Rect};

use crate::server::{Server, saved_otherwise};

const CHUNKY: &str = "plugins/ChunkyBorder/borders.json";
const WORLD_BORDER: &str = "plugins/WorldBorder/config.yml";

fn chunky(world: &str, shape: &str) -> String {
    format!(
        r#"{{"{world}": {{"world": "{world}", "centerX": -3.25, "centerZ": 7.0, "radiusX": 60.0,
            "radiusZ": 30, "shape": "{shape}", "wrap": "none"}}}}"#
    )
}

/// How many edges of a regular polygon or star a point is beyond. Each edge is `apothem` from the
/// centre, and the first faces `first` degrees from east towards south.
fn edges_beyond((x, z): (f64, f64), edges: u32, first: f64, apothem: f64) -> usize {
    let normals = (0..edges).map(|edge| (first + f64::from(edge * 360 / edges)).to_radians());
    normals.filter(|angle| x * angle.cos() + z * angle.sin() > apothem).count()
}

/// Chunky's shapes of radius 1, and half that along z where they have two radii.
fn is_inside(shape: &str, (x, z): (f64, f64)) -> bool {
    let cos = |degrees: f64| degrees.to_radians().cos();
    match shape {
        "square" => x.abs().max(z.abs()) <= 1.0,
        "rectangle" => x.abs().max(2.0 * z.abs()) <= 1.0,
        "circle" => x.hypot(z) <= 1.0,
        "ellipse" | "oval" => x.hypot(2.0 * z) <= 1.0,
        "diamond" => x.abs() + z.abs() <= 1.0,
        "triangle" => z <= 1.0 && 2.0 * x.abs() <= z + 1.0,
        "pentagon" => edges_beyond((x, z), 5, 90.0, cos(36.0)) == 0,
        "hexagon" => edges_beyond((x, z), 6, 30.0, cos(30.0)) == 0,
        _ => edges_beyond((x, z), 5, 54.0, cos(72.0)) <= 1,
    }
}

#[test]
fn every_shape_of_chunky() {
    for shape in [
        "square",
        "rectangle",
        "circle",
        "ellipse",
        "oval",
        "diamond",
        "triangle",
        "pentagon",
        "hexagon",
        "star",
    ] {
        let found = Server::with(CHUNKY, chunky("world", shape)).find();
        let [border] = found.borders() else { panic!("{found:?}") };
        for (x, z) in (-70..70).flat_map(|x| (-60..75).map(move |z| (x, z))) {
            let within = |radius: f64| {
                is_inside(shape, ((f64::from(x) + 3.75) / radius, (f64::from(z) - 6.5) / radius))
            };
            assert!(
                if border.contains(x, z) { within(60.0) } else { !within(55.0) },
                "{shape} {x} {z}"
            );
        }
    }
}

#[test]
fn a_border_holds_in_its_own_world() {
    let server =
        Server::with("config/chunkyborder/borders.json", chunky("minecraft:overworld", "circle"));
    server.write(CHUNKY, chunky("world_nether", "square"));
    for (world, file) in [("", "config"), ("world_nether", "plugins")] {
        let found = server.find_in(world);
        assert!(
            matches!(found.borders(), [border] if border.path().starts_with(server.path(file)))
        );
    }
}

#[test]
fn world_border_is_round_unless_told_otherwise() {
    for (top, own, is_round) in [
        ("", "radius: 80", true),
        ("round-border: false", "radiusX: 80\n    radiusZ: 80", false),
        ("round-border: false", "radius: 80\n    shape-round: true", true),
        ("round-border: true", "radius: 80\n    shape-round: false", false),
    ] {
        let config = format!("{top}\nworlds:\n  world:\n    x: 100.0\n    z: 0.0\n    {own}\n");
        let found = Server::with(WORLD_BORDER, &config).find();
        let held = [(178, 0), (180, 0), (170, 70)].map(|(x, z)| found.borders()[0].contains(x, z));
        assert_eq!(held, [true, false, !is_round], "{config}");
    }
    assert_eq!(Server::with(WORLD_BORDER, "round-border: true\n").find().borders(), []);
}

#[test]
fn the_other_plugin_called_world_border_is_passed_over() {
    let config = "worlds:\n  world: {border_size: 9000, center_x: 40, center_z: 8}\n";
    assert_eq!(Server::with(WORLD_BORDER, config).find().borders(), []);
}

#[test]
fn the_world_border_mod_ends_a_block_short_of_its_lines() {
    let config =
        "{\n// é\n\"overworldBorderPositiveX\": 64,\n\"overworldBorderNegativeZ\": -32,\n}";
    for bytes in saved_otherwise(config) {
        let server = Server::with("config/worldborder.json5", bytes);
        assert_eq!(server.find().borders()[0].bounds(), Rect::new((-4999, -31), (63, 4999)));
        assert_eq!(server.find_in("world_nether").borders(), []);
    }
    let config = "{enableCustomOverworldBorder: false, enableCustomNetherBorder: true}";
    let server = Server::with("config/worldborder.json5", config);
    assert_eq!(["", "world_nether"].map(|world| server.find_in(world).borders().len()), [0, 1]);
}

#[test]
fn a_border_that_cannot_be_obeyed_stops_the_search() {
    for (file, text, cause) in [
        (CHUNKY, "{\"world\": {", "EOF"),
        (CHUNKY, &*chunky("world", "blob"), "`blob` is not known"),
        (WORLD_BORDER, "worlds: {world: {radius: -5}}", "too small"),
    ] {
        let said = Server::with(file, text).error().to_string();
        assert!(
            said.starts_with("the border of") && said.contains(file) && said.contains(cause),
            "{said}"
        );
    }
}
