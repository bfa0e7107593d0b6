//! The cost of a look-up, with few and with many long claims elsewhere.

use anyhow::{Result, ensure};
use rtp_claims::{Claims, Figure, Search};
use rtp_curve::{ChunkPos, Overlap, Rect};
use tess_rtp_benches::{Contender, Row, Suite};

use crate::servers::{Server, search};

/// The land runs this many chunks each way from the origin.
const HALF: i32 = 64;

pub(crate) fn run(suite: &mut Suite) -> Result<()> {
    compare(suite, "long thin exclusions", strips)?;
    compare(suite, "long slanting polygons", roads)
}

fn compare(suite: &mut Suite, what: &str, make: fn(usize) -> Result<Claims>) -> Result<()> {
    let (many, few) = (make(10_000)?, make(1_000)?);
    let touched = |claims: &Claims| {
        let chunks = (-HALF..HALF).flat_map(|z| (-HALF..HALF).map(move |x| ChunkPos::new(x, z)));
        chunks.filter(|&chunk| claims.overlap(Rect::columns_of(chunk)) != Overlap::Outside).count()
    };
    ensure!(touched(&many) == 0, "the {what} touch the land");
    let lookups = (4 * HALF * HALF) as u64;
    suite.group(|suite| {
        let [many, few] =
            suite.race([&many, &few].map(|it| Contender::new(lookups, move || touched(it))));
        let name = format!("Look up a chunk, with 10,000 {what} around the land");
        suite.push(Row::cost(name, many, "1,000", few).at_most(1.2));
    });
    Ok(())
}

/// On all four sides, two million blocks long.
fn strips(count: usize) -> Result<Claims> {
    let server = Server::with_file("strips.csv", ["", ""], count, |n, _| {
        let away = (2000 + n as i32) * if n % 2 == 0 { 1 } else { -1 };
        match n / 2 % 2 {
            0 => format!("-1000000,{away},1000000,{away}\n"),
            _ => format!("{away},-1000000,{away},1000000\n"),
        }
    })?;
    Ok(search(server.folder.path(), Search::new().exclusions(&server.claims))?.claims().clone())
}

/// On two sides, 100,000 blocks along each axis. The land lies in the box around each.
fn roads(count: usize) -> Result<Claims> {
    let path = "plugins/WorldGuard/worlds/world/regions.yml";
    let server = Server::with_file(path, ["regions:\n", ""], count, |n, _| {
        let away = (5000 + 4 * n as i32) * if n % 2 == 0 { 1 } else { -1 };
        let corners = [(away, -50_000), (away + 3, -50_000), (away + 3, 50_000), (away, 50_000)];
        let points = corners.map(|(x, z)| format!("{{x: {}, z: {z}}}", x + z)).join(", ");
        format!("  road{n}: {{type: poly2d, points: [{points}]}}\n")
    })?;
    Ok(search(server.folder.path(), Search::new())?.claims().clone())
}
