//! How spots are drawn and spread.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use rtp_sampler::Stride;
use rtp_setup::{Distribution, Order, Registry};

use super::{GIVING, set};
use crate::key::Command::{Check, Datapack, Map, Pick, Scan, Serve};
use crate::key::{Key, Topic};
use crate::options::Options;
use crate::{names, values};

/// More biomes than any modpack has. Each is a pattern that every spot may be held against.
const MOST_WEIGHTS: usize = 4096;
const ORDERS: &[&str] = &["even", "accumulate", "reject", "lattice"];
const DISTRIBUTIONS: &[&str] = &["uniform", "normal"];

pub(super) static SPREAD: Topic = Topic {
    heading: "Spread",
    commands: GIVING,
    per_area: true,
    keys: &[
        Key::text("seed", "N", "The same seed, world, record and settings give the same spots", |o, text| {
            set(&mut o.area.spread.seed, values::seed(text)?)
        })
        .unset("a random one, which keeps them secret")
        .example("7"),
        // The commands that give no spots take it too, so that one set of flags serves all.
        Key::text("min_distance", "BLOCKS", "Keep the spots that one run gives at least this far apart. Has no effect on scan, check and map", |o, text| {
            set(&mut o.area.spread.min_distance, values::distance(text)?)
        })
        .only(&[Pick, Datapack, Serve, Scan, Check, Map])
        .default(|o| o.area.spread.min_distance.to_string()),
        Key::text("clearance", "BLOCKS", "Stay at least this far from every chunk in the record", |o, text| {
            set(&mut o.area.spread.clearance, values::distance(text)?)
        })
        .default(|o| o.area.spread.clearance.to_string()),
        Key::text("reuse_after", "TIME", "When the area has no fresh chunk left, give those again that were given out this long ago, oldest first; or off", reuse_after)
            .default(|_| "off".to_owned())
            .can_be_off()
            .example(r#""90d""#),
        Key::text("order", "ORDER", "The order of the draws; even keeps each spot far from all before it", order)
            .choices(ORDERS)
            .default(|_| Order::default().to_string())
            .example(r#""accumulate""#),
        Key::text(
            "stride",
            "N",
            "For the order accumulate: take every Nth chunk at a time, from 1 (no grid) to 1024",
            |o, text| {
                // The sampler's strides are powers of four, so any other number is rounded up to one.
                let stride: u32 = values::between(text, 1..=1024)?;
                set(&mut o.area.spread.stride, Stride::Resolution((stride - 1).isqrt() + 1))
            },
        )
        .unset("up to 256")
        .example("256"),
        Key::text(
            "distribution",
            "KIND",
            "Of the distance from the centre; uniform is the same density everywhere",
            distribution,
        )
        .choices(DISTRIBUTIONS)
        .default(|o| DISTRIBUTIONS[o.area.spread.distribution as usize].into())
        .example(r#""normal""#),
        Key::text("mean", "BLOCKS", "The mean of a normal distribution", |o, text| {
            set(&mut o.area.spread.mean, blocks_from(0.0, text)?)
        })
        .unset("half way from the least radius to the radius")
        .example("2500"),
        Key::text("deviation", "BLOCKS", "Its standard deviation", |o, text| {
            set(&mut o.area.spread.deviation, blocks_from(0.1, text)?)
        })
        .unset("a sixth of that way")
        .example("800"),
        Key::table(
            "biome_weights",
            "NAME=W",
            "Make spots in a biome so many times as likely as in others; with 0 they come last",
            weight,
        )
        .flag("biome-weight")
        .comma_list()
        .example("desert = 0.25"),
    ],
    finish: |o| {
        // A table has no order, so a biome's own name wins over a pattern that fits it.
        o.new_weights.sort_by_key(|(biomes, _)| biomes.is_exact());
        o.area.spread.biome_weights.append(&mut o.new_weights);
        Ok(())
    },
    ..Topic::PLAIN
};

/// A weaker layer's stride does not outlast its order.
fn order(options: &mut Options, text: &str) -> Result<()> {
    let order = values::choice(
        text,
        ORDERS,
        [Order::Even, Order::Accumulate, Order::Reject, Order::Lattice],
    )?;
    let spread = &mut options.area.spread;
    spread.stride.take_if(|_| order != Order::Accumulate);
    set(&mut spread.order, order)
}

/// Nor do a mean and a deviation outlast their distribution.
fn distribution(options: &mut Options, text: &str) -> Result<()> {
    let spread = &mut options.area.spread;
    spread.distribution =
        values::choice(text, DISTRIBUTIONS, [Distribution::Uniform, Distribution::Normal])?;
    if spread.distribution == Distribution::Uniform {
        spread.mean = None;
        spread.deviation = None;
    }
    Ok(())
}

fn blocks_from(least: f64, text: &str) -> Result<f64> {
    let blocks = text.trim().parse().ok().filter(|blocks| (least..=1e9).contains(blocks));
    blocks.with_context(|| format!("expected a number of blocks from {least} to 1000000000"))
}

fn weight(options: &mut Options, biomes: &str, text: &str) -> Result<()> {
    let count = options.area.spread.biome_weights.len() + options.new_weights.len();
    ensure!(count < MOST_WEIGHTS, "at most {MOST_WEIGHTS} biomes can have a weight");
    let weight = text.trim().parse().ok().filter(|it: &f64| it.is_finite() && *it >= 0.0);
    let weight = weight.context("expected a weight that is finite and not negative")?;
    let biomes = names::check_pattern(Registry::Biomes, biomes, &options.newer_names)?;
    options.new_weights.push((biomes, weight));
    Ok(())
}

/// A bare number is refused, since one who means days would get seconds.
fn reuse_after(options: &mut Options, text: &str) -> Result<()> {
    let text = text.trim();
    options.area.spread.reuse_after = if text.eq_ignore_ascii_case("off") {
        None
    } else {
        ensure!(
            text.ends_with(char::is_alphabetic),
            "expected a time with a unit, such as 90d, or off"
        );
        Some(Duration::from_secs(values::seconds(text)?.into()))
    };
    Ok(())
}
