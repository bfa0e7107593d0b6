//! Rows about the orders of `rtp pick`: how even they are, and what the even one costs.

use std::f64::consts::PI;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use tess_rtp_benches::{Contender, Quantity, Row, Scatter, Suite, Unit};
use tess_rtp_engine::{ChunkPos, FileRecord, Record};

use crate::rtp::{Invocation, Rtp};
use crate::worlds::{Generated, Subject};

pub(crate) fn measure(suite: &mut Suite, rtp: &Rtp, small: &Generated) -> Result<()> {
    // A quick run has as much land for each spot, on a smaller disc.
    let world = Generated::obtain(rtp, suite.pick(1424, 4096))?;
    evenness(suite, rtp, &world)?;
    let whole = suite.pick(small, &world);
    suite.group(|suite| {
        let orders = |count, world| {
            ["even", "accumulate"]
                .map(|order| seeded(rtp, world, format!("{count} --order {order}"), None))
        };
        let few = suite.race(orders("-n 10", &world));
        let all = suite.race_rounds(2, orders("--all", whole));
        for (count, world, [even, accumulate]) in [("-n 10", &world, few), ("--all", whole, all)] {
            let name = format!("`rtp pick {count} --order even`, {world}");
            suite.push(Row::cost(name, even, "`accumulate`", accumulate).at_most(1.5));
        }
    });
    records(suite, rtp, &world)?;

    let fall_short = || rtp.on(whole, "pick -n 100 --seed 1 --min-distance 3000").fall_short();
    suite.group(|suite| {
        let contenders = [Contender::self_timed(1, fall_short), rtp.on(whole, "scan").contender()];
        let [pick, scan] = suite.race_rounds(2, contenders);
        let name = format!("A `--min-distance` that cannot be met, {whole}");
        suite.push(Row::cost(name, pick, "`rtp scan`", scan).at_most(1.0));
    });
    Ok(())
}

/// The even order keeps away from its spots, and so tries the land that gives none more often.
pub(crate) fn on_poor_land(suite: &mut Suite, rtp: &Rtp, world: &Subject) -> Result<()> {
    let orders = || {
        ["even", "accumulate"]
            .map(|order| rtp.on(&world.path, &format!("pick -n 50 --seed 1 --order {order}")))
    };
    let name = format!("`rtp pick -n 50 --order even`, {}", world.name);
    let [even, accumulate] = suite.race(orders().map(Invocation::contender));
    suite.push(Row::cost(&name, even, "`accumulate`", accumulate));
    let [even, accumulate] = orders().map(Invocation::instructions);
    match even?.zip(accumulate?) {
        Some((even, accumulate)) => {
            let [even, accumulate] = [even, accumulate].map(Quantity::count);
            let row =
                Row::cost(format!("Instructions of {name}"), even, "`accumulate`", accumulate);
            suite.push(row.at_most(1.5));
        }
        None => {
            suite.note("There is no valgrind, so the even order's instructions were not counted.");
        }
    }
    Ok(())
}

