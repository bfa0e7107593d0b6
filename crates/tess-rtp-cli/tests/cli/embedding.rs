//! The README's embedding example gives the spots of `rtp pick`.

use std::error::Error;
use std::path::Path;
use std::time::Duration;

use tess_rtp::demo::Level;
use tess_rtp::setup::{AreaSettings, DimensionId, Live, Setup, Spot};

use crate::harness::Sandbox;

const SPOTS: usize = 60;

fn host(server: &Path, settings: AreaSettings) -> Result<Vec<[i32; 3]>, Box<dyn Error>> {
    let mut given = Vec::new();
    let mut teleport = |spot: Spot| {
        given.push([spot.pos().x, spot.pos().y, spot.pos().z]);
        given.len() == SPOTS
    };
    // The example starts.
    let wild = Setup::open(server)?.area(settings)?; // claims, homes, borders, the End's dragon
    let mut live = Live::start([&wild])?; // the record, in the server's folder
    loop {
        live.pulse(Duration::from_millis(1)); // once a tick
        let Some(spot) = live.try_take(&wild)? else { continue }; // when a player asks
        if teleport(spot) {
            break;
        }
    }
    // The example ends.
    Ok(given)
}

#[test]
fn the_readmes_show_this_example() {
    let source = include_str!("embedding.rs").split("// The example ").nth(1).unwrap();
    let lines = source.lines().skip(1).map(|line| line.strip_prefix("    ").unwrap_or(line));
    let example = lines.collect::<Vec<_>>().join("\n");
    assert!(example.contains("Live::start"));
    for readme in ["../../README.md", "../tess-rtp-engine/README.md"] {
        let text = std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(readme));
        assert!(text.unwrap().contains(&example), "{readme}");
    }
}

#[test]
fn a_host_and_the_command_give_the_same_spots_in_each_dimension() {
    let sandbox = Sandbox::new();
    sandbox.write("server.properties", "");
    Level::new(1).border(0.0, 0.0, 480.0).write(sandbox.path("world")).unwrap();
    let mut claims = String::new();
    for (dimension, folder) in [
        (DimensionId::OVERWORLD, "region"),
        (DimensionId::NETHER, "DIM-1/region"),
        (DimensionId::END, "DIM1/region"),
    ] {
        sandbox.write_meadow(&format!("world/{folder}"), 16);
        let west: String = (-16..16).map(|z| format!("{{x: -13, z: {z}}} ")).collect();
        claims += &format!("\"{dimension}\": [{west}] ");
        sandbox.write("world/ftbchunks/team.snbt", format!("{{chunks: {{{claims}}}}}"));

        let pick = format!("-n {SPOTS} --seed 7 --dimension {dimension} --dry-run");
        let picked = sandbox.pick(&pick).exits(0).spots();
        let mut settings = AreaSettings::default();
        settings.dimension = Some(dimension.clone());
        settings.spread.seed = Some(7);
        assert_eq!(host(&sandbox.path(""), settings).unwrap(), picked, "{dimension}");

        assert!(picked.iter().all(|&[x, ..]| x >= -160), "{dimension}: {picked:?}");
        let is_near = |&[x, _, z]: &[i32; 3]| x * x + z * z < 200 * 200;
        assert_eq!(picked.iter().any(is_near), dimension != DimensionId::END);
        let later = sandbox.pick(&pick).spots();
        assert!(later.iter().all(|spot| !picked.contains(spot)), "both have one record");
    }
}
