//! `cargo xtask soak`: four services, their Redis and a game, killed at random while the world changes.

use anyhow::{Context, Result, bail};

use crate::shell::{self, cargo};

pub(crate) fn run(args: &[String]) -> Result<()> {
    let (mut kills, mut seed, mut args) = (1000, 1, args.iter());
    while let Some(flag) = args.next() {
        let number = match flag.as_str() {
            "--kills" => &mut kills,
            "--seed" => &mut seed,
            _ => bail!("`{flag}` is not --kills N or --seed N"),
        };
        let value = args.next().and_then(|value| value.parse::<u32>().ok());
        *number = value.with_context(|| format!("{flag} needs a whole number"))?;
    }
    shell::run(&mut cargo("build --release --package tess-rtp-cli"))?;
    let mut soak = cargo("run --quiet --package tess-rtp-rig --bin soak --");
    soak.arg(shell::target_dir().join("release/rtp"));
    shell::run(soak.args([kills, seed].map(|number| number.to_string())))
}
