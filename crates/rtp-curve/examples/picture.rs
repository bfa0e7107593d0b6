//! Prints the first 25 tiles of a curve as SVG: the picture in `docs/rust/selection.md`.

use std::error::Error;

use rtp_curve::{ChunkPos, Curve, Key, TileEdge};

const RING_FILLS: [&str; 3] = ["#fde9b8", "#d8e8f8", "#e1f1dc"];

fn main() -> Result<(), Box<dyn Error>> {
    let curve = Curve::new(ChunkPos::new(0, 0), TileEdge::P8)?;
    let keys = (0..curve.keys_within(16)).map(Key::new);
    let origins: Vec<ChunkPos> =
        keys.clone().step_by(64).filter_map(|key| curve.tile_origin(key)).collect();

    println!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="520" height="520" viewBox="-16 -16 40 40">"#
    );
    println!("<title>The path of the keys through 25 tiles of 8 by 8 chunks</title>");
    for ChunkPos { x, z } in &origins {
        let fill = RING_FILLS[x.abs().max(z.abs()) as usize / 8];
        println!(
            r#"<rect x="{x}" y="{z}" width="8" height="8" fill="{fill}" stroke="white" stroke-width=".2"/>"#
        );
    }

    println!(
        r##"<g transform="translate(.5 .5)"><polyline fill="none" stroke="#5b7fa6" stroke-width=".16" points=""##
    );
    let chunks = keys.filter_map(|key| curve.chunk(key));
    let points: Vec<String> = chunks.map(|ChunkPos { x, z }| format!("{x},{z}")).collect();
    points.chunks(64).for_each(|tile| println!("{}", tile.join(" ")));
    println!(r##""/><circle r=".45" fill="#c0392b"/></g>"##);

    println!(
        r#"<g font-family="sans-serif" font-size="2" font-weight="bold" text-anchor="middle">"#
    );
    for (index, origin) in origins.iter().enumerate() {
        let (x, z) = (origin.x + 4, origin.z + 4);
        println!(r#"<circle cx="{x}" cy="{z}" r="1.5" fill="white" opacity=".85"/>"#);
        println!(r#"<text x="{x}" y="{z}" dy=".7">{index}</text>"#);
    }
    println!("</g></svg>");
    Ok(())
}
