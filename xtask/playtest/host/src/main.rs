//! A server for Minecraft 1.20.1 that embeds the engine: one dimension, on loopback, in offline mode.
//!
//! It saves its edits into the region files, so it must be given a copy of a world.

mod commands;
mod land;
mod region;
mod sections;
mod teleports;

use std::env;
use std::net::Ipv4Addr;
use std::time::Duration;

use anyhow::{Result, bail};
use rtp_setup::{AreaSettings, Live, Setup};
use valence::ServerSettings;
use valence::keepalive::KeepaliveSettings;
use valence::prelude::*;

use self::land::Land;
use self::teleports::Teleports;

fn main() -> Result<()> {
    let args: Vec<String> = env::args().skip(1).collect();
    let [folder, dimension, port, seed, edits] = args.as_slice() else {
        bail!("usage: rtp-playtest-host COPY_OF_A_WORLD DIMENSION PORT SEED reported|unreported");
    };

    let mut settings = AreaSettings::default();
    settings.dimension = Some(dimension.parse()?);
    settings.spread.seed = Some(seed.parse()?);
    // This server has no dragon.
    settings.allow_dragon = true;
    let area = Setup::open(folder)?.area(settings)?;
    let live = Live::start([&area])?;

    let dimension = area.dimension();
    let land = Land::new(dimension.id().as_str(), dimension.files().region_dir())?;
    let network = NetworkSettings {
        address: (Ipv4Addr::LOCALHOST, port.parse()?).into(),
        connection_mode: ConnectionMode::Offline,
        max_players: 1000,
        outgoing_byte_limit: 256 << 20,
        ..NetworkSettings::default()
    };
    App::new()
        .insert_resource(network)
        .insert_resource(ServerSettings { compression_threshold: None, ..Default::default() })
        // Many clients in one process can keep it busy for a long time.
        .insert_resource(KeepaliveSettings { period: Duration::from_secs(600) })
        .insert_resource(land)
        .insert_non_send_resource(Teleports::new(live, area, edits != "unreported"))
        .add_plugins(DefaultPlugins)
        .add_systems(Startup, land::load.pipe(or_exit))
        .add_systems(
            Update,
            (
                admit,
                commands::run,
                land::save.pipe(or_exit),
                teleports::tick.pipe(or_exit),
                despawn_disconnected_clients,
            )
                .chain(),
        )
        .run();
    Ok(())
}

/// Players do not see each other.
fn admit(
    mut players: Query<(&mut EntityLayerId, &mut VisibleChunkLayer, &mut Position), Added<Client>>,
    layers: Query<Entity, With<ChunkLayer>>,
) {
    for (mut layer, mut visible, mut position) in &mut players {
        layer.0 = layers.single();
        visible.0 = layers.single();
        position.set([0.5, 255.0, 0.5]);
    }
}

fn or_exit(In(result): In<Result<()>>) {
    if let Err(error) = result {
        eprintln!("error: {error:#}");
        std::process::exit(1);
    }
}