fn evenness(suite: &mut Suite, rtp: &Rtp, world: &Generated) -> Result<()> {
    let (radius, count) = (world.radius, world.radius.pow(2) / 4096);
    for order in ["even", "accumulate", "reject", "lattice"] {
        let words =
            format!("pick -n {count} --radius {radius} --order {order} --seed 1 --format csv");
        let column = |row: &str| {
            let mut numbers = row.split(',').map(|field| field.parse().ok());
            Some((numbers.next()??, numbers.nth(1)??))
        };
        let points =
            rtp.on(world, &words).output()?.lines().skip(1).map(column).collect::<Option<Vec<_>>>();
        let points: Vec<(i32, i32)> = points.context("a row has no coordinates")?;
        let nearest = |a: &(i32, i32)| {
            let others = points.iter().filter(|b| *b != a);
            others
                .map(|b| f64::from(a.0 - b.0).hypot(f64::from(a.1 - b.1)))
                .fold(f64::MAX, f64::min)
        };
        let nearest: Vec<_> = points.iter().map(nearest).collect();
        // The mean distance to a nearest neighbour, over that of random points on the whole disc.
        let by_chance = 0.5 * f64::from(radius) * (PI / f64::from(count)).sqrt();
        let ratio =
            Quantity::new(nearest.iter().sum::<f64>() / f64::from(count) / by_chance, Unit::Times);
        let least = Quantity::count(nearest.into_iter().fold(f64::MAX, f64::min) as u64);

        let spots = format!("{} spots of `{order}`", Quantity::count(count.into()));
        let ratio = Row::figure(format!("Clark-Evans ratio, {spots}"), ratio);
        let least = Row::figure(format!("Blocks between the nearest two, {spots}"), least);
        let is_judged = order == "even" && !suite.is_quick();
        suite.push(if is_judged { ratio.at_least(1.45) } else { ratio });
        suite.push(if is_judged { least.at_least(50.0) } else { least });
        suite.scatter(Scatter {
            name: format!("order-{order}"),
            radius: radius.try_into()?,
            points,
        });
    }
    Ok(())
}

/// The thousand are all in the world. The million are every fourth chunk of a square that reaches beyond it.
fn records(suite: &mut Suite, rtp: &Rtp, world: &Generated) -> Result<()> {
    let folder = tempfile::tempdir_in(Suite::target_dir())?;
    let [million, thousand] = ["million", "thousand"].map(|name| folder.path().join(name));
    for state in [&million, &thousand] {
        rtp.on(world, "pick -n 1000 --seed 0").with("--state", state).run();
    }
    let mut record = FileRecord::builder(&million, "minecraft:overworld").open()?;
    let scattered = |n: i32| {
        let jitter = n.wrapping_mul(-1_640_531_535) >> 30 & 3;
        ChunkPos::new(2 * (n % 1000) - 1000 + (jitter & 1), 2 * (n / 1000) - 1000 + (jitter >> 1))
    };
    let chunks: Vec<_> =
        (0..1_000_000).map(scattered).filter(|it| !record.given().contains(*it)).collect();
    let _ = record.commit(&chunks)?;
    anyhow::ensure!(record.given().len() >= 1_000_000, "the record was not filled");
    drop(record);

    let contender = |state| seeded(rtp, world, "-n 10 --order even".into(), Some(state));
    suite.group(|suite| {
        let [large, small] = suite.race([million.as_path(), thousand.as_path()].map(contender));
        let name =
            format!("`rtp pick -n 10 --order even` with a million chunks in the record, {world}");
        suite.push(Row::cost(name, large, "a thousand", small).at_most(2.0));
    });
    Ok(())
}

/// `rtp pick` with a new seed each time, and a new copy of the record.
fn seeded<'a>(
    rtp: &'a Rtp,
    world: &'a Generated,
    flags: String,
    state: Option<&'a Path>,
) -> Contender<'a> {
    let mut seed = 0;
    Contender::self_timed(1, move || {
        seed += 1;
        let mut pick = rtp.on(world, &format!("pick {flags} --seed {seed}"));
        let Some(state) = state else { return pick.run().time };
        let copy =
            tempfile::tempdir_in(Suite::target_dir()).expect("the target folder can be written");
        copy_folder(state, copy.path()).expect("the state can be copied");
        pick.with("--state", copy.path()).run().time
    })
}

fn copy_folder(from: &Path, to: &Path) -> std::io::Result<()> {
    fs::create_dir_all(to)?;
    fs::read_dir(from)?.try_for_each(|entry| {
        let entry = entry?;
        let (from, to) = (entry.path(), to.join(entry.file_name()));
        // Synced, or the run's own sync would pay for the copy.
        if from.is_dir() {
            copy_folder(&from, &to)
        } else {
            fs::copy(from, &to).and_then(|_| fs::File::open(to)?.sync_all())
        }
    })
}
