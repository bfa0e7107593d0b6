//! The service's heap as it gives out a million spots, from a world with no files behind it.

use std::alloc::System;
use std::net::TcpListener;
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};
use stats_alloc::{INSTRUMENTED_SYSTEM, StatsAlloc};
use tess_rtp_benches::{Quantity, Row, Suite};
use tess_rtp_engine::{Area, FileRecord, Record, Rule, Seed, Site};
use tess_rtp_rig::{Client, TOKEN};
use tess_rtp_service::{ServedArea, Service, Token};

use crate::sources::Checkers;

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

fn live() -> usize {
    let stats = ALLOCATOR.stats();
    stats.bytes_allocated - stats.bytes_deallocated
}

pub(crate) fn row(suite: &mut Suite) -> Result<()> {
    let (few, many) = suite.pick((20_000, 200_000), (100_000, 1_000_000));
    let folder = tempfile::tempdir_in(Suite::target_dir())?;
    let open = || FileRecord::builder(&folder, "minecraft:overworld").open();
    let before = live();
    // Lava all around would leave few chunks a way out.
    let site = Site::new(Checkers::new(24), Rule::builder().way_out(0).build()?);
    let area = ServedArea::new("all", site, Area::everywhere(), Seed::new(1));
    let service =
        Service::builder(Token::new(TOKEN)?).dimension("minecraft:overworld", open()?, [area]);
    let service = service.start(TcpListener::bind("127.0.0.1:0")?)?;

    let heap_after = |spots: u64| -> Result<(usize, usize)> {
        crate::clients::take(service.address(), spots, 100);
        // The queues fill up again, and the status has the tables measured.
        thread::sleep(Duration::from_secs(2));
        let tables: usize = {
            let mut client = Client::connect(service.address())?;
            client.request("GET /v1/status", "")?;
            let metrics = client.request("GET /metrics", "")?.body;
            let line = metrics.lines().find(|line| line.starts_with("rtp_table_bytes"));
            line.and_then(|line| line.rsplit(' ').next()).context("no such metric")?.parse()?
        };
        let heap = live() - before;
        // The record's set of chunks, the service's copy of it, and the engine's tables of chunks.
        let record = open()?;
        let sets = 2 * (live() - before - heap) + tables;
        assert!(record.given().len() >= spots);
        Ok((heap.saturating_sub(sets), sets))
    };
    let ((early, early_sets), (late, late_sets)) = (heap_after(few)?, heap_after(many - few)?);
    let [early, early_sets, late, late_sets] =
        [early, early_sets, late, late_sets].map(|it| Quantity::mebibytes(it as u64));
    let name = format!("Heap after {} spots, but for the tables of chunks", Quantity::count(many));
    suite.push(
        Row::cost(name, late, &format!("after {}", Quantity::count(few)), early).at_most(1.05),
    );
    suite.note(format!("Those tables grew from {early_sets} to {late_sets}."));
    Ok(())
}
