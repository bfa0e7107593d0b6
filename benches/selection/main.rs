//! The run table and the curve against their baselines. Every baseline's answers are checked first.

mod batches;
mod border;
mod comparison;
mod decode;
mod draws;
mod inputs;
mod models;
mod radius;
mod terrain;

use std::io;

use tess_rtp_benches::{Plot, Quantity, Row, Series, Suite, Table, Unit};

use crate::{
    comparison::{Comparison, Figures, least},
    radius::{BORDER, radius_name},
    terrain::Terrain,
};

/// Targets hold from this radius up.
const TARGET_RADIUS: u32 = 256;

fn main() -> io::Result<()> {
    let mut suite = Suite::new("selection");
    let radii: &[u32] = suite.pick(&[50, 256, 512], &[50, 256, 512, 1_875]);
    let mut comparisons = Vec::new();
    for terrain in Terrain::ALL {
        for &radius in radii {
            eprintln!("Comparing on {} terrain, {}", terrain.name(), radius_name(radius));
            comparisons.push(suite.group(|suite| {
                let comparison = Comparison::measure(suite, terrain, radius);
                if radius >= TARGET_RADIUS {
                    let rows = [select_rows, mark_rows, size_rows].map(|rows| rows(&comparison));
                    rows.into_iter().flatten().for_each(|row| suite.push(row));
                }
                comparison
            }));
        }
    }

    for (terrain, radius) in [(Terrain::Smooth, 256), (Terrain::Smooth, 512), (Terrain::Noisy, 256)]
    {
        suite.group(|suite| batches::measure(suite, terrain, radius));
    }
    for radius in [256, 512] {
        suite.group(|suite| draws::measure::<0>(suite, radius));
        suite.group(|suite| draws::measure::<16>(suite, radius));
    }
    border::measure(&mut suite);
    for &radius in radii.iter().filter(|&&radius| radius >= TARGET_RADIUS).chain(&[BORDER]) {
        suite.group(|suite| decode::measure(suite, radius));
    }

    for same in comparisons.chunk_by(|a, b| a.terrain == b.terrain) {
        suite.table(table(same));
        if same[0].terrain != Terrain::Speckled {
            suite.plot(plot(same, "select", "Time of a select", |figures| figures.select));
            suite.plot(plot(same, "mark", "Time of a mark", |figures| figures.mark));
            suite.plot(plot(same, "size", "Size", |figures| figures.bytes));
        }
    }
    if suite.is_quick() {
        suite.note("A quick run leaves out radius 1,875.");
    }
    suite.note(
        "A mark is about 190 instructions with no hot spot, since it keeps the sums for select. On \
         speckled terrain about one in twenty also turns a full list into a bitmap.",
    );
    suite.finish()
}

fn row_name(what: &str, comparison: &Comparison) -> String {
    format!("{what}, {}, {}", comparison.terrain.name(), radius_name(comparison.radius))
}

/// The targets against the strongest rivals are for smooth terrain of a usual size.
fn is_usual(c: &Comparison) -> bool {
    c.terrain == Terrain::Smooth && c.radius <= 512
}

/// Our speed against the faster of the two flat arrays that the design compares with.
fn against_flat(what: &str, c: &Comparison, time: fn(&Figures) -> Quantity) -> Row {
    let faster = least(time(&c.flat_spiral), time(&c.flat_hilbert));
    Row::speedup(row_name(what, c), time(&c.ours), "the design's flat array", faster)
}

fn select_rows(c: &Comparison) -> Vec<Row> {
    let (name, ours) = (row_name("Select", c), c.ours.select);
    let once = Row::cost(&name, ours, "flat array, one search", c.one_bisect);
    let roaring = Row::speedup(&name, ours, "roaring", c.roaring.select);
    if c.terrain == Terrain::Speckled {
        return vec![once, roaring];
    }
    vec![
        if is_usual(c) { once.at_most(1.2) } else { once },
        roaring.at_least(5.0),
        against_flat("Select", c, |figures| figures.select).at_least(12.0),
    ]
}

fn mark_rows(c: &Comparison) -> Vec<Row> {
    let roaring = Row::cost(row_name("Mark", c), c.ours.mark, "roaring", c.roaring.mark);
    let mut rows = vec![match c.terrain {
        Terrain::Smooth if is_usual(c) => roaring.at_most(2.0),
        Terrain::Speckled if c.radius <= 512 => roaring.at_most(3.0),
        _ => roaring,
    }];
    if c.radius >= 512 && c.terrain != Terrain::Speckled {
        rows.push(against_flat("Mark", c, |figures| figures.mark).at_least(22.0));
    }
    rows
}

/// Judges the larger of the table built at once and the table learned key by key.
fn size_rows(c: &Comparison) -> Vec<Row> {
    let bytes = Quantity::new(c.ours.bytes.value.max(c.learned_bytes.value), Unit::Bytes);
    let name = row_name("Size", c);
    let mut rows = vec![Row::cost(&name, bytes, "roaring", c.roaring.bytes)];
    match (c.terrain, c.ours.runs) {
        (Terrain::Noisy, _) => {
            let bits = Quantity::new(8.0 * bytes.value / c.keys as f64, Unit::Bits);
            rows.push(Row::figure(row_name("Size of a key", c), bits).at_most(1.2));
        }
        (Terrain::Smooth, Some(runs)) if c.radius == 256 => {
            assert!((1_300..1_400).contains(&runs), "the target is for 1,300 runs, not {runs}");
            let name = format!("{name}, {} runs", Quantity::count(runs));
            rows.push(Row::figure(name, bytes).at_most(14e3));
        }
        (Terrain::Smooth, _) if c.radius == 512 => {
            rows.push(Row::figure(name, bytes).at_most(25e3));
        }
        _ => {}
    }
    if is_usual(c) {
        let name = row_name("Size after the timed marks", c);
        rows.push(Row::cost(name, c.marked_bytes, "roaring's faster form", c.roaring_marked_bytes));
    }
    rows
}

fn table(comparisons: &[Comparison]) -> Table {
    let rows = comparisons.iter().flat_map(|c| {
        c.all().map(|figures| {
            let mut select = figures.select.to_string();
            if figures.name == c.flat_hilbert.name {
                select += &format!(" ({} in one search)", c.one_bisect);
            }
            vec![
                Quantity::count(c.radius.into()).to_string(),
                figures.name.into(),
                figures.runs.map_or_else(String::new, |runs| Quantity::count(runs).to_string()),
                figures.bytes.to_string(),
                select,
                figures.mark.to_string(),
            ]
        })
    });
    Table {
        title: format!("Selection on {} terrain", comparisons[0].terrain.name()),
        header: ["Radius", "Structure", "Runs", "Size", "Select", "Mark"].map(String::from).into(),
        rows: rows.collect(),
    }
}

fn plot(
    comparisons: &[Comparison],
    name: &str,
    title: &str,
    figure: fn(&Figures) -> Quantity,
) -> Plot {
    let first = &comparisons[0];
    let series = first.all().into_iter().enumerate().map(|(at, figures)| Series {
        name: figures.name.into(),
        points: comparisons.iter().map(|c| (c.radius.into(), figure(&c.all()[at]).value)).collect(),
    });
    Plot {
        name: format!("{name}-{}", first.terrain.name()),
        title: format!("{title}, {} terrain", first.terrain.name()),
        x_label: "radius in chunks".into(),
        y_unit: figure(&first.ours).unit,
        series: series.collect(),
    }
}
